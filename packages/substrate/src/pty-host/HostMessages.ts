// The messages between the host and the server. Import their types from `HostProtocol.ts`, so that
// the host loads no Effect. Neither side decodes them at run time, because they carry every output
// chunk: `hostProtocolVersion` guards compatibility, and a test decodes real traffic.
//
// A pane's stream is its output, addressed by byte offset, with numbered events (`note`) between
// the bytes. The host retains the stream from the last checkpoint, and replays it to a new server.
import { LaunchDiagnostic } from "@phux/protocol/Durable";
import { HexId } from "@phux/protocol/Fields";
import { ErrorDocument } from "@phux/protocol/Wire";
import * as Schema from "effect/Schema";

export const ChildExit = Schema.Struct({
  status: Schema.NullOr(Schema.Int),
  signal: Schema.NullOr(Schema.Int),
  at: Schema.Finite,
});
export type ChildExit = typeof ChildExit.Type;

export const StreamEvent = Schema.Union([
  Schema.Struct({ kind: Schema.Literal("resize"), cols: Schema.Int, rows: Schema.Int }),
  Schema.Struct({ kind: Schema.Literal("exit"), exit: ChildExit }),
  /** An annotation from the server. `request` is the write that was about to start, if any. */
  Schema.Struct({
    kind: Schema.Literal("memo"),
    memo: Schema.Unknown,
    request: Schema.optional(Schema.Int),
  }),
]);
export type StreamEvent = typeof StreamEvent.Type;

export const PtyLaunch = Schema.Struct({
  argv: Schema.Array(Schema.String),
  cwd: Schema.String,
  env: Schema.Record(Schema.String, Schema.String),
  cols: Schema.Int,
  rows: Schema.Int,
  /** Standard input comes from `feed` messages instead of the PTY. */
  piped: Schema.Boolean,
});
export type PtyLaunch = typeof PtyLaunch.Type;

export const LaunchFailure = Schema.Struct({ ...LaunchDiagnostic.fields, message: Schema.String });
export type LaunchFailure = typeof LaunchFailure.Type;

export const HostedPane = Schema.Struct({
  pane: Schema.Int,
  pid: Schema.Int,
  tty: Schema.String,
  cols: Schema.Int,
  rows: Schema.Int,
  startedAt: Schema.Finite,
  /** The server's description of the pane. Opaque to the host, which stores it with the spawn. */
  label: Schema.Unknown,
  /** Earlier servers received the stream up to this offset, and have emitted its events. */
  announced: Schema.Int,
  /** Terminal queries up to this offset have been answered. */
  answered: Schema.Int,
  /** The offset at which the backlog starts, for when the checkpoint is lost. Absent in 0.1.0. */
  backlogOffset: Schema.optional(Schema.Int),
});
export type HostedPane = typeof HostedPane.Type;

export const WriteResult = Schema.Struct({
  written: Schema.Int,
  /** The reason why the remaining bytes were not written. */
  cut: Schema.optional(Schema.Literals(["stalled", "cancelled", "interrupted", "closed"])),
});
export type WriteResult = typeof WriteResult.Type;

const streamPosition = { pane: Schema.Int, offset: Schema.Int, afterNote: Schema.Int };

export const ToHostMessage = Schema.Union([
  /** The server accepts connections. */
  Schema.Struct({ type: Schema.Literal("ready") }),
  /** The server cannot start. The host sends `error` to the waiting clients. */
  Schema.Struct({ type: Schema.Literal("fatal"), error: ErrorDocument }),
  /** The server is about to exit, and the host must not start another. */
  Schema.Struct({ type: Schema.Literal("stopping") }),
  Schema.Struct({
    type: Schema.Literal("spawn"),
    request: Schema.Int,
    pane: Schema.Int,
    launch: PtyLaunch,
    label: Schema.Unknown,
  }),
  /** The body is input for the PTY. */
  Schema.Struct({
    type: Schema.Literal("write"),
    pane: Schema.Int,
    request: Schema.optional(Schema.Int),
    /** An annotation that is appended to the stream just before the first byte is written. */
    memo: Schema.optional(Schema.Unknown),
    stallMs: Schema.optional(Schema.Finite),
    interrupts: Schema.optional(Schema.Boolean),
  }),
  /** The body is the reply to the terminal queries up to `offset`. */
  Schema.Struct({ type: Schema.Literal("answer"), pane: Schema.Int, offset: Schema.Int }),
  Schema.Struct({ type: Schema.Literal("cancel"), pane: Schema.Int, request: Schema.Int }),
  /** The body is standard input, starting at `offset`. */
  Schema.Struct({
    type: Schema.Literal("feed"),
    request: Schema.Int,
    pane: Schema.Int,
    offset: Schema.Int,
    end: Schema.Boolean,
  }),
  Schema.Struct({
    type: Schema.Literal("resize"),
    pane: Schema.Int,
    cols: Schema.Int,
    rows: Schema.Int,
  }),
  /** Inserts an annotation into the retained stream. */
  Schema.Struct({ type: Schema.Literal("memo"), ...streamPosition, memo: Schema.Unknown }),
  /** Acknowledges output, for flow control. */
  Schema.Struct({ type: Schema.Literal("consumed"), pane: Schema.Int, offset: Schema.Int }),
  Schema.Struct({ type: Schema.Literal("release"), pane: Schema.Int }),
  /** One atomic change to the host state. The body holds the values of `set`, in order. */
  Schema.Struct({
    type: Schema.Literal("store"),
    /** Each key, with the byte count of its value. */
    set: Schema.Array(Schema.Tuple([Schema.String, Schema.Int])),
    remove: Schema.Array(Schema.String),
    checkpoint: Schema.optional(Schema.Struct(streamPosition)),
  }),
]);
export type ToHostMessage = typeof ToHostMessage.Type;

export const FromHostMessage = Schema.Union([
  /** The body is the value of one host state entry. */
  Schema.Struct({ type: Schema.Literal("stored"), key: Schema.String }),
  /** Follows the `stored` messages. Each pane's backlog comes next, and then `synced`. */
  Schema.Struct({
    type: Schema.Literal("hello"),
    version: Schema.Int,
    host: HexId,
    /** The number of consecutive servers that exited before `ready`. */
    failedStarts: Schema.Int,
    panes: Schema.Array(HostedPane),
  }),
  Schema.Struct({ type: Schema.Literal("synced") }),
  Schema.Struct({ type: Schema.Literal("stop") }),
  /** The body is the next part of the pane's output. */
  Schema.Struct({ type: Schema.Literal("output"), pane: Schema.Int }),
  Schema.Struct({
    type: Schema.Literal("note"),
    pane: Schema.Int,
    number: Schema.Int,
    note: StreamEvent,
  }),
  Schema.Struct({ type: Schema.Literal("spawned"), request: Schema.Int, pane: HostedPane }),
  Schema.Struct({ type: Schema.Literal("unspawned"), request: Schema.Int, failure: LaunchFailure }),
  Schema.Struct({ type: Schema.Literal("written"), request: Schema.Int, ...WriteResult.fields }),
  Schema.Struct({ type: Schema.Literal("fed"), request: Schema.Int, open: Schema.Boolean }),
]);
export type FromHostMessage = typeof FromHostMessage.Type;
