import { closeSync, fstatSync, openSync, readFileSync, statSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { setTimeout as sleep } from "node:timers/promises";

const pollIntervalMs = 100;

/** Reads each line of a log once, and continues in the new file after a rotation. */
export class LogReader {
  readonly #path: string;
  readonly #decoder = new StringDecoder();
  #descriptor: number;
  #partialLine = "";

  constructor(path: string) {
    this.#path = path;
    this.#descriptor = openSync(path, "r");
  }

  readNewLines(): string[] {
    const current = statSync(this.#path, { throwIfNoEntry: false });
    const text = this.#partialLine + this.#decoder.write(readFileSync(this.#descriptor));
    if (current && current.ino !== fstatSync(this.#descriptor).ino) {
      closeSync(this.#descriptor);
      this.#descriptor = openSync(this.#path, "r");
    }
    const lines = text.split("\n");
    this.#partialLine = lines.pop()!;
    return lines;
  }

  async *followLines(signal: AbortSignal): AsyncGenerator<string[]> {
    while (!signal.aborted) {
      const lines = this.readNewLines();
      if (lines.length > 0) yield lines;
      else await sleep(pollIntervalMs);
    }
  }
}
