import { PhuxError } from "@phux/protocol/PhuxError";
import type { Clock } from "@phux/runtime/Clock";
import { Emitter } from "@phux/runtime/Emitter";
import { defineCheckpointPart } from "@phux/substrate/pane/CheckpointFormat";
import type { Pane } from "@phux/substrate/pane/Pane";
import * as Schema from "effect/Schema";

/** The unread output. */
export const execPartFormat = defineCheckpointPart<Uint8Array>({
  name: "exec",
  version: 1,
  schema: Schema.Uint8Array,
});

/** How long a command keeps running while no connection reads it. */
const gracePeriodMs = { afterDisconnect: 3000, afterStart: 15_000 };
const maxReadBytes = 1024 * 1024;

/** `isAbandoned` is true if the grace period ended, and false after `exec.release`. */
type CloseListener = (isAbandoned: boolean) => Promise<void>;

/** Buffers the output of an `exec` command until its caller acknowledges it. */
export class ExecReader {
  readonly #pane: Pane;
  readonly #clock: Clock;
  readonly #onClose: CloseListener;
  readonly #removeObserver: () => void;
  #unreadChunks: Buffer[];
  #ownerSignal: AbortSignal | undefined;
  #cancelCloseTimer: (() => void) | undefined;
  #isClosed = false;
  readonly #closed = new Emitter<[]>();
  readonly onClosed = this.#closed.subscribe;

  constructor(pane: Pane, clock: Clock, onClose: CloseListener) {
    this.#pane = pane;
    this.#clock = clock;
    this.#onClose = onClose;
    const savedOutput = pane.registerCheckpointPart(execPartFormat, () =>
      Buffer.concat(this.#unreadChunks),
    );
    this.#unreadChunks = savedOutput ? [Buffer.from(savedOutput)] : [];
    pane.retainOutput(savedOutput?.length ?? 0);
    pane.setQueryRepliesEnabled(pane.label.exec !== "viewer");
    this.#removeObserver = pane.addObserver(
      {
        onOutput: (bytes) => {
          this.#unreadChunks.push(Buffer.from(bytes));
          pane.retainOutput(bytes.length);
        },
      },
      "state",
    );
    this.#scheduleClose(gracePeriodMs.afterStart);
  }

  /** Sets the connection that reads. The reader closes soon after `disconnectSignal` aborts. */
  setOwner(disconnectSignal: AbortSignal): void {
    if (disconnectSignal === this.#ownerSignal) return;
    this.#ownerSignal?.removeEventListener("abort", this.#handleDisconnect);
    this.#ownerSignal = disconnectSignal;
    this.#cancelCloseTimer?.();
    if (disconnectSignal.aborted) this.#handleDisconnect();
    else disconnectSignal.addEventListener("abort", this.#handleDisconnect);
  }

  discardBefore(offset: number): void {
    const pane = this.#pane;
    const firstOffset = pane.position - pane.unreadBytes;
    if (offset < firstOffset || offset > pane.position) {
      const range = `${firstOffset} to ${pane.position}`;
      const message = `\`offset\` (${offset}) is outside the unread output of @${pane.id}, ${range}`;
      throw new PhuxError("invalid_position", message);
    }
    const byteCount = offset - firstOffset;
    if (byteCount === 0) return;
    this.#unreadChunks = [Buffer.concat(this.#unreadChunks).subarray(byteCount)];
    pane.releaseOutput(byteCount);
  }

  /** Returns the oldest unread output. `isLast` is true if no more is buffered. */
  peekOutput(): { data: Buffer; isLast: boolean } {
    const { unreadBytes } = this.#pane;
    const data = Buffer.concat(this.#unreadChunks, Math.min(unreadBytes, maxReadBytes));
    return { data, isLast: data.length === unreadBytes };
  }

  async close(isAbandoned = false): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#closed.emit();
    this.#cancelCloseTimer?.();
    this.#ownerSignal?.removeEventListener("abort", this.#handleDisconnect);
    this.#removeObserver();
    this.#unreadChunks = [];
    this.#pane.setQueryRepliesEnabled(true);
    this.#pane.releaseOutput(this.#pane.unreadBytes);
    await this.#onClose(isAbandoned);
  }

  #scheduleClose(delayMs: number): void {
    this.#cancelCloseTimer = this.#clock.startTimer(delayMs, () => void this.close(true));
  }

  readonly #handleDisconnect = (): void => this.#scheduleClose(gracePeriodMs.afterDisconnect);
}
