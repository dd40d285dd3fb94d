import { isMaxBytes, Name, NulFree, optional } from "@phux/protocol/Fields";
import * as Schema from "effect/Schema";
import { wouldEvaluateNext } from "./Evaluators.ts";
import { Argv, Id, defineList, defineSetting, Text } from "./TomlFields.ts";

export const identityPlaceholder = "${PHUX_AGENT_SESSION_ID}";
export const rootPlaceholder = "${PHUX_PLUGIN_ROOT}";

const IdentityArguments = Schema.Array(NulFree.check(isMaxBytes(4096))).check(
  Schema.isMaxLength(16),
  Schema.makeFilter((words: readonly string[]) => {
    if (Buffer.byteLength(words.join("")) > 16_384) return "over 16384 bytes in all";
    const uses = words.filter((word) => word.includes(identityPlaceholder));
    const isUsedOnce = uses.length === 1 && uses[0] === identityPlaceholder;
    return (
      words.length === 0 || isUsedOnce || `must have ${identityPlaceholder} once, as a whole item`
    );
  }),
);

const SessionIdentity = Schema.Struct({
  mode: defineSetting(
    Schema.Literals(["native-or-phux", "phux"]),
    "native-or-phux",
    "`phux` turns native resume off.",
  ),
  native_env: optional(
    Schema.String.check(
      Schema.isPattern(/^PHUX_[A-Z\d_]+_SESSION_ID$/, { message: "must be PHUX_*_SESSION_ID" }),
    ),
    "The variable that names a session to resume, and tells the agent its identity.",
  ),
  restore: defineSetting(
    Schema.Literals(["external-cli", "phux-session"]),
    "external-cli",
    "`phux-session` starts a new conversation in a restored pane.",
  ),
  fresh_args: defineSetting(
    IdentityArguments,
    [],
    "Arguments that start a session with a given id.",
  ),
  resume_args: defineSetting(IdentityArguments, [], "Arguments that resume one."),
  session_flags: defineList(
    Text,
    "Arguments with which a caller picks the session, so phux does not.",
  ),
});

const AgentFlags = Schema.Struct({
  switches: defineList(Text, "Flags that take no value."),
  values: defineList(Text, "Flags that take one value, which may be optional."),
  lists: defineList(Text, "Flags that take every argument up to the next flag."),
  once: defineList(Text, "Flags that apply only to the first start, such as one with a prompt."),
  positional_prompt: defineSetting(Schema.Boolean, true, "Whether other arguments are a prompt."),
});

const Fields = Schema.Struct({
  schema_version: defineSetting(Schema.Literal(1), 1, "The version of this format."),
  id: Id,
  display_name: optional(Text, "Default: the id."),
  kind: optional(Text, "A category, such as terminal-agent."),
  agent_identity: optional(
    Schema.Struct({ name: optional(Name), kind: optional(Name) }),
    "What the pane's agent record says. `agent start --kind` matches its kind.",
  ),
  launch: optional(
    Schema.Struct({
      command: Argv,
      working_directory: defineSetting(
        Schema.Literals(["workspace", "plugin-root"]),
        "workspace",
        "`workspace` is the caller's directory.",
      ),
    }),
    "Without it, the integration cannot be launched.",
  ),
  session_identity: optional(SessionIdentity, "How the agent's own sessions start and resume."),
  flags: optional(AgentFlags, "The agent's flags, so that a restore keeps options and no prompt."),
});
export type Template = typeof Fields.Type;

function findUnsafePlaceholders({ launch, session_identity }: Template) {
  if (!launch) return [];
  if (launch.command.some((word) => word.includes(identityPlaceholder))) {
    const issue = `${identityPlaceholder} belongs in fresh_args or resume_args`;
    return [{ path: ["launch", "command"], issue }];
  }
  return (["fresh_args", "resume_args"] as const).flatMap((key) => {
    const words = session_identity?.[key] ?? [];
    const before = [...launch.command, ...words.slice(0, words.indexOf(identityPlaceholder))];
    const issue = "the identity could be run as code; pass it to a script file or a program";
    const isUnsafe = words.length > 0 && wouldEvaluateNext(before);
    return isUnsafe ? [{ path: ["session_identity", key], issue }] : [];
  });
}

export const Template = Fields.check(Schema.makeFilter(findUnsafePlaceholders));
