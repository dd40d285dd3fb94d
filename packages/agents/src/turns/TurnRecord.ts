// What `TurnStore` saves in host state. The field names are stored keys.
import { TurnEndOutcome } from "@phux/protocol/Agent";
import { defineStateFormat } from "@phux/substrate/host-connection/StateFormat";
import * as Schema from "effect/Schema";
import { createOrderedEntrySchema } from "../state/BoundedHostMap.ts";
import { TranscriptLocation } from "../transcripts/TranscriptLocation.ts";

const OptionalString = Schema.optional(Schema.String);

export const TurnRecord = Schema.Struct({
  id: Schema.String,
  pane: Schema.Int,
  /** The pane's subject, for access checks after the pane has closed. */
  subject: Schema.Struct({
    satellite: OptionalString,
    session: OptionalString,
    resource: OptionalString,
  }),
  /** Null unless phux submitted the prompt. */
  prompt: Schema.NullOr(Schema.String),
  /** The earliest epoch time at which the prompt can have been submitted. */
  fromMs: Schema.Finite,
  endedMs: Schema.NullOr(Schema.Finite),
  outcome: Schema.NullOr(TurnEndOutcome),
  /** The index of the first grid line that can hold the reply. */
  line: Schema.Int,
  transcript: Schema.NullOr(TranscriptLocation),
  reply: Schema.Struct({
    text: Schema.String,
    partial: Schema.Boolean,
    source: Schema.Literals(["screen", "transcript"]),
  }),
});
export type TurnRecord = typeof TurnRecord.Type;

/** A prompt that was typed, stored just before Enter. The pane's next turn is attributed to it. */
export const PromptAttempt = Schema.Struct({
  /** The idempotency key. */
  key: Schema.String,
  /** The SHA-256 of the text. */
  digest: Schema.String,
  pane: Schema.Int,
  /** Emptied once the turn record holds the text. */
  text: Schema.String,
  atMs: Schema.Finite,
  line: Schema.Int,
  turn: Schema.NullOr(Schema.String),
});
export type PromptAttempt = typeof PromptAttempt.Type;

export const turnFormat = defineStateFormat({
  key: "turn/*",
  version: 1,
  encoding: "json",
  schema: createOrderedEntrySchema(TurnRecord),
});

export const promptAttemptFormat = defineStateFormat({
  key: "prompt/*",
  version: 1,
  encoding: "json",
  schema: createOrderedEntrySchema(PromptAttempt),
});

/** Returns an id such as `7-3`. */
export const formatTurnId = (paneId: number, turnNumber: number): string =>
  `${paneId}-${turnNumber}`;

export const parseTurnNumber = (turnId: string): number => Number(turnId.split("-")[1]);
