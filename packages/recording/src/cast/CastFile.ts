import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { limits } from "@phux/protocol/Limits";
import { runFileOperation } from "../OutputFile.ts";
import { type CastEvent, type CastHeader, createIdleClamp, type Size, parseSize } from "./Cast.ts";
import { CastParser } from "./CastParser.ts";

const READ_BYTES = 256 * 1024;
const LINE_FEED = 0x0a;

export interface Timing {
  /** Longer pauses are shortened to this duration. 0 disables the limit. */
  readonly idleLimitMs: number;
  /** The time at which to stop, measured before `idleLimitMs` is applied. */
  readonly durationMs?: number | undefined;
}

export interface CastSummary {
  readonly eventCount: number;
  readonly durationMs: number;
  /** The maximum column count and the maximum row count over all resizes. */
  readonly maxSize: Size;
}

/** An open cast file, which can be read repeatedly in constant memory. */
export class CastFile {
  readonly header: CastHeader;
  readonly #path: string;
  readonly #fd: number;
  readonly #byteCount: number;

  constructor(path: string) {
    this.#path = path;
    // Without O_NONBLOCK, opening a named pipe would block until a writer opens it.
    this.#fd = runFileOperation("read", path, () =>
      openSync(path, constants.O_RDONLY | constants.O_NONBLOCK),
    );
    try {
      this.#byteCount = runFileOperation("read", path, () => {
        const stats = fstatSync(this.#fd);
        if (!stats.isFile()) throw new Error("not a regular file");
        return stats.size;
      });
      const parser = new CastParser(path);
      for (const line of this.#readLines(parser)) {
        parser.parseLine(line);
        if (parser.header) break;
      }
      this.header = parser.header ?? new CastParser(path).throwError("the file has no header");
    } catch (error) {
      this.close();
      throw error;
    }
  }

  *readEvents({ idleLimitMs, durationMs = Infinity }: Timing): Generator<CastEvent> {
    const parser = new CastParser(this.#path);
    const clampIdleTime = createIdleClamp(idleLimitMs);
    for (const line of this.#readLines(parser)) {
      const event = parser.parseLine(line);
      if (!event) continue;
      if (event.ms > durationMs)
        return yield { ms: clampIdleTime(durationMs), code: "o", data: "" };
      yield { ms: clampIdleTime(event.ms), code: event.code, data: event.data };
    }
  }

  /** Reads every event within `timing`, and throws if one is invalid. */
  readSummary(timing: Timing): CastSummary {
    let { cols, rows } = this.header;
    let [events, durationMs] = [0, 0];
    for (const { ms, code, data } of this.readEvents(timing)) {
      events++;
      durationMs = ms;
      if (code !== "r") continue;
      const size = parseSize(data)!;
      [cols, rows] = [Math.max(cols, size.cols), Math.max(rows, size.rows)];
    }
    return { eventCount: events, durationMs, maxSize: { cols, rows } };
  }

  close(): void {
    closeSync(this.#fd);
  }

  /** Reads up to the file's size at open time, since a recorder may still be appending. */
  *#readLines(parser: CastParser): Generator<Buffer> {
    let lineParts: Buffer[] = [];
    let lineStart = 0;
    for (let offset = 0; offset < this.#byteCount; offset += READ_BYTES) {
      const buffer = Buffer.allocUnsafe(Math.min(READ_BYTES, this.#byteCount - offset));
      const bytesRead = runFileOperation("read", this.#path, () =>
        readSync(this.#fd, buffer, { position: offset }),
      );
      const block = buffer.subarray(0, bytesRead);
      for (let start = 0; start < bytesRead;) {
        const lineFeedIndex = block.indexOf(LINE_FEED, start);
        const end = lineFeedIndex < 0 ? bytesRead : lineFeedIndex;
        if (offset + end - lineStart > limits.castLineBytes) {
          parser.throwError(`the line is over ${limits.castLineBytes} bytes`);
        }
        lineParts.push(block.subarray(start, end));
        if (lineFeedIndex < 0) break;
        yield lineParts.length === 1 ? lineParts[0]! : Buffer.concat(lineParts);
        lineParts = [];
        start = end + 1;
        lineStart = offset + start;
      }
    }
    yield Buffer.concat(lineParts);
  }
}
