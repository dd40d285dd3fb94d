import type { Manifest } from "../manifest/Manifest.ts";
import { removeMatch } from "../manifest/Predicate.ts";
import { joinTrailingRows, type Layout, analyzeLayout, getTranscriptRows } from "./Layout.ts";
import { type Screen, stripWhitespace } from "./Screen.ts";

/** The notice that an agent shows when a turn ends early. */
export interface Banner {
  readonly outcome: "interrupted" | "error";
  readonly text: string;
}

/** An agent's reply, as read from the screen. */
export interface Reply {
  /** Rows as the agent wrapped them, with a blank line between its messages. */
  readonly text: string;
  /**
   * Whether part of the reply may be missing, because it has scrolled off or the agent has folded
   * it.
   */
  readonly partial: boolean;
}

export function findBanner({ transcript }: Manifest, layout: Layout): Banner | null {
  const trailingText = joinTrailingRows(getTranscriptRows(layout));
  const outcome = (["interrupted", "error"] as const).find((key) =>
    transcript[key]?.test(trailingText),
  );
  const match = outcome && transcript[outcome]?.exec(trailingText);
  if (!outcome || !match) return null;
  return {
    outcome,
    text: String(match[1] ?? match[0])
      .replace(/[\s│┃]+/g, " ")
      .trim(),
  };
}

const timeOfDay = / {2}\d\d?:\d\d(?: [AP]M)?$/;

/** Returns the first row of the newest prompt in the transcript, without its prefix. */
export function findLastEcho({ transcript: { prompt } }: Manifest, layout: Layout): string | null {
  const row = prompt && getTranscriptRows(layout).findLast((candidate) => prompt.test(candidate));
  return prompt && row ? (removeMatch(prompt, row.replace(timeOfDay, "")) ?? null) : null;
}

/**
 * Reads the interrupt or error notice at the end of the transcript, or returns null.
 *
 * @example
 * ```ts
 * const outcome = readBanner(rulebook.get("claude"), { rows })?.outcome ?? "finished";
 * ```
 */
export const readBanner = (manifest: Manifest, screen: Screen): Banner | null =>
  findBanner(manifest, analyzeLayout(manifest, screen));

/** Returns the rows of the newest echo of `prompt`, as a half-open range. */
function findEcho({ transcript }: Manifest, rows: readonly string[], prompt: string | undefined) {
  const getRowText = (rowIndex: number) => {
    const row = (rows[rowIndex] ?? "").replace(timeOfDay, "");
    return stripWhitespace((transcript.prompt && removeMatch(transcript.prompt, row)) ?? row);
  };
  const expected = stripWhitespace(prompt ?? "");
  for (let start = rows.length - 1; start >= 0; start--) {
    if (getRowText(start) === "" || transcript.prompt?.test(rows[start] as string) === false)
      continue;
    if (prompt === undefined && transcript.prompt) return { start, end: start + 1 };
    let [end, matched] = [start, ""];
    while (
      end < rows.length &&
      matched !== expected &&
      expected.startsWith(matched + getRowText(end))
    ) {
      matched += getRowText(end++);
    }
    // Agents truncate the echo of a long prompt. A prefix match is safe only after a prompt marker.
    const isTruncated = transcript.prompt && matched.length >= 40;
    if (matched !== "" && (matched === expected || isTruncated)) return { start, end };
  }
  return undefined;
}

function extractMessages(
  { transcript }: Manifest,
  rows: readonly string[],
  startsMidMessage: boolean,
) {
  const { prompt, reply, continuation, ignore } = transcript;
  const lines: string[] = [];
  let isInMessage = startsMidMessage;
  for (const row of rows) {
    const isIgnored = ignore?.test(row) ?? false;
    if (!isIgnored && lines.length > 0 && prompt?.test(row)) break;
    const firstRowText = reply && !isIgnored ? removeMatch(reply, row) : undefined;
    const continuationText =
      continuation && !isIgnored ? removeMatch(continuation, row) : undefined;
    const opensMessage = firstRowText !== undefined && (continuation !== undefined || !isInMessage);
    if ((opensMessage || (row === "" && isInMessage)) && lines.at(-1)) lines.push("");
    if (row === "") continue;
    const text: string | undefined = firstRowText ?? (isInMessage ? continuationText : undefined);
    if (text !== undefined) lines.push(text);
    isInMessage = text !== undefined || (startsMidMessage && lines.length === 0);
  }
  return lines.join("\n").trim();
}

/**
 * Reads the reply to `prompt`, or by default to the newest prompt on screen. Returns null if
 * `manifest` does not describe replies. Prepend history to `screen.rows` to read a longer reply.
 *
 * @example
 * ```ts
 * const reply = readReply(rulebook.get("claude"), { rows: [...history, ...rows] }, "Fix the test");
 * if (reply && !reply.partial) console.log(reply.text);
 * ```
 */
export function readReply(manifest: Manifest, screen: Screen, prompt?: string): Reply | null {
  const { reply, ignore, folded } = manifest.transcript;
  if (!reply) return null;
  const rows = getTranscriptRows(analyzeLayout(manifest, screen));
  const echo = findEcho(manifest, rows, prompt);
  const promptRange = echo ?? findEcho(manifest, rows, undefined);
  const replyRows = rows.slice(promptRange?.end ?? 0);
  // An agent may pin the prompt to the top row while the reply scrolls away under it.
  const hasScrolled = !promptRange || promptRange.start === 0;
  // If prompts are drawn like tool calls, only the text of `prompt` distinguishes them.
  const isGuessed = !echo || (prompt === undefined && ignore?.test(rows[echo.start] ?? ""));
  const hasFoldedRows = replyRows.some((row) => folded?.test(row));
  return {
    text: extractMessages(manifest, replyRows, hasScrolled),
    partial: hasScrolled || isGuessed || hasFoldedRows,
  };
}
