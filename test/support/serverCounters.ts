import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export interface ServerCounters {
  readonly forkCount: number;
  readonly blockingForkCount: number;
  /** The time that the event loop has spent inside calls that start programs. */
  readonly forkMs: number;
}

/** The `NODE_OPTIONS` value that `readServerCounters` requires. */
export const probeOptions = `--require ${JSON.stringify(join(import.meta.dirname, "serverProbe.cjs"))}`;

export async function readServerCounters(pid: number, home: string): Promise<ServerCounters> {
  const path = join(home, "probe.json");
  rmSync(path, { force: true });
  process.kill(pid, "SIGUSR2");
  while (!existsSync(path)) await sleep(2);
  return JSON.parse(readFileSync(path, "utf8")) as ServerCounters;
}
