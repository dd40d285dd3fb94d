import { setMaxListeners } from "node:events";
import { homedir } from "node:os";
import { limits } from "@phux/protocol/Limits";
import { getErrorMessage } from "@phux/protocol/PhuxError";
import { toPrintable } from "@phux/runtime/Printable";
import type { Config } from "./Config.ts";
import { type HookContext, type HookEvent, hookEvents, prefixClauseSuffix } from "./HookEvents.ts";
import { supportsPlatform } from "./Manifest.ts";
import { type Plugin, readPlugins } from "./Plugins.ts";
import { describeProblem } from "./Problem.ts";
import { runJob } from "./Subprocess.ts";

export interface Hook {
  /** The hook's name in the log. */
  readonly label: string;
  readonly argv: readonly string[];
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
}

type ContextValues = ReadonlyMap<string, string>;

const getVariableName = (key: string) => `PHUX_${key.toUpperCase().replaceAll("-", "_")}`;

function matchesClause([key, expected]: [string, string | number], values: ContextValues): boolean {
  if (key.endsWith(prefixClauseSuffix)) {
    return (
      values.get(key.slice(0, -prefixClauseSuffix.length))?.startsWith(String(expected)) ?? false
    );
  }
  return expected === "*" ? values.has(key) : values.get(key) === String(expected);
}

/** Returns the config's first matching hook, and every active plugin's hooks for `event`. */
export function matchHooks<Event extends HookEvent>(
  hooks: Config["hooks"],
  plugins: readonly Plugin[],
  event: Event,
  context: HookContext<Event>,
): Hook[] {
  const known = Object.entries(context).filter(([, value]) => value != null);
  const values: ContextValues = new Map(known.map(([key, value]) => [key, String(value)]));
  const env: Record<string, string> = { PHUX_EVENT: event };
  for (const [key, value] of values) env[getVariableName(key)] = value;

  const matched: Hook[] = [];
  const entries = hooks[event];
  const index = entries.findIndex(({ when }) =>
    Object.entries(when).every((clause) => matchesClause(clause, values)),
  );
  const action = entries[index]?.action;
  if (typeof action === "object" && action.kind === "run") {
    const { command } = action;
    const argv = typeof command === "string" ? ["/bin/sh", "-c", command] : command;
    matched.push({ label: `hooks.${event}[${index}]`, argv, cwd: homedir(), env });
  }
  for (const plugin of plugins.filter(
    (candidate) => candidate.enabled && supportsPlatform(candidate),
  )) {
    const pluginEnv = { PHUX_PLUGIN_ID: plugin.id, PHUX_PLUGIN_ROOT: plugin.plugin_root };
    for (const hook of plugin.events.filter(
      (candidate) => candidate.on === event && supportsPlatform(candidate),
    )) {
      matched.push({
        label: `${plugin.id}/${hook.id}`,
        argv: hook.command,
        cwd: plugin.plugin_root,
        env: { ...env, ...pluginEnv, PHUX_PLUGIN_EVENT_ID: hook.id },
      });
    }
  }
  return matched;
}

export interface HookRunnerOptions {
  /** Given to each hook as PHUX_SOCKET. */
  readonly socket: string;
  /** Receives one printable line for each hook that fails, times out or is dropped. */
  readonly log: (message: string) => void;
  /** Default: this process's. */
  readonly env?: NodeJS.ProcessEnv;
  readonly timeoutMs?: number;
  readonly queueLength?: number;
}

// If the server inherited these variables, a hook would mistake them for its event's context.
const unsetContext = Object.fromEntries(
  [...Object.values(hookEvents).flat(), "plugin-id", "plugin-root", "plugin-event-id"].map(
    (key) => [getVariableName(key), undefined],
  ),
);

/** Starts hooks in event order, with at most `limits.concurrentHooks` running. */
export class HookRunner {
  readonly #options: HookRunnerOptions;
  readonly #queue: Hook[] = [];
  readonly #running = new Set<Promise<void>>();
  readonly #abortController = new AbortController();
  #hooks: Config["hooks"] | undefined;
  #plugins: readonly Plugin[] = [];
  /** The reason that each invalid plugin was skipped. */
  skipped: readonly string[] = [];

  constructor(options: HookRunnerOptions) {
    this.#options = options;
    setMaxListeners(limits.concurrentHooks, this.#abortController.signal);
  }

  /** Call at start and on each reload. An invalid plugin is logged and skipped. */
  applyConfig(config: Config, path?: string): void {
    const { plugins, problems } = readPlugins(config.plugins, path, "enabled");
    this.skipped = problems.map(describeProblem);
    for (const problem of this.skipped) this.#logMessage(`plugin skipped: ${problem}`);
    this.#hooks = config.hooks;
    this.#plugins = plugins;
  }

  /** Returns at once, and never throws. */
  fireEvent<Event extends HookEvent>(event: Event, context: HookContext<Event>): void {
    if (!this.#hooks) return;
    const { queueLength = limits.queuedHooks } = this.#options;
    for (const hook of matchHooks(this.#hooks, this.#plugins, event, context)) {
      if (this.#abortController.signal.aborted)
        this.#logHookResult(hook, "dropped: the server is stopping");
      else if (this.#running.size < limits.concurrentHooks) this.#startHook(hook);
      else if (this.#queue.length < queueLength) this.#queue.push(hook);
      else this.#logHookResult(hook, `dropped: ${queueLength} hooks are already waiting`);
    }
  }

  /** Resolves when no hook is running or waiting. */
  async waitUntilIdle(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running);
  }

  /** Lets hooks finish for `graceMs`, then terminates running hooks and drops queued ones. */
  async close(graceMs = 2000): Promise<void> {
    const abortHooks = () => {
      this.#abortController.abort();
      for (const hook of this.#queue.splice(0)) {
        this.#logHookResult(hook, "dropped: the server is stopping");
      }
    };
    const timer = setTimeout(abortHooks, graceMs);
    await this.waitUntilIdle();
    clearTimeout(timer);
    abortHooks();
  }

  #startHook(hook: Hook): void {
    const running = this.#runHook(hook).finally(() => {
      this.#running.delete(running);
      const next = this.#queue.shift();
      if (next) this.#startHook(next);
    });
    this.#running.add(running);
  }

  async #runHook(hook: Hook): Promise<void> {
    const { socket, env = process.env, timeoutMs = limits.hookMs } = this.#options;
    try {
      const { outcome, exit_code, signal } = await runJob({
        argv: hook.argv,
        cwd: hook.cwd,
        env: { ...env, ...unsetContext, ...hook.env, PWD: hook.cwd, PHUX_SOCKET: socket },
        timeoutMs,
        lingerMs: timeoutMs,
        // A hook's output may contain pane text or a secret, so it is never logged.
        outputBytes: 0,
        signal: this.#abortController.signal,
      });
      if (exit_code === 0) return;
      const resultText = {
        completed: signal ? `was ended by ${signal}` : `exited ${exit_code}`,
        timed_out: `timed out after ${timeoutMs} ms`,
        cancelled: "was ended: the server is stopping",
      }[outcome];
      this.#logHookResult(hook, resultText);
    } catch (cause) {
      this.#logHookResult(hook, `failed: ${getErrorMessage(cause)}`);
    }
  }

  #logHookResult({ label, env }: Hook, result: string): void {
    const pane = env.PHUX_TERMINAL_ID ? ` for pane ${env.PHUX_TERMINAL_ID}` : "";
    this.#logMessage(`hook ${label}${pane} ${result}`);
  }

  #logMessage(message: string): void {
    this.#options.log(toPrintable(message));
  }
}
