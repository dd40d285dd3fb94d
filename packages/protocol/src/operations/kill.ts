import * as Schema from "effect/Schema";
import { defineDocument, optional, RepeatedTarget, Target, Terminal } from "../Fields.ts";
import { allSurfaces, forwardByTarget, type Operations } from "../Operation.ts";

const Processes = Schema.Array(Schema.Struct({ pid: Schema.Int, name: Schema.String }));

export const killOperations = {
  kill: {
    description:
      "End every matched pane with its processes, except daemons. A session's name ends it too.",
    input: Schema.Struct({
      target: Target,
      daemons: optional(
        Schema.Boolean,
        "Also end the daemons started in the panes, which other panes may use.",
      ),
    }),
    output: defineDocument({
      killed: Schema.Array(Terminal),
      target: RepeatedTarget,
      survivors: Processes.annotate({
        description: "Processes that could not be ended.",
      }),
      daemons: optional(Processes, "Daemons that were left running. Absent if there are none."),
    }),
    rights: ["signal"],
    lostReply: "outcome_unknown",
    routing: { ...forwardByTarget, partialViewExitCode: 3 },
    surfaces: allSurfaces,
  },
} as const satisfies Operations;
