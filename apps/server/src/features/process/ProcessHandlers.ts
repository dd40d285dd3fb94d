import type { Input } from "@phux/protocol/Catalog";
import { PhuxError } from "@phux/protocol/PhuxError";
import { formatPaneId } from "@phux/protocol/Selector";
import type { Pane } from "@phux/substrate/pane/Pane";
import { resumeJob, suspendJob } from "@phux/substrate/process/JobControl";
import { ProcessInspectorService } from "@phux/substrate/process/ProcessInspectorService";
import { trySendSignal } from "@phux/substrate/process/Termination";
import * as Effect from "effect/Effect";
import { defineHandlers } from "../../request/Request.ts";

const posixSignals = {
  interrupt: "SIGINT",
  terminate: "SIGTERM",
  kill: "SIGKILL",
} as const;

export const processHandlers = Effect.gen(function* () {
  const inspector = yield* ProcessInspectorService;

  /** Returns the ids of the process groups that received the signal. */
  function signalJob(pane: Pane, signal: Input<"signal">["signal"]): number[] | Promise<number[]> {
    if (signal === "freeze") return suspendJob(pane);
    if (signal === "resume") return resumeJob(pane);
    const pgid = pane.getForegroundProcess()?.pgid ?? pane.pid;
    return trySendSignal(-pgid, posixSignals[signal]) ? [pgid] : [];
  }

  return defineHandlers({
    async signal({ target, signal }, { targets }) {
      targets.rejectAmbiguousCurrent(target);
      const pane = targets.resolveRunningPane(target);
      const pgids = await signalJob(pane, signal);
      if (pgids.length === 0) {
        throw new PhuxError("io", `cannot send '${signal}' to the foreground job of @${pane.id}`);
      }
      return { schema_version: 1, terminal: formatPaneId(pane.id), signal, pgids };
    },

    async procs({ target }, { targets }) {
      const pane = targets.resolveRunningPane(target);
      const tree = inspector.getProcessTrees([pane.pid]).get(pane.pid)!;
      const foregroundPgid = pane.getForegroundProcess()?.pgid;
      const namesByPid = new Map(tree.map(({ pid, name }) => [pid, name]));
      const ports = await inspector.listListeningPorts(namesByPid.keys());
      return {
        schema_version: 1,
        terminal: formatPaneId(pane.id),
        procs: tree.map(({ pid, name, depth, pgid }) => ({
          pid,
          name,
          depth,
          foreground: pgid === foregroundPgid,
        })),
        ports: ports.map((port) => ({ ...port, name: namesByPid.get(port.pid)! })),
      };
    },
  });
});
