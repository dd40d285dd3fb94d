import type { Channel, FromHostMessage, StreamEvent, ToHostMessage } from "./HostProtocol.ts";
import { OutputLog } from "./OutputLog.ts";

export type ServerChannel = Channel<FromHostMessage, ToHostMessage>;

interface PositionedEvent {
  readonly offset: number;
  /** An annotation that the server inserted has the number of the preceding event. */
  readonly number: number;
  readonly event: StreamEvent;
}

const KiB = 1024;
/** The flow control window. It bounds the delay that one pane's output causes for the others. */
const windowBytes = 256 * KiB;
const detachedWindowBytes = 4096 * KiB;
/**
 * Output is sent immediately until it exceeds `sendCount` or `bytes` within `windowMs`, and then in batches.
 */
const batchThresholds = { windowMs: 2, sendCount: 12, bytes: 16 * KiB, batchBytes: 64 * KiB };

/** One pane's stream since its last checkpoint, with the offsets that the server has reached. */
export class PaneStream {
  announcedOffset = 0;
  answeredOffset = 0;
  readonly #paneId: number;
  readonly #log = new OutputLog();
  #events: PositionedEvent[] = [];
  #lastEventNumber = 0;
  #sentOffset = 0;
  #consumedOffset = 0;
  #server: ServerChannel | undefined;
  #burst = { startMs: 0, sendCount: 0, bytes: 0 };
  #timer: NodeJS.Timeout | undefined;

  constructor(pane: number) {
    this.#paneId = pane;
  }

  get startOffset(): number {
    return this.#log.start;
  }

  /** Whether the flow control window is exhausted, so that reading the PTY must pause. */
  get isFull(): boolean {
    return (
      this.#log.end - this.#consumedOffset >= (this.#server ? windowBytes : detachedWindowBytes)
    );
  }

  append(bytes: Uint8Array): void {
    this.#log.append(bytes);
    const now = performance.now();
    if (!this.#timer && now - this.#burst.startMs > batchThresholds.windowMs) {
      this.#burst = { startMs: now, sendCount: 0, bytes: 0 };
    }
    this.#burst.bytes += bytes.length;
    const isHighRate =
      ++this.#burst.sendCount > batchThresholds.sendCount ||
      this.#burst.bytes > batchThresholds.bytes;
    if (!isHighRate || this.#log.end - this.#sentOffset >= batchThresholds.batchBytes)
      this.#flushOutput();
    else this.#timer ??= setTimeout(() => this.#endBatch(), batchThresholds.windowMs);
  }

  /** Makes the next output go out immediately, because it is probably the echo of input. */
  resetBatching(): void {
    this.#burst = { startMs: 0, sendCount: 0, bytes: 0 };
  }

  appendEvent(event: StreamEvent): void {
    const positioned = { offset: this.#log.end, number: ++this.#lastEventNumber, event };
    this.#events.push(positioned);
    this.#server?.batchWrites(() => this.#sendEvent(positioned));
  }

  insertAnnotation(offset: number, afterEventNumber: number, annotation: unknown): void {
    const index = this.#events.findLastIndex(({ number }) => number <= afterEventNumber) + 1;
    this.#events.splice(index, 0, {
      offset,
      number: afterEventNumber,
      event: { kind: "memo", memo: annotation },
    });
  }

  acknowledgeOutput(offset: number): void {
    this.#consumedOffset = offset;
  }

  trim(offset: number, afterEventNumber: number): void {
    this.#log.trim(offset);
    this.#events = this.#events.filter(({ number }) => number > afterEventNumber);
  }

  /** Replays the retained stream to `server`, and sends it all later output and events. */
  attach(server: ServerChannel): void {
    this.#server = server;
    this.#sentOffset = this.#log.start;
    for (const positioned of this.#events) this.#sendEvent(positioned);
    this.#flushOutput();
  }

  detach(): void {
    this.#server = undefined;
  }

  #endBatch(): void {
    this.#timer = undefined;
    // Stay in batching mode while the output rate is still high.
    if (this.#log.end - this.#sentOffset > batchThresholds.bytes)
      this.#burst.startMs = performance.now();
    this.#flushOutput();
  }

  #sendEvent({ offset, number, event }: PositionedEvent): void {
    this.#flushOutput(offset);
    this.#server!.send({ type: "note", pane: this.#paneId, number, note: event });
  }

  #flushOutput(endOffset = this.#log.end): void {
    while (this.#server && this.#sentOffset < endOffset) {
      const to = Math.min(endOffset, this.#sentOffset + windowBytes);
      this.#server.send(
        { type: "output", pane: this.#paneId },
        this.#log.slice(this.#sentOffset, to),
      );
      this.#sentOffset = to;
      this.announcedOffset = Math.max(this.announcedOffset, to);
    }
  }
}
