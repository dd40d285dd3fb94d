import * as Schema from "effect/Schema";
import {
  defineDocument,
  Exit,
  optional,
  OptionalTarget,
  SessionTarget,
  Strings,
  Terminal,
} from "../Fields.ts";
import { Lifecycle, PaneLeaf, PaneSummary, WindowSummary } from "../Inventory.ts";
import { createTreeSchema } from "../Layout.ts";
import { allSurfaces, forwardByTarget, type Operations } from "../Operation.ts";

const inSession = Schema.Struct({ session: optional(SessionTarget, "Default: every session.") });

export const inventoryOperations = {
  ls: {
    description: "List sessions and panes.",
    input: Schema.Struct({}),
    output: Schema.Struct({
      schema_version: Schema.Literal(3),
      sessions: Schema.Array(
        Schema.Struct({
          name: Schema.String,
          key: Schema.String,
          windows: Schema.Int,
          attached: Schema.Boolean,
          attached_clients: Schema.Int,
          keep_empty: Schema.Boolean,
          empty: Schema.Boolean,
        }),
      ),
      terminals: Schema.Array(Terminal),
      resources: Schema.Array(
        Schema.Struct({
          id: Terminal,
          kind: Schema.Literals(["terminal", "agent_session"]),
          parent: Schema.NullOr(Terminal),
          lifecycle: Lifecycle,
          exit: Schema.NullOr(Exit),
        }),
      ),
      unreachable: Strings,
    }),
    rights: ["inventory"],
    inspects: "processes",
    lostReply: "repeat",
    routing: { kind: "merge", listFields: ["terminals", "resources"] },
    surfaces: allSurfaces,
  },
  "pane.ls": {
    description: "List panes with their location, size, directory and foreground program.",
    input: inSession,
    output: defineDocument({ panes: Schema.Array(PaneSummary), unreachable: optional(Strings) }),
    rights: ["inventory"],
    inspects: "directories",
    lostReply: "repeat",
    routing: {
      kind: "merge",
      listFields: ["panes"],
      localSelectorFields: ["session"],
      localRowFields: ["session", "window", "index"],
    },
    surfaces: allSurfaces,
  },
  "pane.resolve": {
    description: "Resolve a selector to one pane.",
    input: Schema.Struct({ target: OptionalTarget }),
    output: defineDocument({ terminal: Terminal, terminal_id: Schema.Int }),
    rights: ["inventory"],
    lostReply: "repeat",
    routing: forwardByTarget,
    surfaces: {
      ...allSurfaces,
      cli: "Every verb resolves its own target.",
      mcp: "Every tool resolves its own target.",
    },
  },
  tree: {
    description: "Show sessions as windows and splits.",
    input: inSession,
    output: defineDocument({
      sessions: Schema.Array(
        Schema.Struct({
          name: Schema.String,
          key: Schema.String,
          arrangement: Schema.String,
          revision: Schema.Int,
          windows: Schema.Array(
            Schema.Struct({
              ...WindowSummary.fields,
              root: createTreeSchema(PaneLeaf, "PaneTree"),
            }),
          ),
        }),
      ),
    }),
    rights: ["inventory"],
    inspects: "directories",
    lostReply: "repeat",
    routing: { kind: "local", localSelectorFields: ["session"] },
    surfaces: { ...allSurfaces, mcp: "phux_pane_ls gives each pane's session and window." },
  },
} as const satisfies Operations;
