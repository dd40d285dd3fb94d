import { runCommand } from "@phux/substrate/command/CommandRunner";
import { removeRunFiles } from "@phux/substrate/shell/RunProtocol";
import * as Effect from "effect/Effect";
import { defineHandlers } from "../../request/Request.ts";
import { ServerInstance } from "../../services/ServerInstance.ts";
import { getScriptDirectory } from "../../services/ShellScripts.ts";

export const runHandlers = Effect.gen(function* () {
  const scriptDirectory = getScriptDirectory((yield* ServerInstance.Service).options.socket);
  // A server that crashed may have left a command's text behind.
  yield* Effect.promise(() => removeRunFiles(scriptDirectory));

  return defineHandlers({
    run: (input, { targets, signal }) =>
      runCommand(targets.resolveRunningPane(input.target), input, { signal, scriptDirectory }),
  });
});
