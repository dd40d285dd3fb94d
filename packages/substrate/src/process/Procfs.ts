import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { SocketAddress } from "node:net";
import { endianness } from "node:os";
import {
  type Environment,
  type ListeningPort,
  type ProcessRow,
  type ProcessTable,
  getProgramName,
} from "./ProcessTable.ts";

/** The kernel reports times in USER_HZ, which is 100 wherever Node runs. */
const MS_PER_TICK = 10;
const TCP_LISTEN = "0A";

/** Returns undefined if the process has exited or belongs to another user. */
function tryRead<T>(readValue: () => T): T | undefined {
  try {
    return readValue();
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (["ENOENT", "ESRCH", "EACCES", "EPERM"].includes(code)) return undefined;
    throw error;
  }
}

const readProcFile = (path: string) => tryRead(() => readFileSync(`/proc/${path}`, "utf8"));
const readProcLink = (path: string) => tryRead(() => readlinkSync(`/proc/${path}`));
const readProcDirectory = (path: string) => tryRead(() => readdirSync(`/proc/${path}`)) ?? [];

let bootMs: number | undefined;

function readRow(pid: number): ProcessRow | undefined {
  const stat = readProcFile(`${pid}/stat`);
  if (!stat) return undefined;
  // The name, in parentheses, may itself contain spaces and parentheses.
  const nameEnd = stat.lastIndexOf(")");
  const fields = stat.slice(nameEnd + 2).split(" ", 20);
  const [state, ppid, pgid, sid, , foregroundPgid] = fields;
  if (state === "Z" || state === "X") return undefined;
  bootMs ??= Number(/^btime (\d+)/m.exec(readProcFile("stat") ?? "")?.[1]) * 1000;
  return {
    pid,
    ppid: Number(ppid),
    pgid: Number(pgid),
    sid: Number(sid),
    foregroundPgid: Number(foregroundPgid),
    startMs: bootMs + Number(fields[19]) * MS_PER_TICK,
    stopped: state === "T" || state === "t",
    readCommand() {
      const argv = (readProcFile(`${pid}/cmdline`) ?? "").split("\0");
      // A program that sets its title pads the rest with NULs.
      while (argv.at(-1) === "") argv.pop();
      return { argv, name: getProgramName(argv) || stat.slice(stat.indexOf("(") + 1, nameEnd) };
    },
  };
}

/** The kernel prints an address as 32-bit words in the machine's byte order. */
function formatAddress(hex: string): string {
  const bytes = Buffer.from(hex, "hex");
  if (endianness() === "LE") bytes.swap32();
  if (bytes.length === 4) return bytes.join(".");
  const address = bytes.toString("hex").replace(/.{4}(?!$)/g, "$&:");
  return `[${new SocketAddress({ address, family: "ipv6" }).address}]`;
}

/** Returns the listening sockets in the network namespace of `pid`, by /proc/PID/fd link target. */
function readListeningSockets(pid: number): Map<string, Omit<ListeningPort, "pid">> {
  const sockets = new Map<string, Omit<ListeningPort, "pid">>();
  for (const line of ["tcp", "tcp6"].flatMap(
    (protocol) => readProcFile(`${pid}/net/${protocol}`)?.split("\n") ?? [],
  )) {
    const [, local = "", , state, , , , , , inode] = line.trim().split(/ +/);
    if (state !== TCP_LISTEN) continue;
    const [address = "", port = ""] = local.split(":");
    sockets.set(`socket:[${inode}]`, { port: parseInt(port, 16), addr: formatAddress(address) });
  }
  return sockets;
}

function readListeningPorts(pids: readonly number[]): ListeningPort[] {
  const byNamespace = new Map<string | undefined, ReturnType<typeof readListeningSockets>>();
  return pids.flatMap((pid) => {
    const files = new Set(
      readProcDirectory(`${pid}/fd`).map((fd) => readProcLink(`${pid}/fd/${fd}`) ?? ""),
    );
    const sockets = [...files].filter((file) => file.startsWith("socket:"));
    if (sockets.length === 0) return [];
    const namespace = readProcLink(`${pid}/ns/net`);
    const listening = byNamespace.get(namespace) ?? readListeningSockets(pid);
    byNamespace.set(namespace, listening);
    return sockets.flatMap((socket) => {
      const listener = listening.get(socket);
      return listener ? [{ ...listener, pid }] : [];
    });
  });
}

function readEnvironment(pid: number): Environment {
  const pairs = readProcFile(`${pid}/environ`)?.split("\0") ?? [];
  return Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/s))) as Environment;
}

export const procfs: ProcessTable = {
  readRow,
  readRows: () =>
    readProcDirectory("")
      .map(Number)
      .filter(Number.isInteger)
      .sort((a, b) => a - b)
      .flatMap((pid) => readRow(pid) ?? []),
  readCwd: (pid) => readProcLink(`${pid}/cwd`),
  readEnvironments: async (pids) => new Map(pids.map((pid) => [pid, readEnvironment(pid)])),
  readListeningPorts: async (pids) => readListeningPorts(pids),
};
