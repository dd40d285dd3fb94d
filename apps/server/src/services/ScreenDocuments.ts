// Reads a pane's screen and history for `snapshot`, `capture` and `wait`.
import type { Input } from "@phux/protocol/Catalog";
import { limits } from "@phux/protocol/Limits";
import type { ScreenState } from "@phux/protocol/Screen";
import type { GridReader, Row } from "@phux/substrate/grid/GridTypes";
import type { Pane } from "@phux/substrate/pane/Pane";

type RowOptions = Pick<Input<"snapshot">, "scrollback" | "tail" | "unwrap">;

interface ScreenRows {
  readonly history: readonly Row[];
  readonly viewport: readonly Row[];
  readonly isTruncated: boolean;
}

/** Returns the row count that the input field `tail` selects. 0 selects the maximum. */
export const getTailRowCount = (tail: number | undefined): number | undefined =>
  tail === undefined ? undefined : Math.min(tail || Infinity, limits.tailRows);

export function readScreenRows(
  grid: GridReader,
  { scrollback, tail, unwrap }: RowOptions,
  format: "text" | "ansi",
): ScreenRows {
  const tailHistoryRows = (getTailRowCount(tail) ?? Infinity) - grid.rows;
  const historyRowCount = Math.max(0, Math.min(scrollback || Infinity, tailHistoryRows));
  const isHistoryRequested = scrollback !== undefined || tail !== undefined;
  const { rows: history, more: isTruncated } = isHistoryRequested
    ? grid.readScrollback(historyRowCount, format)
    : { rows: [], more: false };
  const rows = { history, viewport: grid.readViewport(format), isTruncated };
  return unwrap ? unwrapRows(rows) : rows;
}

/** Joins soft-wrapped rows. A line that ends in the viewport belongs to the viewport, whole. */
function unwrapRows({ history, viewport, isTruncated }: ScreenRows): ScreenRows {
  let text = "";
  const joinRows = (rows: readonly Row[]): Row[] => {
    const lines: Row[] = [];
    for (const row of rows) {
      text += row.text;
      if (row.wraps) continue;
      lines.push({ text, wraps: false });
      text = "";
    }
    return lines;
  };
  return {
    history: joinRows(history),
    viewport: joinRows(viewport.with(-1, { text: viewport.at(-1)!.text, wraps: false })),
    isTruncated,
  };
}

export const getRowTexts = (rows: readonly Row[]): string[] =>
  rows.map(({ text, wraps }) => (wraps ? text.trimEnd() : text));

export function findWrappedIndices(rows: readonly Row[]): number[] {
  const indices: number[] = [];
  for (let index = 0; index < rows.length; index++) if (rows[index]!.wraps) indices.push(index);
  return indices;
}

export function describeScreen(
  pane: Pane,
  options: RowOptions & { cells?: boolean } = {},
): ScreenState {
  const { grid } = pane;
  const { history, viewport, isTruncated } = readScreenRows(grid, options, "text");
  const { x, y, visible } = grid.cursor;
  return {
    schema_version: 3,
    pane: pane.id,
    cols: grid.cols,
    rows: grid.rows,
    cursor: { x, y, visible },
    lines: getRowTexts(viewport),
    scrollback: getRowTexts(history),
    cells: options.cells ? grid.readCells() : undefined,
    soft_wrap: { lines: findWrappedIndices(viewport), scrollback: findWrappedIndices(history) },
    truncated: isTruncated,
    truncated_reason: isTruncated ? "row_window" : undefined,
    title: grid.title || undefined,
    position: pane.capturePosition(),
  };
}
