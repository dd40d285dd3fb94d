// Rewraps the main screen for a new size. The top row's text stays on top unless the remaining rows
// no longer fit. A full screen stays full, by moving rows back from history.
import type { History } from "./History.ts";
import { type RowRecord, extractText } from "./Records.ts";
import { groupLinesBackward, rewrapLine } from "./Rewrap.ts";
import { measureTextWidth } from "@phux/runtime/TextWidth";

/**
 * The maximum rows of one line read from history at a time. Bounds the cost of a very long line.
 */
const MAX_ROWS_PER_READ = 1024;

/** A row index and a UTF-16 offset into that row's text, including blank cells. */
interface TextPosition {
  readonly y: number;
  readonly offset: number;
}

interface CellPosition {
  readonly x: number;
  readonly y: number;
}

export interface ReflowResult {
  /** Rows to append to history. `reflowScreen` has removed the old rows of the same lines. */
  readonly scrolledRows: readonly RowRecord[];
  readonly rows: readonly RowRecord[];
  readonly cursor: CellPosition;
  readonly savedCursor: CellPosition;
}

/** Maps `point` in a line's `oldRows` to a cell position in its `newRows`. */
function mapPosition(
  point: TextPosition,
  oldRows: RowRecord[],
  newRows: RowRecord[],
  cols: number,
): CellPosition {
  let { offset } = point;
  for (const { data } of oldRows.slice(0, point.y)) offset += extractText(data).length;
  for (let y = 0; ; y++) {
    const text = extractText(newRows[y]!.data);
    if (offset < text.length || y === newRows.length - 1) {
      const x = measureTextWidth(text.slice(0, offset));
      // Only text that fills the row leaves a wrap pending.
      return { x: x === cols ? x : Math.min(x + Math.max(offset - text.length, 0), cols - 1), y };
    }
    offset -= text.length;
  }
}

export function reflowScreen(
  history: History,
  screen: { rows: readonly RowRecord[]; cursor: TextPosition; saved: TextPosition },
  cols: number,
  height: number,
): ReflowResult {
  const lastUsedRow = screen.rows.findLastIndex(({ data, wraps }) => data !== "" || wraps);
  let usedRowCount = Math.max(lastUsedRow, screen.cursor.y) + 1;
  while (screen.rows[usedRowCount - 1]!.wraps) usedRowCount++;
  const wasFull = usedRowCount === screen.rows.length;

  const historyLines = groupLinesBackward(history.readRecordsBackward(), MAX_ROWS_PER_READ);
  const removedRecords = (history.hasOpenLine && historyLines.next().value) || [];
  const source = [...removedRecords, ...screen.rows.slice(0, usedRowCount)];
  const points = [{ y: 0, offset: 0 }, screen.cursor, screen.saved];
  const positions: CellPosition[] = [];
  let rows: RowRecord[] = [];
  let firstRow = -removedRecords.length;
  for (const line of [...groupLinesBackward(source.reverse())].reverse()) {
    const wrappedRows = rewrapLine(line, cols);
    points.forEach(({ y, offset }, pointIndex) => {
      if (y < firstRow || y >= firstRow + line.length) return;
      const position = mapPosition({ y: y - firstRow, offset }, line, wrappedRows, cols);
      positions[pointIndex] = { x: position.x, y: rows.length + position.y };
    });
    for (const row of wrappedRows) rows.push(row);
    firstRow += line.length;
  }
  const savedBelowText = { x: screen.saved.offset, y: rows.length + screen.saved.y - usedRowCount };
  const [oldTop, cursor, saved = savedBelowText] = positions as [
    CellPosition,
    CellPosition,
    CellPosition?,
  ];

  let addedRowCount = 0;
  while (wasFull && rows.length < height) {
    const line = historyLines.next().value;
    if (!line) break;
    const wrappedRows = rewrapLine(line, cols);
    removedRecords.push(...line);
    rows = wrappedRows.concat(rows);
    addedRowCount += wrappedRows.length;
  }
  history.removeNewestRecords(removedRecords);

  const top = Math.min(
    Math.max(rows.length - height, wasFull ? 0 : oldTop.y),
    cursor.y + addedRowCount,
  );
  const toScreenPosition = ({ x, y }: CellPosition) => ({
    x: Math.min(x, cols),
    y: Math.max(0, Math.min(y + addedRowCount - top, height - 1)),
  });
  return {
    scrolledRows: rows.slice(0, top),
    rows: rows.slice(top, top + height),
    cursor: toScreenPosition(cursor),
    savedCursor: toScreenPosition(saved),
  };
}
