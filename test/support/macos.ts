import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildCloseOnExecPreload } from "./closeOnExec.ts";

/**
 * Compiles libraries into `directory`, and returns the `LD_PRELOAD` value that simulates macOS: no
 * inherited PTY masters, no /proc, and a canonical-mode line limit of 1,024 bytes.
 */
export function buildMacosPreload(directory: string): string {
  const path = join(directory, "macos.so");
  execFileSync("cc", [
    "-shared",
    "-fPIC",
    "-o",
    path,
    join(import.meta.dirname, "macos.c"),
    "-ldl",
  ]);
  return `${buildCloseOnExecPreload(directory)}:${path}`;
}
