// Computes completion candidates. The shell scripts only call this module, so they never go stale.
import { connect } from "@phux/client";
import { toPrintable } from "@phux/runtime/Printable";
import { isFlagWord, takeFlag } from "../../parser/FlagScanner.ts";
import { resolveRoute } from "../../parser/Router.ts";
import { commonFlags } from "../../parser/SharedArguments.ts";
import {
  type Flags,
  getVerbPaths,
  type ValueType,
  type VerbDeclaration,
} from "../../parser/Syntax.ts";
import type { VerbRegistry } from "../../parser/VerbRegistry.ts";

type Candidate = readonly [word: string, description?: string | null];

const serverTimeoutMs = 500;

interface ScanState {
  readonly positionalCount: number;
  /** The value type of the last flag, if that flag still needs its value. */
  readonly pendingValue: ValueType | undefined;
  readonly hasFlagsEnded: boolean;
  readonly flagValues: Readonly<Record<string, string | undefined>>;
}

function scanWords(words: string[], flags: Flags, verb: VerbDeclaration | undefined): ScanState {
  const positionals = Object.values(verb?.positionals ?? {});
  const hasTrailingPositional = positionals.at(-1)?.rest === "trailing";
  const flagValues: Record<string, string | undefined> = {};
  let [positionalCount, hasFlagsEnded] = [0, false];
  let pendingValue: ValueType | undefined;
  while (words.length > 0) {
    pendingValue = undefined;
    if (!hasFlagsEnded && isFlagWord(words[0]!)) {
      const { name = "", value } = takeFlag(words, flags);
      flagValues[name] = value;
      if (value === undefined) pendingValue = flags[name]?.value;
    } else if (words.shift() === "--") hasFlagsEnded = true;
    else if (++positionalCount >= positionals.length && hasTrailingPositional) hasFlagsEnded = true;
  }
  return { positionalCount, pendingValue, hasFlagsEnded, flagValues };
}

async function listTargetCandidates(
  { socket, machine }: ScanState["flagValues"],
  includePanes: boolean,
): Promise<Candidate[]> {
  // Completion must not open an ssh connection.
  if (machine) return [];
  const phux = await connect({ socket, timeout_ms: serverTimeoutMs });
  const [{ sessions }, { panes }] = await Promise.all([phux.ls(), phux.panes()]);
  const readable = includePanes ? panes.filter((pane) => pane.readable) : [];
  return [
    ...sessions.map(({ name }): Candidate => [name, "session"]),
    ...readable.map(({ terminal, session, foreground }): Candidate => [
      terminal,
      [foreground, session].filter(Boolean).join(" in "),
    ]),
  ];
}

async function listValueCandidates(
  value: ValueType | undefined,
  { flagValues }: ScanState,
): Promise<Candidate[]> {
  if (value?.choices) return value.choices.map((choice) => [choice]);
  return value?.isSelector ? listTargetCandidates(flagValues, value.placeholder !== "SESSION") : [];
}

function listVerbCandidates(path: string, verbs: readonly VerbDeclaration[]): Candidate[] {
  const prefix = path && `${path} `;
  const names = verbs.flatMap(getVerbPaths).filter((name) => name.startsWith(prefix));
  const words = new Set(names.map((name) => name.slice(prefix.length).split(" ")[0]!));
  return [...words].map((word) => [
    word,
    verbs.find((verb) => getVerbPaths(verb).includes(prefix + word))?.summary,
  ]);
}

async function listCandidates(
  registry: VerbRegistry,
  previousWords: readonly string[],
  currentWord: string,
): Promise<Candidate[]> {
  const { path, verb, subcommands, words } = await resolveRoute(
    registry,
    previousWords[0] === "help" ? previousWords.slice(1) : previousWords,
  );
  const flags: Flags = { ...verb?.flags, ...commonFlags };
  const state = scanWords([...words], flags, verb);
  if (state.pendingValue) return listValueCandidates(state.pendingValue, state);

  const verbCandidates =
    state.positionalCount > 0
      ? []
      : listVerbCandidates(path, path ? subcommands : await registry.loadVerbs());
  if (currentWord.startsWith("-") && !state.hasFlagsEnded) {
    const [, spelling, name = ""] = /^(--([^=]+)=)/.exec(currentWord) ?? [];
    if (!spelling) {
      const flagEntries = Object.entries(flags);
      return [
        ...verbCandidates,
        ...flagEntries.map(([flagName, flag]): Candidate => [`--${flagName}`, flag.description]),
      ];
    }
    const values = await listValueCandidates(flags[name]?.value, state);
    return values.map(([word, description]) => [spelling + word, description]);
  }
  const positionals = Object.values(verb?.positionals ?? {});
  const last = positionals.at(-1);
  const next = positionals[state.positionalCount] ?? (last?.rest ? last : undefined);
  const verbs = verbCandidates.filter(([word]) => !word.startsWith("-"));
  return [...verbs, ...(await listValueCandidates(next?.value, state))];
}

/** Returns one line per candidate for the last of `words`, with any description after a tab. */
export async function completeWords(
  registry: VerbRegistry,
  words: readonly string[],
): Promise<string[]> {
  const currentWord = words.at(-1)!;
  // An unknown verb or a missing server is not an error here: there are just no candidates.
  const candidates = await listCandidates(registry, words.slice(0, -1), currentWord).catch(
    () => [],
  );
  return candidates
    .filter(([word]) => word.startsWith(currentWord) && toPrintable(word) === word)
    .map(([word, description]) => (description ? `${word}\t${toPrintable(description)}` : word));
}
