import * as Schema from "effect/Schema";
import { Archive } from "../Archive.ts";
import { optional, Strings, Terminal } from "../Fields.ts";
import { launchErrors, restoreWarnings } from "../LaunchFields.ts";
import { allSurfaces, type Operations } from "../Operation.ts";

const integrationErrors = ["unknown_integration", "ambiguous_integration", "registry"] as const;

export const workspaceOperations = {
  "workspace.save": {
    description: "Describe every session's windows, splits, directories and agents as an archive.",
    input: Schema.Struct({}),
    output: Archive,
    // An archive includes commands and conversation ids, which listings omit.
    rights: ["inventory", "observe"],
    lostReply: "repeat",
    routing: { kind: "local" },
    surfaces: allSurfaces,
  },
  "workspace.restore": {
    description: "Start an archive's sessions again, except those with a running pane.",
    input: Schema.Struct({
      archive: Schema.Unknown.annotate({ description: "The result of `workspace.save`." }),
    }),
    output: Schema.Struct({
      schema_version: Schema.Literal(2),
      restored: Strings,
      skipped_existing: Strings,
      failed: Schema.Array(
        Schema.Struct({ session: Schema.String, terminal: Terminal, message: Schema.String }),
      ).annotate({ description: "Panes that did not start. `restore` can retry them." }),
      warnings: restoreWarnings,
      ignored_keys: optional(Strings, "The archive's unknown keys. Absent if there are none."),
    }),
    rights: ["create", "organize"],
    scope: "server",
    launches: true,
    inspects: "directories",
    lostReply: "outcome_unknown",
    errors: [...launchErrors, ...integrationErrors, "invalid_archive", "layout_rejected"],
    routing: { kind: "local" },
    surfaces: allSurfaces,
  },
} as const satisfies Operations;
