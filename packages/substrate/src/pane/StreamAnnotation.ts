// An annotation is a record that the server inserts into a pane's stream. The host replays it to
// later servers at the same position.
import * as Schema from "effect/Schema";
import type { ValueFormat } from "../host-connection/StateFormat.ts";

/** Describes a write to the pane, at the stream position where the write began. */
const InputAnnotation = Schema.Struct({
  kind: Schema.Literal("input"),
  source: Schema.Literals(["script", "person", "run"]),
  /** The text that the pane may echo, with "\n" for each submitted line. */
  typed: Schema.String,
  /** Whether the input contains an Enter outside a bracketed paste. */
  submits: Schema.Boolean,
  /** Whether the input is only keys that signal the foreground job. */
  interrupts: Schema.Boolean,
  /** The bytes of the unfinished input line after this write. See `CanonicalLineGuard`. */
  openLineBytes: Schema.optional(Schema.Natural),
});
export type InputAnnotation = typeof InputAnnotation.Type;

const StreamAnnotation = Schema.Union([
  InputAnnotation,
  // A client received this position, and may pass it to `wait` as `since`.
  Schema.Struct({ kind: Schema.Literal("position") }),
  // The server wrote `text` to the grid.
  Schema.Struct({ kind: Schema.Literal("paint"), text: Schema.String }),
]);
export type StreamAnnotation = typeof StreamAnnotation.Type;

export const annotationFormat: ValueFormat<StreamAnnotation> = {
  version: 1,
  schema: StreamAnnotation,
};
