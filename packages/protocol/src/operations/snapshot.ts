import * as Schema from "effect/Schema";
import { defineDocument, optional, optionalFlag, OptionalTarget } from "../Fields.ts";
import { allSurfaces, forwardByTarget, type Operations } from "../Operation.ts";
import { Position, ScreenState } from "../Screen.ts";

const window = {
  target: OptionalTarget,
  scrollback: optional(Schema.Natural, "Include the newest N rows of history; 0 means all."),
  tail: optional(
    Schema.Natural,
    "Read the last N rows, never less than the viewport; 0 means all.",
  ),
  unwrap: optionalFlag("Join soft-wrapped rows into lines as written."),
};

export const snapshotOperations = {
  snapshot: {
    description: "Read a pane's screen, and optionally its history.",
    input: Schema.Struct({
      ...window,
      cells: optionalFlag("Include styles and shell marks by cell."),
    }),
    output: ScreenState,
    rights: ["observe"],
    lostReply: "repeat",
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
  capture: {
    description: "Read a pane as one text, plain or with its styles as escape sequences.",
    input: Schema.Struct({ ...window, ansi: optionalFlag("Keep colours, styles and links.") }),
    output: defineDocument({
      pane: Schema.Int,
      text: Schema.String,
      truncated: Schema.Boolean,
      position: Position,
    }),
    rights: ["observe"],
    lostReply: "repeat",
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
} as const satisfies Operations;
