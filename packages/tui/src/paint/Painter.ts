// Composites layers, and writes only the cells that differ from the terminal's current contents.
import type { Point, Rect } from "../view-model/Rect.ts";
import type { Line } from "./Line.ts";
import { type Pen, defaultPen, convertTo256Colors, convertUnderlineColor } from "./Pen.ts";

/** An opaque rectangle. */
export interface Layer extends Rect {
  getLine(row: number): Line | undefined;
  /** The number of leading cells of each line to skip. */
  readonly columnOffset?: number;
  readonly onClick?: ((point: Point) => unknown) | undefined;
}

export const createLayer = (
  rect: Rect,
  lines: readonly Line[],
  onClick?: Layer["onClick"],
): Layer => ({
  ...rect,
  getLine: (row) => lines[row],
  onClick,
});

/** Rewriting up to this many unchanged cells takes no more bytes than moving the cursor. */
const maxRewrittenCells = 4;

export class Painter {
  #cols = 0;
  #rows = 0;
  #hasTrueColor = true;
  #paintedRows: (Line | undefined)[] = [];
  #dirtyRows: boolean[] = [];
  #sgrCache = new WeakMap<Pen, string>();
  #output = "";
  #pen = defaultPen;

  /** Discards the record of the terminal's contents, so that the next paint writes every cell. */
  resetScreen(cols: number, rows: number, hasTrueColor: boolean): void {
    [this.#cols, this.#rows, this.#hasTrueColor] = [cols, rows, hasTrueColor];
    this.#paintedRows = [];
    this.#sgrCache = new WeakMap();
    this.invalidateAllRows();
  }

  invalidateRow(y: number): void {
    this.#dirtyRows[y] = true;
  }

  invalidateAllRows(): void {
    this.#dirtyRows = Array.from({ length: this.#rows }, () => true);
  }

  /** Returns the output that updates the invalidated rows. The output ends in the default style. */
  paintLayers(layers: readonly Layer[]): string {
    this.#output = "";
    for (let y = 0; y < this.#rows; y++) {
      if (!this.#dirtyRows[y]) continue;
      this.#dirtyRows[y] = false;
      const row = this.#composeRow(layers, y);
      this.#paintRowChanges(y, row, this.#paintedRows[y]);
      this.#paintedRows[y] = row;
    }
    this.#setPen(defaultPen);
    return this.#output;
  }

  #composeRow(layers: readonly Layer[], y: number): Line {
    const cells = Array<string>(this.#cols).fill(" ");
    const pens = Array<Pen>(this.#cols).fill(defaultPen);
    for (const layer of layers) {
      if (y < layer.y || y >= layer.y + layer.rows) continue;
      const start = Math.max(0, layer.x);
      const end = Math.min(this.#cols, layer.x + layer.cols);
      if (start >= end) continue;
      // A wide character that crosses the layer's edge is replaced by blanks.
      if (cells[start] === "") cells[start - 1] = " ";
      if (cells[end] === "") cells[end] = " ";
      const line = layer.getLine(y - layer.y);
      const lineOffset = (layer.columnOffset ?? 0) - layer.x;
      const contentEnd = Math.max(start, Math.min(end, (line?.cells.length ?? 0) - lineOffset));
      for (let x = start; x < contentEnd; x++) {
        cells[x] = line!.cells[x + lineOffset]!;
        pens[x] = line!.pens[x + lineOffset]!;
      }
      cells.fill(" ", contentEnd, end);
      pens.fill(defaultPen, contentEnd, end);
      if (cells[start] === "") cells[start] = " ";
      if (line?.cells[end + lineOffset] === "") cells[end - 1] = " ";
    }
    return { cells, pens };
  }

  #paintRowChanges(y: number, { cells, pens }: Line, previousRow: Line | undefined): void {
    let end = cells.length;
    while (end > 0 && cells[end - 1] === " " && pens[end - 1] === defaultPen) end--;
    /** The column of the terminal's cursor, or -Infinity until the cursor is in this row. */
    let cursorX = -Infinity;
    for (let x = 0; x < cells.length; x++) {
      if (previousRow && cells[x] === previousRow.cells[x] && pens[x] === previousRow.pens[x])
        continue;
      if (x < cursorX) continue;
      if (cells[x] === "" && x > 0) x--;
      const from = x - cursorX <= maxRewrittenCells ? cursorX : x;
      if (from !== cursorX) this.#output += `\x1b[${y + 1};${x + 1}H`;
      for (
        cursorX = from;
        cursorX <= x && cursorX < end;
        cursorX += cells[cursorX + 1] === "" ? 2 : 1
      ) {
        this.#setPen(pens[cursorX]!);
        this.#writeCell(cells[cursorX]!, cursorX, cells[cursorX + 1] === "" ? 2 : 1);
      }
      if (x < end) continue;
      this.#setPen(defaultPen);
      this.#output += "\x1b[K";
      return;
    }
  }

  #writeCell(cell: string, x: number, width: number): void {
    // Terminals disagree on the width of emoji, so set the cursor's column explicitly after one.
    const hasAmbiguousWidth = cell.length > 1 || (width === 2 && cell < "\u2e80");
    this.#output += hasAmbiguousWidth ? `\x1b[${width}X${cell}\x1b[${x + width + 1}G` : cell;
  }

  #setPen(pen: Pen): void {
    const previous = this.#pen;
    if (pen === previous) return;
    this.#pen = pen;
    if (pen.link !== previous.link) this.#output += `\x1b]8;${pen.link || ";"}\x1b\\`;
    if (pen.sgr === previous.sgr) return;
    let sequence = this.#sgrCache.get(pen);
    if (sequence === undefined) {
      sequence = `\x1b[0${(this.#hasTrueColor ? convertUnderlineColor : convertTo256Colors)(pen.sgr)}m`;
      this.#sgrCache.set(pen, sequence);
    }
    this.#output += sequence;
  }
}
