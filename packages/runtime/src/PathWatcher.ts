import { type FSWatcher, lstatSync, watch } from "node:fs";
import { dirname } from "node:path";
import type { Clock } from "./Clock.ts";

/** Lets `rm -r` remove the directory before the file is created again. */
const debounceMs = 25;
/** Covers what raises no event: a moved ancestor, a mount, NFS, or the limit on watches. */
const pollIntervalMs = 10_000;

/** Returns the device and inode of `path`, or undefined if it cannot be reached. */
export function getFileId(path: string): string | undefined {
  try {
    const { dev, ino } = lstatSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

/** Calls `onChange` when the file at `path` may have been deleted, moved or replaced. */
export class PathWatcher {
  readonly #path: string;
  readonly #clock: Clock;
  readonly #onChange: () => void;
  #watcher: FSWatcher | undefined;
  #cancelTimer: (() => void) | undefined;
  #isDebouncing = false;

  constructor(path: string, clock: Clock, onChange: () => void) {
    this.#path = path;
    this.#clock = clock;
    this.#onChange = onChange;
    this.restart();
  }

  /** Watches the file that is now at `path`, and polls it after `delayMs` at the latest. */
  restart(delayMs = pollIntervalMs): void {
    this.close();
    this.#schedule(delayMs);
    try {
      // macOS cannot watch a socket. On Linux a directory such as /tmp would raise many events.
      const target = process.platform === "linux" ? this.#path : dirname(this.#path);
      this.#watcher = watch(target, { persistent: false }, () => {
        if (this.#isDebouncing) return;
        this.#schedule(debounceMs);
        this.#isDebouncing = true;
      }).on("error", () => {});
    } catch {
      // The file is missing, or no watch is left. Polling continues.
    }
  }

  close(): void {
    this.#watcher?.close();
    this.#cancelTimer?.();
  }

  #schedule(delayMs: number): void {
    this.#cancelTimer?.();
    this.#isDebouncing = false;
    this.#cancelTimer = this.#clock.startTimer(delayMs, () => {
      this.#schedule(pollIntervalMs);
      this.#onChange();
    });
  }
}
