// A record is one row as text, and the form in which history stores it (as UTF-8):
//   STYLE fg[,bg[,underline,tag]] STYLE_END   what follows has this style; words are in base 64
//   BLANK                                     an erased cell after the text, kept for its colour
//   WRAP or NEWLINE                           ends a stored record: its line continues, or ends
// A record starts and ends in the default style, so a line is its records put end to end.
import { measureTextWidth } from "@phux/runtime/TextWidth";
import type { Line, Row } from "./GridTypes.ts";
import {
  getTagLink,
  formatOsc8,
  getTagSemantic,
  isTabWidth,
  SGR_RESET,
  formatSgr,
  type Style,
} from "./Style.ts";

export const STYLE = 0x01;
export const STYLE_END = 0x02;
export const WRAP = 0x04;
export const BLANK = 0x07;
export const NEWLINE = 0x0a;
const SPACE = 0x20;
const COMMA = 0x2c;
const DIGIT_ZERO = 0x30;

/** The maximum number of bytes that `writeStyle` writes, excluding the tag. */
export const MAX_STYLE_BYTES = 24;

export interface RowRecord {
  /** The record without its WRAP or NEWLINE terminator. */
  readonly data: string;
  readonly wraps: boolean;
}

export class RecordBuffer {
  bytes = Buffer.alloc(0);
  length = 0;

  /** Ensures capacity for `byteCount` more bytes, and returns the backing buffer. */
  reserveBytes(byteCount: number): Buffer {
    if (this.length + byteCount > this.bytes.length) {
      const grown = Buffer.allocUnsafeSlow(Math.ceil((this.length + byteCount) * 1.5));
      this.bytes.copy(grown, 0, 0, this.length);
      this.bytes = grown;
    }
    return this.bytes;
  }

  appendBytes(bytes: Uint8Array): void {
    this.reserveBytes(bytes.length).set(bytes, this.length);
    this.length += bytes.length;
  }
}

function writeWord(output: Uint8Array, offset: number, word: number): number {
  for (; word !== 0; word >>>= 6) output[offset++] = DIGIT_ZERO + (word & 63);
  return offset;
}

/** Writes a style change at `offset`, and returns the offset after it. */
export function writeStyle(
  output: Buffer,
  offset: number,
  fg: number,
  bg: number,
  underline: number,
  tag: string,
): number {
  output[offset++] = STYLE;
  offset = writeWord(output, offset, fg);
  const isExtended = underline !== 0 || tag !== "";
  if (bg !== 0 || isExtended) {
    output[offset++] = COMMA;
    offset = writeWord(output, offset, bg);
  }
  if (isExtended) {
    output[offset++] = COMMA;
    offset = writeWord(output, offset, underline);
    output[offset++] = COMMA;
    if (tag !== "") offset += output.write(tag, offset);
  }
  output[offset++] = STYLE_END;
  return offset;
}

export function parseStyle(token: string): Style {
  const words = [0, 0, 0];
  let offset = 0;
  for (let word = 0; word < 3; word++, offset++) {
    for (let shift = 0; offset < token.length && token.charCodeAt(offset) !== COMMA; shift += 6) {
      words[word]! |= (token.charCodeAt(offset++) - DIGIT_ZERO) << shift;
    }
  }
  return { fg: words[0]!, bg: words[1]!, underline: words[2]!, tag: token.slice(offset) };
}

export const formatStyleChange = (token: string): string => `\x01${token}\x02`;

/**
 * Calls `visitRun` with each run of text and its style token, which is "" for the default style.
 */
export function forEachRun(data: string, visitRun: (text: string, token: string) => void): void {
  let token = "";
  for (let offset = 0; offset < data.length;) {
    const change = data.indexOf("\x01", offset);
    if (change === -1) return visitRun(data.slice(offset), token);
    if (change > offset) visitRun(data.slice(offset, change), token);
    offset = data.indexOf("\x02", change) + 1;
    token = data.slice(change + 1, offset - 1);
  }
}

/** Trims trailing U+0020 only: unlike `trimEnd`, keeps no-break and ideographic spaces. */
export function trimSpaces(text: string): string {
  let end = text.length;
  while (end > 0 && text.charCodeAt(end - 1) === SPACE) end--;
  return text.slice(0, end);
}

const CONTROL_PATTERN = /\x01[^\x02]*\x02|[\x04\x07]+/g;

export const extractText = (data: string): string => data.replace(CONTROL_PATTERN, "");

/** Part of a line, untrimmed. */
export type LineFragment = Omit<Line, "index">;

export function decodeFragment(data: string): LineFragment {
  const text = extractText(data);
  if (text.length === data.length || !data.includes(",i")) return { text };
  let input: [number, number] | undefined;
  let offset = 0;
  forEachRun(data, (run, token) => {
    const end = offset + extractText(run).length;
    if (getTagSemantic(parseStyle(token).tag) === "input") input = [input?.[0] ?? offset, end];
    offset = end;
  });
  return input ? { text, input } : { text };
}

export function joinFragments(first: LineFragment, second: LineFragment): LineFragment {
  const text = first.text + second.text;
  const shift = first.text.length;
  const input: LineFragment["input"] = second.input
    ? [first.input?.[0] ?? shift + second.input[0], shift + second.input[1]]
    : first.input;
  return input ? { text, input } : { text };
}

export function createLine(index: number, fragment: LineFragment): Line {
  const text = trimSpaces(fragment.text);
  const { input } = fragment;
  if (!input || input[0] >= text.length) return { index, text };
  return { index, text, input: [input[0], Math.min(input[1], text.length)] };
}

export function formatAnsiRow({ data, wraps }: RowRecord): string {
  let ansi = "";
  let sgr = SGR_RESET;
  let link = "";
  const applyStyle = (nextSgr: string, nextLink: string) => {
    if (nextSgr !== sgr) ansi += sgr = nextSgr;
    if (nextLink !== link) ansi += formatOsc8((link = nextLink));
  };
  forEachRun(data, (text, token) => {
    if (token === "") applyStyle(SGR_RESET, "");
    else {
      const style = parseStyle(token);
      applyStyle(formatSgr(style), getTagLink(style.tag));
    }
    ansi += text;
  });
  applyStyle(SGR_RESET, "");
  ansi = ansi.replace(/\x07/g, " ");
  return wraps ? ansi : trimSpaces(ansi);
}

/** A tab's style token is its width alone, in one or two digits. A colour has at least five. */
const TAB_TOKEN_PATTERN = /\x01[0-o]{1,2}\x02/;

export function createAnsiRow(record: RowRecord): Row {
  const row = { text: formatAnsiRow(record), wraps: record.wraps };
  if (!TAB_TOKEN_PATTERN.test(record.data)) return row;
  const tabs: [column: number, width: number][] = [];
  let column = 0;
  forEachRun(record.data, (text, token) => {
    const { fg: width } = parseStyle(token);
    // The rest of a tab that was partly overwritten, or split by a rewrap, counts as spaces.
    if (isTabWidth(width) && text.length % width === 0) {
      for (let offset = 0; offset < text.length; offset += width)
        tabs.push([column + offset, width]);
    }
    column += measureTextWidth(text);
  });
  return tabs.length > 0 ? { ...row, tabs } : row;
}

/** Returns the right-trimmed text of the complete lines in `recordBytes`, joined by line feeds. */
export function decodePlainText(recordBytes: Uint8Array): string {
  const output = Buffer.allocUnsafe(recordBytes.length);
  let length = 0;
  for (let offset = 0; offset < recordBytes.length; offset++) {
    const byte = recordBytes[offset]!;
    if (byte > NEWLINE) output[length++] = byte;
    else if (byte === STYLE) while (recordBytes[offset] !== STYLE_END) offset++;
    else if (byte === NEWLINE) {
      while (length > 0 && output[length - 1] === SPACE) length--;
      output[length++] = NEWLINE;
    }
  }
  return output.toString("utf8", 0, length - 1);
}
