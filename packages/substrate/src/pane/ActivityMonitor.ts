import type { Clock } from "@phux/runtime/Clock";

const tickMs = 100;

export interface ActivityListener {
  onDirty(): void;
  onTick(): void;
  onIdle(): void;
}

export interface ActivityStatus {
  /** Whether a whole tick has passed without input or output. */
  readonly isQuiet: boolean;
  /** The time of the last input or output, on `Clock.getMonotonicMs`. */
  readonly lastActivityMs: number;
}

/** Reports when a pane's output starts and stops. No timer runs while the pane is quiet. */
export class ActivityMonitor implements ActivityStatus {
  readonly #clock: Clock;
  readonly #listener: ActivityListener;
  #lastActivityMs: number;
  #cancelTimer: (() => void) | undefined;
  /** Whether the current burst of activity includes output, and not only input. */
  #isDirty = false;
  #hasActivitySinceTick = false;

  constructor(clock: Clock, listener: ActivityListener) {
    this.#clock = clock;
    this.#listener = listener;
    this.#lastActivityMs = clock.getMonotonicMs();
  }

  get isQuiet(): boolean {
    return this.#cancelTimer === undefined;
  }

  get lastActivityMs(): number {
    return this.#lastActivityMs;
  }

  recordOutput(): void {
    this.recordActivity();
    if (this.#isDirty) return;
    this.#isDirty = true;
    this.#listener.onDirty();
  }

  recordActivity(): void {
    this.#hasActivitySinceTick = true;
    this.#lastActivityMs = this.#clock.getMonotonicMs();
    if (this.isQuiet) this.#scheduleTick();
  }

  stopTimer(): void {
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
  }

  #scheduleTick(): void {
    this.#cancelTimer = this.#clock.startTimer(tickMs, () => {
      this.#scheduleTick();
      // Timers run before I/O. After an event loop stall, read pending output before the tick.
      setImmediate(() => this.#handleTick());
    });
  }

  #handleTick(): void {
    if (this.isQuiet) return;
    this.#listener.onTick();
    if (this.#hasActivitySinceTick) return void (this.#hasActivitySinceTick = false);
    this.stopTimer();
    const wasDirty = this.#isDirty;
    this.#isDirty = false;
    if (wasDirty) this.#listener.onIdle();
    else this.#listener.onTick();
  }
}
