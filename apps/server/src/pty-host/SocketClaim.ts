import { once } from "node:events";
import { lstatSync, mkdirSync, rmSync } from "node:fs";
import { connect, createServer, type Server, type Socket } from "node:net";
import { dirname } from "node:path";
import { getErrnoCode, getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";
import { systemClock } from "@phux/runtime/Clock";
import { checkSocketOwner } from "@phux/runtime/Paths";
import { getFileId, PathWatcher } from "@phux/runtime/PathWatcher";
import { getRuntimeDirectory } from "@phux/runtime/RuntimeDirectory";
import { log } from "../LogFile.ts";
import { FileLock } from "./FileLock.ts";

const rebindRetryMs = 1000;

/** Makes this process the only host of a socket, and binds the socket again if it is deleted. */
export class SocketClaim {
  readonly #socket: string;
  readonly #onClient: (client: Socket) => void;
  readonly #lock: FileLock;
  #listener: Server | undefined;
  #boundFileId: string | undefined;
  #watcher: PathWatcher | undefined;
  #isRebinding = false;
  #lastRebindError: string | undefined;

  constructor(socket: string, onClient: (client: Socket) => void) {
    this.#socket = socket;
    this.#onClient = onClient;
    this.#lock = new FileLock(`${socket}.lock`, { requiresOwnership: true });
  }

  /** `contended` means that the lock's holder is about to listen, or about to exit. */
  async tryLock(): Promise<"locked" | "contended" | "served"> {
    const socket = this.#socket;
    checkSocketOwner(socket);
    mkdirSync(dirname(socket), { recursive: true, mode: 0o700 });
    checkSocketOwner(socket);
    const isLocked = this.#lock.tryAcquire();
    if (!(await isListening(socket))) return isLocked ? "locked" : "contended";
    this.unlock();
    return "served";
  }

  unlock(): void {
    this.#lock.release();
  }

  /** Call after `tryLock` has returned `locked`. */
  async listen(): Promise<void> {
    rmSync(getRuntimeDirectory(this.#socket), { recursive: true, force: true });
    await this.#bind();
    this.#watcher = new PathWatcher(this.#socket, systemClock, () => void this.rebindIfLost());
  }

  async rebindIfLost(): Promise<void> {
    if (!this.#watcher || this.#isRebinding || this.#isBound()) return;
    this.#isRebinding = true;
    try {
      if ((await this.tryLock()) !== "locked") throw new Error("another host has it");
      await this.#bind();
      log("warn", `${this.#socket} was deleted, and is bound again`);
      this.#lastRebindError = undefined;
      this.#watcher.restart();
    } catch (cause) {
      const message = `cannot bind ${this.#socket} again: ${getErrorMessage(cause)}`;
      if (message !== this.#lastRebindError) log("warn", message);
      this.#lastRebindError = message;
      this.#watcher.restart(rebindRetryMs);
    } finally {
      this.#isRebinding = false;
    }
  }

  /** Removes the socket's files, unless they are another host's by now. Call just before exit. */
  release(): void {
    if (!this.#isBound()) return;
    this.#listener!.close();
    rmSync(getRuntimeDirectory(this.#socket), { recursive: true, force: true });
    this.unlock();
  }

  #isBound(): boolean {
    return this.#boundFileId !== undefined && this.#boundFileId === getFileId(this.#socket);
  }

  async #bind(): Promise<void> {
    const socket = this.#socket;
    if (lstatSync(socket, { throwIfNoEntry: false, bigint: true })?.isSocket() === false) {
      throw new PhuxError("unsafe_socket", `refusing ${socket}: it exists and is not a socket`, {
        remedy: "choose another path with --socket",
      });
    }
    // Closing a listener unlinks its path, so it must precede the new one.
    this.#listener?.close();
    this.#boundFileId = undefined;
    rmSync(socket, { force: true });

    // Panes inherit the umask, so it is restricted only while the socket is created.
    const mask = process.umask(0o177);
    this.#listener = createServer({ pauseOnConnect: true }, this.#onClient).listen(socket);
    process.umask(mask);
    this.#boundFileId = getFileId(socket);
    await once(this.#listener, "listening");
  }
}

const isListening = (socket: string): Promise<boolean> =>
  new Promise((resolve) => {
    const probe = connect(socket, () => {
      probe.destroy();
      resolve(true);
    });
    probe.on("error", (cause) => resolve(getErrnoCode(cause) === "EAGAIN"));
  });
