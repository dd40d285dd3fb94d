// Parses the output of `ps`, which joins arguments and environment variables with spaces.
import { existsSync } from "node:fs";
import { type Environment, getProgramName, type ProcessRow } from "./ProcessTable.ts";

/** `sess` is left out, because macOS prints it as 0. */
export const psColumns = ["pid", "ppid", "pgid", "tpgid", "tty", "stat", "lstart", "args"];
const rowPattern = /^ *(\d+) +(\d+) +(\d+) +(-?\d+) +(\S+) +(\S+) +((?:\S+ +){4}\d{4}) *(.*)$/gm;

/** Only the first arguments can name the program, so later paths are not looked up. */
const maxPathLookupArguments = 8;
const maxWordsPerPath = 8;

/** Splits `commandLine` at spaces, except at those within the absolute path of an existing file. */
export function splitCommandLine(commandLine: string): string[] {
  const words = commandLine.split(" ");
  const argv: string[] = [];
  for (let index = 0; index < words.length;) {
    const joinWords = (count: number): string => words.slice(index, index + count).join(" ");
    const isPath = argv.length < maxPathLookupArguments && words[index]!.startsWith("/");
    let wordCount = isPath ? Math.min(maxWordsPerPath, words.length - index) : 1;
    while (wordCount > 1 && !existsSync(joinWords(wordCount))) wordCount--;
    if (words[index] !== "") argv.push(joinWords(wordCount));
    index += wordCount;
  }
  return argv;
}

/** Parses a listing of `psColumns`. Returns the rows sorted by `pid`, without zombies. */
export function parseRows(output: string): ProcessRow[] {
  const matches = [...output.matchAll(rowPattern)].filter((match) => !match[6]!.startsWith("Z"));
  const leaderByTty = new Map<string | undefined, number>();
  for (const [, pid, , , , tty, state] of matches) {
    if (state!.includes("s") && !tty!.startsWith("?")) leaderByTty.set(tty, Number(pid));
  }
  return matches
    .map(([, pid, ppid, pgid, tpgid, tty, state, startTime, commandLine]): ProcessRow => {
      let argv: string[] | undefined;
      return {
        pid: Number(pid),
        ppid: Number(ppid),
        pgid: Number(pgid),
        sid: leaderByTty.get(tty) ?? Number(pgid),
        foregroundPgid: Number(tpgid),
        startMs: Date.parse(`${startTime} UTC`),
        stopped: /^t/i.test(state!),
        readCommand() {
          argv ??= splitCommandLine(commandLine!.trimEnd());
          return { argv, name: getProgramName(argv) };
        },
      };
    })
    .sort((a, b) => a.pid - b.pid);
}

/** Parses lines of a process id, its arguments and then its environment variables. */
export function parseEnvironments(output: string): Map<number, Environment> {
  const environments = new Map<number, Environment>();
  for (const [, pid, text] of output.matchAll(/^ *(\d+) (.*)$/gm)) {
    // A value ends where the next name starts, so it may contain spaces.
    const pairs = text!.trimEnd().matchAll(/ ([A-Za-z_][\w%.-]*)=(.*?)(?= [A-Za-z_][\w%.-]*=|$)/g);
    const entries = Array.from(pairs, ([, name, value]) => [name!, value!] as const);
    environments.set(Number(pid), Object.fromEntries(entries));
  }
  return environments;
}
