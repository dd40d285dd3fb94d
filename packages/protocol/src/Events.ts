import * as Schema from "effect/Schema";
import { AgentState, Attention, Question } from "./Detection.ts";
import { ExecutionState } from "./Durable.ts";
import { resourceEventNames, sessionEventNames } from "./EventNames.ts";
import { optional, Size, Terminal } from "./Fields.ts";

const journalFields = { seq: Schema.Int, ts_ms: Schema.Finite };

const definePaneEvent = <const Name extends string, const Fields extends Schema.Struct.Fields>(
  names: readonly Name[],
  fields: Fields,
) =>
  Schema.Struct({ event: Schema.Literals(names), terminal: Terminal, ...fields, ...journalFields });

const sourceGap = {
  event: Schema.Literal("source_gap"),
  dropped: Schema.NullOr(Schema.Int).annotate({ description: "Null if the count is unknown." }),
  reason: optional(Schema.String),
};

export const JournalEvent = Schema.Union([
  definePaneEvent(
    ["bell", "command_started", "dirty", "emulator_reset", "idle", "pane_spawned"],
    {},
  ),
  definePaneEvent(["title_changed"], { title: Schema.String }),
  definePaneEvent(["command_finished"], { exit_code: Schema.NullOr(Schema.Int) }),
  definePaneEvent(["pane_resized"], Size.fields),
  definePaneEvent(["pane_closed"], {
    exit_status: Schema.NullOr(Schema.Int),
    signal: Schema.NullOr(Schema.Int),
  }),
  definePaneEvent(["agent_state"], {
    name: Schema.String,
    kind: optional(Schema.String),
    session: optional(Schema.String, "The record's free label."),
    state: Schema.NullOr(AgentState).annotate({ description: "Null when the record was removed." }),
    attention: Attention,
    from: optional(AgentState, "Absent for a new record."),
    error: optional(Schema.Literal(true), "The agent stopped because something failed."),
  }),
  definePaneEvent(["asked"], { ...Question.fields, elapsed_seconds: Schema.NullOr(Schema.Int) }),
  definePaneEvent(["ask_ended"], { id: Schema.String }),
  definePaneEvent(resourceEventNames, {
    resource: Schema.String,
    session: Schema.String,
    activation: Schema.Int,
    state: ExecutionState,
  }),
  Schema.Struct({
    event: Schema.Literals(sessionEventNames),
    session: Schema.String,
    name: Schema.String,
    revision: Schema.Int,
    ...journalFields,
  }),
  Schema.Struct({
    event: Schema.Literal("state_lost"),
    terminal: optional(Terminal),
    key: Schema.String.annotate({ description: "The host state entry that could not be read." }),
    reason: Schema.String,
    ...journalFields,
  }),
  Schema.Struct({
    event: Schema.Literal("link_changed"),
    host: Schema.String,
    state: Schema.Literals(["up", "down"]),
    ...journalFields,
  }),
  Schema.Struct({ ...sourceGap, host: Schema.String, ...journalFields }),
]);
export type JournalEvent = typeof JournalEvent.Type;

type WithoutJournalFields<Event> = Event extends unknown ? Omit<Event, "seq" | "ts_ms"> : never;
export type NewEvent = WithoutJournalFields<JournalEvent>;

export const WatchEvent = Schema.Union([
  ...JournalEvent.members,
  Schema.Struct({
    event: Schema.Literal("journal_gap"),
    first_missing: Schema.Int,
    last_missing: Schema.Int,
  }),
  Schema.Struct(sourceGap),
]);
export type WatchEvent = typeof WatchEvent.Type;
