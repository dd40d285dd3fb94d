import type { ExplainReport } from "@phux/protocol/Detection";
import { listIssues } from "@phux/protocol/Issues";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import { DetectorError } from "../DetectorError.ts";
import type { Rulebook } from "../manifest/Rulebook.ts";
import { explain } from "./RuleEvaluation.ts";
import { type Screen, screenFromAnsi } from "./Screen.ts";

/** The options of `readCapture` and `explainCapture`. */
export interface CaptureOptions {
  /** `auto`, the default, selects JSON if the first non-blank character is `{`, also inside a Markdown fence. */
  readonly format?: "auto" | "json" | "text";
  /** Replaces the title of a JSON capture. */
  readonly title?: string;
}

/** A screen that was read from a file. `cols` is null unless a JSON capture states it. */
export interface Capture {
  readonly format: "json" | "text";
  readonly cols: number | null;
  readonly screen: Screen;
}

const maxCaptureCharacters = 32 * 1024 * 1024;

/** A JSON object in a Markdown code fence, as copied from an issue or a chat. */
const fencedJsonPattern = /^(`{3}|~{3})[^\n]*\n(\s*\{[^]*)\n\1[`~]*$/;

const decodeSnapshot = Schema.decodeUnknownResult(
  Schema.fromJsonString(
    Schema.Struct({
      lines: Schema.Array(Schema.String),
      cols: Schema.optionalKey(Schema.Int),
      title: Schema.optionalKey(Schema.NullOr(Schema.String)),
    }),
  ),
);

/** Removes a Markdown fence, or leading comment lines, from around a JSON capture. */
function extractJson(text: string): string {
  const fencedJson = fencedJsonPattern.exec(text.trim())?.[2];
  if (fencedJson) return fencedJson;
  // `#` also starts a root shell's prompt, so the remainder must be a whole snapshot.
  const lines = text.split("\n");
  const startIndex = lines.findIndex((line) => !/^\s*(\/\/|#|$)/.test(line));
  const remainder = startIndex > 0 ? lines.slice(startIndex).join("\n") : "";
  return remainder && Result.isSuccess(decodeSnapshot(remainder)) ? remainder : text;
}

/**
 * Parses the output of `phux snapshot --json`, or plain text with one row per line. Throws
 * `capture_invalid`.
 *
 * @example
 * ```ts
 * readCapture("first\nsecond\n").screen.rows; // ["first", "second"]
 * ```
 */
export function readCapture(content: string, options: CaptureOptions = {}): Capture {
  const createCaptureError = (reason: string) =>
    new DetectorError("capture_invalid", `the capture ${reason}`);
  const { format = "auto", title } = options;
  if (content.length > maxCaptureCharacters)
    throw createCaptureError(`is over ${maxCaptureCharacters} characters`);
  if (content.includes("\0")) throw createCaptureError("is not UTF-8 text");
  const text = content.replace(/^\uFEFF/, "");
  if (text.trim() === "") throw createCaptureError("is empty");
  const json = extractJson(text);
  if (format === "text" || (format === "auto" && !json.trimStart().startsWith("{"))) {
    const rows = text.replace(/\r?\n$|\r$/, "").split(/\r\n?|\n/);
    return { format: "text", cols: null, screen: { ...screenFromAnsi(rows), title } };
  }
  const decoded = decodeSnapshot(json);
  if (Result.isFailure(decoded)) {
    const [issue] = listIssues(decoded.failure.issue).issues;
    const reason = issue?.path?.length
      ? `${issue.path.map(String).join(".")}: ${issue.message}`
      : "it is not one JSON object";
    throw createCaptureError(`is not JSON with a \`lines\` array of strings (${reason})`);
  }
  const snapshot = decoded.success;
  const screen = { rows: snapshot.lines, title: title ?? snapshot.title ?? undefined };
  return { format: "json", cols: snapshot.cols ?? null, screen };
}

/**
 * Returns the report of `phux agent explain --file` for the capture `request.text`. Throws
 * `unknown_agent_kind` or `capture_invalid`.
 *
 * @example
 * ```ts
 * const report = explainCapture(new Rulebook(), { kind: "claude", path: "screen.txt", text });
 * console.log(report.explain.matched_rule);
 * ```
 */
export function explainCapture(
  rulebook: Rulebook,
  request: CaptureOptions & { readonly kind: string; readonly path: string; readonly text: string },
): ExplainReport {
  const manifest = rulebook.get(request.kind);
  const { format, cols, screen } = readCapture(request.text, request);
  const { rows, title = "" } = screen;
  return {
    schema_version: 1,
    capture: { path: request.path, format, rows: rows.length, cols, title },
    explain: explain(manifest, screen),
    manifest_problems: rulebook.problems,
  };
}
