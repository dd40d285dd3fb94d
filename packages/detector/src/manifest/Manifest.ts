import type { ManifestProblem, RuleState } from "@phux/protocol/Detection";
import { listIssues } from "@phux/protocol/Issues";
import { toPrintable } from "@phux/runtime/Printable";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import { parse, TomlError } from "smol-toml";
import {
  InvalidManifestError,
  type KeyPath,
  findKeyLine,
  ManifestFile,
  manifestLimits,
} from "./ManifestFormat.ts";
import {
  compilePattern,
  compilePredicate,
  countMatchers,
  type Pattern,
  type Predicate,
} from "./Predicate.ts";
import { parseRegion, type Region } from "./Region.ts";

export interface Rule {
  readonly id: string;
  readonly state: RuleState | null;
  readonly priority: number;
  readonly region: Region;
  readonly match: Predicate;
  readonly visibleIdle: boolean;
  readonly freezes: boolean;
}

type Patterns<Key extends string> = { readonly [K in Key]?: Pattern };

export interface ComposerShape extends Patterns<"top" | "first" | "continuation" | "placeholder"> {
  readonly bottom: Pattern;
  readonly statusRows: number;
  readonly footerRows: number;
  readonly dimIsDraft: boolean;
}

export interface DialogShape extends Patterns<"top"> {
  readonly ends: Pattern;
  readonly choices: "marked" | "numbered" | "inline" | "none";
  readonly pick: "arrows" | "digit";
}

/** A compiled manifest: the rules and controls of one kind of agent. */
export interface Manifest extends Patterns<"margin" | "sidebar"> {
  readonly file: string;
  readonly kind: string;
  readonly name: string;
  readonly label: string;
  readonly binaries: readonly string[];
  /** How long a screen that matches no rule may be a splash screen. */
  readonly startupMs: number;
  /** The agent reports `done` for a finished turn, so OSC 7501 `idle` means an interrupted one. */
  readonly idleStatusInterrupts: boolean;
  readonly rules: readonly Rule[];
  readonly input: {
    /** The delay between a bracketed paste and Enter. */
    readonly pastePauseMs: number;
    /** The delay between the keys of an interrupt or a choice. */
    readonly keyPauseMs: number;
    /** The keys that interrupt a turn. Empty if unknown. */
    readonly interruptKeys: readonly string[];
  };
  readonly composer?: ComposerShape;
  readonly dialogs: readonly DialogShape[];
  readonly transcript: Patterns<
    "prompt" | "reply" | "continuation" | "ignore" | "folded" | "interrupted" | "error"
  >;
}

/** The TOML source of a manifest. `file` is used only to report problems. */
export interface ManifestText {
  readonly file: string;
  readonly text: string;
}

const decodeManifestFile = Schema.decodeUnknownResult(ManifestFile, { onExcessProperty: "error" });

function compilePatterns<Key extends string>(
  table: { readonly [K in NoInfer<Key>]?: string },
  path: KeyPath,
  keys: readonly Key[],
): Patterns<Key> {
  const compiled: { [K in Key]?: Pattern } = {};
  for (const key of keys) {
    if (table[key] !== undefined) compiled[key] = compilePattern(table[key], [...path, key]);
  }
  return compiled;
}

function compileRules(rules: NonNullable<ManifestFile["rules"]>): Rule[] {
  let fileMatcherCount = 0;
  return rules.map((rule, index) => {
    const getKeyPath = (key: string) => ["rules", index, key];
    if (rules.findIndex(({ id }) => id === rule.id) < index) {
      throw new InvalidManifestError(getKeyPath("id"), `'${rule.id}' is used twice`);
    }
    const match = compilePredicate(rule.match, getKeyPath("match"));
    const ruleMatcherCount = countMatchers(match);
    if (ruleMatcherCount > manifestLimits.matchersPerRule) {
      throw new InvalidManifestError(
        getKeyPath("match"),
        `over ${manifestLimits.matchersPerRule} matchers in one rule`,
      );
    }
    fileMatcherCount += ruleMatcherCount;
    if (fileMatcherCount > manifestLimits.matchers) {
      throw new InvalidManifestError(
        getKeyPath("match"),
        `over ${manifestLimits.matchers} matchers in one file`,
      );
    }
    return {
      id: rule.id,
      state: rule.state ?? null,
      priority: rule.priority ?? 0,
      region: parseRegion(rule.region, getKeyPath("region")),
      match,
      visibleIdle: rule["visible-idle"] ?? false,
      freezes: rule["skip-state-update"] ?? false,
    };
  });
}

function compileComposer(table: NonNullable<ManifestFile["composer"]>): ComposerShape {
  if (table.top === undefined && table.first === undefined) {
    throw new InvalidManifestError(["composer"], "needs top or first");
  }
  return {
    ...compilePatterns(table, ["composer"], ["top", "first", "continuation", "placeholder"]),
    bottom: compilePattern(table.bottom, ["composer", "bottom"]),
    statusRows: table["status-rows"] ?? 0,
    footerRows: table["footer-rows"] ?? 4,
    dimIsDraft: table["dim-is-draft"] ?? false,
  };
}

function compileManifest(file: string, source: ManifestFile): Manifest {
  const { kind, name = kind, label = name, input = {}, composer } = source;
  return {
    file,
    kind,
    name,
    label,
    binaries: source.binaries.map((binary) => binary.toLowerCase()),
    startupMs: source["startup-ms"] ?? 3000,
    idleStatusInterrupts: source["idle-status-interrupts"] ?? false,
    ...compilePatterns(source, [], ["margin", "sidebar"]),
    rules: compileRules(source.rules ?? []),
    input: {
      pastePauseMs: input["paste-pause-ms"] ?? 250,
      keyPauseMs: input["key-pause-ms"] ?? 100,
      interruptKeys: input["interrupt-keys"] ?? [],
    },
    composer: composer && compileComposer(composer),
    dialogs: (source.dialogs ?? []).map((dialog, index) => ({
      ...compilePatterns(dialog, ["dialogs", index], ["top"]),
      ends: compilePattern(dialog.ends, ["dialogs", index, "ends"]),
      choices: dialog.choices ?? "marked",
      pick: dialog.pick ?? "arrows",
    })),
    transcript: compilePatterns(
      source.transcript ?? {},
      ["transcript"],
      ["prompt", "reply", "continuation", "ignore", "folded", "interrupted", "error"],
    ),
  };
}

/**
 * Compiles a manifest. If it is invalid, returns the first problem as `{ file, line, message }`.
 *
 * @example
 * ```ts
 * const result = parseManifest({ file: "robo.toml", text: 'kind = "robo"\nbinaries = ["robo"]' });
 * if ("message" in result) console.error(`${result.file}:${result.line}: ${result.message}`);
 * ```
 */
export function parseManifest({ file, text }: ManifestText): Manifest | ManifestProblem {
  const createProblem = (line: number, reason: string) => ({
    file,
    line,
    message: toPrintable(reason),
  });
  if (Buffer.byteLength(text) > manifestLimits.fileBytes) {
    return createProblem(1, `over ${manifestLimits.fileBytes} bytes`);
  }
  if (text.includes("\0")) return createProblem(1, "not UTF-8 text; save the file as UTF-8");
  const toml = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  try {
    const decoded = decodeManifestFile(parse(toml));
    if (Result.isSuccess(decoded)) return compileManifest(file, decoded.success);
    const [issue] = listIssues(decoded.failure.issue).issues;
    throw new InvalidManifestError((issue?.path ?? []) as KeyPath, issue?.message ?? "invalid");
  } catch (error) {
    if (error instanceof TomlError)
      return createProblem(error.line, error.message.split("\n")[0] ?? "");
    if (!(error instanceof InvalidManifestError)) throw error;
    return createProblem(
      findKeyLine(toml, error.path),
      `${error.path.join(".")}: ${error.message}`,
    );
  }
}
