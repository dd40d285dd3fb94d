import type { Clock } from "@phux/runtime/Clock";
import type { ProcessInfo } from "@phux/substrate/process/ProcessInspector";
import { getInteractiveShellKind } from "@phux/substrate/shell/ShellKind";

/** The foreground job of one pane, as of the last successful lookup. */
export class ForegroundMonitor {
  readonly #clock: Clock;
  #process: ProcessInfo | undefined;
  #firstSeenMs: number;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#firstSeenMs = clock.getMonotonicMs();
  }

  get process(): ProcessInfo | undefined {
    return this.#process;
  }

  /** The process group id. The start time is left out, since it shifts with the system clock. */
  get jobId(): string | undefined {
    return this.#process && String(this.#process.pgid);
  }

  /** The time since the job was first seen. */
  get ageMs(): number {
    return this.#clock.getMonotonicMs() - this.#firstSeenMs;
  }

  get isShell(): boolean {
    return this.#process !== undefined && getInteractiveShellKind(this.#process.argv) !== undefined;
  }

  /** Returns whether `process` belongs to another job than the previous one. */
  updateProcess(process: ProcessInfo): boolean {
    const isNewJob = process.pgid !== this.#process?.pgid;
    if (isNewJob) this.#firstSeenMs = this.#clock.getMonotonicMs();
    this.#process = process;
    return isNewJob;
  }
}
