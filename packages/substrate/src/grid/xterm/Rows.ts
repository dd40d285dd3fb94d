// Converts between xterm's cells and records.
import type { Cell } from "@phux/protocol/Screen";
import type { Row } from "../GridTypes.ts";
import * as Records from "../Records.ts";
import { toCellStyle, COLOR_MASK, getTagSemantic, isTabWidth } from "../Style.ts";
import { forEachCluster, MAX_CLUSTER } from "@phux/runtime/TextWidth";
import * as Xterm from "./Internals.ts";

const { BG_EXTENDED, BG_STYLE, CELL_WORDS, CODE_POINT, COMBINED, EMPTY_CELL } = Xterm;
const { HAS_CONTENT, WIDTH_SHIFT } = Xterm;
const { BLANK, MAX_STYLE_BYTES, writeStyle } = Records;

/** `last`: the row ends its line. `full`: it wraps. `early`: it wraps before a wide character. */
export type RowEnding = "last" | "full" | "early";

export function getRowEnding(
  line: Xterm.BufferLine,
  next: Xterm.BufferLine | undefined,
): RowEnding {
  if (!next?._isWrapped) return "last";
  const last = line._data[(line.length - 1) * CELL_WORDS];
  return last === EMPTY_CELL && next.getWidth(0) === 2 ? "early" : "full";
}

/** Returns the ending of the row of a one-row screen, where no next row exists yet. */
export function getSingleRowEnding(line: Xterm.BufferLine, wraps: boolean): RowEnding {
  if (!wraps) return "last";
  return line._data[(line.length - 1) * CELL_WORDS] === EMPTY_CELL ? "early" : "full";
}

/** Appends the record of `line`, including its terminator, to `target`. */
export function encodeRow(
  line: Xterm.BufferLine,
  ending: RowEnding,
  target: Records.RecordBuffer,
): void {
  const cells = line._data;
  let end = (line.length - (ending === "early" ? 1 : 0)) * CELL_WORDS;
  let textEnd = end;
  if (ending === "last") {
    while (end > 0 && ((cells[end - 3]! & HAS_CONTENT) | (cells[end - 1]! & COLOR_MASK)) === 0)
      end -= 3;
    for (textEnd = end; textEnd > 0 && (cells[textEnd - 3]! & HAS_CONTENT) === 0;) textEnd -= 3;
  }
  // Capacity for one code point per cell. Styles and grapheme clusters reserve more below.
  const capacity = end * 2 + MAX_STYLE_BYTES * 2;
  let output = target.reserveBytes(capacity);
  let offset = target.length;
  let fg = 0;
  let bg = 0;
  let underline = 0;
  let tag = "";
  for (let word = 0; word < end; word += CELL_WORDS) {
    const content = cells[word]!;
    const isEmpty = (content & HAS_CONTENT) === 0;
    const rawFg = cells[word + 1]! | 0;
    const cellFg = isEmpty && !(isTabWidth(rawFg) && word < textEnd) ? 0 : rawFg;
    const rawBg = cells[word + 2]! & (isEmpty ? COLOR_MASK : -1);
    let cellUnderline = 0;
    let cellTag = "";
    if (rawBg & BG_EXTENDED) {
      const extended = line._extendedAttrs[word / CELL_WORDS]!;
      cellUnderline = Xterm.getUnderlineWord(cellFg, extended);
      cellTag = extended._urlId || "";
    }
    const cellBg = rawBg & BG_STYLE;
    if (cellFg !== fg || cellBg !== bg || cellUnderline !== underline || cellTag !== tag) {
      target.length = offset;
      output = target.reserveBytes(capacity + cellTag.length * 3);
      offset = writeStyle(
        output,
        offset,
        (fg = cellFg),
        (bg = cellBg),
        (underline = cellUnderline),
        cellTag,
      );
      tag = cellTag;
    }
    const code = content & HAS_CONTENT;
    if (code < 0x80) {
      output[offset++] = code || (word < textEnd ? 0x20 : BLANK);
      if (isEmpty || rawBg & BG_EXTENDED) continue;
      // Fast path: copy the following ASCII cells that have the same style.
      for (let next = word + CELL_WORDS; next < end; word = next, next += CELL_WORDS) {
        const ascii = cells[next]! & HAS_CONTENT;
        if (ascii === 0 || ascii >= 0x80) break;
        if (((cells[next + 1]! ^ fg) | (cells[next + 2]! ^ rawBg)) !== 0) break;
        output[offset++] = ascii;
      }
      continue;
    }
    if (code & COMBINED) {
      target.length = offset;
      output = target.reserveBytes(capacity + MAX_CLUSTER * 4);
      offset += output.write(line._combined[word / CELL_WORDS]!, offset);
    } else offset = writeCodePoint(output, offset, code);
    if (content >> WIDTH_SHIFT === 2) word += CELL_WORDS;
  }
  if ((fg | bg | underline) !== 0 || tag !== "") offset = writeStyle(output, offset, 0, 0, 0, "");
  output[offset++] = ending === "last" ? Records.NEWLINE : Records.WRAP;
  target.length = offset;
}

function writeCodePoint(output: Uint8Array, offset: number, code: number): number {
  if (code < 0x800) output[offset++] = 0xc0 | (code >> 6);
  else {
    if (code < 0x10000) output[offset++] = 0xe0 | (code >> 12);
    else {
      output[offset++] = 0xf0 | (code >> 18);
      output[offset++] = 0x80 | ((code >> 12) & 63);
    }
    output[offset++] = 0x80 | ((code >> 6) & 63);
  }
  output[offset++] = 0x80 | (code & 63);
  return offset;
}

const scratch = new Records.RecordBuffer();

/** An immutable view of a screen row, cached until the row changes. */
export class RowView implements Records.RowRecord {
  readonly ending: RowEnding;
  readonly data: string;
  readonly wraps: boolean;
  readonly fragment: Records.LineFragment;
  readonly plain: Row;
  #ansi: Row | undefined;

  constructor(line: Xterm.BufferLine, ending: RowEnding) {
    scratch.length = 0;
    encodeRow(line, ending, scratch);
    this.ending = ending;
    this.data = scratch.bytes.toString("utf8", 0, scratch.length - 1);
    this.wraps = ending !== "last";
    this.fragment = Records.decodeFragment(this.data);
    const { text } = this.fragment;
    this.plain = { text: this.wraps ? text : Records.trimSpaces(text), wraps: this.wraps };
  }

  get ansi(): Row {
    return (this.#ansi ??= Records.createAnsiRow(this));
  }
}

export function getRowViews({ lines }: Xterm.ScreenBuffer): RowView[] {
  const views: RowView[] = [];
  for (let y = 0; y < lines.length; y++) {
    const line = lines.get(y);
    const ending = getRowEnding(line, y + 1 < lines.length ? lines.get(y + 1) : undefined);
    if (!line._cacheValid || (line._cache as RowView).ending !== ending) {
      line._cache = new RowView(line, ending);
      line._cacheValid = true;
    }
    views.push(line._cache as RowView);
  }
  return views;
}

/** Returns the number of UTF-16 units before column `x`, including blank cells. */
export function getTextOffset(line: Xterm.BufferLine, x: number): number {
  let offset = 0;
  for (let col = 0; col < x; col += line.getWidth(col) || 1) {
    offset += line.getString(col).length || 1;
  }
  return offset;
}

export function getStyledCells(line: Xterm.BufferLine, row: number): Cell[] {
  const cells: Cell[] = [];
  for (let col = 0; col < line.length; col += line.getWidth(col) || 1) {
    const isEmpty = !line.hasContent(col);
    const rawFg = line._data[col * CELL_WORDS + 1]!;
    const fg = isEmpty || isTabWidth(rawFg) ? 0 : rawFg;
    const bg = line._data[col * CELL_WORDS + 2]! & (isEmpty ? COLOR_MASK : -1);
    const tag = (bg & BG_EXTENDED && line._extendedAttrs[col]!._urlId) || "";
    const semantic = getTagSemantic(tag);
    if (fg === 0 && (bg & BG_STYLE) === 0 && !semantic) continue;
    const style = toCellStyle({ fg, bg, underline: 0, tag });
    cells.push(semantic ? { col, row, semantic, style } : { col, row, style });
  }
  return cells;
}

let blankCells = new Uint32Array(0);

function getBlankRow(words: number, bg: number): Uint32Array {
  if (blankCells.length !== words || blankCells[2] !== bg) {
    if (blankCells.length !== words) blankCells = new Uint32Array(words);
    for (let word = 0; word < words; word += CELL_WORDS) {
      blankCells[word] = EMPTY_CELL;
      blankCells[word + 2] = bg;
    }
  }
  return blankCells;
}

export function eraseRow(line: Xterm.BufferLine, bg: number, wrapped: boolean): void {
  // `_combined` and `_extendedAttrs` need no clearing: they are read only for flagged cells.
  line._data.set(getBlankRow(line._data.length, bg));
  line._isWrapped = wrapped;
  line._cacheValid = false;
}

export function isBlankRow({ _data, _isWrapped }: Xterm.BufferLine): boolean {
  for (let word = 0; word < _data.length; word += CELL_WORDS) {
    if (_data[word] !== EMPTY_CELL || (_data[word + 1]! | _data[word + 2]!) !== 0) return false;
  }
  return !_isWrapped;
}

/** Records a tab from column `start` to `end`, unless it only moved the cursor over text. */
export function markTab(line: Xterm.BufferLine, start: number, end: number): void {
  for (let x = start; x < end; x++) if (line._data[x * CELL_WORDS] !== EMPTY_CELL) return;
  for (let x = start; x < end; x++) line._data[x * CELL_WORDS + 1] = end - start;
  line._cacheValid = false;
}

/** Whether `line` has a character other than a space, from column `x` on. */
export function hasTextFrom({ _data }: Xterm.BufferLine, x: number): boolean {
  for (let word = x * CELL_WORDS; word < _data.length; word += CELL_WORDS) {
    if ((_data[word]! & HAS_CONTENT) > 0x20) return true;
  }
  return false;
}

/** Writes the record `data` to the erased `line`. The record must fit the line's width. */
export function decodeRow(
  line: Xterm.BufferLine,
  data: string,
  template: Xterm.ExtendedAttributes,
): void {
  const cells = line._data;
  let x = 0;
  Records.forEachRun(data, (text, token) => {
    const { fg, bg, underline, tag } = Records.parseStyle(token);
    const extended =
      underline !== 0 || tag !== "" ? Xterm.cloneExtended(template, underline, tag) : 0;
    const writeCell = (content: number) => {
      cells[x * CELL_WORDS] = content;
      cells[x * CELL_WORDS + 1] = fg;
      cells[x * CELL_WORDS + 2] = extended ? bg | BG_EXTENDED : bg;
      if (extended) line._extendedAttrs[x] = extended;
      x++;
    };
    forEachCluster(text, (start, end, width) => {
      let code = text.codePointAt(start)! & CODE_POINT;
      if (end - start > (code > 0xffff ? 2 : 1)) {
        line._combined[x] = text.slice(start, end);
        code = COMBINED;
      }
      writeCell((code === BLANK ? 0 : code) | (width << WIDTH_SHIFT));
      if (width === 2) writeCell(0);
    });
  });
}
