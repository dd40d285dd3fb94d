// What an `AgentPane` saves in host state. The field names are stored keys.
import { SavedTracker } from "@phux/detector";
import { LiveQuestion } from "@phux/protocol/Agent";
import { AgentState } from "@phux/protocol/Detection";
import { defineStateFormat } from "@phux/substrate/host-connection/StateFormat";
import * as Schema from "effect/Schema";

export const StateEdge = Schema.Struct({
  from: AgentState,
  to: AgentState,
  /** Microseconds since the epoch, strictly increasing. Orders the edges of all panes. */
  stamp: Schema.Finite,
});
export type StateEdge = typeof StateEdge.Type;

/** The state that the server keeps in addition to the tracker's. */
const AgentFacts = Schema.Struct({
  /** The number of escape sequences that the saved tracker has observed. */
  heard: Schema.Int,
  edges: Schema.Array(StateEdge),
  /** The number of transitions to `blocked`, which gives a repeated dialog a new id. */
  blocks: Schema.Int,
  /** The id of the job that the agent record describes, if known. */
  speaker: Schema.NullOr(Schema.String),
  /** The id of the last job that showed an input box. */
  boxSeenIn: Schema.NullOr(Schema.String),
  question: Schema.NullOr(LiveQuestion),
  /** The idempotency key of the prompt that the next turn belongs to. */
  attempt: Schema.NullOr(Schema.String),
  /** The number of the last turn that phux sent interrupt keys to. */
  interrupted: Schema.NullOr(Schema.Int),
  /** The number of the last turn that only ran a slash command. */
  command: Schema.NullOr(Schema.Int),
});
export type AgentFacts = {
  -readonly [Key in keyof typeof AgentFacts.Type]: (typeof AgentFacts.Type)[Key];
};

export const createInitialFacts = (): AgentFacts => ({
  heard: 0,
  edges: [],
  blocks: 0,
  speaker: null,
  boxSeenIn: null,
  question: null,
  attempt: null,
  interrupted: null,
  command: null,
});

const PersistedAgentState = Schema.Struct({ tracker: SavedTracker, facts: AgentFacts });
export type PersistedAgentState = typeof PersistedAgentState.Type;

export const agentStateFormat = defineStateFormat({
  key: "pane/#/agent/state",
  version: 1,
  encoding: "json",
  schema: PersistedAgentState,
});
