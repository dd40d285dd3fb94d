// Decodes history records into lines and rows.
import type { Line } from "./GridTypes.ts";
import { BLOCK_BYTES, type History } from "./History.ts";
import {
  joinFragments,
  createLine,
  type LineFragment,
  decodeFragment,
  type RowRecord,
} from "./Records.ts";
import { groupLinesBackward, rewrapLine } from "./Rewrap.ts";

/** Decodes the complete lines in the record bytes `chunks`, numbered from `index`. */
export function* decodeLines(chunks: Iterable<Buffer>, index: number): Generator<Line> {
  let partialLine = "";
  for (const chunk of chunks) {
    const parts = chunk.toString().split("\n");
    parts[0] = partialLine + parts[0]!;
    partialLine = parts.pop()!;
    for (const data of parts) yield createLine(index++, decodeFragment(data));
  }
}

export function readCompleteLines(history: History, from: number): Iterable<Line> {
  if (from >= history.lineCount) return [];
  const start = history.getLineOffset(from);
  const isAtHead = history.clampToHead(start - 1) === start;
  return decodeLines(
    history.readBytes(start, history.openLineOffset),
    isAtHead ? history.getHead().line : from,
  );
}

/** Returns the newest `count` rows, newest first, wrapped at `cols` columns. */
export function readNewestRows(history: History, count: number, cols: number): RowRecord[] {
  const rows: RowRecord[] = [];
  const currentWidthRowCount = Math.min(count, history.rowCount - history.resizeRowIndex);
  for (const record of history.readRecordsBackward()) {
    if (rows.length === currentWidthRowCount) break;
    rows.push(record);
  }
  if (rows.length === count) return rows;
  for (const line of groupLinesBackward(history.readRecordsBackward(history.resizeRowIndex))) {
    for (const record of rewrapLine(line, cols).reverse())
      if (rows.push(record) === count) return rows;
  }
  return rows;
}

interface DecodedChunk {
  readonly startOffset: number;
  readonly endOffset: number;
  readonly fragment: LineFragment;
}

/**
 * Reads the part of the screen's top line that is in history. Caches it in chunks, so that a very
 * long line is decoded once.
 */
export class OpenLineCache {
  readonly #history: History;
  #chunks: DecodedChunk[] = [];

  constructor(history: History) {
    this.#history = history;
  }

  clear(): void {
    this.#chunks = [];
  }

  readFragment(): LineFragment {
    const history = this.#history;
    if (!history.hasOpenLine) return { text: "" };
    const from = history.clampToHead(history.openLineOffset);
    const cachedChunks = this.#chunks.filter((chunk) => chunk.startOffset >= from);
    const last = cachedChunks.at(-1);
    if (
      last &&
      last.endOffset < history.endOffset &&
      last.endOffset - last.startOffset < BLOCK_BYTES / 2
    )
      cachedChunks.pop();
    this.#chunks = [
      ...this.#decodeChunks(from, cachedChunks[0]?.startOffset ?? from),
      ...cachedChunks,
      ...this.#decodeChunks(cachedChunks.at(-1)?.endOffset ?? from, history.endOffset),
    ];
    return this.#chunks.map(({ fragment }) => fragment).reduce(joinFragments, { text: "" });
  }

  *#decodeChunks(from: number, to: number): Generator<DecodedChunk> {
    for (const chunk of this.#history.readBytes(from, to)) {
      yield {
        startOffset: from,
        endOffset: (from += chunk.length),
        fragment: decodeFragment(chunk.toString()),
      };
    }
  }
}
