import { existsSync, statfsSync } from "node:fs";
import { type CheckResult, createWarning } from "./Finding.ts";

/** Returns a warning if the file system of `directory`, which `variable` selects, is full. */
export function checkFreeSpace(directory: string, variable: string): CheckResult | undefined {
  if (!existsSync(directory)) return undefined;
  const { blocks, bavail, files, ffree } = statfsSync(directory);
  // A file system without a fixed size reports a total of 0.
  const isFull = (blocks > 0 && bavail === 0) || (files > 0 && ffree === 0);
  if (!isFull) return undefined;
  return createWarning(
    `the file system of ${directory} is full`,
    `free some space, or set ${variable}`,
  );
}
