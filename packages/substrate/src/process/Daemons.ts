// A daemon has left its pane's session, and has no controlling terminal. It may serve other panes,
// as a tmux server, `ssh-agent` or Codex's `app-server` does.
import type { Environment, ProcessInfo, ProcessInspector, TreeEntry } from "./ProcessInspector.ts";

/** Returns the tree of `childPid` without its daemons and their descendants. */
export function excludeDaemons(childPid: number, tree: readonly TreeEntry[]): TreeEntry[] {
  const excludedPids = new Set<number>();
  // Parents come first. `sid` is compared, because a hang-up detaches the session's members too.
  for (const { pid, ppid, sid, hasTerminal, depth } of tree) {
    const isDaemon = depth > 0 && sid !== childPid && !hasTerminal;
    if (isDaemon || excludedPids.has(ppid)) excludedPids.add(pid);
  }
  return tree.filter(({ pid }) => !excludedPids.has(pid));
}

export interface DaemonQuery {
  /** The children of the panes that are still running. */
  readonly childPids: readonly number[];
  /** No daemon started before this time since the Unix epoch. */
  readonly sinceMs: number;
  /** Recognises a daemon whose parent has exited by the variables that it inherited. */
  isPaneEnvironment(environment: Environment): boolean;
}

/** Returns the daemons that were started in the panes that `query` describes. */
export async function listDaemons(
  inspector: ProcessInspector,
  query: DaemonQuery,
): Promise<ProcessInfo[]> {
  const { childPids, sinceMs } = query;
  await inspector.scanner?.scanRows();
  const descendants: ProcessInfo[] = [];
  const orphans: ProcessInfo[] = [];
  for (const candidate of inspector.listDetachedProcesses(sinceMs)) {
    if (childPids.includes(candidate.sid)) continue;
    const lineage = new Set<number>();
    let ancestor: ProcessInfo | undefined = candidate;
    for (; ancestor && !lineage.has(ancestor.pid); ancestor = inspector.getProcess(ancestor.ppid)) {
      lineage.add(ancestor.pid);
    }
    if (childPids.some((pid) => lineage.has(pid))) descendants.push(candidate);
    // The host's other descendants, such as a pane's hooks, can have the same variables.
    else if (!lineage.has(process.ppid)) orphans.push(candidate);
  }
  const environments = await inspector.readEnvironments(orphans.map(({ pid }) => pid));
  return [
    ...descendants,
    ...orphans.filter(({ pid }) => query.isPaneEnvironment(environments.get(pid) ?? {})),
  ];
}
