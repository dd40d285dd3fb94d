import * as Schema from "effect/Schema";
import {
  defineDocument,
  MaybeString,
  Name,
  NulFree,
  optional,
  optionalFlag,
  Strings,
} from "../Fields.ts";
import { createdPane, launchErrors, launchFields } from "../LaunchFields.ts";
import { allSurfaces, type Operations } from "../Operation.ts";

const repo = optional(NulFree, "A path in the repository. Default: the caller's directory.");

const worktree = NulFree.annotate({ description: "The worktree's branch or path." });

const worktreeSession = {
  session: optional(Schema.String, "Default: from the name of the worktree's directory."),
  command: launchFields.command,
};

const OpenWorktree = defineDocument({
  branch: MaybeString,
  path: Schema.String,
  session: Schema.String,
  ...createdPane,
});

const openErrors = [...launchErrors, "workspace", "session_exists"] as const;

export const worktreeOperations = {
  "worktree.new": {
    description: "Create a git worktree, its branch if that is missing, and a session in it.",
    input: Schema.Struct({
      branch: Name,
      repo,
      path: optional(NulFree, "Default: REPO-BRANCH, beside the repository."),
      from: optional(Name, "Where a new branch starts. Default: HEAD."),
      ...worktreeSession,
    }),
    output: OpenWorktree,
    rights: ["create"],
    scope: "server",
    launches: true,
    lostReply: "outcome_unknown",
    errors: openErrors,
    routing: { kind: "local" },
    surfaces: allSurfaces,
  },
  "worktree.open": {
    description: "Find a git worktree's session, or create it.",
    input: Schema.Struct({ worktree, repo, ...worktreeSession }),
    output: OpenWorktree,
    rights: ["create"],
    scope: "server",
    launches: true,
    lostReply: "repeat",
    errors: openErrors,
    routing: { kind: "local" },
    surfaces: allSurfaces,
  },
  "worktree.list": {
    description: "List a repository's git worktrees with their sessions.",
    input: Schema.Struct({ repo }),
    output: defineDocument({
      worktrees: Schema.Array(
        Schema.Struct({
          path: Schema.String,
          head: MaybeString,
          branch: MaybeString,
          detached: Schema.Boolean,
          current: Schema.Boolean,
          session: Schema.String,
          bound: Schema.NullOr(Schema.Boolean).annotate({
            description: "Whether that session exists. Null if no server runs.",
          }),
        }),
      ),
    }),
    // git runs with the caller's environment, which can make it execute any program.
    rights: ["inventory", "create"],
    scope: "server",
    launches: true,
    lostReply: "repeat",
    errors: ["workspace"],
    routing: { kind: "local" },
    surfaces: allSurfaces,
  },
  "worktree.remove": {
    description: "End a git worktree's session and delete its directory. The branch stays.",
    input: Schema.Struct({
      worktree,
      repo,
      force: optionalFlag("Discard uncommitted work, ignored files and agents' turns."),
    }),
    output: defineDocument({
      branch: MaybeString,
      path: Schema.String,
      session: Schema.String,
      killed_session: Schema.Boolean,
      removed: Schema.Literal(true),
      kept_files: Schema.NullOr(
        Schema.Struct({ directory: Schema.String, files: Strings }),
      ).annotate({ description: "Copies of the ignored files that the main worktree lacks." }),
    }),
    rights: ["create", "signal", "terminate"],
    scope: "server",
    launches: true,
    inspects: "directories",
    lostReply: "outcome_unknown",
    errors: ["workspace"],
    routing: { kind: "local" },
    surfaces: allSurfaces,
  },
} as const satisfies Operations;
