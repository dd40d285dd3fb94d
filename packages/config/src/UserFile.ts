// Writes a user's file, which may be a symbolic link into their dotfiles, or read-only.
import { accessSync, constants, lstatSync, mkdirSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";
import writeFileAtomic from "write-file-atomic";

export const getLinkStats = (path: string) => lstatSync(path, { throwIfNoEntry: false });

/** Resolves symbolic links, even if the target does not exist, and creates its directory. */
export function resolveRealFile(path: string, remainingLinks = 40): string {
  mkdirSync(dirname(path), { recursive: true });
  const directory = realpathSync(dirname(path));
  const file = join(directory, basename(path));
  const stats = getLinkStats(file);
  if (stats?.isSymbolicLink() && remainingLinks > 0) {
    return resolveRealFile(resolve(directory, readlinkSync(file)), remainingLinks - 1);
  }
  if (stats && !stats.isFile()) throw new Error("it is not a regular file");
  return file;
}

/** `file` must be a result of `resolveRealFile`. */
export function writeFileAtomically(file: string, content: string | Buffer): void {
  // A rename would bypass the file's read-only permission.
  if (getLinkStats(file)) accessSync(file, constants.W_OK);
  writeFileAtomic.sync(file, content);
}

export const createWriteError = (path: string, cause: unknown): PhuxError =>
  cause instanceof PhuxError
    ? cause
    : new PhuxError("io", `cannot change ${path}: ${getErrorMessage(cause)}`);
