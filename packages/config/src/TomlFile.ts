import { readFileSync, statSync } from "node:fs";
import { limits } from "@phux/protocol/Limits";
import { getErrnoCode, getErrorMessage } from "@phux/protocol/PhuxError";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import * as SchemaIssue from "effect/SchemaIssue";
import { parse, TomlError } from "smol-toml";
import type { Checked, Problem } from "./Problem.ts";
import { formatSuggestion } from "./Suggestion.ts";
import type { TomlAdapter } from "./TomlAdapter.ts";
import { type KeyPath, formatKeyPath, TomlIndex } from "./TomlIndex.ts";

export interface KeyError {
  readonly path: KeyPath;
  readonly message: string;
}

const lowercaseFirstLetter = (text: string) =>
  text.replace(/^[A-Z]/, (letter) => letter.toLowerCase());

const createFileProblem = (
  file: string,
  message: string,
  line: number | null = null,
): Checked<never> => ({
  problems: [{ file, line, key: "", message }],
});

/** The text exactly as saved, with any byte-order mark. A missing file reads as `ifMissing`. */
export function readText(
  file: string,
  ifMissing?: string,
  maxBytes: number = limits.configFileBytes,
): Checked<string> {
  try {
    const stats = statSync(file);
    // A device such as /dev/null is a usual way to say "no settings"; a pipe would block.
    if (stats.isCharacterDevice()) return { value: "", problems: [] };
    if (!stats.isFile()) return createFileProblem(file, "not a file");
    if (stats.size > maxBytes) return createFileProblem(file, `over ${maxBytes} bytes`);
    const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
    return { value: decoder.decode(readFileSync(file)), problems: [] };
  } catch (cause) {
    const code = getErrnoCode(cause);
    if (code === "ERR_ENCODING_INVALID_ENCODED_DATA")
      return createFileProblem(file, "not saved as UTF-8");
    if (code !== "ENOENT") return createFileProblem(file, getErrorMessage(cause));
    return ifMissing === undefined
      ? createFileProblem(file, "no such file")
      : { value: ifMissing, problems: [] };
  }
}

// A CR left inside a multi-line string would become part of a shell command.
const normalizeText = (text: string) => text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");

const formatIssue = SchemaIssue.makeFormatterStandardSchemaV1();

function listKeyErrors(issue: SchemaIssue.Issue, path: KeyPath): KeyError[] {
  if (issue._tag === "Pointer") return listKeyErrors(issue.issue, [...path, ...issue.path]);
  if (issue._tag === "Encoding") return listKeyErrors(issue.issue, path);
  if (issue._tag === "MissingKey") return [{ path, message: "required" }];
  if (issue._tag === "UnexpectedKey") {
    const known = issue.ast._tag === "Objects" ? issue.ast.propertySignatures : [];
    const names = known.map(({ name }) => String(name));
    return [{ path, message: `unknown key${formatSuggestion(String(path.at(-1)), names)}` }];
  }
  if ((issue._tag === "Composite" || issue._tag === "AnyOf") && issue.issues.length > 0) {
    return issue.issues.flatMap((inner) => listKeyErrors(inner, path));
  }
  return formatIssue(issue).issues.map((leaf) => ({
    path: [...path, ...((leaf.path ?? []) as KeyPath)],
    message: lowercaseFirstLetter(leaf.message),
  }));
}

/** Adds each error's line in `text`, which must be valid TOML, and sorts the errors by line. */
export function locateErrors(
  file: string,
  text: string,
  keyErrors: readonly KeyError[],
): Problem[] {
  if (keyErrors.length === 0) return [];
  const index = new TomlIndex(normalizeText(text));
  return keyErrors
    .map(({ path, message }) => ({
      file,
      line: index.getLine(path),
      key: formatKeyPath(path),
      message,
    }))
    .sort((a, b) => (a.line ?? Infinity) - (b.line ?? Infinity) || 0);
}

/** Names a character that breaks a line of TOML although the line looks right. */
function describeInvisibleCause(line: string): string {
  if (line.includes("\r")) return " (a line ends in CR alone; save with LF or CRLF)";
  return line.includes("\u00A0") ? " (the line has a no-break space)" : "";
}

interface DecodeOptions {
  readonly unknownKeys?: "error" | "ignore";
  readonly adapt?: TomlAdapter;
}

export function decodeToml<S extends Schema.Decoder<unknown>>(
  schema: S,
  file: string,
  text: string,
  { unknownKeys: onExcessProperty = "error", adapt }: DecodeOptions = {},
): Checked<S["Type"]> {
  try {
    const decode = Schema.decodeUnknownResult(schema, { onExcessProperty, errors: "all" });
    const document = parse(normalizeText(text));
    adapt?.(document, () => {});
    const result = decode(document);
    if (Result.isSuccess(result)) return { value: result.success, problems: [] };
    return { problems: locateErrors(file, text, listKeyErrors(result.failure.issue, [])) };
  } catch (cause) {
    const line = cause instanceof TomlError ? cause.line : null;
    const [summary] = getErrorMessage(cause).split("\n");
    const source = line === null ? "" : normalizeText(text).split("\n")[line - 1]!;
    return createFileProblem(
      file,
      lowercaseFirstLetter(summary!) + describeInvisibleCause(source),
      line,
    );
  }
}

export function readToml<S extends Schema.Decoder<unknown>>(
  schema: S,
  file: string,
  options: DecodeOptions & { readonly ifMissing?: string } = {},
): Checked<S["Type"]> {
  const { value: text, problems } = readText(file, options.ifMissing);
  return text === undefined ? { problems } : decodeToml(schema, file, text, options);
}

/** Returns what `adapt` reports for `file`, or nothing if the file is not readable TOML. */
export function listTomlWarnings(file: string, adapt: TomlAdapter): Problem[] {
  const warnings: KeyError[] = [];
  const text = readText(file).value ?? "";
  decodeToml(Schema.Unknown, file, text, {
    adapt: (document) => adapt(document, (path, message) => warnings.push({ path, message })),
  });
  return locateErrors(file, text, warnings);
}
