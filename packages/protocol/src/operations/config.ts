import * as Schema from "effect/Schema";
import { defineDocument, optional, Strings } from "../Fields.ts";
import { allSurfaces, type Operations } from "../Operation.ts";

export const configOperations = {
  "config.reload": {
    description:
      "Reload config.toml in the server and attached clients. An invalid file changes nothing.",
    input: Schema.Struct({}),
    output: defineDocument({
      path: Schema.String,
      skipped: Strings.annotate({
        description: "The reason that each invalid plugin was skipped.",
      }),
      warnings: optional(Strings, "The settings that have no effect. Absent if there are none."),
    }),
    rights: ["organize"],
    scope: "server",
    lostReply: "repeat",
    errors: ["invalid_config"],
    routing: { kind: "local" },
    surfaces: { ...allSurfaces, mcp: "No tool edits the config." },
  },
} as const satisfies Operations;
