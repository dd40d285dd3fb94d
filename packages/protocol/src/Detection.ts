// The documents that the agent detector produces.
import * as Schema from "effect/Schema";
import { agentStates, attentionLevels, awaitableStates } from "./AgentNames.ts";

const Strings = Schema.Array(Schema.String);
const OptionalString = Schema.optionalKey(Schema.String);

export const AgentState = Schema.Literals(agentStates);
export type AgentState = typeof AgentState.Type;

export const Attention = Schema.Literals(attentionLevels);
export type Attention = typeof Attention.Type;

/** The value of a pane's `phux.agent/v1` key. */
export const AgentRecord = Schema.Struct({
  name: Schema.String,
  kind: OptionalString,
  state: AgentState,
  attention: Schema.optionalKey(Attention).annotate({
    description: "Absent when it follows from the state.",
  }),
  session: OptionalString.annotate({ description: "A free label, such as a job or a fleet." }),
});
export type AgentRecord = typeof AgentRecord.Type;

export const StatusRecord = Schema.Struct({
  id: Schema.String.annotate({ description: "A path. The root record's is empty." }),
  state: Schema.Literals(["idle", "working", "done", "blocked", "error"]),
  kind: Schema.optionalKey(Schema.Literals(["permission", "question", "auth"])),
  progress: Schema.optionalKey(Schema.Int),
  app: OptionalString,
  title: OptionalString,
  msg: OptionalString,
});
export type StatusRecord = typeof StatusRecord.Type;

/** The value of a pane's `phux.program-status/v1` key. */
export const ProgramStatus = Schema.Struct({ record_ids: Strings, active: StatusRecord });
export type ProgramStatus = typeof ProgramStatus.Type;

export const Question = Schema.Struct({
  id: Schema.String.annotate({ description: "Empty if the question cannot be answered." }),
  question: Schema.String,
  suggestions: Strings,
});
export type Question = typeof Question.Type;

export const Choice = Schema.Struct({
  number: Schema.Int,
  label: Schema.String,
  detail: OptionalString,
  selected: Schema.Boolean,
  keys: Schema.NullOr(Strings).annotate({
    description: "The keys that select it, or null if the current selection is not visible.",
  }),
});
export type Choice = typeof Choice.Type;

export const Dialog = Schema.Struct({
  question: Schema.String,
  text: Strings.annotate({ description: "Every row above the choices, such as the command." }),
  choices: Schema.Array(Choice),
  fingerprint: Schema.String.annotate({
    description: "Changes with the text or the choices, but not with the selection.",
  }),
});
export type Dialog = typeof Dialog.Type;

export const TurnOutcome = Schema.Literals([
  "finished",
  "interrupted",
  "error",
  "departed",
  "restarted",
]);
export type TurnOutcome = typeof TurnOutcome.Type;

export const Turn = Schema.Struct({
  number: Schema.Int.annotate({ description: "Counts the pane's turns from 1." }),
  started_at_ms: Schema.Finite,
  ended_at_ms: Schema.NullOr(Schema.Finite),
  outcome: Schema.NullOr(TurnOutcome),
});
export type Turn = typeof Turn.Type;

export const Source = Schema.Struct({
  kind: Schema.Literals([
    "agent_record",
    "stream",
    "program_status",
    "hook",
    "prompt",
    "ask",
    "title_ask",
    "screen",
    "identity",
    "plugin_report",
  ]),
  signal: Schema.String,
  confidence: Schema.Finite,
  observed: Schema.String,
});
export type Source = typeof Source.Type;

/** The detector's part of an entry of `agent list`. */
export const Detection = Schema.Struct({
  agent: Schema.Struct({ id: Schema.String, label: Schema.String, kind: Schema.String }),
  state: AgentState,
  error: Schema.Boolean.annotate({ description: "The agent stopped because something failed." }),
  confidence: Schema.Finite,
  attention: Attention,
  explanation: Schema.String,
  sources: Schema.Array(Source).annotate({ description: "The deciding source comes first." }),
});
export type Detection = typeof Detection.Type;

export const ManifestProblem = Schema.Struct({
  file: Schema.String,
  line: Schema.Int,
  message: Schema.String,
});
export type ManifestProblem = typeof ManifestProblem.Type;

export interface Evidence {
  readonly op: string;
  readonly pattern?: string;
  readonly matched: boolean;
  readonly children?: readonly Evidence[];
}
export const Evidence: Schema.Codec<Evidence> = Schema.Struct({
  op: Schema.String,
  pattern: OptionalString,
  matched: Schema.Boolean,
  children: Schema.optionalKey(Schema.Array(Schema.suspend(() => Evidence))),
}).annotate({ identifier: "Evidence" });

export const RuleState = Schema.Literals(awaitableStates);
export type RuleState = typeof RuleState.Type;

export const Explain = Schema.Struct({
  kind: Schema.String,
  name: Schema.String,
  state: Schema.optionalKey(RuleState).annotate({ description: "The matched rule's state." }),
  detector_state: Schema.Literals([...RuleState.literals, "frozen"]),
  fallback_reason: OptionalString,
  matched_rule: Schema.NullOr(Schema.String),
  freeze: Schema.Boolean,
  visible_idle: Schema.Boolean,
  dialog: Schema.NullOr(Dialog),
  regions: Schema.Array(
    Schema.Struct({ region: Schema.String, empty: Schema.Boolean, lines: Strings }),
  ),
  evaluated_rules: Schema.Array(
    Schema.Struct({
      id: Schema.String,
      priority: Schema.Int,
      region: Schema.String,
      state: Schema.NullOr(RuleState),
      matched: Schema.Boolean,
      visible_idle: Schema.Boolean,
      skip_state_update: Schema.Boolean,
      evidence: Evidence,
    }),
  ),
});
export type Explain = typeof Explain.Type;

/** The document of `agent explain --file`. */
export const ExplainReport = Schema.Struct({
  schema_version: Schema.Literal(1),
  capture: Schema.Struct({
    path: Schema.String,
    format: Schema.Literals(["json", "text"]),
    rows: Schema.Int,
    cols: Schema.NullOr(Schema.Int),
    title: Schema.String,
  }),
  explain: Explain,
  manifest_problems: Schema.Array(ManifestProblem),
});
export type ExplainReport = typeof ExplainReport.Type;
