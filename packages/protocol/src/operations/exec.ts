import * as Schema from "effect/Schema";
import {
  createArgvSchema,
  defineDocument,
  Exit,
  optional,
  optionalFlag,
  SessionTarget,
  Target,
} from "../Fields.ts";
import { createdPane, launchErrors, launchFields } from "../LaunchFields.ts";
import { limits } from "../Limits.ts";
import { allSurfaces, forwardByTarget, type Operations } from "../Operation.ts";

export const execOperations = {
  "exec.start": {
    description: "Start a command in a pane of its own, whose output waits for `exec.read`.",
    input: Schema.Struct({
      ...launchFields,
      command: createArgvSchema(limits.argvItems).check(Schema.isMinLength(1)),
      keep: optionalFlag(
        "Add the pane to a session, and keep it readable after the command exits.",
      ),
      session: optional(SessionTarget, "With `keep`: the session to add it to."),
      stdin: optional(
        Schema.Literals(["terminal", "pipe", "viewer"]),
        "`pipe` takes `exec.write` unaltered. `viewer` is a real terminal, which answers queries.",
      ),
      no_pager: optionalFlag("Keep programs from starting a pager."),
      start_key: optional(
        Schema.String.check(Schema.isMaxLength(64)),
        "A random key for this start, by which a retry finds the pane.",
      ),
      retry_host: optional(
        Schema.String,
        "Makes this a retry after a lost reply: the welcome's `host` at the first attempt.",
      ),
    }),
    output: defineDocument(createdPane),
    rights: ["create", "observe"],
    scope: "server",
    launches: true,
    lostReply: "outcome_unknown",
    errors: launchErrors,
    routing: { kind: "local", localSelectorFields: ["session"] },
    surfaces: allSurfaces,
  },
  "exec.read": {
    description: "Wait for a command's output after an offset, and discard earlier output.",
    input: Schema.Struct({ target: Target, offset: Schema.Natural }),
    output: Schema.Struct({
      data: Schema.String.annotate({ description: "Base64. Empty only together with `exit`." }),
      exit: Schema.NullOr(Exit).annotate({ description: "Set once no output is left." }),
    }),
    rights: ["create", "observe"],
    lostReply: "repeat",
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
  "exec.write": {
    description:
      "Write to a command's standard input. Bytes before the accepted offset are skipped.",
    input: Schema.Struct({
      target: Target,
      offset: Schema.Natural,
      data: Schema.String.annotate({ description: "Base64." }),
      end: optionalFlag("Close standard input afterwards."),
    }),
    output: Schema.Struct({
      open: Schema.Boolean.annotate({
        description: "False once the command has closed its input.",
      }),
    }),
    rights: ["input"],
    lostReply: "repeat",
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
  "exec.hold": {
    description:
      "Keep a command running, also across server restarts, while its output is not being read. Returns after `exec.release`.",
    input: Schema.Struct({ target: Target }),
    output: Schema.Struct({}),
    rights: ["create", "observe"],
    lostReply: "repeat",
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
  "exec.release": {
    description: "Stop reading a command. Its pane ends, unless it is kept.",
    input: Schema.Struct({ target: Target }),
    output: Schema.Struct({}),
    rights: ["create", "observe"],
    lostReply: "repeat",
    routing: forwardByTarget,
    surfaces: allSurfaces,
  },
} as const satisfies Operations;
