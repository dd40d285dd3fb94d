import { defineDocument, Strings } from "@phux/protocol/Fields";
import { NotRunningStatus } from "@phux/protocol/documents/server";
import * as Schema from "effect/Schema";

const serverFields = { pid: Schema.Int, host_pid: Schema.Int, socket: Schema.String };

const logFileFields = {
  path: Schema.String,
  exists: Schema.Boolean,
  size_bytes: Schema.NullOr(Schema.Int),
  modified_unix: Schema.NullOr(Schema.Int),
};

export const serverDocuments = {
  "status.not-running": NotRunningStatus,
  "server.start": defineDocument({ started: Schema.Boolean, ...serverFields }),
  "server.restarted": defineDocument({
    hard: Schema.Boolean,
    previous_pid: Schema.NullOr(Schema.Int),
    ...serverFields,
  }),
  logs: defineDocument({
    state_dir: Schema.String,
    server_log: Schema.Struct(logFileFields),
    client_logs: Schema.Array(Schema.Struct({ ...logFileFields, pid: Schema.Int })),
  }),
  "logs.tail": defineDocument({ path: Schema.String, lines: Strings }),
};
