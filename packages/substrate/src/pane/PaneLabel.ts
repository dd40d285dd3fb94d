import * as Schema from "effect/Schema";
import type { ValueFormat } from "../host-connection/StateFormat.ts";

/** The properties of a pane that are fixed at launch. The host stores them for later servers. */
export const PaneLabel = Schema.Struct({
  argv: Schema.Array(Schema.String),
  history: Schema.Struct({ rows: Schema.Natural, bytes: Schema.Natural }),
  /** The `aid` parameter of the shell's OSC 133 marks, if the shell has our integration. */
  token: Schema.optional(Schema.String),
  /** The durable keys at launch, if the pane belongs to a session. */
  resource: Schema.optional(Schema.String),
  session: Schema.optional(Schema.String),
  /** The source of standard input, if `exec` started the pane. */
  exec: Schema.optional(Schema.Literals(["terminal", "pipe", "viewer"])),
  /** The `start_key` of `exec.start`. */
  execKey: Schema.optional(Schema.String),
});
export type PaneLabel = typeof PaneLabel.Type;

export const paneLabelFormat: ValueFormat<PaneLabel> = { version: 1, schema: PaneLabel };

/** Replaces an unreadable label, so that the pane stays reachable. */
export const fallbackPaneLabel: PaneLabel = {
  argv: [],
  history: { rows: 50_000, bytes: 10 * 1024 * 1024 },
};
