// What would be lost with a worktree's directory, beyond what `git worktree remove` checks.
import { constants, existsSync } from "node:fs";
import { cp, lstat, mkdir, mkdtemp, readdir, readFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { getErrorMessage } from "@phux/protocol/PhuxError";
import { createWorkspaceError, type GitContext, Repository, type Worktree } from "./Repository.ts";

/** A larger file is copied without comparing it with the main worktree's. */
const maxComparedBytes = 16 * 1024 * 1024;

/** Returns the rest of each NUL-terminated record of `output` that starts with `prefix`. */
const selectRecords = (output: string, prefix: RegExp): string[] =>
  output.split("\0").flatMap((record) => (prefix.test(record) ? record.replace(prefix, "") : []));

/** A directory that an ignore pattern matches is one entry, with a trailing slash. */
async function listIgnoredPaths(repository: Repository): Promise<string[]> {
  const flags = ["-z", "--ignored=matching", "--untracked-files=normal"];
  return selectRecords(await repository.runGit("status", "--porcelain", ...flags), /^!! /);
}

/** Returns a repository, bare or not, at or under `directory`. Symbolic links are not followed. */
async function findNestedRepository(directory: string): Promise<string | undefined> {
  const entries = await readdir(directory, { withFileTypes: true }).catch(() => []);
  const hasEntry = (name: string): boolean => entries.some((entry) => entry.name === name);
  if (["HEAD", "objects", "refs"].every(hasEntry)) return directory.replace(/\/\.git$/, "");
  // Some caches hold an empty `.git` file, to stop git's search for a repository.
  const hasGitFile = entries.some((entry) => entry.name === ".git" && entry.isFile());
  if (hasGitFile && (await lstat(join(directory, ".git"))).size > 0) return directory;
  const subdirectories = entries.filter((entry) => entry.isDirectory());
  const results = await Promise.all(
    subdirectories.map(({ name }) => findNestedRepository(join(directory, name))),
  );
  return results.find(Boolean);
}

export async function checkNoUnsavedWork(
  { path, head, detached }: Worktree,
  context: GitContext,
): Promise<void> {
  if (!existsSync(path)) return;
  const repository = new Repository(path, context);
  // Explicit flags, since the user's git config may hide untracked files or submodules.
  const statusFlags = ["--untracked-files=normal", "--ignore-submodules=none"];
  if (await repository.runGit("status", "--porcelain", ...statusFlags)) {
    throw createWorkspaceError(
      `${path} has uncommitted work`,
      "commit it, or discard it with --force",
    );
  }
  const submodules = await repository.resolveGitPath("--git-path", "modules");
  if (existsSync(submodules)) {
    throw createWorkspaceError(
      `${path} has submodules, whose commits go with it`,
      "push them, and pass --force",
    );
  }
  if (detached && !(await repository.runGit("for-each-ref", "--count=1", `--contains=${head}`))) {
    throw createWorkspaceError(
      `${path} has commits that are on no branch`,
      "give them a branch, or pass --force",
    );
  }
  for (const ignoredPath of await listIgnoredPaths(repository)) {
    const nested =
      ignoredPath.endsWith("/") && (await findNestedRepository(resolve(path, ignoredPath)));
    if (!nested) continue;
    throw createWorkspaceError(
      `${path} contains the ignored git repository ${nested}`,
      "move that repository away, or discard it with --force",
    );
  }
}

/** Whether `file` exists, and `mainFile` is not a copy of it. */
async function hasUniqueContent(file: string, mainFile: string): Promise<boolean> {
  const [stats, mainStats] = await Promise.all(
    [file, mainFile].map((path) => lstat(path).catch(() => undefined)),
  );
  // git's output is decoded as UTF-8. For a name that is not, let the copy fail.
  if (!stats) return file.includes("\uFFFD");
  if (!stats.isFile() || !mainStats?.isFile()) return true;
  if (stats.size !== mainStats.size || stats.size > maxComparedBytes) return true;
  return !(await readFile(file)).equals(await readFile(mainFile));
}

/**
 * Copies the files of the worktree at `path` whose changes git does not report, and that differ from
 * those in `mainPath`, into the git directory. Ignored directories are build output, and are skipped.
 */
export async function copyLocalFiles(
  path: string,
  mainPath: string,
  context: GitContext,
): Promise<{ directory: string; files: string[] } | null> {
  if (!existsSync(path)) return null;
  const repository = new Repository(path, context);
  const candidates = [
    ...(await listIgnoredPaths(repository)).filter((name) => !name.endsWith("/")),
    // The tags of `skip-worktree` and `assume-unchanged` files.
    ...selectRecords(await repository.runGit("ls-files", "-v", "-z"), /^[Sa-z] /),
  ];
  const parent = join(await repository.resolveGitPath("--git-common-dir"), "phux-removed");
  try {
    const files: string[] = [];
    for (const name of candidates) {
      if (await hasUniqueContent(join(path, name), join(mainPath, name))) files.push(name);
    }
    if (files.length === 0) return null;
    await mkdir(parent, { recursive: true });
    const directory = await mkdtemp(join(parent, `${basename(path)}-`));
    const options = { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE };
    for (const name of files) await cp(join(path, name), join(directory, name), options);
    return { directory, files };
  } catch (cause) {
    throw createWorkspaceError(
      `cannot copy the ignored files of ${path} to ${parent}: ${getErrorMessage(cause)}`,
      "move them yourself, or discard them with --force",
    );
  }
}
