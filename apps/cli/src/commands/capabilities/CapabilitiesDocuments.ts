import { defineDocument, MaybeString, Strings } from "@phux/protocol/Fields";
import * as Schema from "effect/Schema";

export const capabilitiesDocuments = {
  capabilities: defineDocument({
    binary: Schema.Struct({
      name: Schema.Literal("phux"),
      version: Schema.String,
      wire_protocol: Schema.String,
      features: Strings,
    }),
    commands: Strings,
    skill: Schema.Struct({ command: Schema.String, scopes: Strings, default_scope: Schema.String }),
    json_contracts: Schema.Array(
      Schema.Struct({
        invocation: Schema.String,
        schema_version: Schema.NullOr(Schema.Int),
        kind: Schema.Literals(["document", "ndjson", "error"]),
        note: Schema.optionalKey(Schema.String),
      }),
    ),
    error_codes: Strings,
    mcp: Schema.Struct({
      available: Schema.Boolean,
      command: MaybeString,
      launcher: Schema.String,
      skill_args: Strings,
      schema_args: Strings,
    }),
  }),
};
