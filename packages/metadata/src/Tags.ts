import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";
import * as Option from "effect/Option";
import * as Schema from "effect/Schema";
import type { MetadataTable } from "./MetadataTable.ts";

export const tagsKey = "phux.tags/v1";
const decodeTags = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.Array(Schema.String)));

/** Any client can write `tagsKey`, so a value that is not a string array counts as no tags. */
export function getTags(table: MetadataTable, terminal: number): readonly string[] {
  const value = table.get(`terminal:${terminal}`, tagsKey);
  return value === null ? [] : Option.getOrElse(decodeTags(value), () => []);
}

/**
 * Edits the tags of all `terminals`, or of none if a tag is invalid or a limit would be exceeded.
 */
export function editTags(
  table: MetadataTable,
  terminals: readonly number[],
  edit: "add" | "remove",
  tagArguments: readonly string[],
): void {
  const tags = new Set(tagArguments.map(parseTag));
  const edited = terminals.map((terminal) => {
    const before = new Set(getTags(table, terminal));
    const after = edit === "add" ? before.union(tags) : before.difference(tags);
    if (after.size <= limits.tagsPerPane) return { terminal, after };
    throw new PhuxError(
      "limit_exceeded",
      `pane @${terminal} would have ${after.size} tags: a pane has at most ${limits.tagsPerPane} tags`,
    );
  });
  for (const { terminal, after } of edited) {
    table.set(`terminal:${terminal}`, tagsKey, after.size > 0 ? JSON.stringify([...after]) : null);
  }
}

function parseTag(tagArgument: string): string {
  const tag = tagArgument.replace(/^#/, "");
  if (/^[^#\p{Cc}]+$/u.test(tag) && !tag.includes("/@")) return tag;
  throw new PhuxError("invalid_argument", `invalid tag '${tagArgument}'`, {
    remedy: "use a tag without '#', '/@' or control characters",
  });
}
