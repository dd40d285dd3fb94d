// Scans flags. Node's `parseArgs` supports neither optional values nor trailing words.
import type { Flag, Flags } from "./Syntax.ts";

export interface ScannedFlag {
  /** The flag as the user wrote it, without its value. */
  readonly spelling: string;
  /** Undefined for an unknown flag. */
  readonly name: string | undefined;
  readonly value: string | undefined;
}

/** Negative numbers and text such as "- item" are not flags. */
export const isFlagWord = (word: string): boolean => /^--?[a-z][^\s=]*(=|$)/i.test(word);

function findFlag(spelling: string, flags: Flags): [string, Flag] | undefined {
  return Object.entries(flags).find(
    ([name, { short }]) => spelling === `--${name}` || (short && spelling === `-${short}`),
  );
}

/** Removes the first flag and its value from `words`, and returns them. */
export function takeFlag(words: string[], flags: Flags): ScannedFlag {
  const word = words.shift()!;
  const isLongFlag = word.startsWith("--");
  const spelling = isLongFlag ? word.split("=", 1)[0]! : word.slice(0, 2);
  const attached = word.slice(spelling.length);
  const [name, flag] = findFlag(spelling, flags) ?? [];
  const createResult = (value?: string): ScannedFlag => ({ spelling, name, value });

  if (attached.startsWith("=")) return createResult(attached.slice(1));
  if (!flag) return createResult();
  if (!flag.value) {
    if (attached) words.unshift(`-${attached}`);
    return createResult();
  }
  if (attached) return createResult(attached);

  const next = words[0];
  if (flag.implicitValue !== undefined)
    return createResult(/^-?\d+(\.\d+)?$/.test(next ?? "") ? words.shift() : flag.implicitValue);
  return createResult(
    next === undefined || next === "--" || findFlag(next, flags) ? undefined : words.shift(),
  );
}
