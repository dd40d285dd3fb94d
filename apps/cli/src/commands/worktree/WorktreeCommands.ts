import type { Output } from "@phux/client";
import { toPrintable } from "@phux/runtime/Printable";
import type { Context } from "../../Context.ts";
import type { Reply } from "../../output/Reply.ts";
import { formatTable } from "../../output/Table.ts";
import { formatCount } from "../../output/Text.ts";
import { worktreeColumns } from "../../output/WorktreeColumns.ts";
import * as shared from "../../parser/SharedArguments.ts";
import * as values from "../../parser/Values.ts";
import { attachToSession, isInteractiveTerminal, isNested } from "../../terminal/TuiLauncher.ts";
import { defineVerb } from "../Verb.ts";

const importRepository = () => import("@phux/workspace/Repository");
const importWorktrees = () => import("@phux/workspace/Worktrees");

const repo = {
  description: "A path in the repository. Default: the current directory.",
  value: values.defineNonEmptyText("PATH"),
} as const;
const worktree = {
  description: "The worktree's branch or path.",
  value: values.defineNonEmptyText("WORKTREE"),
} as const;
const sessionFlags = {
  repo,
  session: {
    short: "s",
    description: "The session's name. Default: derived from the directory name.",
    value: values.sessionName,
  },
  attach: { description: "Attach this terminal to the session." },
} as const;

/** Only a server enforces `--grant`, so with a grant the work is never done in this process. */
const connectUnlessLocal = (cli: Context) =>
  cli.grants ? cli.connect({ start: true }) : cli.connectIfRunning();

async function openSession(
  cli: Context,
  attach: true | undefined,
  sendRequest: () => Promise<Output<"worktree.open">>,
): Promise<Reply<Output<"worktree.open">>> {
  if (attach && (cli.isJson || isNested(cli) || !isInteractiveTerminal())) {
    throw cli.createUsageError(
      "--attach needs a terminal outside this server's panes, and cannot be combined with --json",
    );
  }
  await cli.connect({ start: true });
  const document = await sendRequest();
  const { path, session, terminal } = document;
  if (attach) return attachToSession(cli, { session });
  return {
    document,
    formatText: () => toPrintable(`${path} is session ${session} with pane ${terminal}`),
  };
}

const create = defineVerb({
  path: "worktree new",
  summary: "Create a git worktree and a session in it. The branch is created if needed.",
  positionals: {
    branch: { description: "The branch to check out.", value: values.defineNonEmptyText("BRANCH") },
    command: shared.command,
  },
  flags: {
    path: {
      description: "The worktree's directory. Default: REPO-BRANCH, next to the repository.",
      value: values.defineNonEmptyText("PATH"),
    },
    from: {
      description: "The start point of a new branch. Default: HEAD.",
      value: values.defineNonEmptyText("REF"),
    },
    ...sessionFlags,
  },
  operations: ["worktree.new"],
  examples: ["phux worktree new fix/login", "phux worktree new spike --from main --json -- claude"],
  json: { schemas: ["worktree.new"] },
  run({ branch, repo, path, from, session, command, attach }, cli) {
    const input = { branch, repo, path, from, session, command: shared.omitIfEmpty(command) };
    return openSession(cli, attach, () => cli.call("worktree.new", input));
  },
});

const open = defineVerb({
  path: "worktree open",
  summary: "Find a git worktree's session, or create it.",
  positionals: { worktree, command: shared.command },
  flags: sessionFlags,
  operations: ["worktree.open"],
  examples: ["phux worktree open fix/login"],
  json: { schemas: ["worktree.open"] },
  run({ worktree, repo, session, command, attach }, cli) {
    const input = { worktree, repo, session, command: shared.omitIfEmpty(command) };
    return openSession(cli, attach, () => cli.call("worktree.open", input));
  },
});

const list = defineVerb({
  path: "worktree list",
  aliases: ["worktree ls"],
  summary: "List a repository's git worktrees with their sessions.",
  flags: { repo },
  operations: ["worktree.list"],
  examples: ["phux worktree list"],
  json: { schemas: ["worktree.list"] },
  async run({ repo }, cli) {
    const document = (await connectUnlessLocal(cli))
      ? await cli.call("worktree.list", { repo })
      : await (
          await importWorktrees()
        ).listWorktrees({ repo }, (await importRepository()).getProcessContext());
    return {
      document,
      formatText: () =>
        formatTable(
          document.worktrees,
          { ...worktreeColumns, SESSION: ({ bound, session }) => (bound ? session : null) },
          "no worktrees",
        ),
    };
  },
});

const remove = defineVerb({
  path: "worktree remove",
  aliases: ["worktree rm"],
  summary: "Terminate a git worktree's session and delete its directory, keeping the branch.",
  positionals: { worktree },
  flags: {
    repo,
    force: {
      short: "f",
      description: "Discard uncommitted work, ignored files and agents' turns.",
    },
  },
  operations: ["worktree.remove"],
  examples: ["phux worktree remove fix/login"],
  json: { schemas: ["worktree.remove"] },
  async run({ worktree, repo, force }, cli) {
    const input = { worktree, repo, force };
    const document = (await connectUnlessLocal(cli))
      ? await cli.call("worktree.remove", input)
      : await (
          await importWorktrees()
        ).removeWorktree(input, (await importRepository()).getProcessContext());
    const session = document.killed_session ? ` and session ${document.session}` : "";
    const { path, kept_files: kept } = document;
    const lines = [`removed ${path}${session}`];
    if (kept)
      lines.push(`kept ${formatCount(kept.files.length, "ignored file")} in ${kept.directory}`);
    return { document, formatText: () => lines.map(toPrintable) };
  },
});

export const verbs = [create, open, list, remove];
