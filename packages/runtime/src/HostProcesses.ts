// Finds a host by its command line, for when it cannot be asked through its socket.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { getCanonicalPath } from "./Paths.ts";

/** A host's only argument is its `ServerOptions`, in which `socket` comes first. */
const hostCommandPattern = /\/host\.cjs[ \0]\{"socket":("(?:[^"\\]|\\.)*")/;

type Command = readonly [pid: number, commandLine: string];

function listProcfsCommands(): Command[] {
  const getMountNamespace = (pid: string): string => readlinkSync(`/proc/${pid}/ns/mnt`);
  const ownNamespace = getMountNamespace("self");
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid): Command[] => {
      try {
        // In another mount namespace, the same path may name another socket.
        const isOwn =
          statSync(`/proc/${pid}`).uid === process.getuid!() &&
          getMountNamespace(pid) === ownNamespace;
        return isOwn ? [[Number(pid), readFileSync(`/proc/${pid}/cmdline`, "utf8")]] : [];
      } catch {
        // The process has exited.
        return [];
      }
    });
}

function listPsCommands(): Command[] {
  const args = ["-x", "-ww", "-U", String(process.getuid!()), "-o", "pid=,command="];
  // Without a UTF-8 locale, `ps` escapes the bytes of other characters than ASCII.
  const env = { LC_ALL: "en_US.UTF-8" };
  return execFileSync("/bin/ps", args, { encoding: "utf8", env, maxBuffer: Infinity })
    .split("\n")
    .map((line) => [Number.parseInt(line), line]);
}

/** Returns the process ids of this user's hosts that were started for `socket`. */
export function listHostPids(socket: string): number[] {
  const canonicalSocket = getCanonicalPath(socket);
  return (existsSync("/proc/self") ? listProcfsCommands() : listPsCommands())
    .filter(([, commandLine]) => {
      const [, socketJson] = hostCommandPattern.exec(commandLine) ?? [];
      return socketJson && getCanonicalPath(JSON.parse(socketJson) as string) === canonicalSocket;
    })
    .map(([pid]) => pid);
}
