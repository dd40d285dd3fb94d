import { toExitCode } from "@phux/protocol/ExitCode";
import { StringDecoder } from "node:string_decoder";
import type { Output } from "@phux/protocol/Catalog";
import { PhuxError } from "@phux/protocol/PhuxError";
import { formatPaneId } from "@phux/protocol/Selector";
import type { Pane } from "@phux/substrate/pane/Pane";
import type { Feed } from "../../request/Request.ts";
import {
  compareOffsets,
  type RecordingEntry,
  type StreamOffset,
  type RecordingBuffer,
} from "@phux/substrate/recording/RecordingBuffer";
import type { RecordingRegistry } from "@phux/substrate/recording/RecordingRegistry";

type RecordItem = Output<"record">;

/**
 * How long the `start` item waits for an incomplete escape sequence, whose remainder would
 * otherwise be recorded as text.
 */
const sequenceTimeoutMs = 500;

/** Converts the entries of a pane's recording buffer into the items of one `record` stream. */
export class RecordFeed implements Feed<RecordItem> {
  readonly #pane: Pane;
  readonly #registry: RecordingRegistry;
  readonly #buffer: RecordingBuffer;
  readonly #startDeadline: number;
  #offset: StreamOffset;
  #decoder = new StringDecoder();
  #stage: "starting" | "streaming" | "ended";

  constructor(pane: Pane, registry: RecordingRegistry, after: StreamOffset | undefined) {
    if (after && after.position > pane.position) {
      throw new PhuxError(
        "invalid_position",
        `@${pane.id} is at position ${pane.position}, and has not reached ${after.position}`,
      );
    }
    this.#pane = pane;
    this.#registry = registry;
    this.#startDeadline = pane.clock.getMonotonicMs() + sequenceTimeoutMs;
    this.#buffer = registry.getOrCreateBuffer(pane);
    this.#stage = after ? "streaming" : "starting";
    this.#offset = after ?? this.#buffer.endOffset;
    if (after) this.#decoder.write(this.#buffer.getBytesBefore(after.position));
  }

  get offset(): StreamOffset {
    return this.#offset;
  }

  subscribe(notify: () => void): () => void {
    const subscriptions = [
      this.#registry.addReader(this.#pane, this),
      this.#pane.addObserver({ onChange: notify, onRelease: notify }, "requests"),
    ];
    return () => subscriptions.forEach((unsubscribe) => unsubscribe());
  }

  next(): ReturnType<Feed<RecordItem>["next"]> {
    if (this.#stage === "ended") return "end";
    const item = this.#readNextItem();
    return item && { item, resume: { after: this.#offset } };
  }

  #readNextItem(): RecordItem | undefined {
    const pane = this.#pane;
    if (this.#stage === "starting") {
      const isInsideSequence = !pane.grid.isBetweenSequences && !pane.isQuiet && !pane.hasExited;
      if (isInsideSequence && pane.clock.getMonotonicMs() < this.#startDeadline) return undefined;
      this.#stage = "streaming";
      return { event: "start", terminal: formatPaneId(pane.id), ...this.#skipToCurrentScreen() };
    }
    const entry = this.#buffer.getEntryAfter(this.#offset);
    const resumePosition = entry?.from.position ?? pane.position;
    if (
      resumePosition > this.#offset.position ||
      (entry && compareOffsets(entry.from, this.#offset) > 0)
    ) {
      const lost_bytes = pane.position - this.#offset.position;
      return { event: "gap", lost_bytes, ...this.#skipToCurrentScreen() };
    }
    if (entry) return this.#consumeEntry(entry);
    if (!pane.exit) return undefined;
    this.#stage = "ended";
    const { at, status, signal } = pane.exit;
    return {
      event: "exit",
      at_ms: at,
      position: pane.position,
      exit_code: toExitCode(status, signal),
    };
  }

  #consumeEntry(entry: RecordingEntry): RecordItem {
    const consumedBytes = this.#offset.position - entry.from.position;
    this.#offset = entry.to;
    const timing = { at_ms: entry.at, position: entry.to.position };
    if ("cols" in entry) return { event: "resize", ...timing, cols: entry.cols, rows: entry.rows };
    const text =
      "paint" in entry ? entry.paint : this.#decoder.write(entry.bytes.subarray(consumedBytes));
    return { event: "output", ...timing, text };
  }

  #skipToCurrentScreen() {
    const { grid, position, clock } = this.#pane;
    this.#offset =
      position === this.#buffer.endOffset.position
        ? this.#buffer.endOffset
        : { position, changes: 0 };
    this.#decoder = new StringDecoder();
    return {
      at_ms: clock.getEpochMs(),
      position,
      cols: grid.cols,
      rows: grid.rows,
      text: grid.createRepaint(),
    };
  }
}
