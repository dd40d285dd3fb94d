import type { Manifest } from "../manifest/Manifest.ts";
import { removeMatch } from "../manifest/Predicate.ts";

/** A half-open range of UTF-16 offsets into a row. */
export type Span = readonly [start: number, end: number];

/** The contents of a terminal at one instant. */
export interface Screen {
  /** The viewport, one string per row. */
  readonly rows: readonly string[];
  readonly title?: string;
  /** The last OSC 9;4 payload without its `9;`. */
  readonly progress?: string;
  /** For each row, the spans that are faint or grey. */
  readonly dim?: readonly (readonly Span[])[];
}

export const isBlank = (row: string): boolean => row.trim() === "";

export const stripWhitespace = (text: string): string => text.replace(/\s+/g, "");

/**
 * Returns the rows that patterns are matched against: right-trimmed, without the margin or sidebar.
 */
export function normalizeRows({ margin, sidebar }: Manifest, screen: Screen): string[] {
  const sidebarMatcher = sidebar?.matcher(
    screen.rows.findLast((row) => !isBlank(row))?.trimEnd() ?? "",
  );
  const width = sidebarMatcher?.find() ? sidebarMatcher.start() : undefined;
  return screen.rows.map((raw) => {
    const row = raw.slice(0, width).trimEnd().replaceAll("\u00a0", " ");
    return margin ? (removeMatch(margin, row) ?? row).trimEnd() : row;
  });
}

export const isDim = (screen: Screen, row: number, offset: number): boolean =>
  screen.dim?.[row]?.some(([start, end]) => start <= offset && offset < end) ?? false;

interface TextStyle {
  isFaint: boolean;
  isGrey: boolean;
  isInverse: boolean;
}

const isGreyIndex = (index: number) =>
  [8, 59, 102, 145].includes(index) || (index >= 240 && index <= 249);

function isGreyColor(channels: readonly number[]): boolean {
  const [min, max] = [Math.min(...channels), Math.max(...channels)];
  return max - min <= 32 && min >= 80 && max <= 185;
}

function applySgr(style: TextStyle, parameters: string): void {
  const fields = parameters.split(";");
  for (let fieldIndex = 0; fieldIndex < fields.length; fieldIndex++) {
    const [code = 0, ...subparameters] = (fields[fieldIndex] as string).split(":").map(Number);
    if (code === 38 || code === 48 || code === 58) {
      const length = subparameters.length > 0 ? 0 : fields[fieldIndex + 1] === "5" ? 2 : 4;
      const color = [
        ...subparameters,
        ...fields.slice(fieldIndex + 1, fieldIndex + 1 + length).map(Number),
      ];
      fieldIndex += length;
      if (code !== 38) continue;
      style.isGrey = color[0] === 5 ? isGreyIndex(color[1] ?? 0) : isGreyColor(color.slice(-3));
    } else if (code === 0) style.isFaint = style.isGrey = style.isInverse = false;
    else if (code === 2 || code === 22) style.isFaint = code === 2;
    else if (code === 7 || code === 27) style.isInverse = code === 7;
    else if ((code >= 30 && code <= 39) || (code >= 90 && code <= 97)) style.isGrey = code === 90;
  }
}

const tokenPattern =
  /\x1b\[([\d;:]*)m|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b\[[0-?]*[ -/]*[@-~]|([^\x1b]+)/g;

/**
 * Builds a screen from rows with SGR styles, such as `phux snapshot --ansi` prints. Escape
 * sequences are removed, and faint or grey text is recorded in `dim`.
 *
 * @example
 * ```ts
 * screenFromAnsi(["> \x1b[2mTry it\x1b[0m"]); // { rows: ["> Try it"], dim: [[[2, 8]]] }
 * ```
 */
export function screenFromAnsi(styledRows: readonly string[]): Screen {
  const style: TextStyle = { isFaint: false, isGrey: false, isInverse: false };
  const dim: Span[][] = [];
  const rows = styledRows.map((styled) => {
    const spans: Span[] = [];
    let row = "";
    let cursor = 0;
    for (const [, sgr, text] of styled.matchAll(tokenPattern)) {
      if (sgr !== undefined) applySgr(style, sgr);
      if (text === undefined) continue;
      // A cursor drawn on a suggestion's first letter is part of the suggestion.
      if (style.isFaint || style.isGrey)
        spans.push([row.length - cursor, row.length + text.length]);
      cursor = style.isInverse && text.length === 1 ? 1 : 0;
      row += text;
    }
    dim.push(spans);
    return row;
  });
  return { rows, dim };
}
