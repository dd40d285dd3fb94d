import type { Clock } from "@phux/runtime/Clock";

const chunkBytes = { min: 16, initial: 2 * 1024, max: 128 * 1024 };
/** How long one pane may block the event loop. */
const timeSliceMs = 1;
/** The rate of a throttled flood. Backpressure pauses its program, which frees the CPU. */
const throttledBytesPerMs = 3000;

export interface OutputSchedulerOptions {
  readonly clock: Clock;
  /** `isPartial` is true if more bytes of the same read follow `chunk`. */
  readonly processOutput: (chunk: Buffer, isPartial: boolean) => void;
  /** Whether to limit large output to `throttledBytesPerMs`. */
  readonly shouldThrottle: () => boolean;
  /** The processing time before the first yield to the event loop. */
  readonly firstTimeSliceMs?: number | undefined;
}

/**
 * Queues a pane's unprocessed stream. Two bytes can cost a whole screen update, so each chunk is
 * sized by the cost of the previous one, and the event loop runs after each time slice.
 */
export class OutputScheduler {
  readonly #options: OutputSchedulerOptions;
  readonly #queue: (Buffer | (() => void))[] = [];
  #processingMs = 0;
  #chunkBytes = chunkBytes.initial;
  /** The value of `processingMs` at which the time slice ends. */
  #timeSliceEndMs: number;
  #isDraining = false;

  constructor(options: OutputSchedulerOptions) {
    this.#options = options;
    this.#timeSliceEndMs = options.firstTimeSliceMs ?? timeSliceMs;
  }

  /** The total time spent on queue items. */
  get processingMs(): number {
    return this.#processingMs;
  }

  get isEmpty(): boolean {
    return this.#queue.length === 0;
  }

  /** Appends output or a callback. An idle queue processes `item` synchronously. */
  enqueue(item: Buffer | (() => void)): void {
    this.#queue.push(item);
    if (!this.#isDraining) this.#drainQueue();
  }

  enqueueFirst(callback: () => void): void {
    this.#queue.unshift(callback);
    if (!this.#isDraining) this.#drainQueue();
  }

  /** Discards the cost estimate, which does not predict the output after an idle period. */
  resetEstimate(): void {
    this.#chunkBytes = chunkBytes.initial;
    this.#timeSliceEndMs = this.#processingMs + timeSliceMs;
  }

  #drainQueue(): void {
    const { clock, processOutput, shouldThrottle } = this.#options;
    this.#isDraining = true;
    for (let item; (item = this.#queue[0]);) {
      if (this.#processingMs > this.#timeSliceEndMs) {
        this.#timeSliceEndMs = this.#processingMs + timeSliceMs;
        return void setImmediate(() => this.#drainQueue());
      }
      let isPartial = false;
      if (typeof item !== "function" && item.length > this.#chunkBytes) {
        isPartial = true;
        this.#queue[0] = item.subarray(this.#chunkBytes);
        item = item.subarray(0, this.#chunkBytes);
      } else this.#queue.shift();

      const startMs = clock.getMonotonicMs();
      if (typeof item === "function") item();
      else processOutput(item, isPartial);
      const elapsedMs = clock.getMonotonicMs() - startMs;
      this.#processingMs += elapsedMs;
      if (typeof item === "function") continue;
      this.#adjustChunkSize(item.length, elapsedMs);
      if (item.length > chunkBytes.initial && shouldThrottle()) {
        const delayMs = Math.floor(item.length / throttledBytesPerMs);
        return void clock.startTimer(delayMs, () => this.#drainQueue());
      }
    }
    this.#isDraining = false;
  }

  #adjustChunkSize(byteCount: number, elapsedMs: number): void {
    // Two time slices, because a flood costs less per byte in large chunks.
    const budgetBytes = Math.floor((byteCount * 2 * timeSliceMs) / elapsedMs);
    const growthBytes = Math.max(this.#chunkBytes, byteCount * 4);
    // Shrink gradually: one slow chunk may only mean that the process was descheduled.
    const minBytes = Math.max(chunkBytes.min, this.#chunkBytes >> 3);
    this.#chunkBytes = Math.max(minBytes, Math.min(budgetBytes, growthBytes, chunkBytes.max));
  }
}
