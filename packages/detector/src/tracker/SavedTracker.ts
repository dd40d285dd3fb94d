import {
  AgentRecord,
  AgentState,
  Question,
  RuleState,
  StatusRecord,
  Turn,
} from "@phux/protocol/Detection";
import * as Schema from "effect/Schema";
import type { TrackerState } from "./TrackerState.ts";

const NullableTime = Schema.NullOr(Schema.Finite);
const NullableString = Schema.NullOr(Schema.String);

const Banner = Schema.Struct({
  outcome: Schema.Literals(["interrupted", "error"]),
  text: Schema.String,
});

const ScreenReading = Schema.Struct({
  state: RuleState,
  rule: NullableString,
  banner: Schema.NullOr(Banner),
  since: Schema.Finite,
  digest: Schema.String,
});

const OptionalClaim = Schema.optionalKey(
  Schema.Struct({
    state: Schema.Literals(["working", "blocked", "done"]),
    signal: Schema.String,
    at: Schema.Finite,
    error: Schema.optionalKey(Schema.Boolean),
  }),
);

/**
 * The Schema of a saved tracker. The `Tracker` constructor checks only the version, so decode state
 * from storage with this Schema first. The fields are internal, so the type is `unknown`.
 *
 * @example
 * ```ts
 * const saved = Schema.decodeUnknownSync(SavedTracker)(JSON.parse(text));
 * const tracker = new Tracker(rulebook, saved);
 * ```
 */
export const SavedTracker: Schema.Codec<unknown> = Schema.Struct({
  version: Schema.Literal(1),
  exited: Schema.Boolean,
  job: Schema.NullOr(
    Schema.Struct({ id: Schema.String, isShell: Schema.Boolean, isPhux: Schema.Boolean }),
  ),
  agent: Schema.NullOr(
    Schema.Struct({
      kind: Schema.String,
      job: Schema.String,
      since: Schema.Finite,
      missingSince: Schema.optionalKey(Schema.Finite),
    }),
  ),
  title: Schema.String,
  progress: Schema.String,
  checkAt: NullableTime,
  checkedAt: NullableTime,
  outputAt: NullableTime,
  reading: Schema.NullOr(ScreenReading),
  grewAt: NullableTime,
  settleAt: NullableTime,
  settled: Schema.NullOr(ScreenReading),
  echo: NullableString,
  status: Schema.mutable(Schema.Array(StatusRecord)),
  statusJobs: Schema.Record(Schema.String, Schema.String),
  declared: Schema.NullOr(Schema.Struct({ record: AgentRecord, job: NullableString })),
  claims: Schema.Struct({ stream: OptionalClaim, hook: OptionalClaim, prompt: OptionalClaim }),
  ask: Schema.NullOr(Schema.Struct({ question: Question, job: NullableString })),
  titleAsk: Schema.NullOr(Question),
  state: AgentState,
  dialogAt: Schema.Union([NullableTime, Schema.Literal(true)]),
  turn: Schema.NullOr(Turn),
  lastTurn: Schema.NullOr(Turn),
}) satisfies Schema.Codec<TrackerState>;
