import * as Schema from "effect/Schema";
import {
  defineDocument,
  Milliseconds,
  NulFree,
  optional,
  optionalFlag,
  OptionalTarget,
  Size,
  Terminal,
} from "../Fields.ts";
import { createdPane, Divider, launchErrors, Ratio } from "../LaunchFields.ts";
import { allSurfaces, forwardByTarget, type Operations } from "../Operation.ts";
import { Position } from "../Screen.ts";

const moment = {
  at_ms: Schema.Finite.annotate({ description: "The server's clock, since the Unix epoch." }),
  position: Position,
};

const screen = {
  ...Size.fields,
  text: Schema.String.annotate({ description: "Draws the screen on a new terminal of this size." }),
};

const RecordedEvent = Schema.Union([
  Schema.Struct({ event: Schema.Literal("start"), ...moment, terminal: Terminal, ...screen }),
  Schema.Struct({ event: Schema.Literal("output"), ...moment, text: Schema.String }),
  Schema.Struct({ event: Schema.Literal("resize"), ...moment, ...Size.fields }),
  Schema.Struct({
    event: Schema.Literal("gap"),
    ...moment,
    lost_bytes: Schema.Int.annotate({ description: "Output that the reader was too slow for." }),
    ...screen,
  }),
  Schema.Struct({
    event: Schema.Literal("exit"),
    ...moment,
    exit_code: Schema.Int.annotate({ description: "128 plus the number of a fatal signal." }),
  }),
]);

export const recordingOperations = {
  record: {
    description: "Stream a pane's screen, then its output and resizes, until its program exits.",
    input: Schema.Struct({
      target: OptionalTarget,
      after: optional(
        Schema.Struct({ position: Position, changes: Schema.Natural }),
        "Set by a client that reconnects, from the last `resume`.",
      ),
    }),
    output: RecordedEvent,
    stream: true,
    rights: ["observe"],
    lostReply: "repeat",
    errors: ["invalid_position"],
    routing: forwardByTarget,
    surfaces: {
      ...allSurfaces,
      mcp: "A model cannot watch an animation. phux_snapshot returns a PNG.",
    },
  },
  play: {
    description: "Start a pane that plays an asciicast file, beside a target.",
    input: Schema.Struct({
      path: NulFree.annotate({ description: "The cast, relative to the caller's directory." }),
      target: OptionalTarget,
      split: optional(Divider),
      ratio: Ratio,
      speed: optional(
        Schema.Finite.check(Schema.isBetween({ minimum: 0.01, maximum: 100 })),
        "Default 1.",
      ),
      idle_limit_ms: optional(
        Milliseconds,
        "Shorten longer pauses; 0 keeps them. Default: the cast's own.",
      ),
      passes: optional(Schema.Natural, "How many times to play it; 0 is endless. Default 1."),
      fit: optionalFlag("Size the pane as the cast says. Default true."),
      close: optionalFlag("End the pane afterwards, instead of holding the last screen."),
    }),
    output: defineDocument({
      ...createdPane,
      path: Schema.String,
      ...Size.fields,
      events: Schema.Int,
      speed: Schema.Finite,
      idle_limit: Schema.NullOr(Schema.Finite).annotate({ description: "In seconds." }),
      duration_ms: Schema.Int.annotate({ description: "Of one pass, at that speed." }),
      passes: Schema.NullOr(Schema.Int).annotate({ description: "Null is endless." }),
    }),
    rights: ["create", "organize"],
    launches: true,
    lostReply: "outcome_unknown",
    errors: [...launchErrors, "invalid_cast", "io", "invalid_ratio", "layout_rejected"],
    routing: { kind: "local", selectorField: "target" },
    surfaces: {
      ...allSurfaces,
      mcp: "A model cannot watch an animation. phux_snapshot returns a PNG.",
    },
  },
} as const satisfies Operations;
