import * as Schema from "effect/Schema";
import { defineDocument, Strings } from "../Fields.ts";
import { allSurfaces, type Operations } from "../Operation.ts";
import { WireVersion } from "../Wire.ts";

export const serverOperations = {
  status: {
    description: "Describe the running server.",
    input: Schema.Struct({}),
    output: defineDocument({
      running: Schema.Literal(true),
      pid: Schema.Int,
      host_pid: Schema.Int,
      version: Schema.String,
      socket: Schema.String,
      store: Schema.String,
      since_unix_secs: Schema.Int,
      protocol: WireVersion,
      features: Strings,
      clients: Schema.Int,
      panes: Schema.Int,
      sessions: Schema.Array(
        Schema.Struct({ name: Schema.String, windows: Schema.Int, attached_clients: Schema.Int }),
      ),
      hub: Schema.Boolean,
      satellite_terminals: Schema.Int,
      unreachable: Strings,
      logs: Schema.Struct({ server: Schema.String, client_dir: Schema.String }),
    }),
    rights: ["inventory"],
    scope: "server",
    lostReply: "repeat",
    routing: { kind: "local" },
    surfaces: allSurfaces,
  },
  "server.stop": {
    description: "End every pane, then the server and its host. Sessions stay in the store.",
    input: Schema.Struct({}),
    output: defineDocument({ pid: Schema.Int, host_pid: Schema.Int }),
    rights: ["signal"],
    scope: "server",
    localOnly: true,
    lostReply: "outcome_unknown",
    routing: { kind: "local" },
    surfaces: {
      ...allSurfaces,
      mcp: "It affects every client of the server, so it is left to the user.",
    },
  },
  "server.restart": {
    description: "Replace the server with the build on disk. Panes keep running.",
    input: Schema.Struct({}),
    output: defineDocument({ pid: Schema.Int, host_pid: Schema.Int }),
    rights: ["signal"],
    scope: "server",
    lostReply: "outcome_unknown",
    errors: ["host_too_old", "invalid_config", "state_unreadable", "store_failure"],
    routing: { kind: "local" },
    surfaces: {
      ...allSurfaces,
      mcp: "It affects every client of the server, so it is left to the user.",
    },
  },
} as const satisfies Operations;
