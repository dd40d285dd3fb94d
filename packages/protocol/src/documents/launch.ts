import { defineDocument, MaybeString, Strings } from "../Fields.ts";
import * as Schema from "effect/Schema";

export const launchDocuments = {
  "launch.list": defineDocument({
    integrations: Schema.Array(
      Schema.Struct({
        integration: Schema.String,
        plugin: Schema.String,
        display_name: Schema.String,
        kind: MaybeString,
        agent_kind: MaybeString,
      }),
    ),
  }),
  "launch.print": defineDocument({
    integration: Schema.String,
    plugin: Schema.String,
    cwd: Schema.String,
    working_directory: Schema.Literals(["workspace", "plugin-root"]),
    argv: Strings,
  }),
};
