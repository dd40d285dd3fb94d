import { limits } from "./Limits.ts";
import { PhuxError } from "./PhuxError.ts";

/** One token of RE2 syntax: a quotation, an escape, a class, a repeat count or one character. */
const tokenPattern =
  /\\Q.*?(?:\\E|$)|\\[pPx]\{[^}]*\}|\\[pP]?.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*(?:\]|\\?$)|\{\d+(?:,\d*)?\}|./gsu;

/** The cost of parsing a Unicode class, a complement and a case-folded range, in instructions. */
const parseCosts = { unicodeClass: 4, complement: 256, foldedRange: 100 };

/** Estimates the work to compile `tokens`. RE2 expands each repeat count, and blocks meanwhile. */
function estimateCost(tokens: readonly string[]): number {
  const isCaseFolded = /\(\?[a-zA-Z]*i/.test(tokens.join(""));
  const outerSizes: number[] = [];
  let [size, lastSize, parseCost] = [0, 0, 0];
  for (const token of tokens) {
    const countMatches = (pattern: RegExp): number => token.match(pattern)?.length ?? 0;
    const repeatCount = /^\{(?:\d+,)?(\d+),?\}$/.exec(token)?.[1];
    if (repeatCount !== undefined) size += lastSize * Math.max(0, Number(repeatCount) - 1);
    else if (token === "(") size = (outerSizes.push(size), 0);
    else if (token === ")") size = (lastSize = size) + (outerSizes.pop() ?? 0);
    else size += lastSize = 1;
    parseCost += countMatches(/\\[pPwWsS]/g) * parseCosts.unicodeClass;
    if (!token.startsWith("[")) continue;
    parseCost += countMatches(/\\[WS]/g) * parseCosts.complement;
    if (isCaseFolded) parseCost += countMatches(/-(?:\\x\{|[^\0-\xff])/g) * parseCosts.foldedRange;
  }
  return outerSizes.reduce((sum, outerSize) => sum + outerSize, size + parseCost);
}

/** Splits the RE2 pattern `source` into tokens. Throws if it would be slow to compile. */
export function tokenizeRegex(source: string): string[] {
  const tokens = source.match(tokenPattern) ?? [];
  const cost = estimateCost(tokens);
  if (!(cost <= limits.regexInstructions)) {
    const message = `\`regex\` expands to about ${cost} instructions, over the limit of ${limits.regexInstructions}`;
    const remedy = "use `+` or `*` in place of large repeat counts";
    throw new PhuxError("invalid_pattern", message, { remedy });
  }
  return tokens;
}
