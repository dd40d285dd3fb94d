import { getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";
import { tokenizeRegex } from "@phux/protocol/RegexSyntax";
import { RE2JS } from "re2js";

export interface LinePattern {
  matchesLine(line: string): boolean;
  /** A fast prefilter. Returns false only if none of `lines` can match. */
  mayMatchText(lines: string): boolean;
}

export function createLiteralPattern(needle: string): LinePattern {
  const lineBreakOffset = needle.search(/[\r\n]/);
  if (lineBreakOffset >= 0) {
    const message = `\`until\` has a line break at offset ${lineBreakOffset}`;
    throw new PhuxError("invalid_pattern", message, { remedy: "wait for text within one line" });
  }
  const trimmed = needle.trimEnd();
  return {
    matchesLine: (line) => line.includes(needle),
    mayMatchText: (text) => text.includes(trimmed),
  };
}

/** The Unicode members of `\w` and `\s`, which are ASCII only in RE2. */
const classMembers: Record<string, string> = {
  w: String.raw`\p{L}\p{M}\p{N}_`,
  s: String.raw`\t\n\f\r\p{Z}`,
};
const complementCache = new Map<string, string>();

/** Lists the code points outside `members` as ranges, since RE2 cannot nest a negated class. */
function formatComplement(members: string): string {
  let ranges = complementCache.get(members);
  if (ranges !== undefined) return ranges;
  ranges = "";
  const memberPattern = new RegExp(`[${members}]`, "u");
  for (let code = 0, start = 0; code <= 0x110000; code++) {
    if (code < 0x110000 && !memberPattern.test(String.fromCodePoint(code))) continue;
    if (start < code) ranges += `\\x{${start.toString(16)}}-\\x{${(code - 1).toString(16)}}`;
    start = code + 1;
  }
  complementCache.set(members, ranges);
  return ranges;
}

function widenToUnicode(token: string): string {
  const isInClass = token.startsWith("[");
  if (token.startsWith("\\Q")) return token;
  return token.replace(/\\(.)/gs, (escape, letter: string) => {
    const members = classMembers[letter.toLowerCase()];
    if (members === undefined) return escape;
    const isNegated = letter < "a";
    if (isInClass) return isNegated ? formatComplement(members) : members;
    return `[${isNegated ? "^" : ""}${members}]`;
  });
}

export function createRegexPattern(source: string): LinePattern {
  const tokens = tokenizeRegex(source);
  try {
    const widenedSource = tokens.map(widenToUnicode).join("");
    // A syntax error must quote the caller's own text.
    if (widenedSource !== source) RE2JS.compile(source);
    const regex = RE2JS.compile(widenedSource, RE2JS.MULTILINE);
    const hasTextAnchor = /\\[Az]|\(\?[a-zA-Z]*-[a-zA-Z]*m/.test(source);
    const matchesLine = (text: string): boolean => regex.test(text);
    return { matchesLine, mayMatchText: hasTextAnchor ? () => true : matchesLine };
  } catch (cause) {
    throw new PhuxError("invalid_pattern", getErrorMessage(cause));
  }
}
