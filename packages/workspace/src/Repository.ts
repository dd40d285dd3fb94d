import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { runJob } from "@phux/config/Subprocess";
import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";
import { omitGitContext } from "@phux/runtime/Environment";

/** The directory and environment that git runs with. */
export interface GitContext {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  /** Cancels a checkout, which can take long or wait on a hook. */
  readonly signal?: AbortSignal;
}

export interface Worktree {
  readonly path: string;
  /** Null before the first commit, and for a bare repository. */
  readonly head: string | null;
  readonly branch: string | null;
  readonly bare: boolean;
  readonly detached: boolean;
  readonly current: boolean;
  readonly locked: boolean;
}

export const getProcessContext = (): GitContext => ({ cwd: process.cwd(), env: process.env });

export const canonicalizePath = (path: string): string =>
  existsSync(path) ? realpathSync(path) : path;

export const isWithin = (path: string, directory: string): boolean =>
  (path + sep).startsWith(directory + sep);

export const createWorkspaceError = (message: string, remedy: string): PhuxError =>
  new PhuxError("workspace", message, { remedy });

/** The git repository that contains a path. */
export class Repository {
  readonly #path: string;
  readonly context: GitContext;

  constructor(path = ".", context: GitContext = getProcessContext()) {
    const given = canonicalizePath(resolve(context.cwd, path));
    this.#path = existsSync(given) && !statSync(given).isDirectory() ? dirname(given) : given;
    this.context = context;
  }

  /** Returns git's stdout. Throws with git's error message if it fails. */
  runGit(...args: string[]): Promise<string> {
    return this.#readOutput(args);
  }

  addWorktree(...args: string[]): Promise<string> {
    return this.#readOutput(["worktree", "add", ...args], this.context.signal);
  }

  async #readOutput(args: readonly string[], signal?: AbortSignal): Promise<string> {
    const cancelledError = new PhuxError("cancelled", "git was cancelled");
    if (signal?.aborted) throw cancelledError;
    const { outcome, exit_code, stdout, stderr, truncated } = await this.#spawnGit(args, signal);
    if (outcome === "cancelled") throw cancelledError;
    if (truncated) {
      const message = `git ${args[0]} printed over ${limits.actionOutputBytes} bytes in ${this.#path}`;
      throw new PhuxError("workspace", message);
    }
    if (exit_code === 0) return stdout;
    const gitMessage = stderr.replace(/^(hint:|Preparing worktree).*$|^(fatal|error): /gm, "");
    const reason = gitMessage.trim().replace(/\s*\n\s*/g, "; ") || `it exited ${exit_code}`;
    throw new PhuxError("workspace", `git failed in ${this.#path}: ${reason}`);
  }

  async tryGit(...args: string[]): Promise<boolean> {
    return (await this.#spawnGit(args)).exit_code === 0;
  }

  /** The main worktree is first. */
  async listWorktrees(): Promise<Worktree[]> {
    const listing = await this.runGit("worktree", "list", "--porcelain", "-z");
    const all = listing.split("\0\0").filter(Boolean).map(parseWorktree);
    const main = all[0]!;
    if (!main.bare && !existsSync(join(main.path, ".git"))) {
      all[0] = { ...main, path: await this.#findMainWorktree(main.path) };
    }
    // One worktree may lie inside another.
    const [current] = all
      .filter(({ path }) => isWithin(this.#path, path))
      .sort((a, b) => b.path.length - a.path.length);
    return all.map((worktree) => ({ ...worktree, current: worktree === current }));
  }

  /** Returns the absolute path that `git rev-parse` prints for `option`, or "" if there is none. */
  async resolveGitPath(...option: string[]): Promise<string> {
    const output = await this.runGit("rev-parse", "--path-format=absolute", ...option);
    return output.replace(/\n$/, "");
  }

  /** For a submodule or a `--separate-git-dir` clone, git lists `gitDirectory` as the worktree. */
  async #findMainWorktree(gitDirectory: string): Promise<string> {
    const isInMain = canonicalizePath(await this.resolveGitPath("--git-dir")) === gitDirectory;
    // From a linked worktree, only `core.worktree` can tell. A separate git directory lacks it.
    const repository = isInMain ? this : new Repository(gitDirectory, this.context);
    return repository.resolveGitPath("--show-toplevel").catch(() => gitDirectory);
  }

  #spawnGit(args: readonly string[], signal?: AbortSignal) {
    return runJob({
      argv: ["git", "-C", this.#path, ...args],
      cwd: "/",
      env: { ...omitGitContext(this.context.env), GIT_TERMINAL_PROMPT: "0" },
      signal,
      lingerMs: 1000,
      outputBytes: limits.actionOutputBytes,
    }).catch((error: PhuxError) => {
      throw error.with({ remedy: "install git 2.36 or later" }, "workspace");
    });
  }
}

function parseWorktree(record: string): Omit<Worktree, "current"> {
  const lines = record.split("\0");
  const readField = (name: string) =>
    lines.find((line) => `${line} `.startsWith(`${name} `))?.slice(name.length + 1);
  return {
    path: canonicalizePath(readField("worktree")!),
    head: readField("HEAD")?.replace(/^0+$/, "") || null,
    branch: readField("branch")?.replace(/^refs\/heads\//, "") ?? null,
    bare: readField("bare") !== undefined,
    detached: readField("detached") !== undefined,
    locked: readField("locked") !== undefined,
  };
}

export const describeWorktree = ({ path, head, branch, detached, current }: Worktree) => ({
  path,
  head,
  branch,
  detached,
  current,
});

/** The document of `phux workspace inspect`. */
export async function inspectWorkspace(startPath?: string) {
  const worktrees = (await new Repository(startPath).listWorktrees()).map(describeWorktree);
  const { path, head, branch, detached } =
    worktrees.find(({ current }) => current) ?? worktrees[0]!;
  return { schema_version: 1 as const, repo: { path, head, branch, detached }, worktrees };
}
