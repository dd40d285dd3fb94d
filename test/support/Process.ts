import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { vi } from "vitest";

export interface ProcessResult {
  readonly code: number | null;
  readonly signal: string | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface ProcessOptions {
  /** Added to the sandbox's environment. `undefined` removes a variable. */
  readonly env?: NodeJS.ProcessEnv;
  readonly cwd?: string;
  /** The whole standard input. If omitted, the pipe stays open and receives nothing. */
  readonly stdin?: string | Uint8Array;
}

/** A child process of a test, with its output so far. */
export class Process {
  readonly child: ChildProcessWithoutNullStreams;
  readonly finished: Promise<ProcessResult>;
  stdout = "";
  stderr = "";
  readonly #progress = new EventEmitter();
  #isClosed = false;

  constructor(program: string, args: readonly string[], { env, cwd, stdin }: ProcessOptions) {
    this.child = spawn(program, args, { env, cwd });
    for (const name of ["stdout", "stderr"] as const) {
      this.child[name].setEncoding("utf8").on("data", (text: string) => {
        this[name] += text;
        this.#progress.emit("progress");
      });
    }
    // A program may exit without reading its input.
    this.child.stdin.on("error", () => {});
    if (stdin !== undefined) this.child.stdin.end(stdin);
    this.finished = once(this.child, "close").then(([code, signal]) => {
      this.#isClosed = true;
      this.#progress.emit("progress");
      return { code, signal, stdout: this.stdout, stderr: this.stderr };
    });
  }

  /** Resolves once `text` is on stdout or stderr. Rejects if the process exits first. */
  async waitForOutput(text: string): Promise<void> {
    while (!this.stdout.includes(text) && !this.stderr.includes(text)) {
      if (this.#isClosed) throw new Error(`ended without '${text}':\n${this.stdout}${this.stderr}`);
      await once(this.#progress, "progress");
    }
  }

  kill(signal: NodeJS.Signals = "SIGTERM"): Promise<ProcessResult> {
    this.child.kill(signal);
    return this.finished;
  }
}

/** Returns false for a zombie process. */
export function isRunning(pid: number): boolean {
  const { stdout } = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" });
  return /^\s*[^Z\s]/.test(stdout);
}

/** Polls, since only a parent process is notified of an exit. */
export const waitForExit = (pid: number, timeoutMs = 15_000): Promise<boolean> =>
  vi.waitUntil(() => !isRunning(pid), { timeout: timeoutMs, interval: 25 });
