import type { OutputTail } from "@phux/runtime/OutputTail";
import { type ScreenSize, splitRedrawnRows } from "./RedrawnRows.ts";

export interface RunOutput {
  readonly output: string;
  readonly truncated: boolean;
}

// A string sequence may span lines only if it carries data and is terminated. Any other ends with
// its line, so that a link which was cut short does not hide the lines after it.
const controlSequencePattern =
  /\x1b(?:\[[0-?]*[ -/]*[@-~]|(?:\](?:52|1337);|[P_^X])[^\x07\x1b]*(?:\x07|\x1b\\)|[\]P_^X][^\x07\x1b\r\n]*(?:\x07|\x1b\\)?|[ -/]*[0-~])|[\x00-\x07\x0e-\x1a\x1c-\x1f\x7f]/g;

// Placeholders for the erase sequences, which `applyOverwrites` handles after the others are
// removed.
const eraseToEnd = "\x01";
const eraseLine = "\x02";
const placeholders: Record<string, string> = {
  "\x1b[K": eraseToEnd,
  "\x1b[0K": eraseToEnd,
  "\x1b[2K": eraseLine,
  "\x1b[G": "\r",
  "\x1b[0G": "\r",
  "\x1b[1G": "\r",
};
const overwritePattern = /\r(?!\n)|[\b]|\x1b\[(?:2K|[01]?G)/g;

/**
 * Returns the output in `tail` as unwrapped plain text. If it contains `endMark`, it is cut before
 * the first escape sequence that does.
 */
export function readRunOutput(tail: OutputTail, size: ScreenSize, endMark?: string): RunOutput {
  const { bytes, hasDroppedChunks } = tail.readChunks();
  const markOffset = endMark ? bytes.indexOf(endMark) : -1;
  const raw = bytes.toString(
    "utf8",
    0,
    markOffset < 0 ? bytes.length : bytes.lastIndexOf(0x1b, markOffset),
  );
  const completeLines = hasDroppedChunks ? raw.slice(raw.indexOf("\n") + 1) : raw;
  const [before, redrawnText, after] = splitRedrawnRows(
    completeLines,
    size,
    controlSequencePattern,
  );
  const text = toPlainText(before) + redrawnText + toPlainText(after);
  return { output: text.replace(/\n$/, ""), truncated: hasDroppedChunks };
}

/** Removes control sequences. Only lines that overwrite themselves take the slow per-cell path. */
function toPlainText(raw: string): string {
  const stripSequences = (part: string): string =>
    part.replace(controlSequencePattern, "").replaceAll("\r\n", "\n");
  const parts: string[] = [];
  let offset = 0;
  for (let match; (overwritePattern.lastIndex = offset), (match = overwritePattern.exec(raw));) {
    const start = Math.max(offset, raw.lastIndexOf("\n", match.index) + 1);
    const end = raw.indexOf("\n", match.index) + 1 || raw.length;
    const line = raw
      .slice(start, end)
      .replace(controlSequencePattern, (sequence) => placeholders[sequence] ?? "");
    const lineBreak = line.endsWith("\n") ? "\n" : "";
    parts.push(
      stripSequences(raw.slice(offset, start)),
      applyOverwrites(line.replace("\n", "")),
      lineBreak,
    );
    offset = end;
  }
  return parts.join("") + stripSequences(raw.slice(offset));
}

/** Applies the carriage returns, backspaces and erasures in `line`, as a progress bar uses them. */
function applyOverwrites(line: string): string {
  const cells: string[] = [];
  let column = 0;
  for (const character of line) {
    if (character === "\r") column = 0;
    else if (character === "\b") column = Math.max(0, column - 1);
    else if (character === eraseToEnd) cells.length = Math.min(cells.length, column);
    else if (character === eraseLine) cells.length = 0;
    else cells[column++] = character;
  }
  return Array.from(cells, (cell) => cell ?? " ").join("");
}
