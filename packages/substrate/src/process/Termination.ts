import { createDeadline, waitForDelay } from "@phux/runtime/WaitOptions";
import { excludeDaemons } from "./Daemons.ts";
import type { ProcessDependencies, ProcessInfo, ProcessInspector } from "./ProcessInspector.ts";

/** SIGCONT lets a stopped process handle the signal before it. */
const escalationSteps = [
  { signals: ["SIGHUP", "SIGCONT"], timeoutMs: 150 },
  { signals: ["SIGTERM", "SIGCONT"], timeoutMs: 850 },
  { signals: ["SIGKILL"], timeoutMs: 500 },
  { signals: ["SIGKILL"], timeoutMs: 2500 },
] as const;
const maxPollIntervalMs = 25;
/** Start times are derived from the boot time, which varies slightly between readings. */
export const startTimeToleranceMs = 2000;

/** Returns false if process `pid` does not exist, or this user may not signal it. */
export function trySendSignal(pid: number, signal: NodeJS.Signals): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

/** Compares `startMs` too, since `pid` may have been reused. */
export const isProcessAlive = (
  inspector: ProcessInspector,
  { pid, startMs }: Pick<ProcessInfo, "pid" | "startMs">,
): boolean =>
  Math.abs((inspector.getProcess(pid)?.startMs ?? Infinity) - startMs) < startTimeToleranceMs;

/** Terminates the processes `childPids` and their descendants. Returns those that survived. */
export async function terminateProcessTrees(
  { clock, inspector }: ProcessDependencies,
  childPids: readonly number[],
  daemonPolicy: "spare" | "terminate" = "terminate",
): Promise<ProcessInfo[]> {
  const isAlive = (target: ProcessInfo): boolean => isProcessAlive(inspector, target);
  let targets: ProcessInfo[] = [];
  // Runs before each step, to find new forks. A process that has left its tree stays a target.
  const scanTargets = (): void => {
    const treeMembers = [...inspector.getProcessTrees(childPids)].flatMap(([childPid, tree]) =>
      daemonPolicy === "spare" ? excludeDaemons(childPid, tree) : tree,
    );
    const candidates = [...targets.filter(isAlive), ...treeMembers];
    targets = [...new Map(candidates.map((target) => [target.pid, target])).values()];
  };

  if (childPids.length === 0) return [];
  if (inspector.scanner) await inspector.scanner.scanRows();
  scanTargets();
  for (const { signals, timeoutMs } of escalationSteps) {
    if (targets.length === 0) break;
    for (const signal of signals) for (const { pid } of targets) trySendSignal(pid, signal);
    const deadline = createDeadline(clock, timeoutMs);
    for (
      let delayMs = 1;
      clock.getMonotonicMs() < deadline && targets.some(isAlive);
      delayMs *= 1.5
    ) {
      await waitForDelay(clock, {}, Math.min(Math.floor(delayMs), maxPollIntervalMs));
      await inspector.scanner?.scanRows();
    }
    scanTargets();
  }
  return targets;
}
