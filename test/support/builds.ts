import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";

/** Copies the build of `checkout` into `directory`, where it can be modified. Returns its `dist`. */
export function copyBuild(checkout: string, directory: string): string {
  const dist = join(directory, "dist");
  cpSync(join(checkout, "dist"), dist, { recursive: true });
  symlinkSync(join(checkout, "node_modules"), join(directory, "node_modules"));
  return dist;
}
