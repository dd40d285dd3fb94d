import * as Schema from "effect/Schema";
import { AgentSession, SessionRecord } from "../../Agent.ts";
import { sessionEventTypes } from "../../AgentNames.ts";
import { NativeId } from "../../Archive.ts";
import { defineDocument, Name, optional, Target, Terminal } from "../../Fields.ts";
import { allSurfaces, forwardByTarget, type Operations } from "../../Operation.ts";

const session = { ...AgentSession.fields, parent: Terminal };

const SessionOrPane = Target.annotate({ description: "An agent session's @N, or its pane." });

const pid = optional(Schema.Int, "The reporting process. A nested agent's reports are refused.");

const log = { target: SessionOrPane, tail: optional(Schema.Natural, "Only the last N records.") };

export const agentSessionOperations = {
  "agent.session.open": {
    description: "Open a pane's agent session, a log of hook events, or update the open one.",
    input: Schema.Struct({
      target: Target,
      provider: Name,
      native_id: optional(NativeId, "The agent's own id for the conversation, used to resume it."),
      pid,
    }),
    output: defineDocument(session),
    rights: ["bind"],
    inspects: "directories",
    lostReply: "repeat",
    localOnly: true,
    errors: ["not_producer", "report_ignored"],
    routing: { kind: "local", selectorField: "target" },
    surfaces: allSurfaces,
  },
  "agent.session.close": {
    description: "Close an agent session and drop its log. The pane stays.",
    input: Schema.Struct({ target: SessionOrPane, pid }),
    output: defineDocument(session),
    rights: ["bind"],
    inspects: "processes",
    lostReply: "outcome_unknown",
    localOnly: true,
    errors: ["not_producer", "no_agent_session", "report_ignored"],
    routing: { kind: "local", selectorField: "target" },
    surfaces: allSurfaces,
  },
  "agent.emit": {
    description: "Append a record to an agent session.",
    input: Schema.Struct({
      target: SessionOrPane,
      type: Schema.String.annotate({ description: `One of ${sessionEventTypes.join(", ")}.` }),
      data: optional(Schema.Json, "An object."),
      pid,
    }),
    output: defineDocument({
      resource: Terminal,
      seq: Schema.Int,
      ts_ms: Schema.Finite,
      type: Schema.String,
    }),
    rights: ["bind"],
    inspects: "directories",
    lostReply: "outcome_unknown",
    localOnly: true,
    errors: ["not_producer", "no_agent_session", "record_invalid", "overflow", "report_ignored"],
    routing: { kind: "local", selectorField: "target" },
    surfaces: allSurfaces,
  },
  "agent.log": {
    description: "Read an agent session's records.",
    input: Schema.Struct(log),
    output: defineDocument({ ...session, records: Schema.Array(SessionRecord) }),
    rights: ["observe"],
    lostReply: "repeat",
    errors: ["no_agent_session"],
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
  "agent.follow": {
    description: "Stream an agent session's records until it closes.",
    input: Schema.Struct({ ...log, after: optional(Schema.Natural, "Start after this `seq`.") }),
    output: SessionRecord,
    stream: true,
    rights: ["observe"],
    lostReply: "repeat",
    errors: ["no_agent_session"],
    routing: forwardByTarget,
    surfaces: {
      ...allSurfaces,
      mcp: "A tool call cannot stream. phux_agent_log reads the records.",
    },
  },
} as const satisfies Operations;
