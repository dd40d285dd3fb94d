// node-pty creates and resizes the PTY. This class reads, writes and drains it, because node-pty's
// own loop loses the end of a child's output and does not report when a write completes.
import { closeSync, constants, openSync, readSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import type { SocketConstructorOpts } from "node:net";
import { dirname, join } from "node:path";
import { ReadStream } from "node:tty";
import type { ChildExit, PtyLaunch } from "./HostProtocol.ts";

interface NativePty {
  fork(
    file: string,
    args: readonly string[],
    env: string[],
    cwd: string,
    cols: number,
    rows: number,
    uid: number,
    gid: number,
    utf8: boolean,
    helperPath: string,
    onExit: (code: number, signal: number) => void,
  ): { fd: number; pid: number; pty: string };
  resize(fd: number, cols: number, rows: number, width: number, height: number): void;
}

let nativePty: NativePty | undefined;
/** Loaded on first use, so that the host can report a failure to load it. */
const getNativePty = (): NativePty =>
  (nativePty ??= (createRequire(import.meta.url)("node-pty") as { native: NativePty }).native);

/** Returns the program through which node-pty starts each child on macOS. */
export function getSpawnHelperPath(buildDirectory: string): string {
  const packagePath = createRequire(join(buildDirectory, "host.cjs")).resolve(
    "node-pty/package.json",
  );
  return join(dirname(packagePath), `prebuilds/darwin-${process.arch}/spawn-helper`);
}

const readBuffer = Buffer.allocUnsafeSlow(64 * 1024);
/** Larger than the kernel's PTY buffer, so only a writer that is still running can exceed it. */
const maxDrainBytes = 1024 * 1024;
const cellPixels = { width: 8, height: 16 };

export interface PtyListener {
  /** `bytes` is reused. Returning false pauses reading until `resume`. */
  readonly onOutput: (bytes: Uint8Array) => boolean;
  /** Called after the last `onOutput`. */
  onExit(exit: ChildExit): void;
}

export class Pty {
  readonly pid: number;
  readonly tty: string;
  /** Undefined once the child has exited. */
  masterFd: number | undefined;
  /** Held open, so that output stays readable after the child has exited. */
  readonly #slaveFd: number;
  readonly #reader: ReadStream;
  #isPaused = false;

  constructor(
    { argv, env, cwd, cols, rows }: PtyLaunch,
    spawnHelperPath: string,
    listener: PtyListener,
  ) {
    const envPairs = Object.entries(env).map(([name, value]) => `${name}=${value}`);
    const onExit = (code: number, signal: number): void => {
      drainDescriptor(fd, listener.onOutput);
      this.masterFd = undefined;
      this.#reader.destroy();
      closeSync(this.#slaveFd);
      listener.onExit({ status: signal ? null : code, signal: signal || null, at: Date.now() });
    };
    const [file, ...args] = argv;
    const sameUser = -1;
    // oxfmt-ignore
    const { fd, pid, pty } = getNativePty().fork(
      file!, args, envPairs, cwd, cols, rows, sameUser, sameUser, true, spawnHelperPath, onExit,
    );
    this.masterFd = fd;
    this.pid = pid;
    this.tty = pty;
    this.#slaveFd = openSync(pty, constants.O_RDWR | constants.O_NOCTTY | constants.O_NONBLOCK);

    const onRead = (count: number): boolean => {
      this.#isPaused = !listener.onOutput(readBuffer.subarray(0, count));
      return !this.#isPaused;
    };
    const options: SocketConstructorOpts = { onread: { buffer: readBuffer, callback: onRead } };
    this.#reader = new ReadStream(fd, options);
    // Only a hang-up of the terminal fails a read, and the child's exit follows it.
    this.#reader.on("error", () => (this.masterFd = undefined));
    this.#reader.resume();
  }

  resume(): void {
    if (!this.#isPaused) return;
    this.#isPaused = false;
    this.#reader.resume();
  }

  /** Returns the number of bytes written, which is less than `bytes.length` if the PTY is full. */
  write(bytes: Uint8Array): number {
    try {
      return this.masterFd === undefined ? 0 : writeSync(this.masterFd, bytes);
    } catch {
      return 0;
    }
  }

  discardInput(): void {
    drainDescriptor(this.#slaveFd, () => {});
  }

  resize(cols: number, rows: number): void {
    if (this.masterFd === undefined) return;
    getNativePty().resize(
      this.masterFd,
      cols,
      rows,
      cols * cellPixels.width,
      rows * cellPixels.height,
    );
  }
}

function drainDescriptor(fd: number, onBytes: (bytes: Uint8Array) => unknown): void {
  try {
    for (let total = 0, count; total < maxDrainBytes && (count = readSync(fd, readBuffer));) {
      onBytes(readBuffer.subarray(0, count));
      total += count;
    }
  } catch {
    // The read failed with EAGAIN or EIO: the buffer is empty.
  }
}
