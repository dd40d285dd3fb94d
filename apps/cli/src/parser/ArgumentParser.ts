import { formatSuggestion } from "@phux/config/Suggestion";
import { isFlagWord, takeFlag } from "./FlagScanner.ts";
import { type CommonArguments, commonFlags } from "./SharedArguments.ts";
import type { Flags, ValueType, VerbDeclaration } from "./Syntax.ts";
import { createUsageError } from "./Usage.ts";

type ParsedArguments = Record<string, unknown>;

interface ClassifiedWords {
  /** The values of each flag. A boolean flag has one empty string per occurrence. */
  readonly flagValues: Map<string, string[]>;
  readonly positionalWords: string[];
  /** The words after `--`, if the verb has an `after-dashes` positional. */
  readonly wordsAfterDashes: string[];
}

/** Parses the arguments of `verb` and the common flags. `--help` skips the validation of values. */
export function parseArguments(
  verb: VerbDeclaration,
  words: readonly string[],
): ParsedArguments & Partial<CommonArguments> {
  const flags: Flags = { ...verb.flags, ...commonFlags };
  const classified = classifyWords(verb, flags, [...words]);
  if (classified.flagValues.has("help")) return { help: true };
  const args = { ...parseFlags(verb, flags, classified), ...parsePositionals(verb, classified) };
  checkCombination(verb, classified);
  return args;
}

function classifyWords(verb: VerbDeclaration, flags: Flags, words: string[]): ClassifiedWords {
  const positionals = Object.values(verb.positionals ?? {});
  const rest = positionals.at(-1)?.rest;
  const flagValues = new Map<string, string[]>();
  const positionalWords: string[] = [];

  while (words.length > 0) {
    if (words[0] === "--") {
      if (rest === "after-dashes")
        return { flagValues, positionalWords, wordsAfterDashes: words.slice(1) };
      return {
        flagValues,
        positionalWords: positionalWords.concat(words.slice(1)),
        wordsAfterDashes: [],
      };
    }
    if (!isFlagWord(words[0]!)) {
      if (rest === "trailing" && positionalWords.length === positionals.length - 1) break;
      positionalWords.push(words.shift()!);
      continue;
    }
    const { spelling, name, value } = takeFlag(words, flags);
    if (name === undefined) {
      const known = Object.keys(flags).map((flagName) => `--${flagName}`);
      const hint = spelling.startsWith("--")
        ? formatSuggestion(spelling, known)
        : "; text that starts with a dash goes after `--`";
      throw createUsageError(verb, `unknown flag '${spelling}'${hint}`);
    }
    if ((value === undefined) !== (flags[name]!.value === undefined)) {
      throw createUsageError(
        verb,
        `${spelling} ${value === undefined ? "needs a" : "takes no"} value`,
      );
    }
    flagValues.set(name, [...(flagValues.get(name) ?? []), value ?? ""]);
  }
  return { flagValues, positionalWords: positionalWords.concat(words), wordsAfterDashes: [] };
}

function parseValue(verb: VerbDeclaration, label: string, value: ValueType, word: string): unknown {
  const parsed = value.parse(word);
  if (parsed !== undefined) return parsed;
  const hint = value.choices
    ? formatSuggestion(word, value.choices)
    : `; expected ${value.expected}`;
  throw createUsageError(verb, `invalid ${label} '${word.slice(0, 80)}'${hint}`);
}

function parseFlags(
  verb: VerbDeclaration,
  flags: Flags,
  { flagValues }: ClassifiedWords,
): ParsedArguments {
  const args: ParsedArguments = {};
  for (const [name, { value, repeat, required }] of Object.entries(flags)) {
    const isList = repeat && value?.choices;
    const words = (flagValues.get(name) ?? []).flatMap((word) => (isList ? word.split(",") : word));
    if (required && words.length === 0) throw createUsageError(verb, `--${name} is required`);
    if (!repeat && new Set(words).size > 1)
      throw createUsageError(verb, `--${name} was given twice`);
    const parsed = words.map((word) => (value ? parseValue(verb, `--${name}`, value, word) : true));
    args[name] = repeat ? parsed : parsed[0];
  }
  return args;
}

/** Assigns words to optional positionals only if the required positionals leave some over. */
function parsePositionals(
  verb: VerbDeclaration,
  { positionalWords, wordsAfterDashes }: ClassifiedWords,
): ParsedArguments {
  const positionals = Object.entries(verb.positionals ?? {});
  let extraWordCount =
    positionalWords.length - positionals.filter(([, { optional }]) => !optional).length;
  const args: ParsedArguments = {};
  for (const [name, { value, optional, rest }] of positionals) {
    const count = rest ? positionalWords.length : optional && extraWordCount-- <= 0 ? 0 : 1;
    const words = rest === "after-dashes" ? wordsAfterDashes : positionalWords.splice(0, count);
    if (!optional && words.length === 0)
      throw createUsageError(verb, `${value.placeholder} is missing`);
    const parsed = words.map((word) => parseValue(verb, value.placeholder, value, word));
    args[name] = rest ? parsed : parsed[0];
  }
  if (positionalWords.length > 0)
    throw createUsageError(verb, `unexpected argument '${positionalWords[0]!.slice(0, 80)}'`);
  return args;
}

function checkCombination(verb: VerbDeclaration, { flagValues }: ClassifiedWords): void {
  for (const names of verb.exclusive ?? []) {
    const [first, second] = names.filter((name) => flagValues.has(name));
    if (second) throw createUsageError(verb, `--${first} cannot be combined with --${second}`);
  }
  for (const [name, requiredFlag] of Object.entries(verb.requires ?? {})) {
    if (flagValues.has(name) && !flagValues.has(requiredFlag!))
      throw createUsageError(verb, `--${name} needs --${requiredFlag}`);
  }
}
