import type { Tracker } from "@phux/detector";
import type { Clock } from "@phux/runtime/Clock";
import type { AgentTerminal } from "./AgentTerminal.ts";

/** A check is delayed while the program draws a synchronized frame (mode 2026). */
const frameWait = { retryMs: 10, timeoutMs: 100 };

/** Calls `runCheck` at the tracker's `nextCheckAt`, between frames if possible. */
export class CheckTimer {
  readonly #clock: Clock;
  readonly #pane: AgentTerminal;
  readonly #tracker: Tracker;
  readonly #runCheck: () => void;
  #cancelTimer: (() => void) | undefined;
  #dueAtMs = Infinity;
  /** Whether the last check used a process scan that is older than the pane's last activity. */
  #isRecheckNeeded = false;
  #isScanning = false;

  constructor(clock: Clock, pane: AgentTerminal, tracker: Tracker, runCheck: () => void) {
    this.#clock = clock;
    this.#pane = pane;
    this.#tracker = tracker;
    this.#runCheck = runCheck;
  }

  /** Called for every chunk of output, so it restarts the timer only to move it earlier. */
  scheduleCheck(): void {
    const dueAtMs = this.#tracker.nextCheckAt;
    if (dueAtMs === null || (this.#cancelTimer && dueAtMs >= this.#dueAtMs)) return;
    this.#cancelTimer?.();
    this.#dueAtMs = dueAtMs;
    this.#startTimer(Math.max(0, dueAtMs - this.#clock.getEpochMs()), 0);
  }

  /** Call it at each check. The tracker requests no further check for output that it has seen. */
  recordCheck(): void {
    this.#isRecheckNeeded = this.#pane.processScan.hasMissedActivity;
    if (this.#pane.isQuiet) this.handleIdle();
  }

  handleIdle(): void {
    if (this.#isRecheckNeeded) this.#checkAfterScan();
  }

  cancelCheck(): void {
    this.#cancelTimer?.();
  }

  #startTimer(delayMs: number, frameWaitMs: number): void {
    this.#cancelTimer = this.#clock.startTimer(delayMs, () => this.#handleTimer(frameWaitMs));
  }

  #handleTimer(frameWaitMs: number): void {
    if (this.#isDrawingFrame(frameWaitMs)) {
      return this.#startTimer(frameWait.retryMs, frameWaitMs + frameWait.retryMs);
    }
    this.#cancelTimer = undefined;
    if ((this.#tracker.nextCheckAt ?? Infinity) > this.#clock.getEpochMs()) this.scheduleCheck();
    else if (this.#pane.processScan.isCurrent) this.#runCheck();
    else this.#checkAfterScan();
  }

  #checkAfterScan(): void {
    if (this.#isScanning) return;
    this.#isScanning = true;
    void this.#pane.processScan.scanInBackground().then(() => {
      this.#isScanning = false;
      this.#checkBetweenFrames(0);
    });
  }

  #checkBetweenFrames(frameWaitMs: number): void {
    if (this.#pane.hasExited) return;
    if (!this.#isDrawingFrame(frameWaitMs)) return this.#runCheck();
    const { retryMs } = frameWait;
    this.#clock.startTimer(retryMs, () => this.#checkBetweenFrames(frameWaitMs + retryMs));
  }

  #isDrawingFrame(frameWaitMs: number): boolean {
    return this.#pane.grid.modes.synchronizedOutput && frameWaitMs < frameWait.timeoutMs;
  }
}
