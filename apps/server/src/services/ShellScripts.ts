import { join } from "node:path";
import { getErrorMessage } from "@phux/protocol/PhuxError";
import type { Logger } from "@phux/runtime/Logger";
import { ensureRuntimeDirectory, getRuntimeDirectory } from "@phux/runtime/RuntimeDirectory";
import {
  addShellIntegration,
  installShellScripts,
  type ShellLaunch,
} from "@phux/substrate/shell/ShellIntegration";

export const getScriptDirectory = (socket: string): string =>
  join(getRuntimeDirectory(socket), "shell");

/**
 * Adds shell integration to `launch`, and writes the scripts if they are missing. If they cannot be
 * written, returns `launch` itself: a shell whose script is missing would skip the user's rc files.
 */
export function integrateShell(
  launch: ShellLaunch,
  { socket, token }: { readonly socket: string; readonly token: string },
  logger: Logger,
): ShellLaunch {
  const scriptDirectory = getScriptDirectory(socket);
  const integratedLaunch = addShellIntegration(launch, { scriptDirectory, token });
  if (integratedLaunch === launch) return launch;
  try {
    ensureRuntimeDirectory(socket);
    installShellScripts(scriptDirectory);
    return integratedLaunch;
  } catch (cause) {
    logger.log("warn", `starting a pane without shell integration: ${getErrorMessage(cause)}`);
    return launch;
  }
}
