import type { WriteResult } from "./HostProtocol.ts";
import type { Pty } from "./Pty.ts";

export interface WriteRequest {
  readonly bytes: Uint8Array;
  readonly request?: number | undefined;
  /** The write is aborted after this many milliseconds without progress. */
  stallMs?: number | undefined;
  /** Whether this write passes or aborts the blocked writes ahead of it. */
  readonly urgency?: "overtakes" | "interrupts" | undefined;
  readonly onStart?: () => void;
  readonly onEnd?: (result: WriteResult) => void;
}

interface QueuedWrite {
  readonly write: WriteRequest;
  readonly queuedAtMs: number;
  written: number;
  hasStarted: boolean;
}

const blockedThresholdMs = 200;
const immediateRetryWindowMs = 0.5;
const maxRetryDelayMs = 50;
/** Bounds the input queued for a program that never reads. Further writes are refused. */
const queueLimits = { maxWrites: 4096, maxReplyBytes: 1024 * 1024 };

/** Writes to a PTY in order. Node cannot poll a PTY for writability, so a full one is retried. */
export class InputQueue {
  readonly #pty: Pick<Pty, "write" | "discardInput">;
  #queue: QueuedWrite[] = [];
  #lastProgressAtMs = 0;
  #timer: NodeJS.Timeout | undefined;
  #immediate: NodeJS.Immediate | undefined;
  #isClosed = false;

  constructor(pty: Pick<Pty, "write" | "discardInput">) {
    this.#pty = pty;
  }

  push(write: WriteRequest): void {
    if (this.#isClosed) return write.onEnd?.({ written: 0, cut: "closed" });
    if (!this.#hasCapacityFor(write)) return write.onEnd?.({ written: 0, cut: "stalled" });
    const now = performance.now();
    if (this.#queue.length === 0) this.#lastProgressAtMs = now;
    this.#queue.push({ write, queuedAtMs: now, written: 0, hasStarted: false });
    this.#flushQueue();
  }

  cancelWrite(request: number): void {
    this.#abortWrites(({ write }) => write.request === request, "cancelled");
    this.#flushQueue();
  }

  /**
   * Removes the timeouts and callbacks of queued writes: no server is left to resume an aborted
   * one.
   */
  detachRequests(): void {
    this.#queue = this.#queue.map((queued) => ({
      ...queued,
      write: { bytes: queued.write.bytes, urgency: queued.write.urgency },
    }));
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#abortWrites(() => true, "closed");
  }

  #hasCapacityFor({ urgency }: WriteRequest): boolean {
    if (urgency === "interrupts") return true;
    const replies = this.#queue.filter(({ write }) => write.urgency === "overtakes");
    const replyBytes = replies.reduce((sum, { write }) => sum + write.bytes.length, 0);
    if (urgency === "overtakes" && replyBytes > queueLimits.maxReplyBytes) return false;
    return this.#queue.length < queueLimits.maxWrites;
  }

  #flushQueue(): void {
    clearTimeout(this.#timer);
    clearImmediate(this.#immediate);
    if (performance.now() - this.#lastProgressAtMs > blockedThresholdMs)
      this.#prioritizeUrgentWrites();

    for (let head; (head = this.#queue[0]);) {
      if (!head.hasStarted) head.write.onStart?.();
      head.hasStarted = true;
      const count = this.#pty.write(head.write.bytes.subarray(head.written));
      head.written += count;
      if (count > 0) this.#lastProgressAtMs = performance.now();
      if (head.written < head.write.bytes.length) break;
      this.#queue.shift();
      head.write.onEnd?.({ written: head.written });
    }
    if (this.#queue.length === 0) return;

    const now = performance.now();
    const getStalledMs = ({ queuedAtMs }: QueuedWrite): number =>
      now - Math.max(queuedAtMs, this.#lastProgressAtMs);
    this.#abortWrites(
      (queued) => getStalledMs(queued) > (queued.write.stallMs ?? Infinity),
      "stalled",
    );
    const idleMs = now - this.#lastProgressAtMs;
    // A PTY buffers 4 KiB, so the 1 ms minimum delay of a timer would limit a paste's throughput.
    if (idleMs < immediateRetryWindowMs) this.#immediate = setImmediate(() => this.#flushQueue());
    else this.#timer = setTimeout(() => this.#flushQueue(), Math.min(maxRetryDelayMs, idleMs / 4));
  }

  #prioritizeUrgentWrites(): void {
    const interruptIndex = this.#queue.findIndex(({ write }) => write.urgency === "interrupts");
    if (interruptIndex >= 0) {
      // As on any terminal, an interrupt discards type-ahead. That also frees the PTY's buffer.
      this.#abortWrites((_, index) => index < interruptIndex, "interrupted");
      this.#pty.discardInput();
    }
    const getPriority = ({ write }: QueuedWrite): number => Number(write.urgency !== undefined);
    this.#queue.sort((a, b) => getPriority(b) - getPriority(a));
  }

  #abortWrites(
    predicate: (queued: QueuedWrite, index: number) => boolean,
    reason: WriteResult["cut"],
  ): void {
    const abortedWrites = new Set(this.#queue.filter(predicate));
    if (abortedWrites.size > 0)
      this.#queue = this.#queue.filter((queued) => !abortedWrites.has(queued));
    for (const { write, written } of abortedWrites) write.onEnd?.({ written, cut: reason });
  }
}
