// A checkpoint is a pane's state at one stream position. The host discards the stream before that
// position, and a new server restores the checkpoint and replays the rest.
import * as Schema from "effect/Schema";
import { defineStateFormat, type ValueFormat } from "../host-connection/StateFormat.ts";
import { ChildExit } from "../pty-host/HostMessages.ts";

const PaneCheckpoint = Schema.Struct({
  position: Schema.Natural,
  /** The number of the last stream event that the checkpoint includes. */
  afterNote: Schema.Natural,
  cols: Schema.Natural,
  rows: Schema.Natural,
  exit: Schema.UndefinedOr(ChildExit),
  /** The grid and each part are decoded separately, so that one cannot invalidate another. */
  grid: Schema.Uint8Array,
  parts: Schema.Record(Schema.String, Schema.Unknown),
  /** A part that is not listed has version 1. */
  partVersions: Schema.optional(Schema.Record(Schema.String, Schema.Natural)),
});
export type PaneCheckpoint = typeof PaneCheckpoint.Type;

export const checkpointFormat = defineStateFormat({
  key: "pane/#/checkpoint/state",
  version: 1,
  encoding: "v8",
  schema: PaneCheckpoint,
});

/** The sealed history blocks, by id. The version in the grid's state covers their contents. */
export const historyBlockFormat = defineStateFormat<Uint8Array>({
  key: "pane/#/checkpoint/#",
  version: 1,
  encoding: "bytes",
  schema: Schema.Uint8Array,
});

/** State that an observer derives from the stream, and so must be saved at the same position. */
export interface CheckpointPartFormat<Value> extends ValueFormat<Value> {
  /** The key in `PaneCheckpoint.parts`. */
  readonly name: string;
}

/** Infers `Value` from `format.schema`. */
export const defineCheckpointPart = <Value>(
  format: CheckpointPartFormat<Value>,
): CheckpointPartFormat<Value> => format;
