// Changes to a top-level array of tables, written as [[name]] or as name = [{ ... }]. Each splices
// the text, so that everything else stays byte for byte. The text has no byte-order mark.
import { stringify } from "smol-toml";
import type { AST } from "toml-eslint-parser";
import { TomlIndex } from "./TomlIndex.ts";

export type Entry = Readonly<Record<string, string | boolean | undefined>>;
type Range = readonly [start: number, end: number];

const detectNewline = (text: string) => /\r?\n/.exec(text)?.[0] ?? "\n";
const spliceText = (text: string, [start, end]: Range, insert = "") =>
  text.slice(0, start) + insert + text.slice(end);
const formatPairs = (entry: Entry) => stringify(entry).trim().split("\n");

function getLineRange(text: string, [start, end]: Range): Range {
  const newline = text.indexOf("\n", end);
  return [text.slice(0, start).lastIndexOf("\n") + 1, newline < 0 ? text.length : newline + 1];
}

/** Removes the range, and its line too unless something else, such as a comment, is on it. */
function eraseRange(text: string, range: Range): string {
  const line = getLineRange(text, range);
  const rest = text.slice(line[0], range[0]) + text.slice(range[1], line[1]);
  return spliceText(text, rest.trim() === "" ? line : range);
}

export function appendEntry(text: string, name: string, entry: Entry): string {
  const array = new TomlIndex(text).getNode([name]);
  if (array?.type === "TOMLKeyValue") {
    const { elements, range } = array.value as AST.TOMLArray;
    const offset = elements.at(-1)?.range[1] ?? range[0] + 1;
    return spliceText(
      text,
      [offset, offset],
      `${elements.length ? ", " : ""}{ ${formatPairs(entry).join(", ")} }`,
    );
  }
  const gap = text === "" ? [] : text.endsWith("\n") ? [""] : ["", ""];
  return text + [...gap, `[[${name}]]`, ...formatPairs(entry), ""].join(detectNewline(text));
}

export function removeEntry(text: string, name: string, index: number): string {
  const tomlIndex = new TomlIndex(text);
  const entry = tomlIndex.getNode([name, index]) as AST.TOMLTable | AST.TOMLInlineTable;
  const [start, end] = entry.range;
  if (entry.type === "TOMLInlineTable") {
    const next = tomlIndex.tokens.find(({ range }) => range[0] >= end)!;
    return eraseRange(next.value === "," ? eraseRange(text, next.range) : text, entry.range);
  }
  const header: Range = [start, text.indexOf("]]", entry.key.range[1]) + 2];
  const rest = [header, ...entry.body.map(({ range }) => range)].reduceRight(eraseRange, text);
  // Also remove the blank line before the entry.
  const [lineStart] = getLineRange(text, header);
  const blankBefore = /(?<=\n)\r?\n$/.exec(text.slice(0, lineStart));
  const isFollowedByBlank = /^(\r?\n|$)/.test(rest.slice(lineStart));
  return blankBefore && isFollowedByBlank ? spliceText(rest, [blankBefore.index, lineStart]) : rest;
}

function setKey(text: string, name: string, index: number, key: string, pair: string): string {
  const tomlIndex = new TomlIndex(text);
  const existing = tomlIndex.getNode([name, index, key]) as AST.TOMLKeyValue | undefined;
  if (existing) return spliceText(text, existing.value.range, pair.slice(`${key} = `.length));

  const entry = tomlIndex.getNode([name, index]) as AST.TOMLTable | AST.TOMLInlineTable;
  const { range } = entry.body.at(-1)!;
  if (entry.type === "TOMLInlineTable") return spliceText(text, [range[1], range[1]], `, ${pair}`);
  const [start, end] = getLineRange(text, range);
  const line = text.slice(start, range[0]) + pair;
  const newline = detectNewline(text);
  return spliceText(text, [end, end], text[end - 1] === "\n" ? line + newline : newline + line);
}

/** Sets the keys of `changes` that have a value, in an entry that has at least one key. */
export const updateEntry = (text: string, name: string, index: number, changes: Entry): string =>
  Object.entries(changes)
    .filter(([, value]) => value !== undefined)
    .reduce((edited, [key, value]) => {
      return setKey(edited, name, index, key, formatPairs({ [key]: value })[0]!);
    }, text);
