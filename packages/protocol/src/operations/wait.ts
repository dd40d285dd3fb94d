import * as Schema from "effect/Schema";
import { Exit, Milliseconds, optional, optionalFlag, OptionalTarget } from "../Fields.ts";
import { limits } from "../Limits.ts";
import { allSurfaces, forwardByTarget, type Operations } from "../Operation.ts";
import { Position, ScreenState } from "../Screen.ts";

const Pattern = Schema.NonEmptyString.check(Schema.isMaxLength(limits.patternLength));

export const waitOperations = {
  wait: {
    description: "Wait until a pane prints some text, goes quiet, is back at its shell, or exits.",
    input: Schema.Struct({
      target: OptionalTarget,
      until: optional(Pattern, "Text to find within a line."),
      regex: optional(
        Pattern,
        "An RE2 pattern to find within a line. `\\w` and `\\s` match Unicode; `\\d` and `\\b` only ASCII.",
      ),
      idle_ms: optional(Milliseconds, "How long the text must not change. Default 500."),
      free: optionalFlag("Wait until the shell is back at its prompt."),
      exit: optionalFlag("Wait until the pane's program exits."),
      since: optional(Position, "Match only text that appeared after this position."),
      tail: optional(Schema.Natural, "Search the last N lines, history included; 0 means all."),
      include_input: optionalFlag("Match typed input too."),
      output_only: optionalFlag("Skip whole lines that the shell marked as input."),
      timeout_ms: optional(Milliseconds, "0 checks once. Default: no limit."),
      from_line: optional(Schema.Natural, "Where a repeated wait resumes. Set by the server."),
      from_position: optional(Position, "Where a repeated wait first began. Set by the server."),
    }),
    output: Schema.Struct({
      ...ScreenState.fields,
      outcome: Schema.Literals(["met", "timed_out", "closed"]),
      match: optional(Schema.String, "The line that matched."),
      exit: optional(Exit),
    }),
    rights: ["observe"],
    lostReply: "repeat",
    errors: [
      "timed_out",
      "pane_closed",
      "invalid_pattern",
      "invalid_position",
      "output_lost",
      "emulator_failed",
    ],
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
} as const satisfies Operations;
