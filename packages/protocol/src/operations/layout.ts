import * as Schema from "effect/Schema";
import {
  defineDocument,
  Name,
  optional,
  SessionTarget,
  Size,
  Target,
  Terminal,
} from "../Fields.ts";
import { WindowSummary } from "../Inventory.ts";
import { createdPane, Divider, launchErrors, launchFields, Ratio } from "../LaunchFields.ts";
import { allSurfaces, forwardByTarget, type Operations } from "../Operation.ts";

const WindowTarget = Target.annotate({ description: "SESSION:WINDOW, or a pane in the window." });

const OneWindow = defineDocument({ session: Schema.String, window: WindowSummary });

const placed = {
  session_id: Schema.Int,
  target_terminal_id: Schema.Int,
  direction: Divider,
  ratio: Schema.Finite,
};

const placement = { target: Target, split: optional(Divider), ratio: Ratio };

const edit = { rights: ["organize"], lostReply: "outcome_unknown" } as const;

const spatialErrors = ["selector_miss", "same_pane", "pane_not_in_layout"] as const;

export const layoutOperations = {
  rename: {
    description: "Rename a session.",
    input: Schema.Struct({ session: SessionTarget, new_name: Schema.String }),
    output: defineDocument({ session: Schema.String, previous: Schema.String, key: Schema.String }),
    errors: ["invalid_session_name", "name_taken"],
    ...edit,
    routing: { kind: "local", localSelectorFields: ["session"] },
    surfaces: allSurfaces,
  },
  resize: {
    description: "Set a pane's size, and return the applied size.",
    input: Schema.Struct({ target: Target, ...Size.fields }),
    output: defineDocument({
      terminal_id: Schema.Int,
      requested: Size,
      applied: Size,
      held: Schema.Boolean,
    }),
    rights: ["bind"],
    lostReply: "repeat",
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
  "insert-pane": {
    description: "Move a pane that is alone in its window beside a target in the same session.",
    input: Schema.Struct({ ...placement, new_pane: Target }),
    output: defineDocument({
      operation: Schema.Literal("insert-pane"),
      new_terminal_id: Schema.Int,
      ...placed,
    }),
    errors: [...spatialErrors, "cross_session", "pane_already_in_layout", "invalid_ratio"],
    ...edit,
    routing: { kind: "local", selectorField: "target", localSelectorFields: ["new_pane"] },
    surfaces: allSurfaces,
  },
  "move-pane": {
    description: "Move a pane beside a target, in any session. Its process and id stay.",
    input: Schema.Struct({ ...placement, source: Target }),
    output: defineDocument({
      operation: Schema.Literal("move-pane"),
      source_terminal_id: Schema.Int,
      source_session_id: optional(Schema.Int),
      cross_session: optional(Schema.Literal(true)),
      ...placed,
    }),
    errors: [...spatialErrors, "invalid_ratio", "layout_rejected"],
    ...edit,
    routing: { kind: "local", selectorField: "target", localSelectorFields: ["source"] },
    surfaces: allSurfaces,
  },
  "swap-pane": {
    description: "Swap two panes in a session.",
    input: Schema.Struct({ first: Target, second: Target }),
    output: defineDocument({
      operation: Schema.Literal("swap-pane"),
      session_id: Schema.Int,
      first_terminal_id: Schema.Int,
      second_terminal_id: Schema.Int,
    }),
    errors: [...spatialErrors, "cross_session"],
    ...edit,
    routing: { kind: "local", localSelectorFields: ["first", "second"] },
    surfaces: allSurfaces,
  },
  "window.ls": {
    description: "List a session's windows.",
    input: Schema.Struct({ session: optional(SessionTarget) }),
    output: defineDocument({ session: Schema.String, windows: Schema.Array(WindowSummary) }),
    rights: ["inventory"],
    lostReply: "repeat",
    routing: { kind: "local", localSelectorFields: ["session"] },
    surfaces: { ...allSurfaces, mcp: "phux_pane_ls gives each pane's session and window." },
  },
  "window.new": {
    description: "Add a window with one pane to a session.",
    input: Schema.Struct({
      session: optional(SessionTarget),
      name: optional(Name),
      ...launchFields,
    }),
    output: Schema.Struct({ ...OneWindow.fields, ...createdPane }),
    rights: ["create", "organize"],
    launches: true,
    lostReply: "outcome_unknown",
    errors: launchErrors,
    routing: { kind: "local", localSelectorFields: ["session"] },
    surfaces: { ...allSurfaces, mcp: "phux_spawn without a target creates a window." },
  },
  "window.close": {
    description: "Close a window, ending its panes.",
    input: Schema.Struct({ target: WindowTarget }),
    output: defineDocument({ session: Schema.String, closed: Schema.Array(Terminal) }),
    rights: ["signal", "organize", "terminate"],
    lostReply: "outcome_unknown",
    routing: { kind: "local", selectorField: "target" },
    surfaces: { ...allSurfaces, mcp: "phux_kill accepts a window selector." },
  },
  "window.rename": {
    description: "Name a window.",
    input: Schema.Struct({ target: WindowTarget, name: Name }),
    output: OneWindow,
    ...edit,
    routing: { kind: "local", selectorField: "target" },
    surfaces: { ...allSurfaces, mcp: "Window names and order matter only to an attached person." },
  },
  "window.move": {
    description: "Move a window to another index in its session.",
    input: Schema.Struct({ target: WindowTarget, index: Schema.Natural }),
    output: OneWindow,
    errors: ["layout_rejected"],
    ...edit,
    routing: { kind: "local", selectorField: "target" },
    surfaces: { ...allSurfaces, mcp: "Window names and order matter only to an attached person." },
  },
} as const satisfies Operations;
