import * as Schema from "effect/Schema";
import { AgentSession } from "../Agent.ts";
import { Execution } from "../Durable.ts";
import {
  defineDocument,
  DurableKey,
  Exit,
  Milliseconds,
  optional,
  OptionalTarget,
  RepeatedTarget,
  SessionTarget,
  Strings,
  Target,
  Terminal,
} from "../Fields.ts";
import { Lifecycle } from "../Inventory.ts";
import { launchErrors, restoreWarnings } from "../LaunchFields.ts";
import { allSurfaces, forwardByTarget, type Operations } from "../Operation.ts";

const RecordEdit = defineDocument({
  verb: Schema.Literals(["relaunch", "rm"]),
  target: RepeatedTarget,
  key: Schema.String,
  revision: Schema.Int,
  terminal: Schema.NullOr(Terminal),
  terminal_id: Schema.NullOr(Terminal),
});

export const DurableResource = Schema.Struct({
  schema_version: Schema.Literal(2),
  authority: DurableKey,
  resource: DurableKey,
  session: DurableKey,
  name: Schema.NullOr(Schema.String),
  kind: Schema.Literal("terminal"),
  execution: Schema.NullOr(Execution),
  terminal_id: Schema.NullOr(Schema.Int),
});

export const LiveResource = defineDocument({
  resource: Terminal,
  key: Schema.NullOr(DurableKey),
  kind: Schema.Literals(["terminal", "agent_session"]),
  parent: Schema.NullOr(Terminal),
  session: Schema.NullOr(Schema.String),
  title: Schema.NullOr(Schema.String),
  cwd: Schema.NullOr(Schema.String),
  lifecycle: Lifecycle,
  exit: Schema.NullOr(Exit),
  execution: Schema.NullOr(Execution),
  input_holder: Schema.Null,
  viewers: Schema.Int,
  process: Schema.Struct({
    child: Schema.NullOr(Schema.Struct({ pid: Schema.Int, start_ms: Schema.Finite })),
    foreground: Schema.NullOr(
      Schema.Struct({ pgid: Schema.Int, start_ms: Schema.Finite, name: Schema.String }),
    ),
    cwd: Schema.NullOr(Schema.String),
    prompt: Schema.Struct({
      state: Schema.Literals(["unknown", "at_prompt", "running"]),
      last_exit_code: Schema.NullOr(Schema.Int),
    }),
    exit: Schema.NullOr(Exit),
  }),
  tags: Strings,
  agent: Schema.NullOr(Schema.Json),
  agent_session: Schema.NullOr(AgentSession),
  program_status: Schema.NullOr(Schema.Json),
  unreachable: Strings,
});

export const resourceOperations = {
  "resource.show": {
    description: "Describe a pane. A full ^KEY gives its durable record.",
    input: Schema.Struct({ target: OptionalTarget }),
    output: Schema.Union([LiveResource, DurableResource]),
    rights: ["inventory"],
    inspects: "directories",
    lostReply: "repeat",
    routing: { ...forwardByTarget, partialViewExitCode: 3 },
    surfaces: allSurfaces,
  },
  "resource.wait": {
    description: "Wait until a pane's program has exited, and return its status.",
    input: Schema.Struct({ target: Target, timeout_ms: optional(Milliseconds) }),
    output: defineDocument({
      resource: Terminal,
      outcome: Schema.Literals(["exited", "gone", "timed_out"]),
      exit: Schema.NullOr(Exit),
      retained: Schema.Boolean,
      waited_ms: Schema.Finite,
      cursor: Schema.String,
      evidence_lost: Schema.Boolean.annotate({ description: "The exit status was not observed." }),
    }),
    rights: ["observe"],
    lostReply: "repeat",
    errors: ["timed_out", "pane_closed"],
    routing: forwardByTarget,
    surfaces: { ...allSurfaces, mcp: "phux_wait with `exit` waits for the same event." },
  },
  relaunch: {
    description: "Start an ended pane's command again, in the same location.",
    input: Schema.Struct({ target: Target }),
    output: Schema.Struct({ ...RecordEdit.fields, warnings: restoreWarnings }),
    rights: ["create"],
    launches: true,
    inspects: "processes",
    lostReply: "outcome_unknown",
    errors: [...launchErrors, "conflict", "execution_uncertain"],
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
  rm: {
    description: "Remove an ended pane or an empty session.",
    input: Schema.Struct({ target: Target }),
    output: RecordEdit,
    rights: ["terminate"],
    inspects: "processes",
    lostReply: "outcome_unknown",
    errors: ["conflict", "not_empty", "execution_uncertain"],
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
  restore: {
    description: "Relaunch every pane that ended because the server stopped.",
    input: Schema.Struct({ session: optional(SessionTarget, "Default: every session.") }),
    output: defineDocument({
      restored: Schema.Array(Schema.Struct({ key: Schema.String, terminal: Terminal })),
      failed: Schema.Array(
        Schema.Struct({ key: Schema.String, code: Schema.String, message: Schema.String }),
      ),
      warnings: restoreWarnings,
    }),
    rights: ["create"],
    launches: true,
    inspects: "processes",
    lostReply: "outcome_unknown",
    routing: { kind: "local", localSelectorFields: ["session"] },
    surfaces: { ...allSurfaces, mcp: "phux_relaunch restarts an exited pane." },
  },
} as const satisfies Operations;
