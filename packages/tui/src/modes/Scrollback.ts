import type { Output, Phux } from "@phux/client";
import { measureTextWidth } from "@phux/runtime/TextWidth";
import { type Line, parseRow, stripStyles } from "../paint/Line.ts";
import type { Point } from "../view-model/Rect.ts";

const initialRowCount = 500;

export const isBefore = (a: Point, b: Point): boolean => a.y < b.y || (a.y === b.y && a.x < b.x);

/** Returns a pattern for the literal `query`. It ignores case if `query` is all lower case. */
export const createSearchPattern = (query: string): RegExp =>
  new RegExp(
    query.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"),
    query === query.toLowerCase() ? "giu" : "gu",
  );

/**
 * A snapshot of a pane's rows. Older rows are fetched on demand. Rows keep the server's row
 * numbers, so a fetch does not change any position.
 */
export class Scrollback {
  firstRow = 0;
  hasOlderRows = false;
  readonly #phux: Phux;
  readonly #target: string;
  #lines: readonly string[] = [];
  readonly #wrappedRows = new Set<number>();
  readonly #tabsByRow = new Map<number, [column: number, width: number][]>();

  constructor(phux: Phux, target: string) {
    this.#phux = phux;
    this.#target = target;
  }

  get lastRow(): number {
    return this.firstRow + this.#lines.length - 1;
  }

  async fetchInitialRows(): Promise<void> {
    this.#prependRows(
      await this.#phux.call("view.history", { target: this.#target, rows: initialRowCount }),
    );
  }

  /** Fetches older rows until row `y` or the start of the history is loaded. */
  async fetchRowsBackTo(y: number): Promise<void> {
    const before = this.firstRow;
    if (y >= before || !this.hasOlderRows) return;
    const rows = Math.min(2 ** 31, Math.max(before - y, this.#lines.length));
    const older = await this.#phux.call("view.history", { target: this.#target, rows, before });
    if (this.firstRow === before) this.#prependRows(older);
  }

  getLine(y: number): Line {
    return parseRow(this.#lines[y - this.firstRow] ?? "");
  }

  /** Returns the text from `from` to `to` inclusive, with its tabs, and wrapped rows joined. */
  getText(from: Point, to: Point): string {
    let text = "";
    for (let y = from.y; y <= to.y; y++) {
      const { cells } = this.getLine(y);
      const start = y === from.y ? from.x - (cells[from.x] === "" ? 1 : 0) : 0;
      const end = y === to.y ? to.x + 1 : cells.length;
      for (const [column, width] of this.#tabsByRow.get(y) ?? []) {
        // A partly selected tab is copied too.
        const first = Math.max(column, start);
        if (first < column + width)
          cells.fill("", first, column + width).fill("\t", first, first + 1);
      }
      const row = cells.slice(start, end).join("");
      text += y < to.y && this.#wrappedRows.has(y) ? row : row.trimEnd() + (y < to.y ? "\n" : "");
    }
    return text;
  }

  /** Returns the first and last row of the logical line that contains row `y`. */
  getLineExtent(y: number): [number, number] {
    let [top, bottom] = [y, y];
    while (this.#wrappedRows.has(top - 1)) top--;
    while (this.#wrappedRows.has(bottom) && bottom < this.lastRow) bottom++;
    return [top, bottom];
  }

  /** Returns each match in the logical line that contains row `y`. `end` is exclusive. */
  findLineMatches(pattern: RegExp, y: number): [start: Point, end: Point][] {
    const [top, bottom] = this.getLineExtent(y);
    const rows = this.#lines
      .slice(top - this.firstRow, bottom - this.firstRow + 1)
      .map(stripStyles);
    let [row, rowOffset] = [0, 0];
    const toPoint = (offset: number): Point => {
      while (row < rows.length - 1 && offset >= rowOffset + rows[row]!.length)
        rowOffset += rows[row++]!.length;
      return { x: measureTextWidth(rows[row]!.slice(0, offset - rowOffset)), y: top + row };
    };
    return Array.from(rows.join("").matchAll(pattern), ({ index, 0: text }) => [
      toPoint(index),
      toPoint(index + text.length),
    ]);
  }

  /** Returns the start of the nearest match after or before `from`, among the fetched rows. */
  findNextMatch(pattern: RegExp, from: Point, isBackward: boolean): Point | undefined {
    for (let { y } = from; y >= this.firstRow && y <= this.lastRow;) {
      const starts = this.findLineMatches(pattern, y).map(([start]) => start);
      const match = isBackward
        ? starts.findLast((start) => isBefore(start, from))
        : starts.find((start) => isBefore(from, start));
      if (match) return match;
      y = isBackward ? this.getLineExtent(y)[0] - 1 : this.getLineExtent(y)[1] + 1;
    }
    return undefined;
  }

  #prependRows({ lines, wraps, tabs = [], first, more }: Output<"view.history">): void {
    this.firstRow = this.#lines.length === 0 ? first : this.firstRow - lines.length;
    this.hasOlderRows = more;
    this.#lines = lines.concat(this.#lines);
    for (const index of wraps) this.#wrappedRows.add(this.firstRow + index);
    for (const [index, ...tab] of tabs) {
      const y = this.firstRow + index;
      this.#tabsByRow.set(y, [...(this.#tabsByRow.get(y) ?? []), tab]);
    }
  }
}
