import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { Phux } from "@phux/client";
import { omitGitContext, omitOuterIdentity } from "@phux/runtime/Environment";
import type { ServerOptions, StartupReport } from "@phux/protocol/Handshakes";
import { PhuxError } from "@phux/protocol/PhuxError";
import { secondsAsMs } from "../parser/Values.ts";
import { getOwnBuild } from "./BuildRegistration.ts";
import { pollServer } from "./ServerPoll.ts";

export interface ServerEndpoint {
  readonly socket: string;
  connectIfRunning(): Promise<Phux | undefined>;
}

export interface HostOptions {
  readonly exitAfterIdleMs?: number | undefined;
  /** Keeps the host in this process group, for `phux server` in the foreground. */
  readonly isForeground?: boolean;
  readonly initialSession?: ServerOptions["initialSession"];
}

export interface SpawnedHost {
  readonly process: ChildProcess;
  /** False if another host already serves the socket. */
  readonly started: Promise<boolean>;
}

export function spawnHost(
  socket: string,
  { exitAfterIdleMs, isForeground, initialSession }: HostOptions,
): SpawnedHost {
  const exitAfterIdleSecs = exitAfterIdleMs && exitAfterIdleMs / 1000;
  const { nodePath, directory } = getOwnBuild();
  const optionsJson = JSON.stringify({ socket, exitAfterIdleSecs, initialSession });
  const child = spawn(nodePath, [join(directory, "host.cjs"), optionsJson], {
    cwd: "/",
    env: omitGitContext(omitOuterIdentity(process.env)),
    stdio: ["ignore", "ignore", "ignore", "pipe"],
    detached: !isForeground,
  });
  return { process: child, started: readStartResult(child) };
}

async function readStartResult(host: ChildProcess): Promise<boolean> {
  await once(host, "spawn");
  const line = await text(host.stdio[3] as Readable);
  if (line === "") {
    if (host.exitCode === null && host.signalCode === null) await once(host, "exit");
    const exitDescription = host.signalCode ?? `status ${host.exitCode}`;
    throw new PhuxError("server_error", `the host ended with ${exitDescription} during start-up`, {
      remedy: "run `phux doctor`",
    });
  }
  const result = JSON.parse(line) as StartupReport;
  if ("error" in result) throw PhuxError.fromJson(result);
  return result.started;
}

/** Starts a background server, and connects to it or to one that another process started first. */
export async function startServer(
  endpoint: ServerEndpoint,
  options: HostOptions = {},
): Promise<{ phux: Phux; started: boolean }> {
  const started = await spawnHost(endpoint.socket, options).started;
  const phux = await pollServer(`no server accepted a connection at ${endpoint.socket}`, () =>
    endpoint.connectIfRunning(),
  );
  return { phux, started };
}

export async function startOnDemand(endpoint: ServerEndpoint): Promise<Phux> {
  const name = "PHUX_AUTO_SPAWN_EXIT_AFTER_IDLE";
  const setting = process.env[name];
  const exitAfterIdleMs = setting ? secondsAsMs.parse(setting) : undefined;
  if (setting && exitAfterIdleMs === undefined) {
    throw new PhuxError("invalid_argument", `invalid ${name} '${setting}'`, {
      remedy: `set it to ${secondsAsMs.expected}, or unset it`,
    });
  }
  return (await startServer(endpoint, { exitAfterIdleMs })).phux;
}
