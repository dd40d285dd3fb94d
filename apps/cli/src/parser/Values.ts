// The value types of flags and positionals. Invalid values are rejected before any connection.
import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";
import { checkSessionName, parseSelector } from "@phux/protocol/Selector";
import { isValidRatio } from "@phux/protocol/Splits";
import type { ValueType } from "./Syntax.ts";

export const defineText = (placeholder: string): ValueType<string> => ({
  placeholder,
  expected: "a non-empty string",
  parse: (word) => word,
});

export const defineNonEmptyText = (placeholder: string): ValueType<string> => ({
  ...defineText(placeholder),
  parse: (word) => word || undefined,
});

/** Accepts any word for which `validateWord` does not throw. */
export const defineValidatedText = (
  placeholder: string,
  validateWord: (word: string) => unknown,
): ValueType<string> => ({
  ...defineText(placeholder),
  parse: (word) => {
    validateWord(word);
    return word;
  },
});

export const defineSelector = (placeholder: string): ValueType<string> => ({
  ...defineValidatedText(placeholder, parseSelector),
  isSelector: true,
});

export const sessionName = defineValidatedText("NAME", checkSessionName);

export const defineInteger = (
  placeholder: string,
  min = 0,
  max = Number.MAX_SAFE_INTEGER,
): ValueType<number> => ({
  placeholder,
  expected: `a whole number${max === Number.MAX_SAFE_INTEGER ? "" : ` from ${min} to ${max}`}`,
  parse: (word) => (/^\d+$/.test(word) && +word >= min && +word <= max ? +word : undefined),
});

const decimal = /^(\d+\.?\d*|\.\d+)(e-?\d+)?$/;
/** The longest delay that `setTimeout` accepts. */
const maxTimeoutMs = 2 ** 31 - 1;

export const milliseconds = defineInteger("MS", 0, maxTimeoutMs);

/** Parses a number of seconds to milliseconds. */
export const secondsAsMs: ValueType<number> = {
  placeholder: "SECS",
  expected: `a number of seconds from 0 to ${Math.floor(maxTimeoutMs / 1000)}`,
  parse: (word) =>
    decimal.test(word) && +word * 1000 <= maxTimeoutMs ? Math.ceil(+word * 1000) : undefined,
};

export const defineChoice = <const Choice extends string>(
  placeholder: string,
  choices: readonly Choice[],
): ValueType<Choice> => ({
  placeholder,
  expected: `one of ${choices.join(", ")}`,
  choices,
  parse: (word) => choices.find((known) => known === word),
});

export const ratio: ValueType<number> = {
  placeholder: "R",
  expected: "a ratio",
  parse: (word) => {
    if (decimal.test(word) && isValidRatio(+word)) return +word;
    throw new PhuxError("invalid_ratio", `invalid ratio '${word}'`);
  },
};

const dividers = defineChoice("AXIS", ["horizontal", "vertical"]);
export const divider: typeof dividers = {
  ...dividers,
  parse: (word) => dividers.parse({ h: "horizontal", v: "vertical" }[word] ?? word),
};

const gridSide = defineInteger("", 1, limits.gridSide);
export const size: ValueType<{ cols: number; rows: number }> = {
  placeholder: "COLSxROWS",
  expected: `a size such as 120x40, each side from 1 to ${limits.gridSide}`,
  parse: (word) => {
    const [cols, rows, ...extraParts] = word.split(/x/i).map(gridSide.parse);
    return cols && rows && extraParts.length === 0 ? { cols, rows } : undefined;
  },
};

export const assignment: ValueType<[name: string, value: string]> = {
  placeholder: "KEY=VALUE",
  expected: "KEY=VALUE",
  parse: (word) => {
    const separatorIndex = word.indexOf("=");
    return separatorIndex > 0
      ? [word.slice(0, separatorIndex), word.slice(separatorIndex + 1)]
      : undefined;
  },
};
