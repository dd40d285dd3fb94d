import { createHash } from "node:crypto";
import type { Choice, Dialog } from "@phux/protocol/Detection";
import type { DialogShape, Manifest } from "../manifest/Manifest.ts";
import { type Layout, analyzeLayout } from "./Layout.ts";
import { isBlank, isDim, type Screen, stripWhitespace } from "./Screen.ts";

interface Choices {
  /** The row index of the first choice. */
  readonly start: number;
  readonly items: readonly Omit<Choice, "keys">[];
}

const maxRowsPerChoice = 16;
const numberedRow = /^( *(?:([❯›●→>]) *)?)(\d{1,2})\. +(\S.*)$/;
const selectedRow = /^ *[❯›●→>] (?:✔ )?(?=\S)/;
const getIndent = (row: string) => row.length - row.trimStart().length;

/** Replaces the frame characters of `row` with spaces, so that the text keeps its columns. */
const blankFrame = (row: string) =>
  /^[\u2500-\u257f▲▼ ]*$/.test(row)
    ? ""
    : row.replace(/^[ │┃]+|(?<![ │┃])[ │┃]+$/g, (edge) => " ".repeat(edge.length)).trimEnd();

function readNumberedChoices(rows: readonly string[], width: number): Choices | undefined {
  const items: Omit<Choice, "keys">[] = [];
  let start = rows.length;
  for (let rowIndex = rows.length - 1; rowIndex >= 0 && items[0]?.number !== 1; rowIndex--) {
    if (items.length > 0 && start - rowIndex > maxRowsPerChoice) break;
    const [, prefix = "", marker, digits, text = ""] =
      numberedRow.exec(rows[rowIndex] as string) ?? [];
    const number = Number(digits);
    if (!digits || (items[0] && items[0].number !== number + 1)) continue;
    let [label = "", ...details] = text.split(/ {2,}/);
    for (let next = rowIndex + 1; next < start; next++) {
      const continuation = (rows[next] as string).trim();
      if (continuation === "" || getIndent(rows[next] as string) < prefix.length) break;
      // A row continues the label only if its first word did not fit on the row above.
      const requiredWidth =
        (rows[next - 1] as string).length + 1 + (continuation.split(" ")[0] as string).length;
      if (details.length === 0 && requiredWidth > width - 6) label += ` ${continuation}`;
      else details.push(continuation);
    }
    const detail = details.length > 0 ? { detail: details.join(" ") } : {};
    items.unshift({ number, label, ...detail, selected: marker !== undefined });
    start = rowIndex;
  }
  return items.length > 0 ? { start, items } : undefined;
}

/** Reads the list, numbered or not, that contains the lowest selection marker. */
function readMarkedChoices(rows: readonly string[], width: number): Choices | undefined {
  const selected = rows.findLastIndex((row) => selectedRow.test(row));
  if (selected < 0) return undefined;
  if (numberedRow.test(rows[selected] as string)) return readNumberedChoices(rows, width);
  if (getIndent(rows[selected] as string) === 0) return undefined;
  const column = selectedRow.exec(rows[selected] as string)?.[0].length ?? 0;
  const isChoice = (row = "") => !isBlank(row) && getIndent(row) === column;
  let [start, end] = [selected, selected + 1];
  while (isChoice(rows[start - 1])) start--;
  while (isChoice(rows[end])) end++;
  const items = rows.slice(start, end).map((row, index) => ({
    number: index + 1,
    label: row.slice(column),
    selected: start + index === selected,
  }));
  return { start, items };
}

/** Reads a row of buttons, in which the selected one is the only one that is not dim. */
function readInlineChoices(rows: readonly string[], screen: Screen): Choices | undefined {
  const buttons = /^ +[A-Z][a-z]+(?: [a-z]+)*(?: {3}[A-Z][a-z]+(?: [a-z]+)*)+/;
  const start = rows.findLastIndex((row) => buttons.test(row));
  const buttonMatches = [...(buttons.exec(rows[start] ?? "")?.[0] ?? "").matchAll(/\S+(?: \S+)*/g)];
  const brightButtons = buttonMatches.filter(({ index }) => !isDim(screen, start, index));
  const items = buttonMatches.map((button, index) => ({
    number: index + 1,
    label: button[0],
    selected: brightButtons.length === 1 && brightButtons[0] === button,
  }));
  return start < 0 ? undefined : { start, items };
}

function getChoiceKeys(shape: DialogShape, number: number, selected: number | undefined) {
  if (shape.pick === "digit") return number <= 9 ? [String(number)] : null;
  if (selected === undefined) return null;
  const [back, forward] = shape.choices === "inline" ? ["Left", "Right"] : ["Up", "Down"];
  const step = number < selected ? back : forward;
  return [...Array.from({ length: Math.abs(number - selected) }, () => step), "Enter"];
}

function splitDialog(layout: Layout, shape: DialogShape) {
  const rows = layout.rows.map(blankFrame);
  const width = layout.rows.reduce((maxWidth, row) => Math.max(maxWidth, row.length), 0);
  const choiceReaders = {
    numbered: () => readNumberedChoices(rows, width),
    marked: () => readMarkedChoices(rows, width),
    inline: () => readInlineChoices(rows, layout.screen),
    none: () => undefined,
  };
  const { start, items } = choiceReaders[shape.choices]() ?? { start: rows.length, items: [] };
  const above = layout.rows.slice(0, start);
  const top = Math.max(0, shape.top ? above.findLastIndex((row) => shape.top?.test(row)) : 0);
  return { top, text: rows.slice(top, start).map((row) => row.trim()), items };
}

/** Returns the last paragraph with a question mark, or else the first non-blank row. */
function findQuestion(text: readonly string[]): string {
  const paragraphs = text.join("\n").trim().split(/\n\n+/);
  const questionParagraph = paragraphs.findLast((paragraph) => /\?(?:\s|$)/.test(paragraph));
  return questionParagraph?.replaceAll("\n", " ") ?? text.find((row) => row !== "") ?? "";
}

export const getDialogRows = (layout: Layout): readonly string[] =>
  layout.dialog ? layout.rows.slice(splitDialog(layout, layout.dialog).top) : [];

/**
 * Reads the dialog on `screen`, or returns null if there is none. Each choice has the keys that
 * select it.
 *
 * @example
 * ```ts
 * const dialog = readDialog(rulebook.get("claude"), screenFromAnsi(styledRows));
 * dialog?.choices.find(({ label }) => label === "No")?.keys; // such as ["Down", "Enter"]
 * ```
 */
export function readDialog(manifest: Manifest, screen: Screen): Dialog | null {
  const layout = analyzeLayout(manifest, screen);
  const shape = layout.dialog;
  if (!shape) return null;
  const { text, items } = splitDialog(layout, shape);
  const selected = items.find((item) => item.selected)?.number;
  const content = [text.join(""), ...items.map(({ label, detail = "" }) => label + detail)];
  return {
    question: findQuestion(text),
    text: text.filter((row) => row !== ""),
    choices: items.map((item) => ({ ...item, keys: getChoiceKeys(shape, item.number, selected) })),
    fingerprint: createHash("sha256")
      .update(content.map(stripWhitespace).join("\n"))
      .digest("hex")
      .slice(0, 16),
  };
}
