// The fast path for a flood: output in which most lines scroll off within the same write. Such
// lines are encoded directly as records, byte-identical to printing them and calling `encodeRow`.
// It accepts simple lines: text, tabs, SGR and EL, ended by CRLF, with no background colour active
// where a row is added or erased. xterm parses all other output.
import { BLOCK_BYTES, type History } from "../History.ts";
import * as Records from "../Records.ts";
import { COLOR_MASK } from "../Style.ts";
import {
  joinsPreviousCell,
  MAX_CLUSTER,
  getNextJoinState,
  getJoinWidth,
} from "@phux/runtime/TextWidth";
import * as Xterm from "./Internals.ts";
import { encodeRow, getRowEnding, eraseRow, isBlankRow } from "./Rows.ts";

const { NEWLINE, MAX_STYLE_BYTES, WRAP, writeStyle } = Records;
const { BG_EXTENDED, BG_STYLE } = Xterm;

// Shared by all panes: `skipFlood` consumes the results of `scanLines` synchronously.
const scannedRecords = Buffer.allocUnsafeSlow(512 * 1024);
/** The widths of the tabs since the last character. A row has at most 1,000 columns. */
const tabWidths = new Uint16Array(1024);
const MAX_LINES = 32 * 1024;
// The fields of `lineStarts`: the state at the start of each scanned line, and after the last.
const [INPUT, OUTPUT, ROWS, FG, BG, EXT, FIELD_COUNT] = [0, 1, 2, 3, 4, 5, 6] as const;
const lineStarts = new Int32Array((MAX_LINES + 1) * FIELD_COUNT);
const getLineStart = (line: number, field: number) => lineStarts[line * FIELD_COUNT + field]!;

/**
 * Returns the code point of the `byteCount` bytes at `offset`, or 0 if malformed or unprintable.
 */
function decodeCodePoint(bytes: Uint8Array, offset: number, byteCount: number): number {
  if (offset + byteCount > bytes.length) return 0;
  let code = bytes[offset]! & (0xff >> (byteCount + 1));
  for (let next = offset + 1; next < offset + byteCount; next++) {
    if ((bytes[next]! & 0xc0) !== 0x80) return 0;
    code = (code << 6) | (bytes[next]! & 63);
  }
  if (byteCount === 2) return code >= 0xa0 ? code : 0;
  if (byteCount === 4) return code >= 0x10000 && code <= 0x10ffff ? code : 0;
  return code >= 0x800 && code >> 11 !== 0x1b && code !== 0xfeff ? code : 0;
}

/** Applies an SGR, or skips a no-op EL, at `offset`. Returns its end, or -1 for other sequences. */
function applySequence(input: Xterm.InputHandler, bytes: Uint8Array, offset: number): number {
  if (offset + 2 >= bytes.length || bytes[offset + 1] !== 0x5b) return -1;
  const params = input._parser._params;
  params.resetZdm();
  for (offset += 2; offset < bytes.length; offset++) {
    const byte = bytes[offset]!;
    if (byte >= 0x30 && byte <= 0x39) params.addDigit(byte - 0x30);
    else if (byte === 0x3b) params.addParam(0);
    else if (byte === 0x3a) params.addSubParam(-1);
    else if (byte === 0x6d) return input.charAttributes(params) ? offset + 1 : -1;
    else {
      const erasesNothing = params.params[0] === 0 && (input._curAttrData.bg & COLOR_MASK) === 0;
      return byte === 0x4b && erasesNothing ? offset + 1 : -1;
    }
  }
  return -1;
}

/**
 * Encodes simple lines from `offset` into `scannedRecords`, and returns their count. Mutates the
 * pen.
 */
function scanLines(core: Xterm.Core, bytes: Uint8Array, offset: number): number {
  const input = core._inputHandler;
  const pen = input._curAttrData;
  const { cols, buffers } = core._bufferService;
  const output = scannedRecords;
  const maxLength = output.length - 6 * cols - 4 * MAX_STYLE_BYTES;
  const end = bytes.length;
  let length = 0;
  let rows = 0;
  for (let line = 0; ; line++) {
    const field = line * FIELD_COUNT;
    lineStarts[field + INPUT] = offset;
    lineStarts[field + OUTPUT] = length;
    lineStarts[field + ROWS] = rows;
    lineStarts[field + FG] = pen.fg;
    lineStarts[field + BG] = pen.bg;
    lineStarts[field + EXT] = pen.extended._ext;
    if (line === MAX_LINES) return line;
    // The last style written. `isPenDirty` is set when the pen may differ from that style.
    let fg = 0;
    let bg = 0;
    let underline = 0;
    let isPenDirty = true;
    let x = 0;
    let tabCount = 0;
    let joinState = 0;
    let joinedCount = 0;
    for (;;) {
      if (offset >= end || length > maxLength) return line;
      const byte = bytes[offset]!;
      if (byte < 0x20) {
        joinState = 0;
        if (byte === 0x0d || (byte === 0x0a && x === 0)) {
          while (offset < end && bytes[offset] === 0x0d) offset++;
          if (offset < end && bytes[offset++] === 0x0a && (pen.bg & COLOR_MASK) === 0) break;
          return line;
        } else if (byte === 0x1b) {
          offset = applySequence(input, bytes, offset);
          if (offset < 0) return line;
          isPenDirty = true;
        } else if (byte === 0x09) {
          const stop = x < cols ? buffers.normal.nextStop(x) : x;
          if (stop > x) tabWidths[tabCount++] = stop - x;
          x = stop;
          offset++;
        } else return line;
        continue;
      }
      let byteCount = 1;
      let width = 1;
      if (byte >= 0x7f) {
        if (byte < 0xc2 || byte > 0xf4) return line;
        byteCount = byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
        const code = decodeCodePoint(bytes, offset, byteCount);
        if (code === 0 || code === 0xad) return line;
        const previousJoinState = joinState;
        joinState = getNextJoinState(code, previousJoinState);
        width = getJoinWidth(joinState);
        if (width === 0) return line;
        if (joinsPreviousCell(joinState)) {
          width -= getJoinWidth(previousJoinState);
          if (x + width > cols || ++joinedCount >= MAX_CLUSTER / 2) return line;
        } else joinedCount = 0;
      }
      const wraps = x + width > cols;
      if (wraps || tabCount > 0) {
        if (wraps && (tabCount > 0 || (pen.bg & COLOR_MASK) !== 0)) return line;
        isPenDirty = true;
        for (let tabIndex = 0; tabIndex < tabCount; tabIndex++) {
          let tabWidth = tabWidths[tabIndex]!;
          if (fg !== tabWidth || (bg | underline) !== 0) {
            length = writeStyle(output, length, (fg = tabWidth), (bg = 0), (underline = 0), "");
          }
          for (; tabWidth > 0; tabWidth--) output[length++] = 0x20;
        }
        tabCount = 0;
        if (wraps) {
          if ((fg | bg | underline) !== 0) length = writeStyle(output, length, 0, 0, 0, "");
          fg = bg = underline = 0;
          output[length++] = WRAP;
          rows++;
          x = 0;
        }
      }
      if (isPenDirty) {
        isPenDirty = false;
        const penUnderline =
          pen.bg & BG_EXTENDED ? Xterm.getUnderlineWord(pen.fg, pen.extended) : 0;
        if ((pen.fg | 0) !== fg || (pen.bg & BG_STYLE) !== bg || penUnderline !== underline) {
          fg = pen.fg | 0;
          bg = pen.bg & BG_STYLE;
          length = writeStyle(output, length, fg, bg, (underline = penUnderline), "");
        }
      }
      if (byteCount > 1) {
        while (byteCount-- > 0) output[length++] = bytes[offset++]!;
        x += width;
        continue;
      }
      const startOffset = offset;
      for (const stop = Math.min(end, offset + cols - x); offset < stop; offset++) {
        const ascii = bytes[offset]!;
        if (ascii < 0x20 || ascii >= 0x7f) break;
        output[length++] = ascii;
      }
      x += offset - startOffset;
      joinState = getNextJoinState(bytes[offset - 1]!, 0);
      joinedCount = 0;
    }
    if ((fg | bg | underline) !== 0) length = writeStyle(output, length, 0, 0, 0, "");
    output[length++] = NEWLINE;
    rows++;
  }
}

/** Estimates cheaply whether the output after `startOffset` is long enough for `skipFlood` to apply. */
export function mayFillScreen(
  bytes: Buffer,
  startOffset: number,
  size: { cols: number; rows: number },
) {
  if (bytes.length - startOffset > 2 * size.cols * size.rows) return true;
  for (let line = 0; line < size.rows * 1.25 && startOffset > 0; line++) {
    startOffset = bytes.indexOf(NEWLINE, startOffset) + 1;
  }
  return startOffset > 0;
}

function isAtBlankBottomRow(core: Xterm.Core): boolean {
  const { rows, buffers } = core._bufferService;
  const { x, y, scrollTop, scrollBottom, lines } = buffers.normal;
  const { modes, decPrivateModes } = core.coreService;
  return (
    buffers.active === buffers.normal &&
    x === 0 &&
    y === rows - 1 &&
    // On a one-row screen, a wrap overwrites the same row.
    y > 0 &&
    scrollTop === 0 &&
    scrollBottom === y &&
    decPrivateModes.wraparound &&
    !modes.insertMode &&
    !core._charsetService.charset &&
    !core._inputHandler._curAttrData.extended._urlId &&
    isBlankRow(lines.get(y))
  );
}

/**
 * Moves the screen's rows, and the simple lines from `startOffset` that would scroll off, into
 * `history`. Call between sequences, after a line feed. Before the screen is read, xterm must parse
 * from `resumeOffset` to `scannedOffset`, which refills it.
 */
export function skipFlood(
  core: Xterm.Core,
  history: History,
  bytes: Uint8Array,
  startOffset: number,
): { resumeOffset: number; scannedOffset: number } {
  if (!isAtBlankBottomRow(core)) return { resumeOffset: startOffset, scannedOffset: startOffset };
  const main = core._bufferService.buffers.normal;
  const pen = core._inputHandler._curAttrData;
  const lineCount = scanLines(core, bytes, startOffset);
  let skipCount = lineCount;
  while (skipCount > 0 && getLineStart(lineCount, ROWS) - getLineStart(skipCount, ROWS) < main.y)
    skipCount--;
  pen.fg = getLineStart(skipCount, FG);
  pen.bg = getLineStart(skipCount, BG);
  pen.extended = Xterm.cloneExtended(pen.extended, getLineStart(skipCount, EXT), "");
  if (skipCount > 0) {
    for (let y = 0; y < main.y; y++) {
      const line = main.lines.get(y);
      const ending = getRowEnding(line, main.lines.get(y + 1));
      encodeRow(line, ending, history.tail);
      history.commitRows(1, ending === "last" ? 1 : 0);
      eraseRow(line, 0, false);
    }
    main.y = 0;
    for (let first = 0, next = 0; first < skipCount; first = next) {
      const blockEnd = getLineStart(first, OUTPUT) + BLOCK_BYTES - history.tail.length;
      do next++;
      while (next < skipCount && getLineStart(next, OUTPUT) < blockEnd);
      history.tail.appendBytes(
        scannedRecords.subarray(getLineStart(first, OUTPUT), getLineStart(next, OUTPUT)),
      );
      history.commitRows(getLineStart(next, ROWS) - getLineStart(first, ROWS), next - first);
    }
  }
  return {
    resumeOffset: getLineStart(skipCount, INPUT),
    scannedOffset: getLineStart(lineCount, INPUT),
  };
}
