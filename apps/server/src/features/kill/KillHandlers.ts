import { formatPaneId } from "@phux/protocol/Selector";
import type { Pane } from "@phux/substrate/pane/Pane";
import { listDaemons } from "@phux/substrate/process/Daemons";
import type { ProcessInfo } from "@phux/substrate/process/ProcessInspector";
import { ProcessInspectorService } from "@phux/substrate/process/ProcessInspectorService";
import { isProcessAlive, startTimeToleranceMs } from "@phux/substrate/process/Termination";
import * as Effect from "effect/Effect";
import { defineHandlers } from "../../request/Request.ts";
import { PaneLifecycle } from "../../services/PaneLifecycle.ts";
import { ServerInstance } from "../../services/ServerInstance.ts";

const describeProcess = ({ pid, name }: ProcessInfo) => ({ pid, name });

export const killHandlers = Effect.gen(function* () {
  const lifecycle = yield* PaneLifecycle.Service;
  const inspector = yield* ProcessInspectorService;
  const { socket } = (yield* ServerInstance.Service).options;

  const listPaneDaemons = (panes: readonly Pane[]): Promise<ProcessInfo[]> =>
    listDaemons(inspector, {
      childPids: panes.filter(({ hasExited }) => !hasExited).map(({ pid }) => pid),
      sinceMs: Math.min(...panes.map(({ startedAt }) => startedAt)) - startTimeToleranceMs,
      isPaneEnvironment: ({ PHUX_SOCKET, PHUX_TERMINAL_ID }) =>
        PHUX_SOCKET === socket && panes.some(({ id }) => String(id) === PHUX_TERMINAL_ID),
    });

  return defineHandlers({
    async kill(input, { targets }) {
      const selection = targets.resolveKillSelection(input.target);
      const daemons = await listPaneDaemons(selection.targets.flatMap(({ pane }) => pane ?? []));
      const daemonPids = input.daemons ? daemons.map(({ pid }) => pid) : undefined;
      const survivors = await lifecycle.closeTargets(selection, { daemonPids });
      const sparedDaemons = input.daemons
        ? []
        : daemons.filter((daemon) => isProcessAlive(inspector, daemon));
      return {
        schema_version: 1,
        killed: selection.targets.map(({ id }) => formatPaneId(id)),
        target: input.target,
        survivors: survivors.map(describeProcess),
        ...(sparedDaemons.length > 0 && { daemons: sparedDaemons.map(describeProcess) }),
      };
    },
  });
});
