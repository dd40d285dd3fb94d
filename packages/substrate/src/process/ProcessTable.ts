import { existsSync } from "node:fs";
import { basename } from "node:path";

export const hasProcfs: boolean = existsSync("/proc/self");

export type Environment = Readonly<Record<string, string | undefined>>;

export interface ProcessInfo {
  readonly pid: number;
  readonly ppid: number;
  readonly pgid: number;
  readonly sid: number;
  /** The base name of `argv[0]` without a login shell's "-", or else the kernel's process name. */
  readonly name: string;
  readonly argv: readonly string[];
  /** The start time since the Unix epoch. It distinguishes processes that had the same `pid`. */
  readonly startMs: number;
  readonly stopped: boolean;
}

export interface ListeningPort {
  readonly port: number;
  readonly pid: number;
  /** The bound address, such as `127.0.0.1`, `0.0.0.0` or `[::1]`. */
  readonly addr: string;
}

export interface ProcessRow extends Omit<ProcessInfo, "name" | "argv"> {
  /** The foreground group of the process's terminal; not positive if there is none. */
  readonly foregroundPgid: number;
  /** Reads the command line on demand, since a scan needs it for few processes. */
  readCommand(): Pick<ProcessInfo, "name" | "argv">;
}

/** Updates a table whose synchronous reads return the result of its last scan. */
export interface ProcessScanner {
  /** The times of the last successful scan of the rows, on `Clock.getMonotonicMs`. */
  readonly lastScan: { readonly startMs: number; readonly endMs: number };
  /** Resolves after a scan that started after this call. Concurrent callers share it. */
  scanRows(): Promise<void>;
  /** Like `scanRows`, but after a rate limit's delay, and only if `isNeeded` is still true. */
  scanRowsInBackground(isNeeded: () => boolean): Promise<void>;
  scanCwds(pids: readonly number[]): Promise<void>;
}

/** An operating system's list of live processes, excluding zombies. */
export interface ProcessTable {
  /** Absent if every read returns the current state. */
  readonly scanner?: ProcessScanner;
  readRow(pid: number): ProcessRow | undefined;
  /** Returns all processes, sorted by `pid`. */
  readRows(): ProcessRow[];
  readCwd(pid: number): string | undefined;
  /** Returns the environment with which each process started, where this user may read it. */
  readEnvironments(pids: readonly number[]): Promise<Map<number, Environment>>;
  readListeningPorts(pids: readonly number[]): Promise<ListeningPort[]>;
}

export const getProgramName = (argv: readonly string[]): string =>
  basename(argv[0] ?? "").replace(/^-/, "");
