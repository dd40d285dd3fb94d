// Cell widths and the clusters that share a cell, from the runtime's Unicode tables.
// A join state is laid out as xterm expects: kind << 3 | width << 1 | joins the previous cell.
import { eastAsianWidth } from "get-east-asian-width";

const PLAIN = 1;
const MARK = 2;
const PICTURE = 3;
const SKIN_TONE = 4;
const FLAG_HALF = 5;
const KEYCAP_BASE = 6;
const AFTER_JOINER = 7;

const ZERO_WIDTH_JOINER = 0x200d;
const EMOJI_PRESENTATION = 0xfe0f;

/** UTF-16 units that one cell holds; further marks are dropped. */
export const MAX_CLUSTER = 32;

const packJoinState = (kind: number, width: number) => (kind << 3) | (width << 1);
export const getJoinWidth = (joinState: number): number => (joinState >> 1) & 3;
export const joinsPreviousCell = (joinState: number): boolean => (joinState & 1) === 1;

function classifyCodePoint(code: number): number {
  const char = String.fromCodePoint(code);
  if (/[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff\ud7b0-\ud7ff]/u.test(char)) return packJoinState(MARK, 0);
  if (/\p{Regional_Indicator}/u.test(char)) return packJoinState(FLAG_HALF, 1);
  if (/\p{Emoji_Modifier}/u.test(char)) return packJoinState(SKIN_TONE, 2);
  const width = /\p{Emoji_Presentation}/u.test(char) ? 2 : eastAsianWidth(code);
  if (/\p{Extended_Pictographic}/u.test(char)) return packJoinState(PICTURE, width);
  return packJoinState(/[#*0-9]/.test(char) ? KEYCAP_BASE : PLAIN, width);
}

const classes = new Uint8Array(0x110000);

/** The join state after `code`, given the one before it (0 at the start of a run of text). */
export function getNextJoinState(code: number, preceding: number): number {
  const ownState = classes[code] || (classes[code] = classifyCodePoint(code));
  const kind = ownState >> 3;
  if (kind === PLAIN || preceding === 0) return ownState;
  const precedingKind = preceding >> 3;
  if (kind === MARK) {
    if (
      code === EMOJI_PRESENTATION &&
      (precedingKind === PICTURE || precedingKind === KEYCAP_BASE)
    ) {
      return packJoinState(precedingKind, 2) | 1;
    }
    const afterJoiner = code === ZERO_WIDTH_JOINER && precedingKind === PICTURE;
    return packJoinState(afterJoiner ? AFTER_JOINER : precedingKind, getJoinWidth(preceding)) | 1;
  }
  if (kind === PICTURE && precedingKind === AFTER_JOINER) return packJoinState(PICTURE, 2) | 1;
  if (kind === SKIN_TONE && precedingKind === PICTURE) return packJoinState(PICTURE, 2) | 1;
  if (kind === FLAG_HALF && precedingKind === FLAG_HALF) return packJoinState(PLAIN, 2) | 1;
  return ownState;
}

/** Calls `visit` with the range and width of each cell's cluster in `text`. */
export function forEachCluster(
  text: string,
  visit: (start: number, end: number, width: number) => void,
): void {
  let start = 0;
  let joinState = 0;
  for (let index = 0; index < text.length;) {
    const code = text.codePointAt(index)!;
    const next = getNextJoinState(code, joinState);
    if (index > 0 && !joinsPreviousCell(next)) {
      visit(start, index, getJoinWidth(joinState) || 1);
      start = index;
    }
    joinState = next;
    index += code > 0xffff ? 2 : 1;
  }
  if (text !== "") visit(start, text.length, getJoinWidth(joinState) || 1);
}

export function measureTextWidth(text: string): number {
  let total = 0;
  forEachCluster(text, (_start, _end, width) => (total += width));
  return total;
}
