import { toPrintable } from "@phux/runtime/Printable";
import type { GridReader } from "../grid/GridTypes.ts";
import type { WrapperLine } from "./WrapperLine.ts";

const removeSpaces = (text: string): string => text.replaceAll(" ", "");

/** Drops spaces and ignores wrap flags, because each line editor wraps a long line differently. */
const getRowsAboveCursor = (grid: GridReader): string[] =>
  grid
    .readViewport()
    .slice(0, grid.cursor.y)
    .map(({ text }) => removeSpaces(text));

/** Converts an `offset` into the concatenated `rows` to a row index and an offset in that row. */
function locateOffset(rows: readonly string[], offset: number): { row: number; rowOffset: number } {
  let row = 0;
  while (offset >= rows[row]!.length) offset -= rows[row++]!.length;
  return { row, rowOffset: offset };
}

/**
 * Returns the sequences that replace the echo of the wrapper line with `command` alone, or
 * undefined if the echo does not start in the viewport. `cursorColumn` is where the cursor was
 * before typing.
 */
export function rewriteEcho(
  grid: GridReader,
  line: WrapperLine,
  command: string,
  cursorColumn: number,
): string | undefined {
  const rows = getRowsAboveCursor(grid);
  const start = rows.join("").lastIndexOf(removeSpaces(line.head));
  if (start < 0) return undefined;
  const { row, rowOffset } = locateOffset(rows, start);
  // At column 0, the prompt appeared only after the typing. The wrapper line starts with a space.
  const getPromptWidth = (): number =>
    new RegExp(`^(?: *[^ ]){${rowOffset}} *`).exec(grid.readViewport()[row]!.text)![0].length;
  const column = cursorColumn > 0 ? cursorColumn + 1 : Math.max(1, getPromptWidth());
  return renderSubmittedCommand(row + 1, column, command) + renderRowsAfterEcho(grid, line, rows);
}

/**
 * Returns the sequences that erase from the 1-based `row` and `column`, and show `command` there.
 */
export function renderSubmittedCommand(row: number, column: number, command: string): string {
  const printableCommand = command.split(/\r?\n/).map(toPrintable).join("\r\n");
  return `\x1b[${row};${column}H\x1b[J\x1b]133;B\x07${printableCommand}\r\n\x1b]133;C\x07`;
}

/** Returns the rows that a shell hook printed after the echo, so that a rewrite preserves them. */
export function renderRowsAfterEcho(
  grid: GridReader,
  line: WrapperLine,
  rows = getRowsAboveCursor(grid),
): string {
  const joined = rows.join("");
  const mark = removeSpaces(line.tail);
  const markOffset = joined.lastIndexOf(mark);
  if (markOffset < 0) return "";
  const { row } = locateOffset(rows, markOffset + mark.length - 1);
  const followingRows =
    row + 1 < rows.length ? grid.readViewport("ansi").slice(row + 1, rows.length) : [];
  return followingRows.map(({ text, wraps }) => (wraps ? text : `${text}\r\n`)).join("");
}
