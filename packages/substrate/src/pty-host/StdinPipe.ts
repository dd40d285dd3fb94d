import { execFileSync } from "node:child_process";
import { constants, openSync, rmSync } from "node:fs";
import { Socket } from "node:net";

/** A FIFO for a child's standard input. A PTY would echo, truncate and translate the bytes. */
export class StdinPipe {
  readonly #path: string;
  readonly #writer: Promise<Socket | undefined>;
  #lastWrite = Promise.resolve(true);
  #timer: NodeJS.Timeout | undefined;
  #resolveWriter!: (writer: Socket | undefined) => void;

  constructor(path: string) {
    this.#path = path;
    execFileSync("mkfifo", ["-m", "600", path]);
    this.#writer = new Promise((resolve) => (this.#resolveWriter = resolve));
    this.#timer = setTimeout(() => this.#openWriter());
  }

  wrapArgv(argv: readonly string[]): string[] {
    return ["/bin/sh", "-c", 'exec "$@" <"$0"', this.#path, ...argv];
  }

  /** Resolves to whether the pipe is still open after the write. */
  write(bytes: Uint8Array, end: boolean): Promise<boolean> {
    return (this.#lastWrite = this.#lastWrite.then(async () => {
      const writer = await this.#writer;
      if (!writer?.writable) return false;
      const error = await new Promise((resolve) => writer.write(bytes, resolve));
      if (end) writer.destroy();
      return !error && !end;
    }));
  }

  close(): void {
    clearTimeout(this.#timer);
    rmSync(this.#path, { force: true });
    this.#resolveWriter(undefined);
    void this.#writer.then((writer) => writer?.destroy());
  }

  #openWriter(): void {
    try {
      const fd = openSync(this.#path, constants.O_WRONLY | constants.O_NONBLOCK);
      this.#resolveWriter(new Socket({ fd, readable: false }).on("error", () => {}));
      rmSync(this.#path);
    } catch {
      // The child has not opened its end yet.
      this.#timer = setTimeout(() => this.#openWriter());
    }
  }
}
