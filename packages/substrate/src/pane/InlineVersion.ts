// Pane labels and stream annotations travel inside host messages, so each has a `version` field.
import * as Predicate from "effect/Predicate";
import type { ValueFormat } from "../host-connection/StateFormat.ts";

export const addInlineVersion = <Value extends object>(
  format: ValueFormat<Value>,
  value: Value,
): Value & { readonly version: number } => ({ ...value, version: format.version });

/** Returns undefined for a value that phux 0.1.0 wrote. */
export const getInlineVersion = (value: unknown): number | undefined =>
  Predicate.hasProperty(value, "version") ? Number(value.version) : undefined;
