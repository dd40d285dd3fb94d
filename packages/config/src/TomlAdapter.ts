import { isObject } from "effect/Predicate";
import type { KeyPath } from "./TomlIndex.ts";

export type TomlTable = Record<string, unknown>;
export type WarningReporter = (path: KeyPath, message: string) => void;

/** Rewrites a parsed `document` in place before it is decoded, and reports what has no effect. */
export type TomlAdapter = (document: TomlTable, reportWarning: WarningReporter) => void;

export const unsupportedMessage = "ignored: only the Rust phux supports it";

/** Returns the tables in the array `value`, with their indices. The Schema refuses other values. */
export const listTables = (value: unknown): [index: number, table: TomlTable][] =>
  Array.isArray(value)
    ? [...value.entries()].filter((entry): entry is [number, TomlTable] => isObject(entry[1]))
    : [];

/** Deletes the keys that satisfy `isUnsupported` from `table`, which is at `path`. */
export function removeKeys(
  table: unknown,
  path: KeyPath,
  isUnsupported: (key: string) => boolean,
  reportWarning: WarningReporter,
): void {
  if (!isObject(table)) return;
  for (const key of Object.keys(table).filter(isUnsupported)) {
    delete table[key];
    reportWarning([...path, key], unsupportedMessage);
  }
}
