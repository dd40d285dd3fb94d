// A shell that sees its job stop takes the terminal back. To prevent that, every shell above the
// job is stopped before the job, outermost first, and is continued after it.
import { createDeadline, waitForDelay } from "@phux/runtime/WaitOptions";
import type { ProcessDependencies } from "./ProcessInspector.ts";
import { trySendSignal } from "./Termination.ts";

/** A pane, whose child process is `pid`. */
interface JobOwner extends ProcessDependencies {
  readonly pid: number;
}

const stopTimeoutMs = 1000;

/** Returns one process of each process group, from the foreground job up to the pane's child. */
function getGroupLeaders({ inspector, pid: childPid }: JobOwner): { pid: number; pgid: number }[] {
  const leaderByGroup = new Map<number, number>();
  let process = inspector.getForegroundProcess(childPid);
  while (process?.sid === childPid) {
    if (!leaderByGroup.has(process.pgid)) leaderByGroup.set(process.pgid, process.pid);
    process = inspector.getProcess(process.ppid);
  }
  if (!leaderByGroup.has(childPid)) leaderByGroup.set(childPid, childPid);
  return Array.from(leaderByGroup, ([pgid, pid]) => ({ pid, pgid }));
}

/** Stops the foreground job of `pane`. Returns the process groups that received SIGSTOP. */
export async function suspendJob(pane: JobOwner): Promise<number[]> {
  const { clock, inspector } = pane;
  const pgids: number[] = [];
  for (const { pid, pgid } of getGroupLeaders(pane).reverse()) {
    if (!trySendSignal(-pgid, "SIGSTOP")) continue;
    pgids.push(pgid);
    // A signal takes effect only when its process is next scheduled.
    const deadline = createDeadline(clock, stopTimeoutMs);
    while (inspector.getProcess(pid)?.stopped === false && clock.getMonotonicMs() < deadline) {
      await (inspector.scanner?.scanRows() ?? waitForDelay(clock, {}, 1));
    }
  }
  return pgids;
}

/** Continues the foreground job of `pane`. Returns the process groups that received SIGCONT. */
export const resumeJob = (pane: JobOwner): number[] =>
  getGroupLeaders(pane).flatMap(({ pgid }) => (trySendSignal(-pgid, "SIGCONT") ? pgid : []));
