import type { StatusMessages } from "../StatusMessages.ts";
import type { Focus } from "../view-model/Focus.ts";

export interface PluginAction {
  readonly plugin: string;
  readonly id: string;
  readonly title: string;
  readonly keys?: string | undefined;
}

interface Dependencies {
  readonly focus: Focus;
  readonly messages: StatusMessages;
  /** The server's socket path. Undefined for a server on another machine. */
  readonly socket: string | undefined;
}

export async function readPluginActions(): Promise<PluginAction[]> {
  const { loadActivePlugins } = await import("@phux/config/Plugins");
  const { supportsPlatform } = await import("@phux/config/Manifest");
  return loadActivePlugins().flatMap(({ id: plugin, actions }) =>
    actions.filter(supportsPlatform).map(({ id, title, keys }) => ({ plugin, id, title, keys })),
  );
}

/** Runs the action as if inside the focused pane, and shows the last line of its output. */
export async function runPluginAction(
  { focus, messages, socket }: Dependencies,
  pluginId: string,
  actionId: string,
): Promise<void> {
  const { runAction, getActionExitCode } = await import("@phux/config/Actions");
  const paneEnv = { PHUX_SOCKET: socket, PHUX_TERMINAL_ID: focus.location?.pane.terminal.slice(1) };
  const result = await runAction({
    plugin_id: pluginId,
    action_id: actionId,
    env: { ...process.env, ...(socket && paneEnv) },
  });
  const exitCode = getActionExitCode(result);
  const lastLine = (exitCode === 0 ? result.stdout : result.stderr).trim().split("\n").at(-1);
  if (exitCode === 0) messages.showMessage(`${actionId}: ${lastLine || "done"}`);
  else messages.showError(`${actionId}: ${lastLine || `status ${exitCode}`}`);
}
