import { spawnSync } from "node:child_process";

/** The command prefix that gives a program its own mounts, without privileges. */
export const unshareCommand = ["unshare", "--user", "--map-root-user", "--mount"] as const;

/** Whether `unshareCommand` works here. Prints a notice if it does not. */
export function canUnshareMounts(): boolean {
  const [program, ...args] = unshareCommand;
  if (spawnSync(program, [...args, "mount", "-t", "tmpfs", "none", "/tmp"]).status === 0)
    return true;
  process.stderr.write("\n*** SKIPPING the tests that need unprivileged mount namespaces ***\n");
  return false;
}
