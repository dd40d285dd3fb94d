import * as Schema from "effect/Schema";
import { Milliseconds, NulFree, optional, optionalFlag, Target } from "../Fields.ts";
import { inputErrors } from "../InputErrors.ts";
import { allSurfaces, forwardByTarget, type Operations } from "../Operation.ts";

const outputFields = {
  output: Schema.String.annotate({
    description: "The output, without escape sequences or the final newline.",
  }),
  duration_ms: Schema.Finite,
  truncated: Schema.Boolean.annotate({ description: "`output` is only the end of the output." }),
};

/** The `document` of an error after the command was sent, such as `run_timed_out`. */
export const PartialRun = Schema.Struct({
  command: Schema.String,
  ...outputFields,
  foreground: Schema.NullOr(Schema.String).annotate({
    description: "The name of the pane's foreground program.",
  }),
});
export type PartialRun = typeof PartialRun.Type;

export const runOperations = {
  run: {
    description: "Run a command in a pane's shell, and return its status and output.",
    input: Schema.Struct({
      target: Target,
      command: NulFree.annotate({ description: "Source text for the pane's shell." }),
      timeout_ms: optional(Milliseconds, "Default 600,000; 0 is no limit."),
      force: optionalFlag("Type it even if the foreground is not an idle shell, as with ssh."),
    }),
    output: Schema.Struct({
      command: Schema.String,
      exit_code: Schema.Int,
      ...outputFields,
    }),
    rights: ["input", "observe"],
    lostReply: "outcome_unknown",
    errors: [
      ...inputErrors,
      "agent_pane_not_available",
      "run_timed_out",
      "run_not_started",
      "run_status_unknown",
    ],
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
} as const satisfies Operations;
