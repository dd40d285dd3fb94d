import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Phux } from "@phux/client";
import { waitForExit } from "./Process.ts";
import type { Sandbox } from "./Sandbox.ts";

/** Sends SIGKILL to the server, and resolves when its successor has responded. */
export async function killServer(phux: Phux, pid?: number): Promise<void> {
  pid ??= (await phux.status()).pid;
  process.kill(pid, "SIGKILL");
  while ((await phux.status()).pid === pid);
}

/** Kills the host and the server without cleanup, as a power failure would. */
export async function killHost(box: Sandbox): Promise<void> {
  const { pid, host_pid } = await box.getPids();
  process.kill(pid, "SIGSTOP");
  for (const each of [host_pid, pid]) process.kill(each, "SIGKILL");
  await Promise.all([waitForExit(host_pid), waitForExit(pid)]);
}

/** Makes `programs` run the CommonJS `source` first, when the sandbox next starts them. */
export function preloadScript(
  box: Sandbox,
  programs: readonly ("host" | "server")[],
  source: string,
): void {
  const guarded = `if (/(${programs.join("|")})[.]cjs$/.test(process.argv[1])) {
    const require = module.constructor.createRequire(process.argv[1]);
    ${source}
  }`;
  box.env.NODE_OPTIONS = `--require ${box.writeFile("preload.cjs", guarded)}`;
}

export const readServerLog = (box: Sandbox): string =>
  readFileSync(join(box.env.XDG_STATE_HOME!, "phux/server.log"), "utf8");

/** Returns a generator of numbers in [0, 1). The seed is fixed unless PHUX_TEST_SEED is set. */
export function createSeededRandom(seed = Number(process.env.PHUX_TEST_SEED ?? 1)): () => number {
  return () => (seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}
