import { PhuxError } from "@phux/protocol/PhuxError";
import { OutputFile } from "../OutputFile.ts";
import type { CastEvent, CastHeader } from "./Cast.ts";

export interface CastOptions {
  readonly castVersion?: 2 | 3 | undefined;
  readonly maxBytes?: number | undefined;
}

/** Escapes DEL and the C1 controls, which JSON leaves raw and a terminal would interpret. */
const encodeJsonLine = (value: unknown): Buffer =>
  Buffer.from(
    `${JSON.stringify(value).replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)}\n`,
  );

/** Writes each event synchronously, so the file is a valid cast whenever the process exits. */
export class CastWriter {
  eventCount = 0;
  durationMs = 0;
  /** True once an event has exceeded `maxBytes`. Later events are dropped. */
  isTruncated = false;
  readonly file: OutputFile;
  readonly #version: 2 | 3;
  readonly #maxBytes: number;

  constructor(file: string | (() => OutputFile), header: CastHeader, options: CastOptions = {}) {
    const { cols, rows, theme, idleLimitMs, details } = header;
    const version = (this.#version = options.castVersion ?? 2);
    this.#maxBytes = options.maxBytes ?? Infinity;
    const terminal =
      version === 2 ? { width: cols, height: rows, theme } : { term: { cols, rows, theme } };
    const idle_time_limit = idleLimitMs && idleLimitMs / 1000;
    const line = encodeJsonLine({ version, ...terminal, idle_time_limit, ...details });
    if (line.length > this.#maxBytes) throw createSizeLimitError("header", line.length);
    this.file = typeof file === "string" ? new OutputFile(file) : file();
    this.file.appendBytes(line);
  }

  writeEvent({ ms, code, data }: CastEvent): void {
    const eventMs = Math.max(this.durationMs, Math.round(ms));
    const seconds = (this.#version === 2 ? eventMs : eventMs - this.durationMs) / 1000;
    // Version 2 has no exit event, so an empty output event records the end time.
    const line = encodeJsonLine(
      this.#version === 2 && code === "x" ? [seconds, "o", ""] : [seconds, code, data],
    );
    this.isTruncated ||= this.file.byteCount + line.length > this.#maxBytes;
    if (this.isTruncated) return;
    this.file.appendBytes(line);
    this.eventCount++;
    this.durationMs = eventMs;
  }

  close(): void {
    this.file.close();
  }
}

export const createSizeLimitError = (part: string, requiredBytes: number): PhuxError =>
  new PhuxError(
    "invalid_argument",
    `the size limit is too small for the ${part}, which needs ${requiredBytes} bytes`,
    {
      remedy: `set --max-bytes to at least ${requiredBytes}`,
    },
  );
