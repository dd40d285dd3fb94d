// The manifest file format.
import { RuleState } from "@phux/protocol/Detection";
import * as Schema from "effect/Schema";

/**
 * The size limits of manifests. A file that exceeds one is discarded.
 *
 * @example
 * ```ts
 * manifestLimits.rules; // 128
 * ```
 */
export const manifestLimits = {
  fileBytes: 256 * 1024,
  rules: 128,
  matchers: 1024,
  matchersPerRule: 32,
  depth: 8,
  patternLength: 512,
  userFiles: 64,
} as const;

const optional = Schema.optionalKey;
const Text = Schema.NonEmptyString;
const Pattern = Schema.String;
const Count = Schema.Int.check(Schema.isBetween({ minimum: 0, maximum: 512 }));
const Milliseconds = Schema.Int.check(Schema.isBetween({ minimum: 0, maximum: 60_000 }));

export const ManifestFile = Schema.Struct({
  kind: Schema.String.check(
    Schema.isPattern(/^[a-z0-9][a-z0-9_.-]{0,63}$/, { message: "must be a lowercase slug" }),
  ),
  name: optional(Text),
  label: optional(Text),
  binaries: Schema.Array(Text),
  "startup-ms": optional(Milliseconds),
  "idle-status-interrupts": optional(Schema.Boolean),
  margin: optional(Pattern),
  sidebar: optional(Pattern),
  rules: optional(
    Schema.Array(
      Schema.Struct({
        id: Text,
        state: optional(RuleState),
        priority: optional(Schema.Int),
        region: Text,
        match: Schema.Unknown,
        "visible-idle": optional(Schema.Boolean),
        "skip-state-update": optional(Schema.Boolean),
      }),
    ).check(Schema.isMaxLength(manifestLimits.rules)),
  ),
  input: optional(
    Schema.Struct({
      "paste-pause-ms": optional(Milliseconds),
      "key-pause-ms": optional(Milliseconds),
      "interrupt-keys": optional(Schema.Array(Text)),
    }),
  ),
  composer: optional(
    Schema.Struct({
      top: optional(Pattern),
      first: optional(Pattern),
      continuation: optional(Pattern),
      bottom: Pattern,
      "status-rows": optional(Count),
      "footer-rows": optional(Count),
      placeholder: optional(Pattern),
      "dim-is-draft": optional(Schema.Boolean),
    }),
  ),
  dialogs: optional(
    Schema.Array(
      Schema.Struct({
        ends: Pattern,
        top: optional(Pattern),
        choices: optional(Schema.Literals(["marked", "numbered", "inline", "none"])),
        pick: optional(Schema.Literals(["arrows", "digit"])),
      }),
    ).check(Schema.isMaxLength(32)),
  ),
  transcript: optional(
    Schema.Struct({
      prompt: optional(Pattern),
      reply: optional(Pattern),
      continuation: optional(Pattern),
      ignore: optional(Pattern),
      folded: optional(Pattern),
      interrupted: optional(Pattern),
      error: optional(Pattern),
    }),
  ),
});
export type ManifestFile = typeof ManifestFile.Type;

export type KeyPath = readonly (string | number)[];

/** An invalid value in a manifest, with its key path. */
export class InvalidManifestError extends Error {
  readonly path: KeyPath;

  constructor(path: KeyPath, message: string) {
    super(message);
    this.path = path;
  }
}

/**
 * Returns the 1-based line of `path`, or of its nearest ancestor. The TOML parser keeps no
 * positions.
 */
export function findKeyLine(text: string, path: KeyPath): number {
  const lines = text.split("\n");
  const [table, index] = path;
  const parseTableName = (line: string) => /^\s*\[\[?\s*([\w-]+)\s*\]/.exec(line)?.[1];
  const headerIndexes = lines.flatMap((line, lineIndex) =>
    parseTableName(line) === table ? [lineIndex] : [],
  );
  const headerIndex = headerIndexes[typeof index === "number" ? index : 0];
  let keyIndex = headerIndex ?? 0;
  const tableEndIndex = lines.findIndex(
    (line, lineIndex) => lineIndex > keyIndex && parseTableName(line) !== undefined,
  );
  for (const key of path.slice(headerIndex === undefined ? 0 : 1)) {
    const hasKey = (line: string) =>
      line
        .replace(/^\s*#.*/, "")
        .split(/[{,.[]/)
        .some((part) => part.split(/[=\]]/)[0]?.trim().replaceAll('"', "") === key);
    const lineIndex = lines.findIndex(
      (line, candidateIndex) =>
        candidateIndex >= keyIndex &&
        (tableEndIndex < 0 || candidateIndex < tableEndIndex) &&
        hasKey(line),
    );
    if (lineIndex >= 0) keyIndex = lineIndex;
  }
  return keyIndex + 1;
}
