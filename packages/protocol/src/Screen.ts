import * as Schema from "effect/Schema";

export const Color = Schema.Union([
  Schema.Struct({ kind: Schema.Literal("default") }),
  Schema.Struct({ kind: Schema.Literal("palette"), index: Schema.Int }),
  Schema.Struct({ kind: Schema.Literal("rgb"), r: Schema.Int, g: Schema.Int, b: Schema.Int }),
]);
export type Color = typeof Color.Type;

export const CellStyle = Schema.Struct({
  bold: Schema.Boolean,
  faint: Schema.Boolean,
  italic: Schema.Boolean,
  underline: Schema.Boolean,
  blink: Schema.Boolean,
  inverse: Schema.Boolean,
  invisible: Schema.Boolean,
  strikethrough: Schema.Boolean,
  overline: Schema.Boolean,
  fg: Color,
  bg: Color,
});
export type CellStyle = typeof CellStyle.Type;

export const Cell = Schema.Struct({
  col: Schema.Int,
  row: Schema.Int,
  semantic: Schema.optionalKey(Schema.Literals(["input", "prompt"])),
  style: CellStyle,
});
export type Cell = typeof Cell.Type;

export const Cursor = Schema.Struct({ x: Schema.Int, y: Schema.Int, visible: Schema.Boolean });
export type Cursor = typeof Cursor.Type;

export const Position = Schema.Int.check(Schema.isGreaterThanOrEqualTo(0)).annotate({
  description: "The pane's output byte offset. Pass it to `wait` as `since`.",
});

export const ScreenState = Schema.Struct({
  schema_version: Schema.Literal(3),
  pane: Schema.Int,
  cols: Schema.Int,
  rows: Schema.Int,
  cursor: Schema.NullOr(Cursor),
  lines: Schema.Array(Schema.String).annotate({ description: "Viewport rows, right-trimmed." }),
  scrollback: Schema.Array(Schema.String).annotate({ description: "History, oldest first." }),
  cells: Schema.optionalKey(Schema.Array(Cell)),
  soft_wrap: Schema.Struct({
    lines: Schema.Array(Schema.Int),
    scrollback: Schema.Array(Schema.Int),
  }).annotate({ description: "Indices of rows that continue on the next row." }),
  truncated: Schema.Boolean,
  truncated_reason: Schema.optionalKey(Schema.Literal("row_window")),
  title: Schema.optionalKey(Schema.String),
  position: Position,
});
export type ScreenState = typeof ScreenState.Type;
