// The host process. It writes one `StartupReport` to descriptor 3, as a line of JSON.
import { closeSync, writeSync } from "node:fs";
import type { ServerOptions, StartupReport } from "@phux/protocol/Handshakes";
import { getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";
import { loadNativeModules } from "@phux/runtime/NativeModules";
import { ensureRuntimeDirectory } from "@phux/runtime/RuntimeDirectory";
import { PtyHost } from "@phux/substrate/pty-host/PtyHost";
import { log } from "../LogFile.ts";
import { acquireClaims } from "./Claims.ts";
import { Supervisor } from "./Supervisor.ts";

const reportFd = 3;
let hasReported = false;

function writeStartupReport(report: StartupReport): void {
  if (hasReported) return;
  hasReported = true;
  try {
    writeSync(reportFd, `${JSON.stringify(report)}\n`);
    closeSync(reportFd);
  } catch {
    // The parent process closed the pipe without waiting for the report.
  }
}

async function main(options: ServerOptions): Promise<void> {
  const build = { nodePath: process.execPath, directory: import.meta.dirname };
  loadNativeModules(build.directory);
  // No connection is accepted before `supervisor` is initialized, which happens in the same task.
  const claims = await acquireClaims(options.socket, (client) => supervisor.acceptClient(client));
  if (!claims) return writeStartupReport({ started: false });

  const ptyHost = new PtyHost(() => ensureRuntimeDirectory(options.socket));
  const serverOptions = { ...options, storePath: claims.store.path, locatesBuild: true };
  const supervisor: Supervisor = new Supervisor(build, serverOptions, ptyHost, {
    onReady: () => writeStartupReport({ started: true }),
    onStopped(error) {
      try {
        claims.store.release();
        claims.socket.release();
      } catch (cause) {
        log("warn", `cannot remove the files of ${options.socket}: ${getErrorMessage(cause)}`);
      }
      log("info", `host of ${options.socket} stopped`);
      if (error) writeStartupReport(error);
      // `process.exit` would join node-pty's threads, and so wait for any surviving child.
      if (ptyHost.masterFds.length > 0) process.kill(process.pid, "SIGKILL");
      process.exit(error ? 1 : 0);
    },
  });
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"])
    process.on(signal, () => supervisor.stopServer());
  // Log and continue, because every pane would end with this process.
  process.on("uncaughtException", (cause) => log("error", `host: ${cause.stack}`));
  void supervisor.startServer();
}

main(JSON.parse(process.argv[2]!) as ServerOptions).catch((cause: unknown) => {
  writeStartupReport(
    (cause instanceof PhuxError ? cause : new PhuxError("io", getErrorMessage(cause))).toJSON(),
  );
  process.exit(1);
});
