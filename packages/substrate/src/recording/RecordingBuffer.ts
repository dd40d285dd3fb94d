import { limits } from "@phux/protocol/Limits";
import * as Schema from "effect/Schema";
import { defineCheckpointPart } from "../pane/CheckpointFormat.ts";
import type { Pane } from "../pane/Pane.ts";

/**
 * An output position, and the number of resizes and paints at that position. A replay of the
 * stream yields the same offsets, so a reader can resume after a server restart.
 */
const StreamOffset = Schema.Struct({ position: Schema.Natural, changes: Schema.Natural });
export type StreamOffset = typeof StreamOffset.Type;

/** `at` is a time on `Clock.getEpochMs`. */
const spanFields = { at: Schema.Finite, from: StreamOffset, to: StreamOffset };
const RecordingEntry = Schema.Union([
  Schema.Struct({ ...spanFields, bytes: Schema.Uint8Array }),
  Schema.Struct({ ...spanFields, paint: Schema.String }),
  Schema.Struct({ ...spanFields, cols: Schema.Natural, rows: Schema.Natural }),
]);
export type RecordingEntry = typeof RecordingEntry.Type;
type EntryContent = { bytes: Uint8Array } | { paint: string } | { cols: number; rows: number };

export const recordingPartFormat = defineCheckpointPart({
  name: "tape",
  version: 1,
  schema: Schema.mutable(Schema.Array(RecordingEntry)),
});

export interface RecordingReader {
  readonly offset: StreamOffset;
}

/** Retained behind the slowest reader, to resend what was in flight when a connection failed. */
const inFlightBytes = 1024 * 1024;
const maxCheckpointBytes = 8 * 1024 * 1024;
const entryOverheadBytes = 256;

export const compareOffsets = (a: StreamOffset, b: StreamOffset): number =>
  a.position - b.position || a.changes - b.changes;

const getEntryBytes = (entry: RecordingEntry): number =>
  entryOverheadBytes + entry.to.position - entry.from.position;

/** The recent output, paints and resizes of a pane that is being recorded. */
export class RecordingBuffer {
  readonly #pane: Pane;
  readonly #readers = new Set<RecordingReader>();
  readonly #removeObserver: () => void;
  #entries: RecordingEntry[];
  #endOffset: StreamOffset;
  #totalBytes = 0;
  #trimThresholdBytes = 0;

  /** If `isRecovered`, the buffer starts with the entries of the pane's checkpoint. */
  constructor(pane: Pane, isRecovered: boolean) {
    this.#pane = pane;
    const savedEntries = pane.registerCheckpointPart(recordingPartFormat, () =>
      this.#getEntriesBefore(this.#entries.length, maxCheckpointBytes),
    );
    this.#entries = (isRecovered && savedEntries) || [];
    this.#endOffset = this.#entries.at(-1)?.to ?? { position: pane.position, changes: 0 };
    this.#removeObserver = pane.addObserver(
      {
        onOutput: (bytes) => this.#appendOutput(bytes),
        onPaint: (paint) => this.#appendChange({ paint }),
        onResize: () => this.#appendChange({ cols: pane.grid.cols, rows: pane.grid.rows }),
      },
      "state",
    );
  }

  get endOffset(): StreamOffset {
    return this.#endOffset;
  }

  get hasReaders(): boolean {
    return this.#readers.size > 0;
  }

  /** Retains the entries after `reader.offset`, up to `limits.recordingBacklogBytes`. */
  addReader(reader: RecordingReader): void {
    this.#readers.add(reader);
  }

  removeReader(reader: RecordingReader): void {
    this.#readers.delete(reader);
  }

  /** Returns the first entry that ends after `offset`. */
  getEntryAfter(offset: StreamOffset): RecordingEntry | undefined {
    return this.#entries[this.#findIndexAfter(offset)];
  }

  /** Returns up to three bytes before `position`, which may be an incomplete UTF-8 character. */
  getBytesBefore(position: number): Buffer {
    const index = this.#findIndexAfter({ position, changes: 0 });
    const parts = this.#entries
      .slice(Math.max(0, index - 3), index + 1)
      .map((entry) =>
        "bytes" in entry ? entry.bytes.subarray(0, position - entry.from.position) : Buffer.of(),
      );
    return Buffer.concat(parts).subarray(-3);
  }

  dispose(): void {
    this.#removeObserver();
    this.#entries = [];
  }

  #appendOutput(bytes: Buffer): void {
    const to = { position: this.#pane.position, changes: 0 };
    const position = to.position - bytes.length;
    const from = position === this.#endOffset.position ? this.#endOffset : { position, changes: 0 };
    this.#appendEntry({ bytes: new Uint8Array(bytes) }, from, to);
  }

  #appendChange(content: EntryContent): void {
    const from = this.#endOffset;
    this.#appendEntry(content, from, { ...from, changes: from.changes + 1 });
  }

  #appendEntry(content: EntryContent, from: StreamOffset, to: StreamOffset): void {
    const entry = { ...content, at: this.#pane.clock.getEpochMs(), from, to };
    this.#entries.push(entry);
    this.#endOffset = to;
    this.#totalBytes += getEntryBytes(entry);
    if (this.#totalBytes >= this.#trimThresholdBytes) this.#trimEntries();
  }

  #trimEntries(): void {
    // Without readers, every entry counts as unread: one may reconnect at any offset.
    const readerIndexes = Array.from(this.#readers, ({ offset }) => this.#findIndexAfter(offset));
    const unreadIndex = readerIndexes.length > 0 ? Math.min(...readerIndexes) : 0;
    const inFlightEntries = this.#getEntriesBefore(unreadIndex, inFlightBytes);
    this.#entries = [...inFlightEntries, ...this.#entries.slice(unreadIndex)];
    this.#entries = this.#getEntriesBefore(this.#entries.length, limits.recordingBacklogBytes);
    this.#totalBytes = this.#entries.reduce((sum, entry) => sum + getEntryBytes(entry), 0);
    this.#trimThresholdBytes = this.#totalBytes * 1.25 + inFlightBytes;
  }

  /** Returns the longest run of entries that ends before `endIndex` and fits in `maxBytes`. */
  #getEntriesBefore(endIndex: number, maxBytes: number): RecordingEntry[] {
    let index = endIndex;
    while (index > 0 && (maxBytes -= getEntryBytes(this.#entries[index - 1]!)) >= 0) index--;
    return this.#entries.slice(index, endIndex);
  }

  #findIndexAfter(offset: StreamOffset): number {
    let [low, high] = [0, this.#entries.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compareOffsets(this.#entries[middle]!.to, offset) > 0) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
