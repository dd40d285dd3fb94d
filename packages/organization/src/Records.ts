// A session has windows, a window is a tree of splits, and each leaf (an entry) shows a resource.
// A resource is a pane as the store knows it: how to start it, and how its latest activation went.
// Every resource is in exactly one entry of its session. These shapes are also the stored format.
import { LaunchedAs, ResumeRecord, SavedAgent } from "@phux/protocol/Archive";
import { ExecutionOutcome, ExecutionState, LaunchDiagnostic } from "@phux/protocol/Durable";
import { DurableKey, HexId, Strings } from "@phux/protocol/Fields";
import { createTreeSchema } from "@phux/protocol/Layout";
import * as Schema from "effect/Schema";

export const Entry = Schema.Struct({
  kind: Schema.Literal("pane"),
  entry: HexId,
  resource: DurableKey,
});
export type Entry = typeof Entry.Type;

export const Window = Schema.Struct({
  id: HexId,
  name: Schema.NullOr(Schema.String),
  root: createTreeSchema(Entry, "EntryTree"),
});
export type Window = typeof Window.Type;

export const Session = Schema.Struct({
  key: DurableKey,
  id: Schema.Int,
  name: Schema.String,
  keepEmpty: Schema.Boolean,
  arrangement: DurableKey,
  revision: Schema.Int,
  /** The path of the git worktree that the session was opened for. */
  worktree: Schema.optional(Schema.String),
  windows: Schema.Array(Window),
});
export type Session = typeof Session.Type;

export const LaunchSpec = Schema.Struct({
  /** Empty for the default shell. */
  argv: Strings,
  cwd: Schema.String,
  /** Only the variables that the request named. The caller's environment is never stored. */
  env: Schema.Record(Schema.String, Schema.String),
  cols: Schema.Int,
  rows: Schema.Int,
  retainSecs: Schema.Int,
  launch: Schema.optional(LaunchedAs),
});
export type LaunchSpec = typeof LaunchSpec.Type;

export const Activation = Schema.Struct({
  number: Schema.Int,
  terminalId: Schema.Int,
  instance: HexId,
  /** The id of the host, recorded before the launch. Only that host knows whether it happened. */
  host: HexId,
  state: ExecutionState,
  outcome: Schema.NullOr(ExecutionOutcome),
  endedAt: Schema.NullOr(Schema.Finite),
  diagnostic: Schema.NullOr(LaunchDiagnostic),
  process: Schema.NullOr(Schema.Struct({ pid: Schema.Int, startMs: Schema.Finite })),
  /** The program ended because the server stopped, so `restore` starts it again. */
  interrupted: Schema.Boolean,
});
export type Activation = typeof Activation.Type;

/** What was last seen of a running pane, for its next activation. */
export const LastState = Schema.Struct({
  /** The directory of a shell. */
  cwd: Schema.optional(Schema.String),
  /** The name of the program in a shell's foreground. */
  program: Schema.optional(Schema.String),
  tags: Schema.optional(Strings),
  agent: Schema.optional(SavedAgent),
});
export type LastState = typeof LastState.Type;

export const Resource = Schema.Struct({
  key: DurableKey,
  session: DurableKey,
  name: Schema.NullOr(Schema.String),
  /** The resource remains after its program ends, until it is removed. */
  durable: Schema.Boolean,
  recipe: LaunchSpec,
  /** The agent's latest conversation, which can be resumed only in its original `cwd`. */
  conversation: Schema.optional(Schema.Struct({ record: ResumeRecord, cwd: Schema.String })),
  /** Absent in records of 0.1.0. */
  lastState: Schema.optional(LastState),
  activation: Activation,
});
export type Resource = typeof Resource.Type;

export interface StoredReceipt {
  readonly idempotency_key: string;
  /** A keyed hash of the whole request, environment values included. */
  readonly digest: string;
  readonly session: string;
  readonly resource: string;
  readonly arrangement: string;
  readonly entry: string;
  readonly created_at_ms: number;
}

export interface Counters {
  readonly terminal: number;
  readonly session: number;
}

export interface OrganizationState {
  readonly sessions: ReadonlyMap<string, Session>;
  readonly resources: ReadonlyMap<string, Resource>;
  /** The last allocated ids. */
  readonly counters: Counters;
}

export const isLive = ({ activation }: Resource): boolean =>
  ["starting", "running", "stopping"].includes(activation.state);
