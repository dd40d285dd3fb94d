import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { hasProgram } from "./programs.ts";

const source = `
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>

int forkpty(int *master, char *name, const void *termios, const void *size) {
  int (*next)(int *, char *, const void *, const void *) = dlsym(RTLD_NEXT, "forkpty");
  int pid = next(master, name, termios, size);
  if (pid > 0) fcntl(*master, F_SETFD, FD_CLOEXEC);
  return pid;
}
`;

/** Whether `buildCloseOnExecPreload` works here. Prints a notice if the compiler is missing. */
export const canPreloadLibrary = (): boolean => process.platform === "linux" && hasProgram("cc");

/**
 * Compiles a library into `directory`, and returns its path for `LD_PRELOAD`. With it no child of
 * the host inherits a PTY master, as on macOS, where libuv uses `POSIX_SPAWN_CLOEXEC_DEFAULT`.
 */
export function buildCloseOnExecPreload(directory: string): string {
  const path = join(directory, "close-on-exec.so");
  execFileSync("cc", ["-shared", "-fPIC", "-o", path, "-xc", "-", "-ldl"], { input: source });
  return path;
}
