// An agent reports its conversation in a metadata key, which is lost when the host exits. The newest
// value is copied to the store, so that a relaunched pane can resume the conversation.
import type { Launch } from "@phux/config/Launch";
import { formatShellLine } from "@phux/config/ShellLine";
import { getScopeTerminalId, type MetadataTable } from "@phux/metadata/MetadataTable";
import type { LaunchSpec } from "@phux/organization/Records";
import { agentKeys } from "@phux/protocol/AgentNames";
import { ResumeRecord } from "@phux/protocol/Archive";
import { getErrorMessage } from "@phux/protocol/PhuxError";
import type { Logger } from "@phux/runtime/Logger";
import type { Pane } from "@phux/substrate/pane/Pane";
import { getInteractiveShellKind, type ShellKind } from "@phux/substrate/shell/ShellKind";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Option from "effect/Option";
import * as Schema from "effect/Schema";
import { PaneInventory } from "./PaneInventory.ts";
import { PaneLifecycle } from "./PaneLifecycle.ts";

export const isShellSpec = ({ argv, launch }: LaunchSpec): boolean =>
  !launch && (argv.length === 0 || getInteractiveShellKind(argv) !== undefined);

const decodeRecord = Schema.decodeUnknownOption(Schema.fromJsonString(ResumeRecord));

export const conversationPersistenceLayer = Layer.effectDiscard(
  Effect.gen(function* () {
    const inventory = yield* PaneInventory.Service;
    const lifecycle = yield* PaneLifecycle.Service;
    inventory.metadata.onChange((scope, metadataKey, value) => {
      const paneId = getScopeTerminalId(scope);
      if (metadataKey !== agentKeys.resume || paneId === undefined) return;
      const { resource, pane } = inventory.findTarget(paneId) ?? {};
      if (!resource) return;
      const { key, recipe, activation } = resource;
      const record = Option.getOrUndefined(decodeRecord(value));
      // The resume key is also deleted when a pane is killed. Clear `conversation` only while the
      // shell runs, so that `restore` can resume it.
      const hasAgentQuit = value === null && isShellSpec(recipe) && activation.state === "running";
      if (!record && !hasAgentQuit) return;
      const cwd = (isShellSpec(recipe) && pane?.getCwd()) || recipe.cwd;
      const conversation = record && { record, cwd };
      lifecycle.persistChange(key, (draft, current) =>
        draft.resources.set(key, { ...current, conversation }),
      );
    });
  }),
);

export function declareAgent(
  metadata: MetadataTable,
  pane: Pane,
  { name, kind }: { name: string; kind: string | null | undefined },
): void {
  const record = { name, kind: kind ?? undefined, state: "unknown" };
  metadata.set(`terminal:${pane.id}`, agentKeys.record, JSON.stringify(record));
}

/** Writes the resume key of a new pane's agent and, if `shell` is set, types its command. */
export function initializeAgent(
  metadata: MetadataTable,
  logger: Logger,
  pane: Pane,
  launch: Launch,
  shell: ShellKind | undefined,
): void {
  const scope = `terminal:${pane.id}` as const;
  if (launch.record) metadata.set(scope, agentKeys.resume, JSON.stringify(launch.record));
  if (!shell) return;
  const encodeCommand = () => {
    const cwd = launch.cwd === pane.getCwd() ? undefined : launch.cwd;
    const line = formatShellLine(launch.argv, shell, { env: launch.env, cwd });
    return { data: `${line}\r`, typed: `${line}\n`, interrupts: false };
  };
  pane.input.sendInput(encodeCommand, {}).catch((cause: unknown) => {
    logger.log("warn", `cannot resume the agent of @${pane.id}: ${getErrorMessage(cause)}`);
  });
}
