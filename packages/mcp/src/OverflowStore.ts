// Truncates results to fit a model's context, and keeps the complete values for `phux_more`.
import { defineDocument, optional, Strings } from "@phux/protocol/Fields";
import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";
import * as Schema from "effect/Schema";

type Truncatable = string | readonly unknown[];
type Json = Readonly<Record<string, unknown>>;

interface TruncatableField {
  readonly path: readonly string[];
  readonly value: Truncatable;
  readonly size: number;
}

export const OmittedPage = defineDocument({
  text: Schema.String,
  next_offset: Schema.NullOr(Schema.Int),
  length: Schema.Int,
});

const OmittedField = Schema.Struct({
  field: Schema.String,
  first_characters: optional(Schema.Int, "The number of characters removed from a string's start."),
  first_items: optional(Schema.Int, "The number of items removed from a list's start."),
  id: Schema.String,
});

/** The fields that any tool's result may have in addition to its `output`. */
export const resultEnvelopeFields = {
  notices: optional(Strings),
  omitted: optional(Schema.Array(OmittedField)),
  hint: optional(Schema.String),
};

export interface Page {
  readonly id: string;
  readonly offset?: number | undefined;
  readonly find?: string | undefined;
}

/** Reserved for a result's untruncated fields, and for its `omitted` list. */
const reservedCharacters = 2000;
const characterBudget = limits.mcpResultCharacters - reservedCharacters;

const measureJsonLength = (value: unknown): number => JSON.stringify(value).length;
const isLowSurrogate = (text: string, index: number): boolean =>
  (text.charCodeAt(index) & 0xfc00) === 0xdc00;

function listTruncatableFields(value: unknown, path: readonly string[] = []): TruncatableField[] {
  if (typeof value === "string" || Array.isArray(value))
    return [{ path, value, size: measureJsonLength(value) }];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    listTruncatableFields(inner, [...path, key]),
  );
}

/** Returns the largest slice size, up to `maxCount`, whose JSON fits in `maxLength`. */
function countFitting(
  maxCount: number,
  maxLength: number,
  getSlice: (count: number) => Truncatable,
): number {
  let count = Math.min(maxCount, maxLength);
  for (let size; count > 0 && (size = measureJsonLength(getSlice(count))) > maxLength;) {
    count = Math.floor((count * maxLength) / size);
  }
  return count;
}

/** Returns the end of `value` that fits in `maxLength`, starting at a line if one is near. */
function truncateToEnd(value: Truncatable, maxLength: number): Truncatable {
  const start =
    value.length - countFitting(value.length, maxLength, (count) => value.slice(-count));
  if (typeof value !== "string") return value.slice(start);
  const lineStart = value.slice(start, start + Math.min(200, maxLength / 4)).indexOf("\n") + 1;
  return value.slice(start + (lineStart || Number(isLowSurrogate(value, start))));
}

function replaceField(
  document: Json,
  [key, ...deeper]: readonly string[],
  value: Truncatable,
): Json {
  const inner = deeper.length > 0 ? replaceField(document[key!] as Json, deeper, value) : value;
  return { ...document, [key!]: inner, ...("truncated" in document && { truncated: true }) };
}

const joinAsText = (value: Truncatable): string =>
  typeof value === "string"
    ? value
    : value.map((item) => (typeof item === "string" ? item : JSON.stringify(item))).join("\n");

/** Returns one page of the lines after `offset` that contain `find`, each prefixed by its offset. */
function findMatchingLines(
  text: string,
  offset: number,
  find: string,
): { text: string; end: number } {
  const lines: string[] = [];
  let size = 0;
  for (let index = text.indexOf(find, offset); index >= 0;) {
    const before = text
      .slice(Math.max(0, index - 200), index)
      .split("\n")
      .at(-1)!;
    const after = text.slice(index, index + 300).split("\n")[0]!;
    const line = `${index - before.length}: ${before}${after}`.toWellFormed();
    size += measureJsonLength(line);
    if (size > characterBudget) return { text: lines.join("\n"), end: index };
    lines.push(line);
    index = text.indexOf(find, index + Math.max(1, after.length));
  }
  return { text: lines.join("\n"), end: text.length };
}

function readPage(text: string, offset: number): { text: string; end: number } {
  const getSlice = (count: number): string => text.slice(offset, offset + count);
  const count = countFitting(text.length - offset, characterBudget, getSlice);
  const end = offset + count - Number(isLowSurrogate(text, offset + count));
  return { text: text.slice(offset, end), end };
}

export class OverflowStore {
  readonly #texts = new Map<string, string>();
  #keptCharacters = 0;
  #lastId = 0;

  /** Truncates the longest strings and lists of `document` to their ends, and adds `omitted`. */
  truncateDocument(document: object): object {
    let result = document as Json;
    const parts = listTruncatableFields(document).toSorted((a, b) => a.size - b.size);
    const omitted: object[] = [];
    let maxLength = characterBudget;
    for (const [index, { path, value, size }] of parts.entries()) {
      const fieldBudget = Math.floor(maxLength / (parts.length - index));
      maxLength -= Math.min(size, fieldBudget);
      if (size <= fieldBudget) continue;
      const end = truncateToEnd(value, fieldBudget);
      result = replaceField(result, path, end);
      const unit = typeof value === "string" ? "characters" : "items";
      const id = this.#storeText(joinAsText(value));
      omitted.push({ field: path.join("."), [`first_${unit}`]: value.length - end.length, id });
    }
    const hint = (document as Json).truncated
      ? "phux_more reads or searches more of each by its id, but the server had truncated it too"
      : "phux_more reads or searches the whole of each by its id";
    return { ...result, omitted, hint };
  }

  readOmitted({ id, offset = 0, find }: Page): typeof OmittedPage.Type {
    const fullText = this.#texts.get(id);
    if (fullText === undefined) {
      throw new PhuxError("not_found", `no output is kept under the id '${id.slice(0, 40)}'`, {
        remedy: "only the newest are kept; read the pane's history with phux_snapshot",
      });
    }
    const from = Math.min(offset, fullText.length);
    const { text, end } =
      find === undefined ? readPage(fullText, from) : findMatchingLines(fullText, from, find);
    const next_offset = end < fullText.length ? end : null;
    return { schema_version: 1, text, next_offset, length: fullText.length };
  }

  #storeText(text: string): string {
    this.#keptCharacters += text.length;
    for (const [oldId, old] of this.#texts) {
      if (this.#keptCharacters <= limits.mcpKeptCharacters) break;
      this.#texts.delete(oldId);
      this.#keptCharacters -= old.length;
    }
    const id = `out${++this.#lastId}`;
    this.#texts.set(id, text);
    return id;
  }
}
