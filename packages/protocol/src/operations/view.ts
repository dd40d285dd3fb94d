// The operations of an attached client. Each client generates one `view` id and sends it with every
// request, which associates its streams and its input across servers and restarts.
import * as Schema from "effect/Schema";
import {
  defineDocument,
  HexId,
  optional,
  optionalFlag,
  SessionTarget,
  Size,
  Strings,
  Target,
  Terminal,
} from "../Fields.ts";
import { inputErrors } from "../InputErrors.ts";
import { allSurfaces, forwardByTarget, type Operations } from "../Operation.ts";
import { Frame, Gesture } from "../View.ts";

const View = HexId.annotate({ description: "An id that the client generates." });

const EmptyResult = Schema.Struct({});

const HexColor = Schema.String.check(Schema.isPattern(/^#[0-9a-f]{6}$/));

const terminalUiOnly = "It serves the terminal UI. Another front end uses `call` or `stream`.";
const viewSurfaces = { cli: true, sdk: terminalUiOnly, mcp: terminalUiOnly } as const;

export const viewOperations = {
  detach: {
    description: "Detach the clients of a session, or all clients. Their panes keep running.",
    input: Schema.Struct({ session: optional(SessionTarget, "Default: every session.") }),
    output: defineDocument({ detached: Schema.Int, session: Schema.NullOr(Schema.String) }),
    rights: ["signal"],
    lostReply: "outcome_unknown",
    routing: { kind: "local", localSelectorFields: ["session"] },
    surfaces: allSurfaces,
  },
  "view.attach": {
    description: "Register as an attached client of a session, until detached.",
    input: Schema.Struct({
      view: View,
      session: optional(SessionTarget, "Default: the session that last had the focus."),
      takeover: optionalFlag("Detach the session's other clients. Needs the `signal` right."),
      read_only: optionalFlag("Do not affect which pane `.` selects."),
      resumed: optionalFlag("It was attached before the server restarted. Set by the server."),
    }),
    output: Schema.Union([
      Schema.Struct({
        event: Schema.Literal("attached"),
        session: Schema.String.annotate({ description: "Its key." }),
        recent: Schema.Array(Terminal).annotate({ description: "Last focused first." }),
      }),
      Schema.Struct({ event: Schema.Literals(["detached", "taken_over"]) }),
    ]),
    stream: true,
    rights: ["observe"],
    lostReply: "repeat",
    routing: { kind: "local", localSelectorFields: ["session"] },
    surfaces: viewSurfaces,
  },
  "view.focus": {
    description: "Set an attached client's session and focused pane.",
    input: Schema.Struct({ view: View, session: SessionTarget, pane: optional(Terminal) }),
    output: EmptyResult,
    rights: ["observe"],
    lostReply: "repeat",
    routing: { kind: "local", localSelectorFields: ["session"] },
    surfaces: viewSurfaces,
  },
  "view.colors": {
    description: "Set the colours reported to OSC 10 and 11 queries.",
    input: Schema.Struct({ foreground: HexColor, background: HexColor }),
    output: EmptyResult,
    rights: ["bind"],
    scope: "server",
    lostReply: "repeat",
    routing: { kind: "local" },
    surfaces: viewSurfaces,
  },
  "view.screen": {
    description: "Stream a pane's screen, whole and then as changes. A slow reader skips frames.",
    input: Schema.Struct({
      view: View,
      target: Target,
      room: optional(
        Size,
        "The size available to the pane, used by `defaults.window-size`. Needs the `bind` right.",
      ),
    }),
    output: Frame,
    stream: true,
    rights: ["observe"],
    lostReply: "repeat",
    routing: forwardByTarget,
    surfaces: viewSurfaces,
  },
  "view.ack": {
    description: "Confirm a frame that asked for it. Frames stop while several are unconfirmed.",
    input: Schema.Struct({ view: View, target: Target }),
    output: EmptyResult,
    rights: ["observe"],
    lostReply: "repeat",
    routing: forwardByTarget,
    surfaces: viewSurfaces,
  },
  "view.history": {
    description: "Read styled rows for scrolling back: the screen and history, or older history.",
    input: Schema.Struct({
      target: Target,
      rows: Schema.Natural.annotate({ description: "How many rows of history." }),
      before: optional(Schema.Int, "The `first` of an earlier result. Leaves the screen out."),
    }),
    output: Schema.Struct({
      lines: Strings.annotate({ description: "Oldest first, styled as in a frame." }),
      wraps: Schema.Array(Schema.Int).annotate({ description: "Rows that continue on the next." }),
      tabs: optional(
        Schema.Array(Schema.Tuple([Schema.Int, Schema.Int, Schema.Int])),
        "The index in `lines`, column and width of each run of spaces that was printed as a tab.",
      ),
      first: Schema.Int,
      more: Schema.Boolean,
    }),
    rights: ["observe"],
    lostReply: "repeat",
    routing: forwardByTarget,
    surfaces: viewSurfaces,
  },
  "view.input": {
    description: "Send a person's keys, pastes and mouse events, encoded for the program's modes.",
    input: Schema.Struct({ view: View, target: Target, gestures: Schema.Array(Gesture) }),
    output: EmptyResult,
    rights: ["input"],
    lostReply: "delivery_unknown",
    errors: [...inputErrors, "invalid_key_spec"],
    routing: forwardByTarget,
    surfaces: viewSurfaces,
  },
  "view.divide": {
    description: "Move the divider of a split.",
    input: Schema.Struct({
      target: Target.annotate({ description: "SESSION:WINDOW, or a pane in the window." }),
      path: Schema.Array(Schema.Literals(["first", "second"])).annotate({
        description: "The path from the window's root to the split.",
      }),
      ratio: Schema.Finite,
    }),
    output: EmptyResult,
    rights: ["organize"],
    lostReply: "outcome_unknown",
    errors: ["invalid_ratio", "layout_rejected"],
    routing: { kind: "local", selectorField: "target" },
    surfaces: viewSurfaces,
  },
} as const satisfies Operations;
