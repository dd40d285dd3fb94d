import * as Schema from "effect/Schema";
import { createIntRange, defineDocument, OptionalTarget, Target, Terminal } from "../Fields.ts";
import { allSurfaces, forwardByTarget, type Operations } from "../Operation.ts";

const signalNames = ["interrupt", "terminate", "kill", "freeze", "resume"] as const;

export const processOperations = {
  signal: {
    description: "Signal a pane's foreground job.",
    input: Schema.Struct({ target: Target, signal: Schema.Literals(signalNames) }),
    output: defineDocument({
      terminal: Terminal,
      signal: Schema.Literals(signalNames),
      pgids: Schema.Array(Schema.Int),
    }),
    rights: ["signal"],
    inspects: "processes",
    lostReply: "outcome_unknown",
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
  procs: {
    description: "List a pane's processes and the ports that they listen on.",
    input: Schema.Struct({ target: OptionalTarget }),
    output: defineDocument({
      terminal: Terminal,
      procs: Schema.Array(
        Schema.Struct({
          pid: Schema.Int,
          name: Schema.String,
          depth: Schema.Int,
          foreground: Schema.Boolean,
        }),
      ),
      ports: Schema.Array(
        Schema.Struct({
          port: createIntRange(0, 65_535),
          pid: Schema.Int,
          name: Schema.String,
          addr: Schema.String,
        }),
      ),
    }),
    rights: ["observe"],
    inspects: "processes",
    lostReply: "repeat",
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
} as const satisfies Operations;
