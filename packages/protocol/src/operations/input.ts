import * as Schema from "effect/Schema";
import {
  defineDocument,
  Milliseconds,
  optional,
  optionalFlag,
  Strings,
  Target,
  Terminal,
} from "../Fields.ts";
import { inputErrors } from "../InputErrors.ts";
import { allSurfaces, forwardByTarget, type Operations } from "../Operation.ts";
import { Position } from "../Screen.ts";

const inputTimeout = optional(
  Milliseconds,
  "The timeout. Default: 5 s in which the program reads nothing.",
);

export const Delivery = defineDocument({
  terminal: Terminal,
  bytes: Schema.Int.annotate({ description: "The number of bytes written." }),
  position: Position,
});

export const inputOperations = {
  "send-keys": {
    description: "Type text and named keys into a pane. Succeeds once the terminal has them all.",
    input: Schema.Struct({
      target: Target,
      keys: Strings.check(Schema.isMinLength(1)).annotate({
        description: "Key names (Enter, Up, C-c, M-x, F1) and literal text.",
      }),
      literal: optionalFlag("Type every word as text, even one that names a key."),
      timeout_ms: inputTimeout,
    }),
    output: Delivery,
    rights: ["input"],
    lostReply: "delivery_unknown",
    errors: inputErrors,
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
  paste: {
    description: "Insert text as one paste, without submitting it.",
    input: Schema.Struct({
      target: Target,
      text: Schema.String,
      untrusted: optionalFlag("Refuse text that could run a command."),
      timeout_ms: inputTimeout,
    }),
    output: Delivery,
    rights: ["input"],
    lostReply: "delivery_unknown",
    errors: [...inputErrors, "unsafe_paste"],
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
} as const satisfies Operations;
