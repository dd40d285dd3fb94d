import { toPrintable } from "@phux/runtime/Printable";
import { forEachCluster, measureTextWidth } from "@phux/runtime/TextWidth";
import { mergePens, type Pen, getPen, defaultPen } from "./Pen.ts";

/** A row of cells. The right half of a wide character is the empty string. */
export interface Line {
  readonly cells: string[];
  readonly pens: Pen[];
}

/** Styled text for the chrome. The text may be untrusted: `createLine` makes it printable. */
export type Span = readonly [text: string, pen?: Pen];

const printableAsciiPattern = /^[ -~]*$/;
const stylePattern = /\x1b\[0([\d;:]*)m|\x1b\]8;([^\x00-\x1f\x7f-\x9f]*)\x1b\\/g;
const controlPattern = /[\x00-\x1f\x7f-\x9f]/g;

function appendText({ cells, pens }: Line, text: string, pen: Pen): void {
  if (printableAsciiPattern.test(text))
    for (let offset = 0; offset < text.length; offset++) cells.push(text[offset]!);
  else {
    const safeText = text.replace(controlPattern, "");
    forEachCluster(safeText, (start, end, width) => {
      cells.push(safeText.slice(start, end));
      if (width === 2) cells.push("");
    });
  }
  while (pens.length < cells.length) pens.push(pen);
}

/**
 * Parses one row of a frame. Keeps SGR styles and OSC 8 links, and drops other control characters.
 */
export function parseRow(ansi: string): Line {
  const line: Line = { cells: [], pens: [] };
  let pen = defaultPen;
  let offset = 0;
  for (let match; (match = stylePattern.exec(ansi)); offset = stylePattern.lastIndex) {
    if (match.index > offset) appendText(line, ansi.slice(offset, match.index), pen);
    const [, sgr = pen.sgr, link = pen.link] = match;
    pen = getPen(sgr, link === ";" ? "" : link);
  }
  appendText(line, ansi.slice(offset), pen);
  return line;
}

export const stripStyles = (ansi: string): string => ansi.replace(stylePattern, "");

export const measureSpans = (spans: readonly Span[]): number =>
  spans.reduce((total, [text]) => total + measureTextWidth(toPrintable(text)), 0);

/** Truncates `text` to `width` cells. A truncated text ends in an ellipsis. */
export function truncateText(text: string, width: number): string {
  // Bound the work for a very long title: a cell holds at most 32 UTF-16 code units.
  const { cells } = createLine([[text.slice(0, (width + 1) * 32)]]);
  if (cells.length <= width) return cells.join("");
  const end = cells[width - 1] === "" ? width - 2 : width - 1;
  return width < 1 ? "" : `${cells.slice(0, end).join("")}…`;
}

/** Lays out `spans` on top of `basePen`, and pads the line to `width` cells with that pen. */
export function createLine(spans: readonly Span[], width = 0, basePen = defaultPen): Line {
  const line: Line = { cells: [], pens: [] };
  for (const [text, pen = defaultPen] of spans)
    appendText(line, toPrintable(text), mergePens(basePen, pen));
  appendText(line, " ".repeat(Math.max(0, width - line.cells.length)), basePen);
  return line;
}

/** Aligns `left` and `right` at the two ends of `width` cells. Truncates `left` if needed. */
export function justifySpans(left: readonly Span[], right: readonly Span[], width: number): Span[] {
  let remainingWidth = width - measureSpans(right);
  const truncatedLeft = left.map(([text, pen]): Span => {
    const span: Span = [truncateText(text, Math.max(0, remainingWidth)), pen];
    remainingWidth -= measureSpans([span]);
    return span;
  });
  return [...truncatedLeft, [" ".repeat(Math.max(0, remainingWidth))], ...right];
}

/** Returns a copy of `line` whose cells from `start` to `end` (exclusive) have `pen`. */
export function highlightCells(line: Line, start: number, end: number, pen: Pen): Line {
  const copy = { cells: [...line.cells], pens: [...line.pens] };
  appendText(copy, " ".repeat(Math.max(0, end - copy.cells.length)), defaultPen);
  copy.pens.fill(pen, copy.cells[start] === "" ? start - 1 : start, end);
  return copy;
}

/** Wraps `text` at spaces into at most `maxRows` rows of `width` cells. */
export function wrapText(text: string, width: number, maxRows: number): string[] {
  const rows: string[] = [];
  for (const word of toPrintable(text).split(/ +/)) {
    const joined = `${rows.at(-1)} ${word}`;
    const isSameRow =
      rows.length === maxRows || (rows.length > 0 && measureTextWidth(joined) <= width);
    if (isSameRow) rows[rows.length - 1] = joined;
    else rows.push(word);
  }
  return rows.map((row) => truncateText(row, width));
}
