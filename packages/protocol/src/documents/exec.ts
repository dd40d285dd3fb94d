import { defineDocument, Terminal } from "../Fields.ts";
import * as Schema from "effect/Schema";

export const execDocuments = {
  exec: defineDocument({
    terminal: Terminal,
    terminal_id: Schema.Int,
    exit_code: Schema.Int,
    signal: Schema.NullOr(Schema.Int),
    kept: Schema.Boolean,
    output: Schema.String,
    truncated: Schema.Boolean.annotate({ description: "`output` is only the end of the output." }),
  }),
};
