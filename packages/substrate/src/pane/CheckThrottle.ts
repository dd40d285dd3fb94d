import type { Clock } from "@phux/runtime/Clock";
import type { GridReader } from "../grid/GridTypes.ts";

interface ThrottledPane {
  readonly clock: Clock;
  readonly grid: GridReader;
}

const longLineLength = 64 * 1024;
/** The delay after a check of a long line, as a multiple of that check's duration. */
const delayFactor = 4;

/**
 * Runs a check after each change of a pane, but at a limited rate while the cursor is on a very
 * long line. Reading that line again after every chunk would take quadratic time.
 */
export class CheckThrottle {
  readonly #pane: ThrottledPane;
  readonly #runCheck: () => void;
  #cancelTimer: (() => void) | undefined;
  #isCheckPending = false;

  constructor(pane: ThrottledPane, runCheck: () => void) {
    this.#pane = pane;
    this.#runCheck = runCheck;
  }

  readonly requestCheck = (): void => {
    if (this.#cancelTimer) return void (this.#isCheckPending = true);
    const { clock } = this.#pane;
    const startMs = clock.getMonotonicMs();
    this.#isCheckPending = false;
    this.#runCheck();
    if (this.#pane.grid.cursor.offset < longLineLength) return;
    const delayMs = (clock.getMonotonicMs() - startMs) * delayFactor;
    this.#cancelTimer = clock.startTimer(delayMs, this.flushCheck);
  };

  /** Runs the pending check, if any, without further delay. */
  readonly flushCheck = (): void => {
    const isCheckPending = this.#isCheckPending;
    this.cancelCheck();
    if (isCheckPending) this.requestCheck();
  };

  cancelCheck(): void {
    this.#isCheckPending = false;
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
  }
}
