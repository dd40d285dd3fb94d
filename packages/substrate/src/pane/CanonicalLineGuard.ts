// In canonical mode the kernel accepts a line of any length, and silently drops the bytes past its
// limit. It does not reveal the length of the unfinished line, so the writes are counted here.
import { PhuxError } from "@phux/protocol/PhuxError";
import * as Schema from "effect/Schema";
import { canonicalLineLimit, isCanonical } from "../process/LineDiscipline.ts";
import { defineCheckpointPart } from "./CheckpointFormat.ts";
import type { PaneObserver } from "./PaneObserver.ts";
import type { TrackedPane } from "./TrackedPane.ts";

export const openLinePartFormat = defineCheckpointPart<number>({
  name: "open-line",
  version: 1,
  schema: Schema.Natural,
});

interface GuardedPane extends Pick<TrackedPane, "registerCheckpointPart"> {
  readonly id: number;
  readonly tty: string;
  readonly isReplaying: boolean;
}

/** CR, LF, and the default INTR, EOF, KILL, SUSP and QUIT characters. */
const lineEnd = /[\r\n\x03\x04\x15\x1a\x1c]/;
/** Reading the mode costs a process. It is read once for each such part of an unfinished line. */
const checkIntervalBytes = (canonicalLineLimit + 1) / 4;

/** Returns the length of the unfinished line after `data` follows `openLineBytes` bytes. */
function measureOpenLine(openLineBytes: number, data: string): number {
  const minStart = Math.max(0, data.length - canonicalLineLimit - 1);
  let start = data.length;
  while (start > minStart && !lineEnd.test(data[start - 1]!)) start--;
  const [text, earlierBytes] = [data.slice(start), start === 0 ? openLineBytes : 0];
  const eraseCount = text.split("\x7f").length - 1;
  const byteCount = earlierBytes + Buffer.byteLength(text) - 2 * eraseCount;
  return Math.min(canonicalLineLimit, Math.max(0, byteCount));
}

export class CanonicalLineGuard {
  readonly #pane: GuardedPane;
  #openLineBytes: number;
  /** Whether `checkInput` has just found the terminal in raw mode. Applies to the next write. */
  #isRaw = false;

  readonly observer: PaneObserver = {
    onInput: ({ openLineBytes = 0 }) => {
      if (this.#pane.isReplaying) this.#openLineBytes = openLineBytes;
    },
  };

  constructor(pane: GuardedPane) {
    this.#pane = pane;
    const getValue = (): number => this.#openLineBytes;
    this.#openLineBytes = pane.registerCheckpointPart(openLinePartFormat, getValue) ?? 0;
  }

  needsCheck(data: string): boolean {
    const getInterval = (byteCount: number): number => Math.floor(byteCount / checkIntervalBytes);
    const openLineBytes = measureOpenLine(this.#openLineBytes, data);
    return (
      getInterval(openLineBytes) > getInterval(this.#openLineBytes) || this.#overflowsLine(data)
    );
  }

  /** Throws if the kernel would drop part of `data`. */
  async checkInput(data: string): Promise<void> {
    const { id, tty } = this.#pane;
    if (!(await isCanonical(tty).catch(() => false))) {
      // The program reads each byte as it arrives, so neither `data` nor earlier input accumulates.
      this.#isRaw = true;
    } else if (this.#overflowsLine(data)) {
      const detail =
        this.#openLineBytes > 0 ? `, and ${this.#openLineBytes} bytes await Enter` : "";
      const message = `@${id} is in canonical mode, which truncates lines over ${canonicalLineLimit} bytes${detail}`;
      throw new PhuxError("canonical_limit_exceeded", message, { bytes_written: 0 });
    }
  }

  /** Counts `data` as written. If only a prefix was, pass that prefix to `undoWrite`. */
  recordWrite(data: string): { openLineBytes: number; undoWrite: (writtenData: string) => void } {
    const [earlierBytes, isRaw] = [this.#openLineBytes, this.#isRaw];
    this.#isRaw = false;
    const countData = (writtenData: string): number =>
      (this.#openLineBytes = isRaw ? 0 : measureOpenLine(earlierBytes, writtenData));
    return { openLineBytes: countData(data), undoWrite: countData };
  }

  #overflowsLine(data: string): boolean {
    if (this.#openLineBytes + data.length * 3 <= canonicalLineLimit) return false;
    return data.split(lineEnd).some((line, index) => {
      const byteCount = Buffer.byteLength(line.replaceAll("\x7f", ""));
      return byteCount + (index === 0 ? this.#openLineBytes : 0) > canonicalLineLimit;
    });
  }
}
