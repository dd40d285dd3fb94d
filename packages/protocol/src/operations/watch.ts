import * as Schema from "effect/Schema";
import { WatchEvent } from "../Events.ts";
import { optional, optionalFlag, OptionalTarget } from "../Fields.ts";
import { allSurfaces, forwardByTarget, type Operations } from "../Operation.ts";

export const watchOperations = {
  watch: {
    description: "Stream the events of one pane, or of the whole server.",
    input: Schema.Struct({
      target: OptionalTarget,
      all: optionalFlag("Every pane, and changes to sessions and layouts."),
      after: optional(Schema.String, "First replay the events after this cursor."),
    }),
    output: WatchEvent,
    stream: true,
    rights: ["observe"],
    lostReply: "repeat",
    errors: ["invalid_cursor"],
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
} as const satisfies Operations;
