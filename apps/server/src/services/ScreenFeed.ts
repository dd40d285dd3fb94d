import { ClipboardReader } from "@phux/detector";
import type { Size } from "@phux/protocol/Fields";
import type { Frame } from "@phux/protocol/View";
import type { Clock } from "@phux/runtime/Clock";
import type { Pane } from "@phux/substrate/pane/Pane";

/** The frame interval under continuous output. After a pause, `burstFrameCount` are not delayed. */
const frameIntervalMs = 16;
const burstFrameCount = 4;
/** A synchronized update (mode 2026) that the program does not end is shown after this timeout. */
const synchronizedUpdateTimeoutMs = 1000;
/** At most `ackIntervalBytes * maxPendingAcks` bytes, plus one frame, are in flight to a client. */
const ackIntervalBytes = 16 * 1024;
const maxPendingAcks = 4;

/** One view's frames of one pane. A frame is built only when it can be sent, so none is queued. */
export class ScreenFeed {
  /** The area that the view has for the pane, if the view affects the pane's size. */
  readonly availableSize: Size | undefined;
  readonly #pane: Pane;
  readonly #clock: Clock;
  readonly #onStart: () => () => void;
  #notifyReader = (): void => {};
  #sentRows: string[] = [];
  #sentStateJson = "";
  #pendingClipboard: string | undefined;
  #isDirty = true;
  #isClosed = false;
  #cancelTimer: (() => void) | undefined;
  #nextFrameAtMs = 0;
  #updateStartedAtMs: number | undefined;
  #bytesSinceAck = 0;
  #pendingAckCount = 0;

  /** `onStart` is called when the stream starts, and the function that it returns when it ends. */
  constructor(
    pane: Pane,
    clock: Clock,
    availableSize: Size | undefined,
    onStart: () => () => void,
  ) {
    this.#pane = pane;
    this.#clock = clock;
    this.availableSize = availableSize;
    this.#onStart = onStart;
  }

  subscribe(notifyReader: () => void): () => void {
    this.#notifyReader = notifyReader;
    const pane = this.#pane;
    const clipboardReader = new ClipboardReader();
    const handleChange = (): void => {
      this.#isDirty = true;
      if (!this.#cancelTimer || this.#updateStartedAtMs !== undefined) notifyReader();
    };
    // With back-to-back synchronized updates, the screen is complete only just before one begins.
    pane.grid.beforeUpdateListeners.add(handleChange);
    const removeObserver = pane.addObserver(
      {
        onChange: handleChange,
        onReset: () => pane.grid.beforeUpdateListeners.add(handleChange),
        onOsc: (code, payload) => {
          if (pane.isReplaying) return;
          this.#pendingClipboard = clipboardReader.read(code, payload) ?? this.#pendingClipboard;
        },
        onRelease: () => this.close(),
      },
      "requests",
    );
    const onEnd = this.#onStart();
    return () => {
      removeObserver();
      pane.grid.beforeUpdateListeners.delete(handleChange);
      this.#cancelTimer?.();
      onEnd();
    };
  }

  next(): { item: Frame } | "end" | undefined {
    if (this.#isClosed) return "end";
    if (!this.#isDirty || this.#pendingAckCount >= maxPendingAcks) return undefined;
    const nowMs = this.#clock.getMonotonicMs();
    const { modes } = this.#pane.grid;
    this.#updateStartedAtMs = modes.synchronizedOutput
      ? (this.#updateStartedAtMs ?? nowMs)
      : undefined;
    const updateDeadline = (this.#updateStartedAtMs ?? -Infinity) + synchronizedUpdateTimeoutMs;
    const delayMs = Math.max(this.#nextFrameAtMs, updateDeadline) - nowMs;
    this.#cancelTimer?.();
    this.#cancelTimer = delayMs > 0 ? this.#clock.startTimer(delayMs, this.#endDelay) : undefined;
    if (delayMs > 0) return undefined;

    this.#isDirty = false;
    const { cols, rows, cursorCell } = this.#pane.grid;
    const state = {
      cols,
      rows,
      cursor: { ...cursorCell, shape: modes.cursorShape },
      mouse: modes.mouseTracking,
      alternate_screen: modes.alternateScreen,
      focus_events: modes.focusEvents,
    };
    const lines = this.#takeChangedRows();
    const clipboard = this.#pendingClipboard;
    const stateJson = JSON.stringify(state);
    if (lines.length === 0 && stateJson === this.#sentStateJson && !clipboard) return undefined;
    this.#sentStateJson = stateJson;
    this.#pendingClipboard = undefined;
    this.#nextFrameAtMs =
      Math.max(this.#nextFrameAtMs, nowMs - burstFrameCount * frameIntervalMs) + frameIntervalMs;
    if (this.#bytesSinceAck < ackIntervalBytes) return { item: { ...state, lines, clipboard } };
    this.#bytesSinceAck = 0;
    this.#pendingAckCount++;
    return { item: { ...state, lines, clipboard, ack: true } };
  }

  /** Lets the next frame go without delay, since a person is waiting for the echo of a key. */
  resetThrottle(): void {
    this.#nextFrameAtMs = 0;
    if (this.#cancelTimer) this.#endDelay();
  }

  acknowledgeFrame(): void {
    this.#pendingAckCount = Math.max(0, this.#pendingAckCount - 1);
    this.#notifyReader();
  }

  close(): void {
    this.#isClosed = true;
    this.#notifyReader();
  }

  readonly #endDelay = (): void => {
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
    this.#notifyReader();
  };

  #takeChangedRows(): [y: number, text: string][] {
    const changedRows: [number, string][] = [];
    this.#sentRows = this.#pane.grid.readViewport("ansi").map(({ text }, y) => {
      if (text === this.#sentRows[y]) return text;
      changedRows.push([y, text]);
      this.#bytesSinceAck += text.length;
      return text;
    });
    return changedRows;
  }
}
