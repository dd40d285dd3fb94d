// Resolves the verb that a command line names, and loads only the groups that can contain it.
import { existsSync } from "node:fs";
import { formatSuggestion } from "@phux/config/Suggestion";
import { PhuxError } from "@phux/protocol/PhuxError";
import { isFlagWord, takeFlag } from "./FlagScanner.ts";
import { commonFlags } from "./SharedArguments.ts";
import { type Flags, getVerbPaths, type VerbDeclaration } from "./Syntax.ts";
import type { VerbRegistry } from "./VerbRegistry.ts";

export interface Route<Verb = VerbDeclaration> {
  /** Empty if no verb was named. */
  readonly path: string;
  /** Undefined if `path` is only a prefix of verb paths, as `window` is. */
  readonly verb: Verb | undefined;
  /** The verbs whose paths extend `path`. */
  readonly subcommands: readonly Verb[];
  /** The command line without the path. */
  readonly words: readonly string[];
}

export async function resolveRoute<Verb extends VerbDeclaration>(
  registry: VerbRegistry<Verb>,
  argv: readonly string[],
): Promise<Route<Verb>> {
  const { firstWords } = registry;
  const words = [...argv];
  const skipped: string[] = [];
  /** Moves leading flags to `skipped`. Stops after an unknown flag, and returns its spelling. */
  const skipFlags = (flags: Flags): string | undefined => {
    while (words[0] && isFlagWord(words[0]) && !firstWords.includes(words[0].split("=")[0]!)) {
      const { spelling, name, value } = takeFlag(words, flags);
      skipped.push(value === undefined ? spelling : `${spelling}=${value}`);
      if (name === undefined) return spelling;
    }
    return undefined;
  };

  const unknownFlag = skipFlags(commonFlags);
  if (unknownFlag) throw createUnknownFlagError(unknownFlag, firstWords);
  // A verb that is spelled as a flag may have its argument attached, as in `--skill=quick`.
  const attached = /^(--[a-z]+)=(.*)$/s.exec(words[0] ?? "");
  if (attached) words.splice(0, 1, ...attached.slice(1));

  let path = words.shift();
  if (path === undefined) return { path: "", verb: undefined, subcommands: [], words: skipped };
  if (!firstWords.includes(path)) {
    // `phux DIR` is short for `phux attach --cwd DIR`.
    if (!isDirectoryArgument(path)) throw createUnknownVerbError("", path, firstWords);
    words.unshift(`--cwd=${path}`);
    path = "attach";
  }

  const verbs = await registry.loadVerbs((group) => group.firstWords.includes(path!));
  for (;;) {
    const prefix: string = `${path} `;
    const verb = verbs.find((candidate) => getVerbPaths(candidate).includes(path!));
    const hasPrefix = (name: string): boolean => name.startsWith(prefix);
    const subcommands = verbs.filter((candidate) => getVerbPaths(candidate).some(hasPrefix));
    const createRoute = (): Route<Verb> => ({
      path: path!,
      verb,
      subcommands,
      words: [...skipped, ...words],
    });
    if (subcommands.length === 0) return createRoute();

    const unknown = skipFlags(
      Object.assign({}, ...subcommands.map(({ flags }) => flags), verb?.flags, commonFlags),
    );
    const next = words[0];
    const choices = subcommands
      .flatMap(getVerbPaths)
      .filter(hasPrefix)
      .map((name) => name.slice(prefix.length).split(" ")[0]!);
    if (next === undefined || isFlagWord(next)) return createRoute();
    if (choices.includes(next)) path = prefix + words.shift();
    else if (verb?.positionals || (verb && unknown)) return createRoute();
    else throw createUnknownVerbError(prefix, next, choices);
  }
}

/** A word with `/` counts even if the path is missing, so that the error names the directory. */
const isDirectoryArgument = (word: string): boolean =>
  word.includes("/") || (word !== "" && existsSync(`${word}/.`));

function createUnknownVerbError(
  prefix: string,
  word: string,
  choices: readonly string[],
): PhuxError {
  const verbs = [...new Set(choices)].filter((choice) => !choice.startsWith("-"));
  return new PhuxError("usage", `unknown verb '${prefix}${word}'${formatSuggestion(word, verbs)}`, {
    remedy: `see \`phux ${prefix}--help\``,
  });
}

function createUnknownFlagError(spelling: string, firstWords: readonly string[]): PhuxError {
  const known = [
    ...Object.keys(commonFlags).map((name) => `--${name}`),
    ...firstWords.filter((word) => word.startsWith("--")),
  ];
  return new PhuxError("usage", `unknown flag '${spelling}'${formatSuggestion(spelling, known)}`, {
    remedy: "put the flags of a verb after the verb; see `phux --help`",
  });
}
