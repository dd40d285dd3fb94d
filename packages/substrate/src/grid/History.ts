// Rows that have scrolled off the screen, as one stream of records: sealed blocks, then a mutable
// tail. The limits count rows at the width at which they scrolled off, and uncompressed bytes.
// Eviction frees whole blocks; the exact oldest row (the head) is computed lazily.
import { type BlockInfo, BlockList, readBlockContent, type HistoryPosition } from "./BlockList.ts";
import type { HistoryLimit } from "./GridTypes.ts";
import { NEWLINE, RecordBuffer, type RowRecord, WRAP } from "./Records.ts";

export const BLOCK_BYTES = 32 * 1024;

/** The checkpoint form of a `History`. The field names are a stored format. */
export interface HistoryState {
  readonly limit: HistoryLimit;
  readonly blocks: readonly BlockInfo[];
  readonly nextId: number;
  readonly tailStart: HistoryPosition;
  /** Base64. */
  readonly tail: string;
  readonly head: HistoryPosition;
  readonly rows: number;
  readonly lines: number;
  readonly openAt: number;
  readonly resizedAt: number;
}

const ORIGIN: HistoryPosition = { byte: 0, row: 0, line: 0 };

export class History {
  readonly limit: HistoryLimit;
  readonly blocks = new BlockList();
  /** Writers append complete records, then call `commitRows`. */
  readonly tail = new RecordBuffer();
  /** Total rows and complete lines, including evicted ones. */
  rowCount = 0;
  lineCount = 0;
  /** The byte offset of the unterminated line, or `endOffset` if there is none. */
  openLineOffset = 0;
  /** Rows before this index were wrapped at a different width. */
  resizeRowIndex = 0;
  #tailStart = ORIGIN;
  #head = ORIGIN;

  constructor(limit: HistoryLimit) {
    this.limit = { rows: limit.rows, bytes: limit.bytes };
  }

  get endOffset(): number {
    return this.#tailStart.byte + this.tail.length;
  }

  /** Whether the newest row continues on the screen. */
  get hasOpenLine(): boolean {
    return this.openLineOffset < this.endOffset;
  }

  commitRows(rows: number, lines: number): void {
    this.rowCount += rows;
    this.lineCount += lines;
    if (lines > 0) this.openLineOffset = this.endOffset;
    if (this.tail.length < BLOCK_BYTES) return;
    this.blocks.sealBlock(this.#tailStart, this.tail.bytes.subarray(0, this.tail.length));
    this.#tailStart = { byte: this.endOffset, row: this.rowCount, line: this.lineCount };
    this.tail.length = 0;
    if (this.tail.bytes.length > 4 * BLOCK_BYTES) this.tail.bytes = Buffer.alloc(0);
  }

  appendRecord({ data, wraps }: RowRecord): void {
    this.tail.appendBytes(Buffer.from(data + String.fromCharCode(wraps ? WRAP : NEWLINE)));
    this.commitRows(1, wraps ? 0 : 1);
  }

  /** Terminates the open line, once the screen no longer holds its continuation. */
  closeLine(): void {
    if (!this.hasOpenLine) return;
    if (this.tail.length === 0 && this.blocks.list.length > 0) this.#unsealNewestBlock();
    if (this.tail.length > 0) this.tail.bytes[this.tail.length - 1] = NEWLINE;
    this.lineCount++;
    this.openLineOffset = this.endOffset;
    if (this.#head.byte === this.endOffset) this.#head = { ...this.#head, line: this.lineCount };
    if (this.tail.length === 0) this.#tailStart = { ...this.#tailStart, line: this.lineCount };
  }

  /** Removes the newest `records`, which must come from `readRecordsBackward`. */
  removeNewestRecords(records: readonly RowRecord[]): void {
    if (records.length === 0) return;
    this.getHead();
    let end = this.endOffset;
    for (const { data, wraps } of records) {
      end -= Buffer.byteLength(data) + 1;
      if (!wraps) this.lineCount--;
    }
    while (this.#tailStart.byte > end) this.#unsealNewestBlock();
    this.tail.length = end - this.#tailStart.byte;
    this.rowCount -= records.length;
    this.resizeRowIndex = Math.min(this.resizeRowIndex, this.rowCount);
    this.openLineOffset = this.getLineOffset(this.lineCount);
  }

  clear(): void {
    this.#head = this.#tailStart = {
      byte: this.endOffset,
      row: this.rowCount,
      line: this.lineCount,
    };
    this.tail.length = 0;
    while (this.blocks.list.length > 0) this.blocks.removeOldest();
  }

  /** Frees the blocks outside the limits, except those that extend past `keepFromOffset`. */
  evictBlocks(keepFromOffset: number): void {
    while (this.blocks.list.length > 0) {
      const next = this.#getSegmentStart(1);
      if (next.byte > keepFromOffset || !this.#isAtOrBeforeHead(next)) return;
      this.blocks.removeOldest();
    }
  }

  /** Returns the position of the oldest retained record. */
  getHead(): HistoryPosition {
    const { rows, bytes } = this.limit;
    if (this.rowCount - this.#head.row <= rows && this.endOffset - this.#head.byte <= bytes)
      return this.#head;
    const segment = this.#findLastSegment((start) => this.#isAtOrBeforeHead(start));
    const start = this.#getSegmentStart(segment);
    const content = this.#readSegment(segment);
    let { byte, row, line } = start.byte > this.#head.byte ? start : this.#head;
    let offset = byte - start.byte;
    while (this.rowCount - row > rows || this.endOffset - byte > bytes) {
      while (content[offset] !== NEWLINE && content[offset] !== WRAP && offset < content.length)
        offset++;
      if (content[offset++] === NEWLINE) line++;
      row++;
      byte = start.byte + offset;
    }
    return (this.#head = { byte, row, line });
  }

  /** Returns the offset `byte`, or the head's offset if `byte` has been evicted. */
  clampToHead(byte: number): number {
    // `getHead` may decompress the oldest block, so skip it for an offset in a newer segment.
    const start = this.#getSegmentStart(this.#findLastSegment((position) => position.byte <= byte));
    return this.#isAtOrBeforeHead(start) ? Math.max(byte, this.getHead().byte) : byte;
  }

  /**
   * Returns the byte offset of `line`, or the head's offset if the line's start has been evicted.
   */
  getLineOffset(line: number): number {
    const segment = this.#findLastSegment((start) => start.line < line);
    const start = this.#getSegmentStart(segment);
    if (start.line >= line) return this.getHead().byte;
    const content = this.#readSegment(segment);
    const lastLine = this.blocks.list[segment]
      ? this.#getSegmentStart(segment + 1).line
      : this.lineCount;
    let offset = content.length;
    for (let remainingLineCount = lastLine - line; remainingLineCount >= 0;)
      if (content[--offset] === NEWLINE) remainingLineCount--;
    return this.clampToHead(start.byte + offset + 1);
  }

  /** Yields chunks of complete records between two record boundaries, which must not be freed. */
  *readBytes(startOffset: number, endOffset: number): Generator<Buffer> {
    const first = this.#findLastSegment((start) => start.byte <= startOffset);
    for (
      let segment = first;
      segment <= this.blocks.list.length && startOffset < endOffset;
      segment++
    ) {
      const { byte } = this.#getSegmentStart(segment);
      if (byte >= endOffset) return;
      yield this.#readSegment(segment).subarray(Math.max(startOffset - byte, 0), endOffset - byte);
    }
  }

  /** Yields the retained records before row `beforeRow`, newest first. */
  *readRecordsBackward(beforeRow = this.rowCount): Generator<RowRecord> {
    const oldestRow = this.getHead().row;
    let segment = this.#findLastSegment((start) => start.row < beforeRow);
    let row = this.blocks.list[segment] ? this.#getSegmentStart(segment + 1).row : this.rowCount;
    for (; row > oldestRow; segment--) {
      const content = this.#readSegment(segment);
      for (let end = content.length - 1; end >= 0 && row > oldestRow;) {
        let offset = end;
        while (offset > 0 && content[offset - 1] !== NEWLINE && content[offset - 1] !== WRAP)
          offset--;
        if (row-- <= beforeRow) {
          yield { data: content.toString("utf8", offset, end), wraps: content[end] === WRAP };
        }
        end = offset - 1;
      }
    }
  }

  saveState(): HistoryState {
    const { limit, rowCount, lineCount, openLineOffset, resizeRowIndex } = this;
    return {
      limit,
      rows: rowCount,
      lines: lineCount,
      openAt: openLineOffset,
      resizedAt: resizeRowIndex,
      blocks: this.blocks.list.map(({ id, start, size }) => ({ id, start, size })),
      nextId: this.blocks.nextId,
      tailStart: this.#tailStart,
      tail: this.tail.bytes.toString("base64", 0, this.tail.length),
      head: this.#head,
    };
  }

  loadState(state: HistoryState, blocks: ReadonlyMap<number, Uint8Array>): void {
    this.blocks.restoreBlocks(state.blocks, state.nextId, blocks);
    this.tail.appendBytes(Buffer.from(state.tail, "base64"));
    this.#tailStart = state.tailStart;
    this.#head = state.head;
    this.rowCount = state.rows;
    this.lineCount = state.lines;
    this.openLineOffset = state.openAt;
    this.resizeRowIndex = state.resizedAt;
  }

  #isAtOrBeforeHead({ byte, row }: HistoryPosition): boolean {
    const { rows, bytes } = this.limit;
    return byte <= this.#head.byte || this.rowCount - row >= rows || this.endOffset - byte >= bytes;
  }

  /** Replaces the tail with the contents of the newest block, and removes that block. */
  #unsealNewestBlock(): void {
    const block = this.blocks.list.at(-1)!;
    this.tail.length = 0;
    this.tail.appendBytes(readBlockContent(block));
    this.#tailStart = block.start;
    this.blocks.removeNewest();
  }

  // A segment index is a block index, or `blocks.list.length` for the tail.
  #getSegmentStart(segment: number): HistoryPosition {
    return this.blocks.list[segment]?.start ?? this.#tailStart;
  }

  #readSegment(segment: number): Buffer {
    const block = this.blocks.list[segment];
    return block ? readBlockContent(block) : this.tail.bytes.subarray(0, this.tail.length);
  }

  /** Returns the last segment whose start satisfies `predicate`, or 0 if none does. */
  #findLastSegment(predicate: (start: HistoryPosition) => boolean): number {
    let low = 0;
    for (let high = this.blocks.list.length; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (predicate(this.#getSegmentStart(middle))) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
