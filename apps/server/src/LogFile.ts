// The log that the host and the server share. It never holds pane content or environment values.
import { appendFileSync, mkdirSync, renameSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { getServerLogPath } from "@phux/runtime/Paths";
import { toPrintable } from "@phux/runtime/Printable";
import type { Logger, LogLevel } from "@phux/runtime/Logger";

const rotation = { maxBytes: 8 * 1024 * 1024, maxOldFiles: 4 };

export function log(level: LogLevel, message: string): void {
  const time = new Date().toISOString();
  const line =
    process.env.PHUX_LOG_FORMAT === "json"
      ? JSON.stringify({ time, level, pid: process.pid, message })
      : `${time} ${level} [${process.pid}] ${message.split("\n").map(toPrintable).join("\n  ")}`;
  for (const file of [getServerLogPath(), process.env.PHUX_LOG])
    if (file) appendToFile(file, `${line}\n`);
}

export const fileLogger: Logger = { log };

function appendToFile(file: string, text: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    if (getFileSize(file) > rotation.maxBytes) rotateFile(file);
    appendFileSync(file, text, { mode: 0o600 });
  } catch {
    // A write error, such as a full disk, must not end the host or the server.
  }
}

const getFileSize = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

function rotateFile(file: string): void {
  for (let age = rotation.maxOldFiles; age > 0; age--) {
    const newer = age === 1 ? file : `${file}.${age - 1}`;
    if (getFileSize(newer) > 0) renameSync(newer, `${file}.${age}`);
  }
}
