// The input events and screen frames of an attached client.
import * as Schema from "effect/Schema";
import { createIntRange, optional, optionalFlag, Size } from "./Fields.ts";
import { limits } from "./Limits.ts";
import { Cursor } from "./Screen.ts";

export const MouseAction = Schema.Struct({
  action: Schema.Literals(["press", "release", "move"]),
  button: createIntRange(0, 159).annotate({
    description: "As xterm: 0 to 2, 3 for none, 64 to 67 the wheel; plus 4 Shift, 8 Alt, 16 Ctrl.",
  }),
  x: createIntRange(0, limits.gridSide),
  y: createIntRange(0, limits.gridSide),
});
export type MouseAction = typeof MouseAction.Type;

/** One input event from an attached client's terminal. */
export const Gesture = Schema.Union([
  Schema.Struct({ text: Schema.String }),
  Schema.Struct({ key: Schema.String.annotate({ description: "As for `send-keys`." }) }),
  Schema.Struct({ paste: Schema.String }),
  Schema.Struct({ mouse: MouseAction }),
  Schema.Struct({ focus: Schema.Boolean }),
]);
export type Gesture = typeof Gesture.Type;

export const Frame = Schema.Struct({
  ...Size.fields,
  lines: Schema.Array(Schema.Tuple([Schema.Int, Schema.String])).annotate({
    description:
      "The rows that changed, by index. They hold text, OSC 8, and SGR that starts with a reset.",
  }),
  cursor: Schema.Struct({ ...Cursor.fields, shape: Schema.Int }),
  mouse: Schema.Literals(["none", "x10", "vt200", "drag", "any"]),
  alternate_screen: Schema.Boolean,
  focus_events: Schema.Boolean,
  clipboard: optional(Schema.String, "Text that the program asked to copy."),
  ack: optionalFlag("Call `view.ack` once this frame is drawn."),
});
export type Frame = typeof Frame.Type;
