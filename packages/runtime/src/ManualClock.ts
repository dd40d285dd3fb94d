import type { Clock } from "./Clock.ts";

interface Timer {
  readonly dueMs: number;
  readonly callback: () => void;
}

const startEpochMs = Date.UTC(2030, 0, 1);

const flushMicrotasks = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

/** A clock for tests. Time passes only in `advanceTime`. */
export class ManualClock implements Clock {
  readonly #timers = new Set<Timer>();
  #elapsedMs = 0;

  getEpochMs(): number {
    return startEpochMs + this.#elapsedMs;
  }

  getMonotonicMs(): number {
    return this.#elapsedMs;
  }

  startTimer(delayMs: number, callback: () => void): () => void {
    const timer = { dueMs: this.#elapsedMs + Math.max(1, Math.ceil(delayMs)), callback };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  }

  /** Fires the timers due within `durationMs`, in order, and settles promises after each one. */
  async advanceTime(durationMs: number): Promise<void> {
    const endMs = this.#elapsedMs + durationMs;
    for (;;) {
      await flushMicrotasks();
      const [timer] = [...this.#timers].sort((a, b) => a.dueMs - b.dueMs);
      if (!timer || timer.dueMs > endMs) break;
      this.#timers.delete(timer);
      this.#elapsedMs = timer.dueMs;
      timer.callback();
    }
    this.#elapsedMs = endMs;
  }
}
