import { listConfigWarnings } from "@phux/config/ConfigCheck";
import { describeProblem } from "@phux/config/Problem";
import { MetadataTable } from "@phux/metadata/MetadataTable";
import { createHexId } from "@phux/runtime/Ids";
import { getConfigPath } from "@phux/runtime/Paths";
import * as Effect from "effect/Effect";
import { defineHandlers } from "../../request/Request.ts";
import { ConfigStore } from "../../services/ConfigStore.ts";
import { HookDispatcher } from "../../services/HookDispatcher.ts";

export const configHandlers = Effect.gen(function* () {
  const configStore = yield* ConfigStore.Service;
  const hooks = yield* HookDispatcher.Service;
  const metadata = yield* MetadataTable.Service;

  return defineHandlers({
    "config.reload"() {
      configStore.reloadConfig();
      // Attached clients subscribe to this key, and reload their own settings when it changes.
      metadata.set("global", "phux.config.reload/v1", createHexId());
      const warnings = listConfigWarnings().map(describeProblem);
      return {
        schema_version: 1,
        path: getConfigPath(),
        skipped: hooks.skippedPlugins,
        ...(warnings.length > 0 && { warnings }),
      };
    },
  });
});
