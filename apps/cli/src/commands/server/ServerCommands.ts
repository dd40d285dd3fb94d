import { once } from "node:events";
import type { Output } from "@phux/client";
import { createNotRunningStatus } from "@phux/protocol/NotRunning";
import { PhuxError } from "@phux/protocol/PhuxError";
import { retryWithOwnBuild } from "../../connection/BuildRegistration.ts";
import { reloadLinks } from "../../connection/SatelliteLinks.ts";
import { pollServer } from "../../connection/ServerPoll.ts";
import { spawnHost, startServer } from "../../connection/ServerStart.ts";
import { stopServer } from "../../connection/ServerStop.ts";
import type { Context } from "../../Context.ts";
import type { Reply } from "../../output/Reply.ts";
import { formatFields } from "../../output/Table.ts";
import * as values from "../../parser/Values.ts";
import { createInterruptSignal } from "../../terminal/InterruptSignal.ts";
import type { Document } from "../Documents.ts";
import { defineVerb } from "../Verb.ts";

const serverFlags = {
  hub: {
    description: "Link to each enabled satellite, and make its panes addressable as HOST/@N.",
  },
  "exit-after-idle": {
    description: "Stop the server and terminate every pane after this long without a client.",
    value: values.secondsAsMs,
  },
} as const;

const foreground = defineVerb({
  path: "server",
  summary: "Run a server in the foreground, with one session.",
  flags: {
    session: { description: "The session's name. Default: default.", value: values.sessionName },
    ...serverFlags,
  },
  operations: ["host.link"],
  examples: ["phux server --session work --exit-after-idle 600"],
  json: { noDocumentReason: "It runs until the server exits, and reports only its exit code." },
  async run({ session = "default", hub, "exit-after-idle": exitAfterIdleMs }, cli) {
    cli.requireLocalMachine();
    const conflictError = new PhuxError(
      "conflict",
      `a server is already running at ${cli.socket}`,
      {
        remedy: "stop it with `phux server stop`, or choose another path with --socket",
      },
    );
    if (await cli.connectIfRunning()) throw conflictError;

    const signal = createInterruptSignal();
    const initialSession = { name: session, cwd: process.cwd(), hub: Boolean(hub) };
    const host = spawnHost(cli.socket, { exitAfterIdleMs, initialSession, isForeground: true });
    const exited = once(host.process, "exit");
    signal.addEventListener("abort", () => host.process.kill("SIGTERM"));
    try {
      if (!(await host.started)) throw conflictError;
      if (hub) await reloadLinks(cli, hub);
      // An open connection would prevent the idle timeout.
      await cli.disconnect();
      if (!cli.isQuiet) cli.printWarning(`serving ${cli.socket}`);
    } catch (error) {
      host.process.kill("SIGTERM");
      await exited;
      if (!signal.aborted) throw error;
    }
    const [status, killedBy] = await exited;
    if (status === 0 || signal.aborted) return {};
    throw new PhuxError("server_error", `the server ended with ${killedBy ?? `status ${status}`}`);
  },
});

const createServerReply = <const Fields extends object>(
  { pid, host_pid, socket }: Output<"status">,
  fields: Fields,
  text: string,
) => ({
  document: { schema_version: 1 as const, ...fields, pid, host_pid, socket },
  formatText: () => `${text} (pid ${pid})`,
});

const start = defineVerb({
  path: "server start",
  summary: "Start a background server, unless one is running.",
  details: ["With --hub, a running server becomes a hub and keeps its panes."],
  flags: serverFlags,
  operations: ["host.link"],
  examples: ["phux server start", "phux server start --hub"],
  json: { schemas: ["server.start"] },
  async run({ hub, "exit-after-idle": exitAfterIdleMs }, cli) {
    cli.requireLocalMachine();
    const started =
      !(await cli.connectIfRunning()) && (await startServer(cli, { exitAfterIdleMs })).started;
    if (hub) await reloadLinks(cli, hub);
    const alreadyRunningText = hub ? "the running server is a hub" : "a server is already running";
    const text = started ? `started a ${hub ? "hub" : "server"}` : alreadyRunningText;
    return createServerReply(await cli.call("status", {}), { started }, text);
  },
});

const stop = defineVerb({
  path: "server stop",
  summary: "Terminate every pane and stop the server. `phux restore` relaunches the panes.",
  details: [
    "If no server responds, the host is stopped with a signal, and `pid` in the result is the host's.",
  ],
  operations: ["server.stop"],
  examples: ["phux server stop"],
  json: { schemas: ["server.stop"] },
  run: (_, cli) => stopServer(cli),
});

async function replaceServer(cli: Context): Promise<Reply<Document<"server.restarted">>> {
  const requestRestart = () => cli.call("server.restart", {});
  const { pid: previous_pid } = await requestRestart().catch((error: PhuxError) => {
    if (error.code !== "build_missing" || cli.machine) throw error;
    return retryWithOwnBuild(cli.socket, requestRestart);
  });
  const status = await pollServer("no new server process responded", async () => {
    const current = await cli.call("status", {});
    return current.pid === previous_pid ? undefined : current;
  });
  return createServerReply(status, { hard: false, previous_pid }, "restarted the server");
}

const restart = defineVerb({
  path: "server restart",
  aliases: ["upgrade"],
  summary: "Replace the server with the build on disk. Panes keep running.",
  flags: {
    hard: { description: "Stop the server and start a new one, which terminates every pane." },
  },
  operations: ["server.restart"],
  examples: ["phux server restart", "phux server restart --hard && phux restore"],
  json: { schemas: ["server.restarted"] },
  async run({ hard }, cli) {
    if (!hard) return replaceServer(cli);
    cli.requireLocalMachine("server restart --hard");
    const running = await cli.connect().catch(() => undefined);
    const wasHub = running && (await cli.call("host.ls", {})).hub;
    const stopped = await stopServer(cli).catch((error: PhuxError) => {
      if (error.code !== "no_server") throw error;
    });
    await startServer(cli);
    if (wasHub) await reloadLinks(cli, true);
    const fields = { hard, previous_pid: stopped?.document.pid ?? null };
    return createServerReply(await cli.call("status", {}), fields, "started a new server");
  },
});

function formatStatus(status: Output<"status">): string[] {
  const { major, minor, patch } = status.protocol;
  return formatFields({
    server: `phux ${status.version}, protocol ${major}.${minor}.${patch}`,
    pid: `${status.pid} (host ${status.host_pid})`,
    since: new Date(status.since_unix_secs * 1000).toISOString().replace(".000", ""),
    sessions: status.sessions.length,
    panes: status.panes,
    ...(status.hub && { satellites: `${status.satellite_terminals} panes` }),
    clients: status.clients,
    socket: status.socket,
    store: status.store,
    log: status.logs.server,
  });
}

const status = defineVerb({
  path: "status",
  aliases: ["server status"],
  summary: "Describe the running server, or exit 1 if there is none.",
  operations: ["status"],
  examples: ["phux status --json | jq .pid"],
  json: { schemas: ["status", "status.not-running"] },
  async run(_, cli) {
    const document = await cli.call("status", {}).catch((cause: PhuxError) => {
      if (cause.code !== "no_server") throw cause;
      throw cause.with({ document: createNotRunningStatus(cli.socket, cause) });
    });
    document.unreachable.forEach(cli.printWarning);
    return { document, formatText: () => formatStatus(document) };
  },
});

export const verbs = [status, foreground, start, stop, restart];
