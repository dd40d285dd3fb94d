import { type Clock, systemClock } from "@phux/runtime/Clock";
import {
  type Environment,
  hasProcfs,
  type ListeningPort,
  type ProcessInfo,
  type ProcessRow,
  type ProcessScanner,
  type ProcessTable,
} from "./ProcessTable.ts";
import { procfs } from "./Procfs.ts";
import { PsLsofTable } from "./PsLsof.ts";

export type { Environment, ListeningPort, ProcessInfo };

export type TreeEntry = ProcessInfo & { readonly depth: number; readonly hasTerminal: boolean };

/**
 * No method blocks on another program. Without /proc, the synchronous methods therefore return the
 * result of the last scan, and a caller that needs the current state first awaits a new one.
 */
export interface ProcessInspector {
  /** Undefined with /proc, where no scan is needed. */
  readonly scanner: ProcessScanner | undefined;
  /** Scans the rows, and then the directories of `childPids` and of their foreground processes. */
  scanDirectories(childPids: readonly number[]): Promise<void> | undefined;
  getProcess(pid: number): ProcessInfo | undefined;
  /**
   * Returns the leader of the terminal's foreground group, or a member if the leader has exited.
   */
  getForegroundProcess(childPid: number): ProcessInfo | undefined;
  /** Returns the processes without a controlling terminal that started at or after `sinceMs`. */
  listDetachedProcesses(sinceMs: number): ProcessInfo[];
  getCwd(pid: number): string | undefined;
  /**
   * Returns each of `childPids` with its descendants and the members of its session, parents first,
   * from one scan. The child has depth 0, and orphans have depth 1, even after the child has
   * exited.
   */
  getProcessTrees(childPids: Iterable<number>): Map<number, TreeEntry[]>;
  /** Returns the TCP ports that `pids` listen on, in ascending order. */
  listListeningPorts(pids: Iterable<number>): Promise<ListeningPort[]>;
  readonly readEnvironments: ProcessTable["readEnvironments"];
}

/** The dependencies of code that signals processes and polls their state. */
export interface ProcessDependencies {
  readonly clock: Clock;
  readonly inspector: ProcessInspector;
}

function toProcessInfo(row: ProcessRow): ProcessInfo {
  const { pid, ppid, pgid, sid, startMs, stopped } = row;
  return { pid, ppid, pgid, sid, startMs, stopped, ...row.readCommand() };
}

function buildTrees(rows: ProcessRow[], childPids: Iterable<number>): Map<number, TreeEntry[]> {
  const byPid = new Map(rows.map((row) => [row.pid, row]));
  const byParent = Map.groupBy(rows, (row) => row.ppid);
  const bySession = Map.groupBy(rows, (row) => row.sid);

  const buildTree = (childPid: number): TreeEntry[] => {
    const entries = new Map<number, TreeEntry>();
    const visitProcess = (row: ProcessRow, depth: number): void => {
      if (entries.has(row.pid)) return;
      entries.set(row.pid, { ...toProcessInfo(row), depth, hasTerminal: row.foregroundPgid > 0 });
      for (const child of byParent.get(row.pid) ?? []) visitProcess(child, depth + 1);
    };
    const child = byPid.get(childPid);
    if (child) visitProcess(child, 0);
    for (const member of bySession.get(childPid) ?? []) {
      if (byPid.get(member.ppid)?.sid !== childPid) visitProcess(member, 1);
    }
    return [...entries.values()];
  };
  return new Map(Array.from(childPids, (pid) => [pid, buildTree(pid)]));
}

function findForegroundRow(table: ProcessTable, childPid: number): ProcessRow | undefined {
  const child = table.readRow(childPid);
  if (!child || child.foregroundPgid <= 0) return undefined;
  const pgid = child.foregroundPgid;
  if (pgid === childPid) return child;
  return table.readRow(pgid) ?? table.readRows().find((member) => member.pgid === pgid);
}

export const createProcessInspector = (table: ProcessTable): ProcessInspector => ({
  scanner: table.scanner,
  scanDirectories: (childPids) =>
    table.scanner?.scanRows().then(() => {
      const foregroundPids = childPids.flatMap((pid) => findForegroundRow(table, pid)?.pid ?? []);
      return table.scanner!.scanCwds([...childPids, ...foregroundPids]);
    }),
  getProcess(pid) {
    const row = table.readRow(pid);
    return row && toProcessInfo(row);
  },
  getForegroundProcess(childPid) {
    const row = findForegroundRow(table, childPid);
    return row && toProcessInfo(row);
  },
  listDetachedProcesses: (sinceMs) =>
    table
      .readRows()
      .filter((row) => row.foregroundPgid <= 0 && row.startMs >= sinceMs)
      .map(toProcessInfo),
  getCwd: (pid) => table.readCwd(pid),
  getProcessTrees: (childPids) => buildTrees(table.readRows(), childPids),
  listListeningPorts: async (pids) =>
    (await table.readListeningPorts([...pids])).sort((a, b) => a.port - b.port || a.pid - b.pid),
  readEnvironments: (pids) => table.readEnvironments(pids),
});

export const systemInspector: ProcessInspector = createProcessInspector(
  hasProcfs ? procfs : new PsLsofTable(systemClock),
);
