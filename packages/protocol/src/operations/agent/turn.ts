import * as Schema from "effect/Schema";
import {
  AgentEntry,
  AgentIdentity,
  LiveQuestion,
  StateTransition,
  TurnEndOutcome,
  TurnId,
} from "../../Agent.ts";
import { AgentState, Question, RuleState } from "../../Detection.ts";
import {
  defineDocument,
  IdempotencyKey,
  MaybeString,
  Milliseconds,
  NulFree,
  optional,
  optionalFlag,
  OptionalTarget,
  Strings,
  Target,
  Terminal,
} from "../../Fields.ts";
import { inputErrors } from "../../InputErrors.ts";
import { limits } from "../../Limits.ts";
import { allSurfaces, forwardByTarget, type Operations } from "../../Operation.ts";

const addressed = {
  target: Target,
  expect_agent: optional(Schema.String, "Refuse unless the agent has this name."),
  expect_kind: optional(Schema.String, "Refuse unless the agent is of this kind."),
};

const addressErrors = ["no_agent_record", "agent_mismatch", "agent_departed"] as const;

const until = optional(
  Schema.Array(RuleState).check(Schema.isMinLength(1)),
  "The states to wait for. Default: idle, blocked and done.",
);

const timeout_ms = optional(Milliseconds, "Default: no limit.");

/** On a hub, a string that combines the numeric cursors of several machines. */
const Cursor = Schema.Union([Schema.Natural, Schema.String]);

const Outcome = Schema.NullOr(Schema.Literals([...TurnEndOutcome.literals, "blocked"]));

const progress = {
  turn: Schema.NullOr(TurnId),
  outcome: Outcome.annotate({ description: "Null while the agent works, or outside a turn." }),
  question: Schema.NullOr(LiveQuestion),
  edge: Schema.NullOr(StateTransition),
  agent: AgentIdentity,
};

export const agentTurnOperations = {
  "agent.prompt": {
    description: "Submit a prompt to an agent. Succeeds only once the agent accepts it.",
    input: Schema.Struct({
      ...addressed,
      text: Schema.String,
      queue: optionalFlag("If the agent is working, wait for its turn to end first."),
      force: optionalFlag("Type it even though the agent's input box cannot be seen."),
      wait: optionalFlag("Also wait until the turn ends or the agent is blocked."),
      until,
      timeout_ms,
      idempotency_key: optional(IdempotencyKey, "32 hex digits. A retry returns the first turn."),
    }),
    output: defineDocument({
      terminal: Terminal,
      ...progress,
      turn: TurnId,
      delivery: Schema.Literal("ok"),
      operation_id: Schema.String,
      replayed: Schema.Boolean.annotate({ description: "An earlier request submitted it." }),
      pre_submit_state: AgentState,
      staleness_bound_ms: Schema.Null,
      attempts: Schema.Int.annotate({ description: "How many times Enter was pressed." }),
      submit_ms: Schema.Finite,
      transition_observed: Schema.Boolean,
      matched_by: Schema.NullOr(Schema.Literal("transition")),
      waited_ms: Schema.NullOr(Schema.Finite),
      degraded_to_polling: Schema.Literal(false),
    }),
    rights: ["input", "observe"],
    inspects: "directories",
    lostReply: "delivery_unknown",
    errors: [
      ...addressErrors,
      ...inputErrors,
      "agent_blocked",
      "agent_busy",
      "agent_not_ready",
      "agent_has_draft",
      "not_submitted",
      "duplicate_operation",
      "timed_out",
    ],
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
  "agent.wait": {
    description: "Wait until a turn ends, or until an agent enters a given state.",
    input: Schema.Struct({
      target: OptionalTarget,
      turn: optional(TurnId, "Wait for this turn, even if it has already ended."),
      any: optionalFlag("Wait for the first of `targets`, or of all agents."),
      targets: optional(Schema.Array(Target).check(Schema.isMaxLength(limits.panes))),
      until,
      or_current: optionalFlag("Also accept the current state, marked `stale`."),
      since: optional(Cursor, "Count changes after this `cursor` of an earlier wait."),
      timeout_ms,
    }),
    output: defineDocument({
      terminal: Schema.NullOr(Terminal),
      satisfied: Schema.Boolean,
      stale: Schema.Boolean,
      ...progress,
      baseline: AgentState,
      state: AgentState,
      cursor: Cursor,
      observations: Schema.Struct({ edges: Schema.Int, pushes: Schema.Int, polls: Schema.Int }),
      detection: Schema.NullOr(AgentEntry),
    }),
    rights: ["observe"],
    inspects: "directories",
    lostReply: "repeat",
    errors: ["no_agent_record", "agent_departed", "no_such_turn", "timed_out"],
    routing: {
      ...forwardByTarget,
      turnField: "turn",
      race: { flagField: "any", selectorsField: "targets", cursorField: "since" },
    },
    surfaces: allSurfaces,
  },
  "agent.read": {
    description: "Read an agent's reply in a turn.",
    input: Schema.Struct({
      target: OptionalTarget,
      turn: optional(TurnId, "Default: the pane's newest turn."),
    }),
    output: defineDocument({
      terminal: Terminal,
      turn: TurnId,
      outcome: Schema.NullOr(TurnEndOutcome),
      text: Schema.String,
      partial: Schema.Boolean.annotate({ description: "Some of the reply may be missing." }),
      source: Schema.Literals(["transcript", "screen"]),
    }),
    rights: ["observe"],
    inspects: "processes",
    lostReply: "repeat",
    errors: ["no_such_turn"],
    routing: { ...forwardByTarget, turnField: "turn" },
    surfaces: allSurfaces,
  },
  "agent.answer": {
    description: "Answer an agent's question or dialog, unless it has changed.",
    input: Schema.Struct({
      target: Target,
      id: Schema.String.annotate({ description: "The question's id." }),
      choice: optional(Schema.Natural, "A suggestion's number, from 1."),
      text: optional(Schema.String, "A suggestion's text."),
      allow_unlisted: optionalFlag("Allow text that is not a suggestion."),
    }),
    output: defineDocument({
      terminal: Terminal,
      ask: Question,
      answer: Schema.String,
      source: Schema.Literals(["choice", "text"]),
      operation_id: Schema.String,
      delivered: Schema.Literal(true),
    }),
    rights: ["input", "observe"],
    lostReply: "delivery_unknown",
    errors: [
      ...inputErrors,
      "no_active_ask",
      "ask_unidentified",
      "ask_stale",
      "answer_choice_out_of_range",
      "answer_not_suggested",
      "agent_departed",
      "not_submitted",
    ],
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
  "agent.interrupt": {
    description: "Stop an agent's turn with its own keys, and confirm that it stopped.",
    input: Schema.Struct({ ...addressed, timeout_ms: optional(Milliseconds, "Default 10,000.") }),
    output: defineDocument({
      terminal: Terminal,
      interrupted: Schema.Boolean.annotate({ description: "False if there was nothing to stop." }),
      turn: Schema.NullOr(TurnId),
      outcome: Schema.NullOr(TurnEndOutcome),
      agent: AgentIdentity,
    }),
    rights: ["input", "observe"],
    inspects: "processes",
    lostReply: "delivery_unknown",
    errors: [...addressErrors, "agent_not_recognized", "not_interrupted"],
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
  "agent.send-keys": {
    description: "Type text and named keys into a pane, if its agent is still running.",
    input: Schema.Struct({ ...addressed, keys: Strings.check(Schema.isMinLength(1)) }),
    output: defineDocument({
      terminal: Terminal,
      agent: AgentIdentity,
      keys: Schema.Int,
      verified: Schema.Boolean,
      delivery: Schema.Literal("ok"),
      operation_id: Schema.String,
      attempts: Schema.Int,
    }),
    rights: ["input"],
    inspects: "processes",
    lostReply: "delivery_unknown",
    errors: [...addressErrors, ...inputErrors, "invalid_key_spec"],
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
  "agent.start": {
    description: "Start an agent at a shell's prompt, name it, and wait until it is ready.",
    input: Schema.Struct({
      target: Target,
      name: Schema.String.annotate({ description: "For %NAME selectors." }),
      kind: Schema.String.annotate({ description: "Such as claude or codex." }),
      integration: optional(Schema.String, "Default: the one for this kind."),
      args: optional(Schema.Array(NulFree), "More arguments for the agent."),
      no_wait: optionalFlag("Return once the command is typed."),
      force: optionalFlag("Type it even if the pane's shell is not at its prompt."),
      timeout_ms: optional(Milliseconds, "Default 60,000."),
    }),
    output: defineDocument({
      terminal: Terminal,
      name: Schema.String,
      kind: Schema.String,
      integration: Schema.String,
      started: Schema.Literal(true),
      ready: Schema.Boolean,
      state: AgentState,
      question: Schema.NullOr(LiveQuestion),
      shell_check: Schema.Literals(["at_prompt", "forced"]),
      readiness: Schema.NullOr(
        Schema.Struct({
          identity: Schema.String,
          transition: StateTransition,
          state_source: Schema.String,
          matched_rule: MaybeString,
          fallback_reason: MaybeString,
          manifest_asserts_idle: Schema.Boolean,
          latency_ms: Schema.Finite,
          observations: Schema.Int,
        }),
      ),
    }),
    rights: ["input", "observe"],
    inspects: "directories",
    lostReply: "outcome_unknown",
    errors: [
      "invalid_agent_name",
      "unsupported_agent_kind",
      "unknown_integration",
      "ambiguous_integration",
      "invalid_launch_argv",
      "target_not_shell",
      "agent_detection_unavailable",
      "agent_name_conflict",
      "agent_kind_mismatch",
      "agent_departed",
      "agent_start_timeout",
    ],
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
} as const satisfies Operations;
