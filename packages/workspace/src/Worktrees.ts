import { existsSync, statSync } from "node:fs";
import { mkdir, readdir, rmdir } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import type { Input, Output } from "@phux/protocol/Catalog";
import type { PhuxError } from "@phux/protocol/PhuxError";
import { checkSessionName, formatPaneId } from "@phux/protocol/Selector";
import {
  canonicalizePath,
  createWorkspaceError,
  describeWorktree,
  type GitContext,
  isWithin,
  Repository,
  type Worktree,
} from "./Repository.ts";
import { checkNoUnsavedWork, copyLocalFiles } from "./UnsavedWork.ts";

/** The session operations that worktrees need from the server. */
export interface Sessions {
  /** The name of the session that belongs to the worktree at `path`. */
  findBoundSession(path: string): string | undefined;
  /** Throws if a session has this name. */
  checkNameUnused(name: string): void;
  /** Returns the id of a running pane of that session, creating either if it is missing. */
  openSession(name: string, path: string, command?: readonly string[]): Promise<number>;
  /** Throws if an agent is in a turn, either in `session` or in a directory under `path`. */
  checkNoActiveAgent(path: string, session: string | undefined): void;
  killSession(name: string): Promise<unknown>;
}

const toSlug = (text: string): string => text.replace(/[^\w.-]+/g, "-");

export const deriveSessionName = (path: string): string =>
  toSlug(basename(path)).replace(/^\.+|\.+$/g, "") || "worktree";

async function findWorktree(repository: Repository, name: string) {
  const all = await repository.listWorktrees();
  const path = canonicalizePath(resolve(repository.context.cwd, name));
  const found =
    all.find(({ branch }) => branch === name) ?? all.find((candidate) => candidate.path === path);
  const isNestedWorktree = (other: Worktree) =>
    other !== found && isWithin(other.path, found!.path);
  if (found) return { ...found, mainPath: all[0]!.path, inner: all.find(isNestedWorktree) };
  throw createWorkspaceError(
    `no worktree has the branch or path '${name}'`,
    "see `phux worktree list`",
  );
}

const describeOpenWorktree = (
  { branch, path }: Pick<Worktree, "branch" | "path">,
  session: string,
  id: number,
) =>
  ({
    schema_version: 1,
    branch,
    path,
    session,
    terminal: formatPaneId(id),
    terminal_id: id,
  }) as const;

/** Returns `path` and its ancestors that do not exist, innermost first. */
const listMissingDirectories = (path: string): string[] =>
  existsSync(path) ? [] : [path, ...listMissingDirectories(dirname(path))];

const isEmptyDirectory = (path: string): Promise<boolean> =>
  readdir(path).then(
    (names) => names.length === 0,
    () => false,
  );

/** Returns `path`, or the root of its outermost superproject if it is a submodule. */
async function findOutermostProject(path: string, context: GitContext): Promise<string> {
  const repository = new Repository(path, context);
  const superproject = await repository.resolveGitPath("--show-superproject-working-tree");
  return superproject ? findOutermostProject(superproject, context) : path;
}

/** Returns `DIRECTORY/PROJECT`, to which the default path of a new worktree appends `-BRANCH`. */
async function getPathPrefix({ path, bare }: Worktree, context: GitContext): Promise<string> {
  const hasGitFile = (directory: string): boolean =>
    statSync(join(directory, ".git"), { throwIfNoEntry: false })?.isFile() ?? false;
  // In the layout `shop/.bare`, `shop/main`, the parent directory has the project's name.
  const isInProject =
    bare && (/^\.?bare$/.test(basename(path, ".git")) || hasGitFile(dirname(path)));
  const name = basename(isInProject ? dirname(path) : path, ".git").replace(/^\.+/, "");
  const root = hasGitFile(path) ? await findOutermostProject(path, context) : path;
  return join(dirname(root), name || "worktree");
}

/** Returns the arguments of `git worktree add`, and whether they create the branch. */
async function planCheckout(
  repository: Repository,
  { branch, from }: Input<"worktree.new">,
  path: string,
) {
  const isValid = await repository.tryGit("check-ref-format", `refs/heads/${branch}`);
  if (!isValid || /^-|^(@|HEAD)$/.test(branch)) {
    throw createWorkspaceError(
      `'${branch}' is not a valid branch name`,
      "see `git help check-ref-format`",
    );
  }
  if (from?.startsWith("-"))
    throw createWorkspaceError(`'${from}' is not a commit`, "give a branch, tag or hash");
  const exists = await repository.tryGit("show-ref", "--verify", `refs/heads/${branch}`);
  if (exists && from !== undefined) {
    throw createWorkspaceError(
      `the branch '${branch}' already exists`,
      "drop --from, or choose another name",
    );
  }
  // Given just its name, git makes a branch that tracks the remote one.
  const listRemoteBranches = () => repository.runGit("for-each-ref", `refs/remotes/*/${branch}`);
  const isKnown = exists || (from === undefined && (await listRemoteBranches()) !== "");
  return {
    words: isKnown ? [path, branch] : ["-b", branch, path, from ?? "HEAD"],
    creates: !exists,
  };
}

/** On failure, removes the worktree, the branch and the directories that it created. */
export async function createWorktree(
  input: Input<"worktree.new">,
  context: GitContext,
  sessions: Sessions,
): Promise<Output<"worktree.new">> {
  const { branch } = input;
  const repository = new Repository(input.repo, context);
  const all = await repository.listWorktrees();
  const relativePath =
    input.path ?? `${await getPathPrefix(all[0]!, context)}-${branch.replaceAll("/", "-")}`;
  const requestedPath = canonicalizePath(resolve(context.cwd, relativePath));
  const existing = all.find(
    (candidate) => candidate.branch === branch || candidate.path === requestedPath,
  );
  if (existing)
    throw createWorkspaceError(
      `there is already a worktree at ${existing.path}`,
      "use `phux worktree open`",
    );
  const missing = listMissingDirectories(requestedPath);
  if (missing.length === 0 && !(await isEmptyDirectory(requestedPath))) {
    throw createWorkspaceError(
      `${requestedPath} already exists`,
      "choose another directory with --path",
    );
  }
  const session = input.session ?? deriveSessionName(requestedPath);
  checkSessionName(session);
  sessions.checkNameUnused(session);
  const { words, creates } = await planCheckout(repository, input, requestedPath);

  try {
    await repository.addWorktree(...words);
    const path = canonicalizePath(requestedPath);
    sessions.checkNameUnused(session);
    return describeOpenWorktree(
      { branch, path },
      session,
      await sessions.openSession(session, path, input.command),
    );
  } catch (cause) {
    // A failed post-checkout hook leaves the worktree in place, and most failures leave the branch.
    // Forced twice, since git locks a worktree while it fills it.
    await repository.tryGit("worktree", "remove", "--force", "--force", requestedPath);
    if (creates) await repository.tryGit("branch", "-D", branch);
    for (const directory of missing) await rmdir(directory).catch(() => {});
    if (missing.length === 0) await mkdir(requestedPath, { recursive: true });
    throw cause;
  }
}

export async function openWorktree(
  input: Input<"worktree.open">,
  context: GitContext,
  sessions: Sessions,
): Promise<Output<"worktree.open">> {
  const found = await findWorktree(new Repository(input.repo, context), input.worktree);
  const bound = sessions.findBoundSession(found.path);
  const session = bound ?? input.session ?? deriveSessionName(found.path);
  if (bound === undefined) sessions.checkNameUnused(session);
  return describeOpenWorktree(
    found,
    session,
    await sessions.openSession(session, found.path, input.command),
  );
}

/** `sessions` is undefined if no server is running. */
export async function listWorktrees(
  { repo }: Input<"worktree.list">,
  context: GitContext,
  sessions?: Sessions,
): Promise<Output<"worktree.list">> {
  const worktrees = (await new Repository(repo, context).listWorktrees()).map((candidate) => {
    const name = sessions?.findBoundSession(candidate.path);
    const bound = sessions ? name !== undefined : null;
    return {
      ...describeWorktree(candidate),
      session: name ?? deriveSessionName(candidate.path),
      bound,
    };
  });
  return { schema_version: 1, worktrees };
}

/** Runs every check before it kills the session. */
export async function removeWorktree(
  input: Input<"worktree.remove">,
  context: GitContext,
  sessions?: Sessions,
): Promise<Output<"worktree.remove">> {
  const found = await findWorktree(new Repository(input.repo, context), input.worktree);
  const { path, branch } = found;
  if (path === found.mainPath)
    throw createWorkspaceError(`${path} is the main worktree`, "name a linked one");
  if (found.current || isWithin(canonicalizePath(context.cwd), path)) {
    throw createWorkspaceError(
      `${path} is the current worktree`,
      "run this from another directory",
    );
  }
  if (found.inner && existsSync(found.inner.path)) {
    throw createWorkspaceError(
      `${path} holds the worktree ${found.inner.path}`,
      "remove that one first",
    );
  }
  if (found.locked)
    throw createWorkspaceError(`${path} is locked`, "unlock it with `git worktree unlock`");
  if (!input.force) await checkNoUnsavedWork(found, context);

  const bound = sessions?.findBoundSession(path);
  if (!input.force) sessions?.checkNoActiveAgent(path, bound);
  if (bound !== undefined) await sessions!.killSession(bound);
  const keptFiles = input.force ? null : await copyLocalFiles(path, found.mainPath, context);
  // Git looks for changes again, which catches what a program wrote as it ended.
  const git = ["-c", "status.showUntrackedFiles=normal"];
  await new Repository(input.repo, context)
    .runGit(...git, "worktree", "remove", ...(input.force ? ["--force"] : []), path)
    .catch((error: PhuxError) => {
      // git may have deleted part of the worktree, so the copies stay.
      if (!keptFiles) throw error;
      const message = `${error.message}; its ignored files are also in ${keptFiles.directory}`;
      throw createWorkspaceError(message, error.remedy);
    });
  const session = bound ?? deriveSessionName(path);
  return {
    schema_version: 1,
    branch,
    path,
    session,
    killed_session: bound !== undefined,
    removed: true,
    kept_files: keptFiles,
  };
}
