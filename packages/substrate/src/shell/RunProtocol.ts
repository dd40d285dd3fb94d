// How `run` passes a command to a shell that has our integration:
//
// 1. Each prompt prints OSC 7770;TOKEN;ready.
// 2. The server writes a nonce and the command to the run file, and sends the run key.
// 3. The key's binding loads the command into the line editor and accepts the line, so the shell
//    runs it as if it had been typed. If it cannot, it prints OSC 7770;TOKEN;draft or ;unreadable.
// 4. The shell's hooks print OSC 7770;NONCE before the command, and OSC 7770;NONCE;STATUS after it.
import { readdir, unlink } from "node:fs/promises";
import { join } from "node:path";

export const runOscCode = 7770;

/** Escape sequences that no keyboard sends. */
export const runKeys = {
  load: "\x1b[7770~",
  /** Follows `load` in bash, where a key that runs a function cannot also accept the line. */
  accept: "\x1b[7771~",
  /** Asks bash for the status of a command that removed our prompt hook. */
  recover: "\x1b[7772~",
} as const;

export const getRunFilePath = (scriptDirectory: string, token: string): string =>
  join(scriptDirectory, `${token}.run`);

/** Never fails, since the server must start whatever state its directory is in. */
export async function removeRunFiles(scriptDirectory: string): Promise<void> {
  const names = await readdir(scriptDirectory).catch(() => []);
  const runFiles = names.filter((name) => name.endsWith(".run"));
  await Promise.allSettled(runFiles.map((name) => unlink(join(scriptDirectory, name))));
}

/** The variables that select a pager. */
export const pagerVariables = [
  "GIT_PAGER",
  "GH_PAGER",
  "AWS_PAGER",
  "PAGER",
  "MANPAGER",
  "SYSTEMD_PAGER",
  "BAT_PAGER",
] as const;

/** Differs from `cat`, so that a shell can tell our value from one that the command exported. */
export const runPager = "cat -u";
