import * as Schema from "effect/Schema";
import {
  createIntRange,
  defineDocument,
  optional,
  optionalFlag,
  OptionalTarget,
  SessionTarget,
  Target,
  Terminal,
} from "../Fields.ts";
import { createdPane, Divider, launchErrors, launchFields, Ratio } from "../LaunchFields.ts";
import { limits } from "../Limits.ts";
import { allSurfaces, type Operations } from "../Operation.ts";

const Spawned = defineDocument({ ...createdPane, satellite: Schema.NullOr(Schema.String) });

export const spawnOperations = {
  new: {
    description: "Create a session with one pane, or with none.",
    input: Schema.Struct({
      name: optional(Schema.String, "Default: from `defaults.session-name-template`."),
      ...launchFields,
      empty: optionalFlag("Start no pane."),
    }),
    output: defineDocument({
      session: Schema.String,
      key: Schema.String,
      terminal: Schema.NullOr(Terminal),
      terminal_id: Schema.NullOr(Schema.Int),
    }),
    rights: ["create"],
    scope: "server",
    launches: true,
    lostReply: "outcome_unknown",
    errors: [...launchErrors, "session_exists", "invalid_session_name"],
    routing: { kind: "local" },
    surfaces: allSurfaces,
  },
  spawn: {
    description: "Start a pane in a new window, or beside a target.",
    input: Schema.Struct({
      ...launchFields,
      session: optional(SessionTarget, "Default: the caller's session, else the focused one."),
      satellite: optional(Schema.String, "Start it on this satellite of a hub."),
      target: optional(Target, "The pane to split."),
      split: optional(Divider),
      ratio: Ratio,
      retain_secs: optional(
        createIntRange(0, limits.retainSeconds),
        "Keep the screen readable for this long after the program exits.",
      ),
    }),
    output: Spawned,
    rights: ["create", "organize"],
    launches: true,
    lostReply: "outcome_unknown",
    errors: [...launchErrors, "invalid_ratio", "layout_rejected"],
    routing: {
      kind: "launch",
      satelliteField: "satellite",
      selectorField: "target",
      localSelectorFields: ["session"],
    },
    surfaces: allSurfaces,
  },
  split: {
    description: "Start a pane to the right of a target or below it, in the target's directory.",
    input: Schema.Struct({
      target: OptionalTarget,
      direction: Schema.Literals(["right", "down"]),
      ratio: Ratio,
      ...launchFields,
    }),
    output: Spawned,
    rights: ["create", "organize"],
    launches: true,
    inspects: "directories",
    lostReply: "outcome_unknown",
    errors: [...launchErrors, "invalid_ratio", "layout_rejected"],
    routing: { kind: "local", selectorField: "target" },
    surfaces: { ...allSurfaces, mcp: "phux_spawn with a target splits a pane." },
  },
} as const satisfies Operations;
