// node-pty reports a failed `exec` as exit status 1, so the host checks for the cause beforehand.
import { accessSync, closeSync, constants, openSync, readSync, statSync } from "node:fs";
import { constants as os } from "node:os";
import { resolve } from "node:path";
import { getErrnoCode } from "@phux/protocol/PhuxError";
import { listProgramPaths } from "@phux/runtime/ProgramSearch";
import type { PtyLaunch, LaunchFailure } from "./HostProtocol.ts";

/** The search path that `execvp` uses when PATH is unset. */
const defaultPath = "/bin:/usr/bin";
/** Linux's limits on each argument or environment variable, and on their total. */
const maxArgumentBytes = { each: 128 * 1024 - 1, all: 2 * 1024 * 1024 };

const errorDescriptions: Record<string, string> = {
  ENOENT: "not found",
  EACCES: "permission denied",
  ENOTDIR: "not a directory",
  E2BIG: "its arguments or environment are too long",
};

/** Returns the reason why the program cannot start, if it can be detected before `exec`. */
export function checkLaunch({ argv, cwd, env }: PtyLaunch): LaunchFailure | undefined {
  const createFailure = (stage: "cwd" | "exec", action: string, code: string): LaunchFailure => ({
    stage,
    errno: os.errno[code as keyof typeof os.errno] ?? null,
    message: `cannot ${action}: ${errorDescriptions[code] ?? code}`,
  });
  const cwdErrorCode = getAccessErrorCode(cwd, "directory");
  if (cwdErrorCode) return createFailure("cwd", `enter ${cwd}`, cwdErrorCode);

  const program = argv[0]!;
  const runAction = `run ${program.slice(0, 200)}`;
  const byteCounts = [...argv, ...Object.entries(env).map((pair) => pair.join("="))].map((text) =>
    Buffer.byteLength(text),
  );
  const totalBytes = byteCounts.reduce((sum, size) => sum + size + 9, 0);
  if (
    totalBytes > maxArgumentBytes.all ||
    byteCounts.some((size) => size > maxArgumentBytes.each)
  ) {
    return createFailure("exec", runAction, "E2BIG");
  }

  let searchErrorCode = "ENOENT";
  for (const path of listProgramPaths(program, env.PATH ?? defaultPath, cwd)) {
    const errorCode = getAccessErrorCode(path, "file");
    if (errorCode === "EACCES") searchErrorCode = errorCode;
    if (errorCode) continue;
    const interpreter = readShebangInterpreter(path);
    const interpreterErrorCode =
      interpreter && getAccessErrorCode(resolve(cwd, interpreter), "file");
    if (!interpreterErrorCode) return undefined;
    return createFailure(
      "exec",
      `${runAction} with ${JSON.stringify(interpreter)}`,
      interpreterErrorCode,
    );
  }
  return createFailure("exec", runAction, searchErrorCode);
}

function getAccessErrorCode(path: string, kind: "file" | "directory"): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return "ENOENT";
    if (kind === "directory" && !stats.isDirectory()) return "ENOTDIR";
    if (kind === "file" && !stats.isFile()) return "EACCES";
    accessSync(path, constants.X_OK);
    return undefined;
  } catch (cause) {
    return getErrnoCode(cause);
  }
}

function readShebangInterpreter(script: string): string | undefined {
  const head = Buffer.alloc(256);
  try {
    const fd = openSync(script, "r");
    readSync(fd, head);
    closeSync(fd);
  } catch {
    // A program may be executable without being readable.
  }
  return /^#![ \t]*([^ \t\n\0]+)/.exec(head.toString())?.[1];
}
