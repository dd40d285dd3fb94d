import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { connect, type ConnectOptions, type Phux, PhuxError } from "@phux/client";
import { afterAll, expect } from "vitest";
import {
  waitForExit,
  type ProcessResult,
  isRunning,
  Process,
  type ProcessOptions,
} from "./Process.ts";

export const launcherPath = join(import.meta.dirname, "../../bin/phux");

/** Command-line arguments, optionally followed by process options. */
type Invocation = (string | number)[] | [...(string | number)[], ProcessOptions];

export const getLastLine = (text: string): string => text.trimEnd().split("\n").at(-1)!;

export const parseJsonLines = (text: string) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** A private socket, home and environment for the built phux. Disposing of it stops its server. */
export class Sandbox implements AsyncDisposable {
  // In /tmp, since the default temporary directory of macOS is too long for a socket path.
  readonly root = realpathSync(mkdtempSync("/tmp/phux-test-"));
  /** Also the working directory of spawned programs. */
  readonly home = join(this.root, "home");
  readonly socket = join(this.root, "run/phux/phux.sock");
  readonly env: NodeJS.ProcessEnv;
  readonly #processes: Process[] = [];
  readonly #connections: Phux[] = [];
  readonly #pids = new Set<number>();
  #sessionCount = 0;

  constructor(env: NodeJS.ProcessEnv = {}) {
    this.env = {
      PATH: `${dirname(launcherPath)}:${process.env.PATH}`,
      HOME: this.home,
      XDG_RUNTIME_DIR: join(this.root, "run"),
      XDG_CONFIG_HOME: join(this.home, ".config"),
      XDG_DATA_HOME: join(this.root, "data"),
      XDG_STATE_HOME: join(this.root, "state"),
      XDG_CACHE_HOME: join(this.root, "cache"),
      SHELL: "/bin/bash",
      LANG: "C.UTF-8",
      // Ends the server even if the test run is killed.
      PHUX_AUTO_SPAWN_EXIT_AFTER_IDLE: "120",
      ...(process.env.PHUX_TEST_PRELOAD && { LD_PRELOAD: process.env.PHUX_TEST_PRELOAD }),
      ...env,
    };
    mkdirSync(join(this.root, "run"), { mode: 0o700 });
    // Without this file, zsh opens its configuration menu.
    this.writeFile(".zshrc", "");
  }

  /** Writes `name`, such as `.config/phux/config.toml`, under `home`. Returns the absolute path. */
  writeFile(name: string, content: string | Uint8Array, mode?: number): string {
    const path = join(this.home, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode });
    return path;
  }

  readFile(name: string): string {
    return readFileSync(join(this.home, name), "utf8");
  }

  /** Starts any program in the sandbox. */
  spawn(program: string, ...invocation: Invocation): Process {
    const last = invocation.at(-1);
    const options = typeof last === "object" ? last : {};
    const args = invocation.filter((word) => typeof word !== "object").map(String);
    const env = { ...this.env, ...options.env };
    const started = new Process(program, args, { cwd: this.home, ...options, env });
    this.#processes.push(started);
    return started;
  }

  /** Starts phux without waiting for it. */
  startCli(...invocation: Invocation): Process {
    return this.spawn(launcherPath, ...invocation);
  }

  /** Runs phux until it exits, with any exit code. */
  runCli(...invocation: Invocation): Promise<ProcessResult> {
    return this.startCli(...invocation).finished;
  }

  /** Runs a bash script, which has `phux` on its PATH. */
  runScript(script: string, options: ProcessOptions = {}): Promise<ProcessResult> {
    return this.spawn("bash", "--norc", "-c", script, options).finished;
  }

  /** Runs phux, expects success, and returns its stdout without the final newline. */
  async runOk(...invocation: Invocation): Promise<string> {
    const { code, stdout, stderr } = await this.runCli(...invocation);
    expect(code, `phux ${JSON.stringify(invocation).slice(0, 200)}\n${stderr}`).toBe(0);
    return stdout.replace(/\n$/, "");
  }

  /** Runs phux with `--json`, expects success, and returns the parsed document. */
  async runJson(...invocation: Invocation) {
    return JSON.parse(await this.runOk("--json", ...invocation));
  }

  /** Runs phux with `--json`, and expects a well-formed error. `document` is the parsed stdout. */
  async runFailing(...invocation: Invocation) {
    const { code, stdout, stderr } = await this.runCli("--json", ...invocation);
    expect(code, `expected a failure, but got ${stdout}`).not.toBe(0);
    const { schema_version, error, remedy, exit_code } = JSON.parse(getLastLine(stderr));
    expect({ schema_version, exit_code }).toEqual({ schema_version: 1, exit_code: code });
    expect(remedy).toMatch(/\S/);
    return { ...error, remedy, exit_code, document: stdout ? JSON.parse(stdout) : undefined };
  }

  /** Runs `command` in a new session, starting a server if needed. Returns the pane as `@N`. */
  async createPane(...command: string[]): Promise<string> {
    const name = `session${++this.#sessionCount}`;
    return (await this.runJson("new", "-s", name, "--", ...command)).terminal;
  }

  /** Connects the SDK, starting a server if needed. New panes get the sandbox's environment. */
  async connect(options: ConnectOptions = {}): Promise<Phux> {
    const openConnection = () => connect({ socket: this.socket, env: this.env, ...options });
    const phux = await openConnection().catch(async (error: unknown) => {
      if (!(error instanceof PhuxError && error.code === "no_server")) throw error;
      await this.runOk("server", "start", "--exit-after-idle", 120);
      return openConnection();
    });
    this.#connections.push(phux);
    return phux;
  }

  /** Returns the server's and the host's process ids. Disposal kills them if they do not stop. */
  async getPids(): Promise<{ pid: number; host_pid: number }> {
    await using phux = await connect({ socket: this.socket });
    const { pid, host_pid } = await phux.status();
    this.#pids.clear();
    this.#pids.add(host_pid).add(pid);
    return { pid, host_pid };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#connections.map((phux) => phux.close()));
    const running = await this.getPids().catch(() => undefined);
    if (running) {
      process.kill(running.host_pid, "SIGTERM");
      await waitForExit(running.host_pid, 10_000).catch(() => {});
    }
    for (const pid of this.#pids) if (isRunning(pid)) process.kill(pid, "SIGKILL");
    for (const { child } of this.#processes) child.kill("SIGKILL");
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** A sandbox for all the tests of a file or a `describe`. */
export function createSharedSandbox(env?: NodeJS.ProcessEnv): Sandbox {
  const sandbox = new Sandbox(env);
  afterAll(() => sandbox[Symbol.asyncDispose]());
  return sandbox;
}
