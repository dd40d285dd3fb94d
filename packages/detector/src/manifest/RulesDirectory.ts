// The package's only file access.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { ManifestProblem } from "@phux/protocol/Detection";
import { manifestLimits } from "./ManifestFormat.ts";
import type { ManifestText } from "./Manifest.ts";

function readManifest(file: string): ManifestText | ManifestProblem {
  const createProblem = (message: string) => ({ file, line: 1, message });
  try {
    const stat = statSync(file);
    if (!stat.isFile()) return createProblem("not a regular file");
    if (stat.size > manifestLimits.fileBytes) {
      return createProblem(`over ${manifestLimits.fileBytes} bytes`);
    }
    return { file, text: new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file)) };
  } catch (error) {
    return createProblem((error as Error).message);
  }
}

/**
 * Reads the `*.toml` files of `directory` in name order, for `new Rulebook`. A missing directory
 * yields an empty array, and an unreadable file yields a problem.
 *
 * @example
 * ```ts
 * const rulebook = new Rulebook(readRulesFolder("./agent-rules"));
 * ```
 */
export function readRulesFolder(directory: string): (ManifestText | ManifestProblem)[] {
  try {
    return readdirSync(directory)
      .filter((name) => name.toLowerCase().endsWith(".toml") && !name.startsWith("."))
      .toSorted()
      .map((name) => readManifest(join(directory, name)));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return code === "ENOENT" ? [] : [{ file: directory, line: 1, message }];
  }
}
