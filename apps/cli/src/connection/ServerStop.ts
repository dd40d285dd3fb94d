import { readFileSync } from "node:fs";
import type { Output } from "@phux/client";
import type { PhuxError } from "@phux/protocol/PhuxError";
import { listHostPids } from "@phux/runtime/HostProcesses";
import type { Context } from "../Context.ts";
import type { Reply } from "../output/Reply.ts";
import { pollServer } from "./ServerPoll.ts";

function hasProcessExited(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container without an init process, an exited orphan remains a zombie.
    return (
      process.platform === "linux" && /\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, "utf8"))
    );
  } catch {
    return true;
  }
}

type StopReply = Reply<Output<"server.stop">> & { document: Output<"server.stop"> };

const waitForHostExit = (pids: readonly number[]): Promise<true> =>
  pollServer("the server did not stop", () => pids.every(hasProcessExited) || undefined);

/** Stops the hosts that cannot be reached through the socket. Throws `error` if there is none. */
async function signalHosts(cli: Context, error: PhuxError): Promise<StopReply> {
  // A signal would bypass the grant.
  const pids = cli.machine || cli.grants ? [] : listHostPids(cli.socket);
  const [pid] = pids;
  if (pid === undefined) throw error;
  for (const each of pids) if (!hasProcessExited(each)) process.kill(each, "SIGTERM");
  await waitForHostExit(pids);
  return {
    document: { schema_version: 1, pid, host_pid: pid },
    formatText: () => `stopped the host (pid ${pid}), whose server could not be reached`,
  };
}

/** Resolves after the host process has exited, so that a new server can bind the socket. */
export async function stopServer(cli: Context): Promise<StopReply> {
  try {
    await cli.connect();
  } catch (error) {
    return signalHosts(cli, error as PhuxError);
  }
  const document = await cli.call("server.stop", {});
  await cli.disconnect();
  await waitForHostExit([document.host_pid]);
  return { document, formatText: () => `stopped the server (pid ${document.pid})` };
}
