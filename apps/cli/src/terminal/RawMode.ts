import { spawnSync } from "node:child_process";

/** Disables input and output processing on this terminal. Node restores the mode on exit. */
export function enterRawMode(): void {
  process.stdin.setRawMode(true);
  // Node's raw mode still translates LF to CRLF, which corrupts full-screen output.
  spawnSync("stty", ["-opost"], { stdio: ["inherit", "ignore", "ignore"] });
}

export function leaveRawMode(): void {
  if (process.stdin.isRaw) process.stdin.setRawMode(false);
}
