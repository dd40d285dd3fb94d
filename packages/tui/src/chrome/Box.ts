import {
  truncateText,
  type Line,
  createLine,
  type Span,
  justifySpans,
  measureSpans,
} from "../paint/Line.ts";
import { createLayer, type Layer } from "../paint/Painter.ts";
import type { Theme } from "../paint/Theme.ts";
import type { Rect } from "../view-model/Rect.ts";

/** Renders `lines` in `rect`, with a border outside `rect`. */
export function renderBox(
  theme: Theme,
  rect: Rect,
  { title, footer = "" }: { title: string; footer?: string },
  lines: readonly Line[],
  onClick: Layer["onClick"] = () => {},
): Layer[] {
  const renderEdge = (corners: string, label: Span): Line => {
    const text: Span = [label[0] && ` ${truncateText(label[0], rect.cols - 4)} `, label[1]];
    const filler = "─".repeat(Math.max(0, rect.cols - 1 - measureSpans([text])));
    return createLine([
      [`${corners[0]}─`, theme.accent],
      text,
      [filler + corners[1], theme.accent],
    ]);
  };
  const sideLine = createLine([[`│${" ".repeat(Math.max(0, rect.cols))}│`, theme.accent]]);
  const frame = [
    renderEdge("╭╮", [title, theme.bold]),
    ...Array.from({ length: rect.rows }, () => sideLine),
    renderEdge("╰╯", [footer, theme.dim]),
  ];
  const outerRect = { x: rect.x - 1, y: rect.y - 1, cols: rect.cols + 2, rows: rect.rows + 2 };
  return [createLayer(outerRect, frame, () => {}), createLayer(rect, lines, onClick)];
}

/**
 * Returns a centred box's content area, of about `cols` by `rows`. Its top does not depend on
 * `rows`.
 */
export function getDialogRect(screen: Rect, cols: number, rows: number): Rect {
  // Use the full width if less than 5 columns of the panes would show on each side.
  const width = Math.max(1, cols + 10 > screen.cols ? screen.cols - 2 : cols);
  const y = Math.max(1, Math.floor(screen.rows / 7));
  const height = Math.max(1, Math.min(rows, screen.rows - y - 3));
  return { x: (screen.cols - width) >> 1, y, cols: width, rows: height };
}

/** Renders the keys that may follow the prefix, in up to four columns at the bottom of `area`. */
export function renderKeyHints(
  theme: Theme,
  area: Rect,
  title: string,
  entries: readonly (readonly [keys: string, action: string])[],
): Layer[] {
  const [keysWidth, actionWidth] = [9, 17];
  const columnCount = Math.max(
    1,
    Math.min(4, Math.floor((area.cols - 2) / (keysWidth + actionWidth))),
  );
  const rows = Math.min(Math.ceil(entries.length / columnCount), Math.max(1, area.rows - 2));
  const renderEntry = ([keys, action]: (typeof entries)[number] = ["", ""]): Span[] => [
    ...justifySpans([], [[`${truncateText(keys, keysWidth - 2)} `, theme.accent]], keysWidth),
    ...justifySpans([[action]], [], actionWidth),
  ];
  const lines = Array.from({ length: rows }, (_, row) =>
    createLine(
      Array.from({ length: columnCount }, (_, column) =>
        renderEntry(entries[column * rows + row]),
      ).flat(),
    ),
  );
  const cols = Math.min(area.cols - 2, columnCount * (keysWidth + actionWidth));
  const innerRect = {
    x: area.x + area.cols - cols - 1,
    y: area.y + area.rows - rows - 1,
    cols,
    rows,
  };
  return renderBox(theme, innerRect, { title }, lines);
}
