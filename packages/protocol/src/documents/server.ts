import * as Schema from "effect/Schema";
import { defineDocument } from "../Fields.ts";
import { ErrorDocument } from "../Wire.ts";

/** The document of `status` when no server is running. */
export const NotRunningStatus = defineDocument({
  running: Schema.Literal(false),
  pid: Schema.Null,
  socket: Schema.String,
  error: ErrorDocument.fields.error,
  remedy: Schema.String,
});
