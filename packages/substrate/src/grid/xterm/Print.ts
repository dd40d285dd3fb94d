// A fast path that writes text within one row directly to the cells. xterm handles the rest.
import {
  joinsPreviousCell,
  MAX_CLUSTER,
  getNextJoinState,
  getJoinWidth,
} from "@phux/runtime/TextWidth";
import * as Xterm from "./Internals.ts";

const { BG_EXTENDED, CELL_WORDS, EMPTY_CELL, WIDTH_SHIFT } = Xterm;
const SOFT_HYPHEN = 0xad;

/**
 * Writes the code points that need no wrap or grapheme join, and returns the next index in `data`.
 */
function printWithinRow(core: Xterm.Core, data: Uint32Array, start: number, end: number): number {
  const { _parser: parser, _curAttrData: pen } = core._inputHandler;
  const buffer = core._bufferService.buffers.active;
  const line = buffer.lines.get(buffer.y);
  const cells = line._data;
  const fg = pen.fg | 0;
  const bg = pen.bg | 0;
  const startColumn = buffer.x;
  const splitsWide = startColumn > 0 && cells[(startColumn - 1) * CELL_WORDS]! >> WIDTH_SHIFT === 2;
  const limit = line.length * CELL_WORDS;
  let word = startColumn * CELL_WORDS;
  let joinState = parser.precedingJoinState;
  let index = start;
  while (index < end && word < limit) {
    let code = data[index]!;
    if (code < 0x7f) {
      do {
        cells[word] = code | EMPTY_CELL;
        cells[word + 1] = fg;
        cells[word + 2] = bg;
        word += CELL_WORDS;
      } while (++index < end && word < limit && (code = data[index]!) < 0x7f);
      joinState = getNextJoinState(data[index - 1]!, 0);
      continue;
    }
    const nextJoinState = getNextJoinState(code, joinState);
    const width = getJoinWidth(nextJoinState);
    const endWord = word + width * CELL_WORDS;
    if (joinsPreviousCell(nextJoinState) || width === 0 || endWord > limit) break;
    for (let content = code | (width << WIDTH_SHIFT); word < endWord; content = 0) {
      cells[word++] = content;
      cells[word++] = fg;
      cells[word++] = bg;
    }
    joinState = nextJoinState;
    index++;
  }
  if (index === start) return index;
  const endColumn = (buffer.x = (word / CELL_WORDS) | 0);
  if (bg & BG_EXTENDED)
    for (let x = startColumn; x < endColumn; x++) line._extendedAttrs[x] = pen.extended;
  // Erase the remaining half of an overwritten wide character.
  if (splitsWide) line.setCellFromCodepoint(startColumn - 1, 0, 1, pen);
  if (word < limit && cells[word] === 0) line.setCellFromCodepoint(endColumn, 0, 1, pen);
  line._cacheValid = false;
  parser.precedingJoinState = joinState;
  return index;
}

/** Applies the corrections that `code` needs. Returns whether xterm must still print `code`. */
function prepareCodePoint(core: Xterm.Core, code: number): boolean {
  if (code === SOFT_HYPHEN) return false;
  const { _parser: parser, _curAttrData: pen } = core._inputHandler;
  const { lines, x, y } = core._bufferService.buffers.active;
  const line = lines.get(y);
  const nextJoinState = getNextJoinState(code, parser.precedingJoinState);
  if (joinsPreviousCell(nextJoinState) || getJoinWidth(nextJoinState) === 0) {
    const base = x > 1 && line.getWidth(x - 1) === 0 ? x - 2 : x - 1;
    const length = x > 0 ? line.getString(base).length : 0;
    if (length === 0 || length >= MAX_CLUSTER) return false;
    // xterm would put a combining mark that follows an escape sequence in a separate cell.
    if (!joinsPreviousCell(nextJoinState)) line.addCodepointToCell(base, code, 0);
    return joinsPreviousCell(nextJoinState);
  }
  if (getJoinWidth(nextJoinState) === 1 || x + 2 <= line.length) return true;
  if (!core.coreService.decPrivateModes.wraparound) {
    // Drop a wide character that neither fits nor wraps: xterm would corrupt a preceding wide one.
    parser.precedingJoinState = 0;
    return false;
  }
  // Erase the cell that a wide character skips now: xterm does so after the row may have scrolled
  // off.
  if (x < line.length) line.setCellFromCodepoint(x, 0, 1, pen);
  return true;
}

export function installPrint(core: Xterm.Core): void {
  const input = core._inputHandler;
  const printWithXterm = input.print;
  input.print = (data, start, end) => {
    const canWriteDirectly = !core._charsetService.charset && !core.coreService.modes.insertMode;
    for (let index = start; index < end; index++) {
      if (canWriteDirectly) index = printWithinRow(core, data, index, end);
      if (index < end && prepareCodePoint(core, data[index]!))
        printWithXterm.call(input, data, index, index + 1);
    }
  };
  input._parser.setPrintHandler(input.print);
}
