import { spawnSync } from "node:child_process";

/**
 * Whether `program` is on PATH, for `it.skipIf(!hasProgram("zsh"))`. Prints a notice if it is not.
 */
export function hasProgram(program: string): boolean {
  if (spawnSync("/bin/sh", ["-c", 'command -v "$1"', "sh", program]).status === 0) return true;
  if (process.env.PHUX_TEST_NO_SKIP) {
    throw new Error(`${program} is not installed, and PHUX_TEST_NO_SKIP forbids skipping`);
  }
  process.stderr.write(`\n*** SKIPPING the tests that need ${program}: it is not installed ***\n`);
  return false;
}
