// The process table for systems without /proc. `ps` and `lsof` take tens of milliseconds, so they
// run asynchronously, for all panes at once, and lookups read their last results.
import { execFile } from "node:child_process";
import type { Clock } from "@phux/runtime/Clock";
import { waitForDelay } from "@phux/runtime/WaitOptions";
import type {
  Environment,
  ListeningPort,
  ProcessRow,
  ProcessScanner,
  ProcessTable,
} from "./ProcessTable.ts";
import { parseEnvironments, parseRows, psColumns } from "./PsOutput.ts";
import { SharedScan } from "./SharedScan.ts";

const isMacos = process.platform === "darwin";
/** Limits the CPU time of scans for which no request waits, and delays detection by as much. */
const backgroundIntervalMs = 200;

function readOutput(program: string, args: readonly string[]): Promise<string> {
  const env = {
    PATH: "/bin:/usr/bin:/usr/sbin",
    TZ: "UTC",
    LC_TIME: "C",
    LC_CTYPE: isMacos ? "UTF-8" : "C.UTF-8",
  };
  return new Promise((resolve, reject) => {
    execFile(program, args, { env, maxBuffer: Infinity, timeout: 10_000 }, (error, stdout) =>
      // `ps` and `lsof` exit 1 if a selected process has exited.
      error && error.code !== 1 ? reject(error as Error) : resolve(stdout),
    );
  });
}

/** Returns the lines of `lsof -F`, each with the process that it describes. */
async function readLsofFields(pids: readonly number[], ...filters: string[]) {
  if (pids.length === 0) return [];
  const args = ["-w", "-n", "-P", "-a", "-p", pids.join(","), "-F", "ptn", ...filters];
  let pid = 0;
  return (await readOutput("lsof", args)).split("\n").map((line) => {
    if (line.startsWith("p")) pid = Number(line.slice(1));
    return { pid, line };
  });
}

export class PsLsofTable implements ProcessTable, ProcessScanner {
  readonly scanner: ProcessScanner = this;
  readonly #clock: Clock;
  readonly #rowScan = new SharedScan(() => this.#loadRows());
  readonly #cwdScan = new SharedScan(() => this.#loadCwds());
  readonly #cwdByPid = new Map<number, string>();
  readonly #pendingCwdPids = new Set<number>();
  #rowByPid = new Map<number, ProcessRow>();
  #lastScan = { startMs: -Infinity, endMs: -Infinity };
  #lastAttemptMs = -Infinity;
  #backgroundDelay: Promise<void> | undefined;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get lastScan(): ProcessScanner["lastScan"] {
    return this.#lastScan;
  }

  scanRows(): Promise<void> {
    return this.#rowScan.requestScan();
  }

  async scanRowsInBackground(isNeeded: () => boolean): Promise<void> {
    await (this.#backgroundDelay ??= this.#waitForInterval());
    if (isNeeded()) await this.scanRows();
  }

  scanCwds(pids: readonly number[]): Promise<void> {
    for (const pid of pids) this.#pendingCwdPids.add(pid);
    return this.#cwdScan.requestScan();
  }

  readRow(pid: number): ProcessRow | undefined {
    return this.#rowByPid.get(pid);
  }

  readRows(): ProcessRow[] {
    return [...this.#rowByPid.values()];
  }

  readCwd(pid: number): string | undefined {
    return this.#cwdByPid.get(pid);
  }

  async readEnvironments(pids: readonly number[]): Promise<Map<number, Environment>> {
    if (pids.length === 0) return new Map();
    const args = [isMacos ? "-E" : "e", "-ww", "-o", "pid=", "-o", "command="];
    return parseEnvironments(await readOutput("ps", [...args, "-p", pids.join(",")]));
  }

  async readListeningPorts(pids: readonly number[]): Promise<ListeningPort[]> {
    const ports = new Map<string, ListeningPort>();
    let wildcardAddress = "";
    for (const { pid, line } of await readLsofFields(pids, "-iTCP", "-sTCP:LISTEN")) {
      if (line.startsWith("t")) wildcardAddress = line === "tIPv6" ? "[::]" : "0.0.0.0";
      const [, boundAddress, port] = /^n(.+):(\d+)$/.exec(line) ?? [];
      if (boundAddress === undefined) continue;
      const addr = boundAddress === "*" ? wildcardAddress : boundAddress;
      ports.set(`${pid} ${addr} ${port}`, { port: Number(port), addr, pid });
    }
    return [...ports.values()];
  }

  async #waitForInterval(): Promise<void> {
    const delayMs = this.#lastAttemptMs + backgroundIntervalMs - this.#clock.getMonotonicMs();
    await waitForDelay(this.#clock, {}, Math.max(1, delayMs));
    this.#backgroundDelay = undefined;
  }

  async #loadRows(): Promise<void> {
    const startMs = (this.#lastAttemptMs = this.#clock.getMonotonicMs());
    const columnArgs = psColumns.flatMap((name) => ["-o", `${name}=`]);
    const rows = parseRows(await readOutput("ps", ["-A", "-ww", ...columnArgs]));
    // An empty table would report that every process has exited.
    if (rows.length === 0) throw new Error("`ps -A` listed no process");
    this.#rowByPid = new Map(rows.map((row) => [row.pid, row]));
    this.#lastScan = { startMs, endMs: this.#clock.getMonotonicMs() };
    for (const pid of this.#cwdByPid.keys()) {
      if (!this.#rowByPid.has(pid)) this.#cwdByPid.delete(pid);
    }
  }

  async #loadCwds(): Promise<void> {
    const pids = [...this.#pendingCwdPids];
    this.#pendingCwdPids.clear();
    const fields = await readLsofFields(pids, "-d", "cwd");
    for (const pid of pids) this.#cwdByPid.delete(pid);
    for (const { pid, line } of fields) {
      // On Linux, `lsof` prints the link's own path if it cannot read the link.
      const isPath = line.startsWith("n/") && !line.startsWith(`n/proc/${pid}/cwd`);
      if (isPath) this.#cwdByPid.set(pid, line.slice(1));
    }
  }
}
