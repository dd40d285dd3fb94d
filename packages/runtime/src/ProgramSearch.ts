import { accessSync, constants, statSync } from "node:fs";
import { resolve } from "node:path";

/** Returns the absolute paths that `execvp` tries for `program`, in order. */
export const listProgramPaths = (program: string, searchPath = "", cwd = "."): string[] =>
  (program.includes("/") ? [""] : searchPath.split(":")).map((directory) =>
    resolve(cwd, directory, program),
  );

export function isExecutableFile(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
