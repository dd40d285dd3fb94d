import { createLine, measureSpans, type Span, truncateText } from "../paint/Line.ts";
import { createLayer, type Layer } from "../paint/Painter.ts";
import { mergePens } from "../paint/Pen.ts";
import type { Settings } from "../Settings.ts";
import type { Focus } from "../view-model/Focus.ts";
import type { Tile, WindowGeometry } from "../view-model/Geometry.ts";
import { containsPoint, type Rect } from "../view-model/Rect.ts";
import { hasEnded, type SessionCache } from "../view-model/SessionCache.ts";
import { renderAgentSymbol } from "./AgentSymbols.ts";

interface BorderDependencies {
  readonly focus: Focus;
  readonly sessions: SessionCache;
  readonly settings: Settings;
}

/** Indexed by a bit mask of the adjacent border cells: 1 above, 2 below, 4 left, 8 right. */
const junctionCharacters = "─│││─┘┐┤─└┌├─┴┬┼";

const shellNamePattern = /^(ba|da|z|k|fi|t?c)?sh$|^nu$/;

/** Renders the dividers between a window's panes, and the header above each pane. */
export function renderBorders(
  dependencies: BorderDependencies,
  geometry: WindowGeometry,
  area: Rect,
): Layer[] {
  const { theme } = dependencies.settings;
  const lines: Rect[] = [{ ...area, rows: 1 }, ...geometry.dividers];
  const getLineBit = (x: number, y: number, bit: number): number =>
    lines.some((line) => containsPoint(line, { x, y })) ? bit : 0;
  const focused = geometry.tiles.find(({ pane }) => pane.terminal === dependencies.focus.terminal);
  const focusOutline = focused && {
    x: focused.x - 1,
    y: focused.y - 1,
    cols: focused.cols + 2,
    rows: focused.rows + 2,
  };
  const renderCell = (x: number, y: number): Span => [
    junctionCharacters[
      getLineBit(x, y - 1, 1) |
        getLineBit(x, y + 1, 2) |
        getLineBit(x - 1, y, 4) |
        getLineBit(x + 1, y, 8)
    ]!,
    focusOutline && containsPoint(focusOutline, { x, y }) ? theme.accent : theme.border,
  ];
  const lineLayers = lines.map((rect) =>
    createLayer(
      rect,
      Array.from({ length: rect.rows }, (_, row) => {
        const spans = Array.from({ length: rect.cols }, (_, col) =>
          renderCell(rect.x + col, rect.y + row),
        );
        return { cells: spans.map(([text]) => text), pens: spans.map(([, pen]) => pen!) };
      }),
    ),
  );
  return [
    ...lineLayers,
    ...geometry.tiles.map((tile) => renderHeader(dependencies, tile, tile === focused)),
  ];
}

function renderHeader(
  { sessions, settings: { theme } }: BorderDependencies,
  { pane, x, y, cols }: Tile,
  isFocused: boolean,
): Layer {
  const pen = isFocused ? mergePens(theme.accent, theme.bold) : theme.dim;
  const program = shellNamePattern.test(pane.foreground ?? "") ? null : pane.foreground;
  const endedSuffix = hasEnded(pane) ? " (ended)" : "";
  const spans: Span[] = [
    [` ${pane.terminal} `, pen],
    renderAgentSymbol(sessions.findAgent(pane.terminal), theme),
  ];
  const label =
    truncateText(
      sessions.getPaneLabel(pane, program),
      cols - 3 - measureSpans(spans) - endedSuffix.length,
    ) + endedSuffix;
  if (label) spans.push([`${label} `, pen]);
  const rect = { x: x + 1, y: y - 1, cols: Math.min(cols - 2, measureSpans(spans)), rows: 1 };
  return createLayer(rect, [createLine(spans)]);
}
