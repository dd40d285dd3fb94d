// The server process. The host starts it, with their connection on descriptor 3.
import { closeSync } from "node:fs";
import { Socket } from "node:net";
import { isatty } from "node:tty";
import { ServerArguments, type ServerOptions } from "@phux/protocol/Handshakes";
import { toPhuxError } from "@phux/protocol/PhuxError";
import { systemClock } from "@phux/runtime/Clock";
import { logError } from "@phux/runtime/Logger";
import { ClockService, LoggerService } from "@phux/runtime/Services";
import { HostConnection } from "@phux/substrate/host-connection/HostConnection";
import { HostStateStore } from "@phux/substrate/host-connection/HostStateStore";
import { systemInspector } from "@phux/substrate/process/ProcessInspector";
import { ProcessInspectorService } from "@phux/substrate/process/ProcessInspectorService";
import { hostProtocolVersion } from "@phux/substrate/pty-host/HostProtocol";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Schema from "effect/Schema";
import { fileLogger, log } from "./LogFile.ts";
import { checkHostVersion } from "./RestartCheck.ts";
import { serveClients } from "./Server.ts";
import { type ExitMode, ServerInstance } from "./services/ServerInstance.ts";
import { createCheckReport } from "./SuccessorCheck.ts";

const hostSocketFd = 3;
const ipcFd = 4;

async function runServer(options: ServerOptions, hostPtyFds: readonly number[]): Promise<void> {
  // On macOS no master is inherited, so each number is either unused or one of Node's descriptors.
  for (const fd of hostPtyFds) if (fd > ipcFd && isatty(fd)) closeSync(fd);
  const hostSocket = new Socket({ fd: hostSocketFd });
  // The host has exited, and every pane has ended with it.
  hostSocket.on("close", () => process.exit(1));
  process.on("unhandledRejection", (cause) => logError(fileLogger, "unhandled rejection", cause));

  // Acknowledge each connection before reading from it. Until then the host can resend it.
  process.on("message", (ticket) => process.send!(ticket));

  const { promise: exitRequested, resolve: requestExit } = Promise.withResolvers<ExitMode>();
  const host = new HostConnection(hostSocket, systemClock, () => requestExit("stop"));
  await host.synced;
  const childPids = host.hello.panes.map(({ pid }) => pid);
  const exit = await Effect.sync(() =>
    checkHostVersion(host.hello.version, hostProtocolVersion),
  ).pipe(
    // Recovery compares the stored processes with those that are running.
    Effect.andThen(Effect.promise(async () => systemInspector.scanDirectories(childPids))),
    Effect.andThen(serveClients(exitRequested)),
    Effect.provideService(HostConnection.Service, host),
    Effect.provideService(HostStateStore.Service, new HostStateStore(host, fileLogger)),
    Effect.provideService(ClockService, systemClock),
    Effect.provideService(LoggerService, fileLogger),
    Effect.provideService(ProcessInspectorService, systemInspector),
    Effect.provideService(
      ServerInstance.Service,
      new ServerInstance(options, systemClock, requestExit),
    ),
    Effect.runPromiseExit,
  );
  if (Exit.isFailure(exit)) {
    const error = toPhuxError(Cause.squash(exit.cause));
    log("error", Cause.hasDies(exit.cause) ? Cause.pretty(exit.cause) : error.message);
    host.send({ type: "fatal", error: error.toJSON() });
  }
  process.exitCode = Exit.isSuccess(exit) ? 0 : 1;
  hostSocket.end(() => process.exit());
}

async function printCheckReport(args: readonly string[]): Promise<void> {
  const report = await createCheckReport(args).catch((cause) => toPhuxError(cause).toJSON());
  console.log(JSON.stringify(report));
}

const args = process.argv.slice(2);
if (args[0] === "--check") void printCheckReport(args);
else void runServer(...Schema.decodeUnknownSync(ServerArguments)(args));
