// What the CLI, the host and the server exchange when one starts another. The CLI and the host
// import only the types. A released host starts later servers, so no field may be renamed.
import * as Schema from "effect/Schema";
import { ErrorDocument } from "./Wire.ts";

/** The host's only argument, as JSON. `socket` comes first, where `listHostPids` expects it. */
export const ServerOptions = Schema.Struct({
  socket: Schema.String,
  exitAfterIdleSecs: Schema.optionalKey(Schema.Finite),
  /** The session of `phux server`. The host passes it on only until a server has been ready. */
  initialSession: Schema.optionalKey(
    Schema.Struct({ name: Schema.String, cwd: Schema.String, hub: Schema.Boolean }),
  ),
  /** The store that the host has locked. A 0.1.0 host omits it. */
  storePath: Schema.optionalKey(Schema.String),
  /** The host replaces a missing Node or build, with `locateBuild`. A 0.1.0 host omits it. */
  locatesBuild: Schema.optionalKey(Schema.Boolean),
});
export type ServerOptions = typeof ServerOptions.Type;

/** The server's arguments: the host's options, and the PTY descriptors that the server must close. */
export const ServerArguments = Schema.Tuple([
  Schema.fromJsonString(ServerOptions),
  Schema.fromJsonString(Schema.Array(Schema.Int)),
]);

/** The host's report to its parent. `started` is false if another host serves the socket. */
export const StartupReport = Schema.Union([
  Schema.Struct({ started: Schema.Boolean }),
  ErrorDocument,
]);
export type StartupReport = typeof StartupReport.Type;

/** Accompanies each connection that the host passes over IPC. The server sends it back. */
export const ConnectionTicket = Schema.Int;
export type ConnectionTicket = typeof ConnectionTicket.Type;
