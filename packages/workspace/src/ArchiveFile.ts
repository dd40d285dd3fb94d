import { statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { parse } from "@humanwhocodes/momoa";
import { describeProblem } from "@phux/config/Problem";
import { readText } from "@phux/config/TomlFile";
import type { Archive } from "@phux/protocol/Archive";
import { limits } from "@phux/protocol/Limits";
import { getErrnoCode, getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";
import writeFileAtomic from "write-file-atomic";
import { readArchiveValue } from "./ArchiveReader.ts";

/** `JSON.parse` often gives no position, so a slower parser finds it. */
function describeSyntaxError(text: string): string {
  try {
    parse(text);
  } catch (cause) {
    const { line, message } = cause as Error & { line?: number };
    if (line) return `:${line}: not JSON: ${message.replace(/( found)?\.? \(\d+:\d+\)$/, "")}`;
  }
  return ": not JSON";
}

/**
 * Validates an archive, and returns it with its unknown keys, which `workspace.restore` reports.
 * `source` names the text in error messages.
 */
export function parseArchive(saved: string, source: string): unknown {
  const text = saved.replace(/^\uFEFF/, "");
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new PhuxError("invalid_archive", source + describeSyntaxError(text));
  }
  readArchiveValue(value, source);
  return value;
}

export function readArchive(file: string): unknown {
  const { value: text, problems } = readText(file, undefined, limits.archiveBytes);
  if (text === undefined) throw new PhuxError("invalid_archive", describeProblem(problems[0]!));
  return parseArchive(text, file);
}

const formatArchive = (archive: Archive): string => JSON.stringify(archive, null, 2);

/** Replaces `file` atomically. A new file is private, since commands may hold secrets. */
export async function writeArchive(file: string, archive: Archive): Promise<void> {
  const text = `${formatArchive(archive)}\n`;
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) await writeFile(file, text);
    else await writeFileAtomic(file, text, { mode: stats?.mode ?? 0o600 });
  } catch (cause) {
    throw new PhuxError(
      "io",
      `cannot write ${file}: ${getErrnoCode(cause) ?? getErrorMessage(cause)}`,
    );
  }
}
