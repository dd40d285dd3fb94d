import { closeSync, constants, fstatSync, openSync } from "node:fs";
import { getErrnoCode, PhuxError } from "@phux/protocol/PhuxError";
import { getFileId } from "@phux/runtime/PathWatcher";
import Database from "better-sqlite3";

/** Node has no file lock API. SQLite takes a POSIX lock, which the kernel releases on exit. */
export class FileLock {
  readonly #path: string;
  readonly #requiresOwnership: boolean;
  #held: { readonly database: Database.Database; readonly fileId: string | undefined } | undefined;

  /** Set `requiresOwnership` if other users can create files in the directory of `path`. */
  constructor(path: string, { requiresOwnership = false } = {}) {
    this.#path = path;
    this.#requiresOwnership = requiresOwnership;
  }

  /** False once the lock file has been deleted, since another process could lock a new one. */
  isHeld(): boolean {
    return this.#held !== undefined && this.#held.fileId === getFileId(this.#path);
  }

  /** Returns whether this process now holds the lock. A deleted lock file is created again. */
  tryAcquire(): boolean {
    const path = this.#path;
    // Closing any descriptor of a file releases its POSIX locks, so a held file is never opened.
    if (this.isHeld()) return true;
    this.release();
    const fd = openSync(path, constants.O_CREAT | constants.O_RDWR | constants.O_NOFOLLOW, 0o600);
    const { uid } = fstatSync(fd);
    closeSync(fd);
    if (uid !== process.getuid!() && this.#requiresOwnership) {
      throw new PhuxError("unsafe_socket", `refusing ${path}: another user owns it`);
    }
    const database = new Database(path, { timeout: 0 });
    try {
      database.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    } catch (cause) {
      database.close();
      if (getErrnoCode(cause) === "SQLITE_BUSY") return false;
      throw cause;
    }
    this.#held = { database, fileId: getFileId(path) };
    return true;
  }

  release(): void {
    this.#held?.database.close();
    this.#held = undefined;
  }
}
