// The documents that describe a pane's agent.
import * as Schema from "effect/Schema";
import { AgentRecord, AgentState, Detection, Question } from "./Detection.ts";
import { MaybeString, Strings, Terminal } from "./Fields.ts";

export const LiveQuestion = Schema.Struct({
  ...Question.fields,
  source: Schema.Literals(["ask", "title", "dialog"]),
  text: Strings.annotate({ description: "A dialog's rows above its choices, such as a command." }),
});
export type LiveQuestion = typeof LiveQuestion.Type;

export const AgentSession = Schema.Struct({
  resource: Terminal,
  provider: Schema.String,
  native_id: MaybeString,
});
export type AgentSession = typeof AgentSession.Type;

export const SessionRecord = Schema.Struct({
  seq: Schema.Int,
  ts_ms: Schema.Finite,
  type: Schema.String,
  data: Schema.Json,
});
export type SessionRecord = typeof SessionRecord.Type;

export const TurnId = Schema.String.check(
  Schema.isPattern(/^([\w.-]{1,64}\/)?\d{1,10}-\d{1,10}$/u, {
    message: "must be a turn id, such as 7-3",
  }),
).annotate({ terminal: true });

export const TurnEndOutcome = Schema.Literals(["finished", "interrupted", "error", "departed"]);
export type TurnEndOutcome = typeof TurnEndOutcome.Type;

export const AgentEntry = Schema.Struct({
  terminal: Terminal,
  session: MaybeString.annotate({ description: "The name of the pane's phux session." }),
  window: MaybeString,
  ...Detection.fields,
  record: Schema.NullOr(AgentRecord).annotate({ description: "Null if the pane has no agent." }),
  question: Schema.NullOr(LiveQuestion),
  turn: Schema.NullOr(
    Schema.Struct({ id: TurnId, outcome: Schema.NullOr(TurnEndOutcome) }),
  ).annotate({
    description: "The newest turn. Its outcome is null until it ends.",
  }),
  title: MaybeString,
  cwd: MaybeString,
  agent_session: Schema.NullOr(AgentSession),
});
export type AgentEntry = typeof AgentEntry.Type;

export const StateTransition = Schema.Struct({
  from: AgentState,
  to: AgentState,
  via: Schema.Literal("push"),
});
export type StateTransition = typeof StateTransition.Type;

export const AgentIdentity = Schema.Struct({
  name: MaybeString,
  kind: MaybeString,
  state: AgentState,
  session: MaybeString,
});
export type AgentIdentity = typeof AgentIdentity.Type;
