import type { Phux } from "@phux/client";
import type { Clipboard } from "../Clipboard.ts";
import { highlightCells } from "../paint/Line.ts";
import type { Layer } from "../paint/Painter.ts";
import type { Pen } from "../paint/Pen.ts";
import type { PaneView } from "../screen/PaneView.ts";
import type { Settings } from "../Settings.ts";
import type { StatusMessages } from "../StatusMessages.ts";
import type { Point } from "../view-model/Rect.ts";
import { openTextPrompt } from "./Dialogs.ts";
import { isCancelKey, type OverlayManager } from "./Overlay.ts";
import { createSearchPattern, isBefore, Scrollback } from "./Scrollback.ts";

export interface CopyModeDependencies {
  readonly phux: Phux;
  readonly clipboard: Pick<Clipboard, "copyText">;
  readonly messages: StatusMessages;
  readonly overlays: OverlayManager;
  readonly settings: Settings;
}

const isBlank = (cell: string | undefined): boolean => cell === undefined || cell === " ";

/** A snapshot of a pane's screen and history that the user can scroll, search and copy from. */
export class CopyMode {
  readonly view: PaneView;
  /** The pane's width when the snapshot was taken. */
  readonly cols: number;
  readonly #dependencies: CopyModeDependencies;
  readonly #onClose: () => void;
  readonly #scrollback: Scrollback;
  #topRow = 0;
  #cursor: Point = { x: 0, y: 0 };
  #selection: { anchor: Point; isLineWise: boolean } | undefined;
  #search: { pattern: RegExp; isBackward: boolean } | undefined;

  private constructor(dependencies: CopyModeDependencies, view: PaneView, onClose: () => void) {
    this.#dependencies = dependencies;
    this.#onClose = onClose;
    this.view = view;
    this.#scrollback = new Scrollback(dependencies.phux, view.terminal);
    this.cols = view.frame?.cols ?? view.rect.cols;
  }

  static async open(
    dependencies: CopyModeDependencies,
    view: PaneView,
    onClose: () => void,
  ): Promise<CopyMode> {
    const mode = new CopyMode(dependencies, view, onClose);
    await mode.#scrollback.fetchInitialRows();
    const { frame } = view;
    const screenTop = mode.#scrollback.lastRow + 1 - (frame?.rows ?? view.rect.rows);
    mode.#topRow = screenTop + view.toPaneCell(view.rect).y;
    await mode.#moveCursor({ x: frame?.cursor.x ?? 0, y: screenTop + (frame?.cursor.y ?? 0) });
    return mode;
  }

  /** The number of rows that the viewport is scrolled into the history. */
  get scrolledRowCount(): number {
    return Math.max(0, this.#maxTopRow - this.#topRow);
  }

  get positionLabel(): string {
    const { firstRow, hasOlderRows } = this.#scrollback;
    return `${this.scrolledRowCount}/${this.#maxTopRow - firstRow}${hasOlderRows ? "+" : ""}`;
  }

  get hasSelection(): boolean {
    return this.#selection !== undefined;
  }

  get cursor(): Point {
    const { x, y, cols } = this.view.rect;
    return { x: x + Math.min(cols - 1, this.#cursor.x), y: y + this.#cursor.y - this.#topRow };
  }

  get layer(): Layer {
    const { theme } = this.#dependencies.settings;
    const { rect } = this.view;
    const pattern = this.#search?.pattern;
    const selected = this.#getSelectionRange();
    let matches: [Point, Point][] = [];
    let lastMatchedRow = -Infinity;
    const lines = Array.from({ length: rect.rows }, (_, row) => {
      const y = this.#topRow + row;
      let line = this.#scrollback.getLine(y);
      const highlightRange = (from: Point, to: Point, pen: Pen): void => {
        if (y < from.y || y > to.y) return;
        line = highlightCells(line, y === from.y ? from.x : 0, y === to.y ? to.x : this.cols, pen);
      };
      if (pattern && y > lastMatchedRow) {
        matches = this.#scrollback.findLineMatches(pattern, y);
        lastMatchedRow = this.#scrollback.getLineExtent(y)[1];
      }
      for (const [from, to] of matches) highlightRange(from, to, theme.match);
      if (selected)
        highlightRange(selected[0], { ...selected[1], x: selected[1].x + 1 }, theme.selection);
      return line;
    });
    return { ...rect, getLine: (row) => lines[row] };
  }

  close(): void {
    this.#onClose();
  }

  handleKey(chord: string): unknown {
    const { x, y } = this.#cursor;
    const pageRows = this.#height;
    const isAnyOf = (...chords: string[]): boolean => chords.includes(chord);
    if (isCancelKey(chord) && this.#selection) return (this.#selection = undefined);
    if (isCancelKey(chord) || isAnyOf("q")) return this.close();
    if (isAnyOf("h", "Left")) return this.#moveCursor({ x: x - 1, y });
    if (isAnyOf("l", "Right"))
      return this.#moveCursor({ x: x + (this.#cursorRowCells[x + 1] === "" ? 2 : 1), y });
    if (isAnyOf("k", "Up")) return this.#moveCursor({ x, y: y - 1 });
    if (isAnyOf("j", "Down")) return this.#moveCursor({ x, y: y + 1 });
    if (isAnyOf("0", "Home")) return this.#moveCursor({ x: 0, y });
    if (isAnyOf("^"))
      return this.#moveCursor({ x: this.#cursorRowCells.findIndex((cell) => !isBlank(cell)), y });
    if (isAnyOf("$", "End")) return this.#moveCursor({ x: this.#cursorRowCells.length - 1, y });
    if (isAnyOf("g")) return this.#moveCursor({ x: 0, y: -Infinity });
    if (isAnyOf("G")) return this.#moveCursor({ x: 0, y: this.#scrollback.lastRow });
    if (isAnyOf("w", "e", "b"))
      return this.#moveCursor(this.#findWordEdge(isAnyOf("b") ? -1 : 1, isAnyOf("e") ? 1 : -1));
    if (isAnyOf("C-u", "C-d"))
      return this.scrollBy(Math.ceil(pageRows / 2) * (isAnyOf("C-u") ? -1 : 1));
    if (isAnyOf("C-b", "PageUp")) return this.scrollBy(-pageRows);
    if (isAnyOf("C-f", "PageDown")) return this.scrollBy(pageRows);
    if (isAnyOf("v", "V", "Space"))
      return (this.#selection = { anchor: this.#cursor, isLineWise: isAnyOf("V") });
    if (isAnyOf("n", "N")) return this.#findNext(isAnyOf("N"));
    if (isAnyOf("y", "Enter")) {
      this.copySelection();
      return this.close();
    }
    if (!isAnyOf("/", "?")) return undefined;
    const isBackward = chord === "?";
    const title = isBackward ? "Search up" : "Search down";
    return openTextPrompt(this.#dependencies.overlays, title, "", (query) => {
      if (query) this.#search = { pattern: createSearchPattern(query), isBackward };
      return this.#findNext(false);
    });
  }

  async scrollBy(rows: number): Promise<void> {
    await this.#scrollback.fetchRowsBackTo(this.#topRow + rows);
    this.#topRow = Math.max(
      this.#scrollback.firstRow,
      Math.min(this.#maxTopRow, this.#topRow + rows),
    );
    const y = Math.max(
      this.#topRow,
      Math.min(this.#topRow + this.#height - 1, this.#cursor.y + rows),
    );
    await this.#moveCursor({ ...this.#cursor, y });
  }

  /** Starts a selection at the screen position `point`, or extends it there if `isExtending`. */
  async selectAt(point: Point, isExtending: boolean): Promise<void> {
    const { rect } = this.view;
    // Dragging along the screen's top row scrolls up, since the pointer cannot move above that row.
    const isPastTop =
      isExtending &&
      point.y === 0 &&
      this.cursor.y === 0 &&
      this.#selection?.anchor.y !== this.#topRow;
    await this.#moveCursor({
      x: point.x - rect.x,
      y: this.#topRow + point.y - rect.y - Number(isPastTop),
    });
    if (!isExtending) this.#selection = { anchor: this.#cursor, isLineWise: false };
  }

  selectWord(): void {
    const cells = this.#cursorRowCells;
    let { x: start, x: end } = this.#cursor;
    while (!isBlank(cells[start - 1])) start--;
    while (!isBlank(cells[end + 1])) end++;
    this.#selection = { anchor: { ...this.#cursor, x: start }, isLineWise: false };
    this.#cursor = { ...this.#cursor, x: end };
  }

  copySelection(): void {
    const range = this.#getSelectionRange();
    this.#selection = undefined;
    const text = range && this.#scrollback.getText(...range);
    if (text) this.#dependencies.clipboard.copyText(text);
  }

  get #height(): number {
    return Math.min(this.view.rect.rows, this.view.frame?.rows ?? Infinity);
  }

  get #maxTopRow(): number {
    return Math.max(this.#scrollback.firstRow, this.#scrollback.lastRow + 1 - this.#height);
  }

  get #cursorRowCells(): readonly string[] {
    return this.#scrollback.getLine(this.#cursor.y).cells;
  }

  #getSelectionRange(): [Point, Point] | undefined {
    if (!this.#selection) return undefined;
    const { anchor, isLineWise } = this.#selection;
    const [from, to] = isBefore(this.#cursor, anchor)
      ? [this.#cursor, anchor]
      : [anchor, this.#cursor];
    if (!isLineWise) return [from, to];
    return [
      { x: 0, y: this.#scrollback.getLineExtent(from.y)[0] },
      { x: this.cols - 1, y: this.#scrollback.getLineExtent(to.y)[1] },
    ];
  }

  async #moveCursor(to: Point): Promise<void> {
    await this.#scrollback.fetchRowsBackTo(to.y);
    const y = Math.max(this.#scrollback.firstRow, Math.min(this.#scrollback.lastRow, to.y));
    const x = Math.max(0, Math.min(this.cols - 1, to.x));
    this.#cursor = { x: this.#scrollback.getLine(y).cells[x] === "" ? x - 1 : x, y };
    this.#topRow = Math.min(y, Math.max(this.#topRow, y - this.#height + 1));
  }

  /** Returns the next non-blank cell in `direction` whose neighbour on `side` is blank. */
  #findWordEdge(direction: 1 | -1, side: 1 | -1): Point {
    let { x, y } = this.#cursor;
    for (; y >= this.#scrollback.firstRow && y <= this.#scrollback.lastRow; y += direction) {
      const { cells } = this.#scrollback.getLine(y);
      for (x += direction; x >= 0 && x <= this.cols; x += direction) {
        const adjacentX = side > 0 && cells[x + 1] === "" ? x + 2 : x + side;
        if (cells[x] && !isBlank(cells[x]) && isBlank(cells[adjacentX])) return { x, y };
      }
      x = direction > 0 ? -1 : this.cols;
    }
    return this.#cursor;
  }

  /** Moves to the next match. The search wraps around at either end of the history. */
  async #findNext(isReversed: boolean): Promise<void> {
    if (!this.#search) return;
    const { pattern } = this.#search;
    const isBackward = this.#search.isBackward !== isReversed;
    const scrollback = this.#scrollback;
    let match = scrollback.findNextMatch(pattern, this.#cursor, isBackward);
    if (!match) {
      await scrollback.fetchRowsBackTo(-Infinity);
      const wrapStart = isBackward
        ? { x: Infinity, y: scrollback.lastRow }
        : { x: -1, y: scrollback.firstRow };
      match =
        scrollback.findNextMatch(pattern, this.#cursor, isBackward) ??
        scrollback.findNextMatch(pattern, wrapStart, isBackward);
    }
    if (!match) return this.#dependencies.messages.showMessage("no match");
    const pageRows = this.#height;
    if (match.y < this.#topRow || match.y >= this.#topRow + pageRows)
      await this.scrollBy(match.y - (pageRows >> 1) - this.#topRow);
    await this.#moveCursor(match);
  }
}
