import { PhuxError } from "@phux/protocol/PhuxError";
import type { Clock } from "./Clock.ts";

/** The conditions that end a wait early. */
export interface WaitOptions {
  readonly signal?: AbortSignal | undefined;
  /** A time on `Clock.getMonotonicMs`. */
  readonly deadline?: number | undefined;
}

/** Returns the deadline `timeoutMs` from now, or `Infinity` if `timeoutMs` is undefined. */
export const createDeadline = (clock: Clock, timeoutMs: number | undefined): number =>
  timeoutMs === undefined ? Infinity : clock.getMonotonicMs() + timeoutMs;

export const getRemainingMs = (clock: Clock, deadline: number): number =>
  Math.max(0, deadline - clock.getMonotonicMs());

/** Returns `options` with a deadline at most `timeoutMs` from now. */
export const limitTimeout = (
  clock: Clock,
  options: WaitOptions,
  timeoutMs: number,
): WaitOptions => ({
  signal: options.signal,
  deadline: Math.min(options.deadline ?? Infinity, createDeadline(clock, timeoutMs)),
});

export const createCancelledError = (): PhuxError =>
  new PhuxError("cancelled", "the request was cancelled");

/**
 * Resolves with the first value that `subscribe` passes to `settle`, or with undefined at the
 * deadline. Rejects with `cancelled` on an abort. `subscribe` returns its unsubscribe function.
 */
export function waitForEvent<Result>(
  clock: Clock,
  { signal, deadline = Infinity }: WaitOptions,
  subscribe: (settle: (result: Result) => void) => () => void,
): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return reject(createCancelledError());
    let isSettled = false;
    let cancelTimer: (() => void) | undefined;
    let unsubscribe: (() => void) | undefined;
    const settle = (result?: Result): void => {
      if (isSettled) return;
      isSettled = true;
      cancelTimer?.();
      signal?.removeEventListener("abort", handleAbort);
      unsubscribe?.();
      resolve(result);
    };
    const handleAbort = (): void => {
      reject(createCancelledError());
      settle();
    };

    unsubscribe = subscribe(settle);
    if (isSettled) return unsubscribe();
    signal?.addEventListener("abort", handleAbort);
    if (deadline !== Infinity) {
      cancelTimer = clock.startTimer(getRemainingMs(clock, deadline), settle);
    }
  });
}

/**
 * Resolves with the first result of `check` that is not false, null or undefined, or with undefined
 * at the deadline. `check` runs at once, and then each time that `subscribe` calls its listener.
 */
export function waitUntil<Result>(
  clock: Clock,
  options: WaitOptions,
  subscribe: (listener: () => void) => () => void,
  check: () => Result | false | null | undefined,
): Promise<Result | undefined> {
  return waitForEvent<Result>(clock, options, (settle) => {
    const runCheck = (): void => {
      const result = check();
      if (result !== undefined && result !== null && result !== false) settle(result);
    };
    runCheck();
    return subscribe(runCheck);
  });
}

/** Resolves after `delayMs`, or at the deadline if that is earlier. */
export const waitForDelay = (
  clock: Clock,
  options: WaitOptions,
  delayMs: number,
): Promise<undefined> =>
  waitForEvent<never>(clock, limitTimeout(clock, options, delayMs), () => () => {});

/**
 * Calls `check` every `intervalMs`, for a condition that emits no event. Resolves with its first
 * result that is not undefined, or with undefined at the deadline.
 */
export async function pollUntil<Result>(
  clock: Clock,
  options: WaitOptions,
  intervalMs: number,
  check: () => Promise<Result | undefined> | Result | undefined,
): Promise<Result | undefined> {
  for (;;) {
    const result = await check();
    if (result !== undefined) return result;
    if (getRemainingMs(clock, options.deadline ?? Infinity) === 0) return undefined;
    await waitForDelay(clock, options, intervalMs);
  }
}
