import { constants } from "node:os";
import { resolve } from "node:path";
import { limits } from "@phux/protocol/Limits";
import { getConfigPath } from "@phux/runtime/Paths";
import { PhuxError } from "@phux/protocol/PhuxError";
import { supportsPlatform } from "./Manifest.ts";
import { loadActivePlugins, findById } from "./Plugins.ts";
import { type JobResult, runJob } from "./Subprocess.ts";

export interface ActionRequest {
  readonly plugin_id: string;
  readonly action_id: string;
  /** Default: no limit. */
  readonly timeout_secs?: number;
  /** Relative to the plugin's root, which is the default. */
  readonly cwd?: string;
  /** Default: this process's. */
  readonly env?: NodeJS.ProcessEnv;
  readonly signal?: AbortSignal;
}

export interface ActionResult extends JobResult {
  readonly schema_version: 1;
  readonly plugin_id: string;
  readonly action_id: string;
  readonly command: readonly string[];
  readonly cwd: string;
  readonly outcome: "completed" | "timed_out";
  readonly duration_ms: number;
}

const maxTimeoutSecs = Math.floor(2 ** 31 / 1000);

export async function runAction(
  request: ActionRequest,
  path = getConfigPath(),
): Promise<ActionResult> {
  const { plugin_id, action_id, timeout_secs, signal } = request;
  if (timeout_secs !== undefined && !(timeout_secs > 0 && timeout_secs <= maxTimeoutSecs)) {
    const message = `the timeout must be over 0 and at most ${maxTimeoutSecs} seconds, not ${timeout_secs}`;
    throw new PhuxError("invalid_argument", message);
  }
  const plugin = findById(loadActivePlugins(path), plugin_id, "enabled plugin");
  const { command } = findById(
    plugin.actions.filter(supportsPlatform),
    action_id,
    `action of ${plugin_id}`,
  );
  const cancelledError = new PhuxError("cancelled", `action '${action_id}' was cancelled`);
  if (signal?.aborted) throw cancelledError;

  const cwd = resolve(plugin.plugin_root, request.cwd ?? ".");
  const env = {
    ...(request.env ?? process.env),
    PWD: cwd,
    PHUX_PLUGIN_ID: plugin_id,
    PHUX_PLUGIN_ACTION_ID: action_id,
    PHUX_PLUGIN_ROOT: plugin.plugin_root,
  };
  // A relative program path resolves against the plugin's root, regardless of `cwd`.
  const program = command[0]!.includes("/")
    ? resolve(plugin.plugin_root, command[0]!)
    : command[0]!;
  const startMs = performance.now();
  const { outcome, ...result } = await runJob({
    argv: [program, ...command.slice(1)],
    cwd,
    env,
    signal,
    timeoutMs: timeout_secs && timeout_secs * 1000,
    lingerMs: 1000,
    outputBytes: limits.actionOutputBytes,
  });
  if (outcome === "cancelled") throw cancelledError;
  const duration_ms = Math.round(performance.now() - startMs);
  return { schema_version: 1, plugin_id, action_id, command, cwd, outcome, ...result, duration_ms };
}

/** The status with which `phux config run` exits. */
export const getActionExitCode = ({ outcome, exit_code, signal }: ActionResult): number =>
  outcome === "timed_out" ? 125 : (exit_code ?? 128 + constants.signals[signal!]);
