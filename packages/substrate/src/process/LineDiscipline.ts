import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { hasProcfs } from "./ProcessTable.ts";

const isLinux = process.platform === "linux";

/** The maximum bytes of a line in canonical mode, excluding its line break. */
export const canonicalLineLimit: number = hasProcfs ? 4095 : 1023;

/** Whether the terminal is in canonical mode (ICANON). Rejects if `ttyPath` no longer exists. */
export const isCanonical = (ttyPath: string): Promise<boolean> => hasSetting(ttyPath, "icanon");

/** Whether the terminal driver echoes input (ECHO). Rejects if `ttyPath` no longer exists. */
export const isEchoing = (ttyPath: string): Promise<boolean> => hasSetting(ttyPath, "echo");

async function hasSetting(ttyPath: string, setting: string): Promise<boolean> {
  const { stdout } = await promisify(execFile)("stty", [isLinux ? "-F" : "-f", ttyPath, "-a"]);
  return stdout.split(/\s+/).includes(setting);
}
