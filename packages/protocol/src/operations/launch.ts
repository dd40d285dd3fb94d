import * as Schema from "effect/Schema";
import { NativeId } from "../Archive.ts";
import {
  defineDocument,
  Name,
  NulFree,
  optional,
  SessionTarget,
  Strings,
  Target,
} from "../Fields.ts";
import { createdPane, Divider, launchErrors, launchFields, Ratio } from "../LaunchFields.ts";
import { limits } from "../Limits.ts";
import { allSurfaces, type Operations } from "../Operation.ts";

const integrationErrors = ["unknown_integration", "ambiguous_integration", "registry"] as const;

export const launchOperations = {
  launch: {
    description: "Start an agent from its integration, in a new window or beside a target.",
    input: Schema.Struct({
      integration: Name.annotate({ description: "Its id, such as claude, or PLUGIN/ID." }),
      extra: optional(
        Schema.Array(NulFree).check(Schema.isMaxLength(limits.argvItems)),
        "More arguments for the agent.",
      ),
      resume: optional(NativeId, "The agent's own id of the conversation to resume."),
      cwd: launchFields.cwd,
      session: optional(SessionTarget, "Default: the caller's, the focused one, or a new one."),
      target: optional(Target, "The pane to split."),
      split: optional(Divider),
      ratio: Ratio,
    }),
    output: defineDocument({
      ...createdPane,
      integration: Schema.String,
      plugin: Schema.String,
      argv: Strings,
    }),
    rights: ["create", "organize"],
    launches: true,
    lostReply: "outcome_unknown",
    errors: [...launchErrors, ...integrationErrors, "invalid_launch_argv", "invalid_ratio"],
    routing: { kind: "local", selectorField: "target", localSelectorFields: ["session"] },
    surfaces: allSurfaces,
  },
} as const satisfies Operations;
