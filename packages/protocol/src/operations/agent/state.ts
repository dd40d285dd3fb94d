import * as Schema from "effect/Schema";
import { AgentEntry } from "../../Agent.ts";
import { reportableStates } from "../../AgentNames.ts";
import {
  AgentRecord,
  AgentState,
  Attention,
  Explain,
  ManifestProblem,
  Question,
} from "../../Detection.ts";
import {
  defineDocument,
  Name,
  optional,
  optionalFlag,
  OptionalTarget,
  Strings,
  Target,
  Terminal,
} from "../../Fields.ts";
import { allSurfaces, forwardByTarget, type Operations } from "../../Operation.ts";

const agents = Schema.Array(AgentEntry);

const Declared = defineDocument({ terminal: Terminal, record: Schema.NullOr(AgentRecord) });

const pid = optional(Schema.Int, "The reporting process. A nested agent's reports are refused.");

export const agentStateOperations = {
  "agent.list": {
    description: "List every pane's agent, with its state and any question that it asks.",
    input: Schema.Struct({}),
    output: defineDocument({ agents, unreachable: Strings }),
    rights: ["observe"],
    inspects: "directories",
    lostReply: "repeat",
    routing: { kind: "merge", listFields: ["agents"], localRowFields: ["session", "window"] },
    surfaces: allSurfaces,
  },
  "agent.show": {
    description: "Show one pane's agent, with its state and any question that it asks.",
    input: Schema.Struct({ target: OptionalTarget }),
    output: defineDocument({ agents }),
    rights: ["observe"],
    inspects: "directories",
    lostReply: "repeat",
    routing: { ...forwardByTarget, partialViewExitCode: 3 },
    surfaces: allSurfaces,
  },
  "agent.explain": {
    description: "Show an agent's state with every screen rule's result.",
    input: Schema.Struct({ target: OptionalTarget }),
    output: defineDocument({
      agents,
      explain: Schema.NullOr(Explain),
      manifest_problems: Schema.Array(ManifestProblem),
    }),
    rights: ["observe"],
    inspects: "directories",
    lostReply: "repeat",
    routing: { ...forwardByTarget, partialViewExitCode: 3 },
    surfaces: allSurfaces,
  },
  "agent.set": {
    description:
      "Name a pane's agent, and optionally declare its state. Replaces the whole record.",
    input: Schema.Struct({
      target: OptionalTarget,
      name: Name,
      kind: optional(Name),
      state: optional(AgentState, "Overrides detection. Omit it to keep detection on."),
      attention: optional(Attention),
      session: optional(Name, "A free label, such as a job or a fleet."),
    }),
    output: Declared,
    rights: ["bind"],
    inspects: "processes",
    lostReply: "repeat",
    routing: { ...forwardByTarget, partialViewExitCode: 3 },
    surfaces: allSurfaces,
  },
  "agent.clear": {
    description: "Remove the declared record of a pane's agent.",
    input: Schema.Struct({ target: OptionalTarget }),
    output: Declared,
    rights: ["bind"],
    inspects: "processes",
    lostReply: "repeat",
    routing: { ...forwardByTarget, partialViewExitCode: 3 },
    surfaces: allSurfaces,
  },
  "agent.report-state": {
    description: "Report a recognised agent's state from one of its hooks.",
    input: Schema.Struct({ target: Target, state: Schema.Literals(reportableStates), pid }),
    output: defineDocument({ terminal: Terminal, state: AgentState }),
    rights: ["bind"],
    inspects: "processes",
    lostReply: "repeat",
    errors: ["agent_not_recognized", "report_ignored"],
    routing: forwardByTarget,
    surfaces: {
      ...allSurfaces,
      mcp: "It is for an agent's hooks. A model declares a state with phux_agent_set.",
    },
  },
  ask: {
    description: "Raise a question for a pane's program, or withdraw it.",
    input: Schema.Struct({
      target: Target,
      question: optional(Schema.String),
      id: optional(Schema.String, "Without one, the question cannot be answered."),
      suggestions: optional(Strings),
      elapsed_seconds: optional(Schema.Natural, "How long the question has been open."),
      withdraw: optionalFlag("End the question. With `id`, only that one."),
    }),
    output: defineDocument({
      event: Schema.Literals(["asked", "ask_ended"]),
      terminal: Terminal,
      ...Question.fields,
      elapsed_seconds: Schema.NullOr(Schema.Int),
    }),
    rights: ["bind"],
    inspects: "processes",
    lostReply: "outcome_unknown",
    errors: ["invalid_question", "no_active_ask", "ask_stale"],
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
} as const satisfies Operations;
