/** The source of time and timers. Injected, so that tests can advance it. */
export interface Clock {
  /** Milliseconds since the Unix epoch. Use it for timestamps, since it can move backwards. */
  getEpochMs(): number;
  /** Milliseconds since an arbitrary origin in this process. Use it for durations and deadlines. */
  getMonotonicMs(): number;
  /** Calls `callback` once after `delayMs`. Returns a function that cancels the timer. */
  startTimer(delayMs: number, callback: () => void): () => void;
}

/** `setTimeout` fires after 1 ms for any longer delay. */
const maxTimeoutMs = 2 ** 31 - 1;

export const systemClock: Clock = {
  getEpochMs: () => Date.now(),
  getMonotonicMs: () => performance.now(),
  startTimer(delayMs, callback) {
    let timer: ReturnType<typeof setTimeout>;
    const scheduleTimeout = (remainingMs: number): void => {
      timer =
        remainingMs > maxTimeoutMs
          ? setTimeout(scheduleTimeout, maxTimeoutMs, remainingMs - maxTimeoutMs)
          : setTimeout(callback, Math.ceil(remainingMs));
    };
    scheduleTimeout(delayMs);
    return () => clearTimeout(timer);
  },
};
