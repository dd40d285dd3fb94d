// The messages between a client and the server, one JSON object to a frame.
import * as Schema from "effect/Schema";
import { createIntRange, defineDocument, NulFree, optional, Strings } from "./Fields.ts";
import { limits } from "./Limits.ts";
import { errorCodes, type ErrorCode, outcomes } from "./PhuxError.ts";

export const WireVersion = Schema.Struct({
  major: Schema.Int,
  minor: Schema.Int,
  patch: Schema.Int,
});

export const ErrorDocument = defineDocument({
  error: Schema.Struct({
    code: Schema.Literals(Object.keys(errorCodes) as ErrorCode[]),
    message: Schema.String,
    outcome: optional(Schema.Literals(outcomes)),
    idempotency_key: optional(Schema.String),
    bytes_written: optional(Schema.Int),
  }),
  remedy: Schema.String,
  exit_code: Schema.Int,
});

/** A bridge's first frame. It marks the connection as remote, and restricts it to `grants`. */
export const Bridged = Schema.Struct({ bridge: Schema.Struct({ grants: optional(Strings) }) });
export type Bridged = typeof Bridged.Type;

export const Hello = Schema.Struct({
  hello: WireVersion,
  grants: optional(Strings, "Restricts the connection permanently."),
  terminal_id: optional(Schema.Int, "The pane of this server that the client runs in."),
});
export type Hello = typeof Hello.Type;

export const LostReply = Schema.Literals(["repeat", "outcome_unknown", "delivery_unknown"]);
export type LostReply = typeof LostReply.Type;

export const Welcome = Schema.Struct({
  welcome: WireVersion,
  version: Schema.String,
  features: Strings,
  instance: Schema.String,
  host: Schema.String.annotate({
    description: "Identifies the host process, which owns the panes.",
  }),
  operations: Schema.Record(Schema.String, LostReply).annotate({
    description: "Every operation, with what a client does when its reply is lost.",
  }),
  launching: Strings.annotate({ description: "The operations whose requests take a `caller`." }),
});
export type Welcome = typeof Welcome.Type;

export const Caller = Schema.Struct({
  cwd: optional(NulFree),
  env: Schema.Record(Schema.String, NulFree),
}).annotate({ description: "The directory and environment of a new pane. Never stored." });
export type Caller = typeof Caller.Type;

const id = Schema.Int;

export const Request = Schema.Struct({
  id,
  op: Schema.String,
  input: Schema.Unknown,
  caller: optional(Caller),
  grants: optional(Strings, "Restricts only this request."),
});
export type Request = typeof Request.Type;

export const ClientMessage = Schema.Union([
  Request,
  Schema.Struct({ id, cancel: Schema.Literal(true) }),
  Schema.Struct({ id, credit: createIntRange(1, limits.streamWindow) }),
]);
export type ClientMessage = typeof ClientMessage.Type;

const Resume = Schema.Record(Schema.String, Schema.Unknown).annotate({
  description: "Input fields to override if the request has to be repeated.",
});

export const ServerMessage = Schema.Union([
  Welcome,
  Schema.Struct({ refused: ErrorDocument }),
  Schema.Struct({ alive: Schema.Literal(true) }),
  Schema.Struct({ id, result: Schema.Unknown }),
  Schema.Struct({ id, error: ErrorDocument, document: optional(Schema.Unknown) }),
  Schema.Struct({ id, item: Schema.Unknown, resume: optional(Resume) }),
  Schema.Struct({ id, resume: Resume }),
  Schema.Struct({ id, notice: Schema.String }),
]);
export type ServerMessage = typeof ServerMessage.Type;
