// The documents that describe panes and windows in listings.
import * as Schema from "effect/Schema";
import { ExecutionState } from "./Durable.ts";
import { Strings, Terminal } from "./Fields.ts";

export const Lifecycle = Schema.Literals(["running", "frozen", "exited"]);

export const PaneSummary = Schema.Struct({
  terminal: Terminal,
  terminal_id: Schema.Int,
  resource: Schema.NullOr(Schema.String).annotate({ description: "Null for a pane of `exec`." }),
  name: Schema.NullOr(Schema.String),
  session: Schema.NullOr(Schema.String),
  window: Schema.NullOr(Schema.Int),
  index: Schema.NullOr(Schema.Int),
  state: ExecutionState,
  readable: Schema.Boolean.annotate({ description: "It has a screen." }),
  cols: Schema.NullOr(Schema.Int),
  rows: Schema.NullOr(Schema.Int),
  title: Schema.NullOr(Schema.String),
  cwd: Schema.NullOr(Schema.String),
  foreground: Schema.NullOr(Schema.String),
  pid: Schema.NullOr(Schema.Int),
  tags: Strings,
});
export type PaneSummary = typeof PaneSummary.Type;

export const PaneLeaf = Schema.Struct({
  kind: Schema.Literal("pane"),
  entry: Schema.String,
  pane: PaneSummary,
});
export type PaneLeaf = typeof PaneLeaf.Type;

export const WindowSummary = Schema.Struct({
  id: Schema.String,
  index: Schema.Int,
  name: Schema.NullOr(Schema.String),
  panes: Schema.Array(Terminal),
});
export type WindowSummary = typeof WindowSummary.Type;
