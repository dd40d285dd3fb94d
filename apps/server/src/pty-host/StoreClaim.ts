// A server caches its store, so a second writer would corrupt it. Machines that share a home
// directory also share socket paths, so the host selects a store and locks it for its lifetime.
import {
  existsSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { getErrnoCode, getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";
import { systemClock } from "@phux/runtime/Clock";
import { listHostPids } from "@phux/runtime/HostProcesses";
import { PathWatcher } from "@phux/runtime/PathWatcher";
import Database from "better-sqlite3";
import { log } from "../LogFile.ts";
import { getStoreBasePath } from "../StoreLocation.ts";
import { FileLock } from "./FileLock.ts";
import { getMachineId } from "./MachineId.ts";

/** The first machine to start a host owns `basePath`, which is the store that 0.1.0 used. */
function selectMachinePath(basePath: string): string {
  const machineId = getMachineId(dirname(basePath));
  const ownerPath = `${basePath}.owner`;
  try {
    // Creating a symbolic link is atomic, on NFS too.
    symlinkSync(machineId, ownerPath);
  } catch {
    // The store has an owner, or the file system has no symbolic links.
  }
  const ownerId = readOrUndefined(() => readlinkSync(ownerPath)) ?? machineId;
  return ownerId === machineId ? basePath : `${basePath}-${machineId}`;
}

function readOrUndefined(read: () => string): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** A 0.1.0 host creates no lock file, so only SQLite's own locks show that its store is in use. */
function isInUseWithoutLock(basePath: string): boolean {
  if (existsSync(`${basePath}.lock`) || !existsSync(`${basePath}.sqlite-wal`)) return false;
  let database: Database.Database | undefined;
  try {
    database = new Database(`${basePath}.sqlite`, { fileMustExist: true, timeout: 1000 });
    database.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN IMMEDIATE");
    return false;
  } catch (cause) {
    // The server reports any other error when it opens the store.
    return getErrnoCode(cause) === "SQLITE_BUSY";
  } finally {
    database?.close();
  }
}

export class StoreClaim {
  /** The path of the store, without its extension. */
  readonly #stem: string;
  readonly #lock: FileLock;
  #watcher: PathWatcher | undefined;

  private constructor(stem: string) {
    this.#stem = stem;
    this.#lock = new FileLock(`${stem}.lock`);
  }

  /**
   * Locks this machine's store for `socket`. If a host of `socket` holds the lock, it has lost the
   * socket, and its pid is returned. If any other host does, such as one in another container with
   * the same machine id, the next numbered store is used.
   */
  static acquire(socket: string): StoreClaim | { readonly hostPid: number } {
    const basePath = getStoreBasePath(socket);
    if (isInUseWithoutLock(basePath)) {
      const message = `${basePath}.sqlite is in use by a phux 0.1.0 that has lost its socket, or runs on another machine`;
      throw new PhuxError("store_failure", message, {
        remedy: "run `phux server stop` on that machine, then `phux restore`",
      });
    }
    try {
      return StoreClaim.#lockFirstFreeStore(socket, basePath);
    } catch (cause) {
      const message = `cannot lock the store in ${dirname(basePath)}: ${getErrorMessage(cause)}`;
      throw new PhuxError("store_failure", message, {
        remedy: "set XDG_STATE_HOME to a writable directory with free space and working file locks",
      });
    }
  }

  static #lockFirstFreeStore(socket: string, basePath: string): StoreClaim | { hostPid: number } {
    mkdirSync(dirname(basePath), { recursive: true, mode: 0o700 });
    const machinePath = selectMachinePath(basePath);
    for (let number = 1; ; number++) {
      const claim = new StoreClaim(number === 1 ? machinePath : `${machinePath}-${number}`);
      if (claim.#tryLock()) {
        claim.#watcher = new PathWatcher(`${claim.#stem}.lock`, systemClock, () =>
          claim.#renew(basePath),
        );
        return claim;
      }
      const hostPid = Number(readOrUndefined(() => readFileSync(`${claim.#stem}.pid`, "utf8")));
      if (hostPid !== process.pid && listHostPids(socket).includes(hostPid)) return { hostPid };
    }
  }

  get path(): string {
    return `${this.#stem}.sqlite`;
  }

  /** Locks the store again, and records its owner, if the state directory was deleted. */
  #renew(basePath: string): void {
    if (this.#lock.isHeld()) return;
    try {
      mkdirSync(dirname(this.#stem), { recursive: true, mode: 0o700 });
      if (this.#stem === basePath) selectMachinePath(basePath);
      if (!this.#tryLock()) log("warn", `another host has locked ${this.path}`);
      this.#watcher!.restart();
    } catch (cause) {
      log("warn", `cannot lock ${this.path}: ${getErrorMessage(cause)}`);
    }
  }

  release(): void {
    this.#lock.release();
  }

  #tryLock(): boolean {
    if (!this.#lock.tryAcquire()) return false;
    try {
      writeFileSync(`${this.#stem}.pid`, String(process.pid), { mode: 0o600 });
    } catch {
      // The disk is full. The lock alone protects the store.
    }
    return true;
  }
}
