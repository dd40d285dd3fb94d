// Keeps live panes listed when the store is deleted, or replaced by an older copy.
import { homedir } from "node:os";
import type { Draft } from "@phux/organization/Draft";
import { OrganizationRepository } from "@phux/organization/OrganizationRepository";
import type { Activation } from "@phux/organization/Records";
import { getErrorMessage } from "@phux/protocol/PhuxError";
import { PathWatcher } from "@phux/runtime/PathWatcher";
import { ClockService, LoggerService } from "@phux/runtime/Services";
import { HostConnection } from "@phux/substrate/host-connection/HostConnection";
import type { Pane } from "@phux/substrate/pane/Pane";
import { PaneTable } from "@phux/substrate/pane/PaneTable";
import { ProcessInspectorService } from "@phux/substrate/process/ProcessInspectorService";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { ServerInstance } from "./ServerInstance.ts";

/** Writes the store again whenever it is deleted, and at the latest before the server exits. */
export const storeRewriteLayer = Layer.effectDiscard(
  Effect.gen(function* () {
    const { store } = yield* OrganizationRepository.Service;
    const logger = yield* LoggerService;
    const rewriteStore = (): void => {
      try {
        if (!store.rewriteIfDeleted()) return;
        logger.log("warn", `${store.path} was deleted, and is written again`);
        watcher.restart();
      } catch (cause) {
        logger.log("warn", `cannot write ${store.path} again: ${getErrorMessage(cause)}`);
      }
    };
    const watcher = new PathWatcher(store.path, yield* ClockService, rewriteStore);
    yield* Effect.addFinalizer(() =>
      Effect.sync(() => {
        rewriteStore();
        watcher.close();
      }),
    );
  }),
);

function createRecoveredSession(draft: Draft, key: string): void {
  let name = "recovered";
  for (let suffix = 2; draft.hasSessionNamed(name); suffix++) name = `recovered-${suffix}`;
  draft.createSession(name, false, key);
}

/** Adds the recovered panes that the store lacks, and reserves their ids. */
export const adoptUnrecordedPanes = Effect.gen(function* () {
  const repository = yield* OrganizationRepository.Service;
  const { hello } = yield* HostConnection.Service;
  const instance = yield* ServerInstance.Service;
  const inspector = yield* ProcessInspectorService;
  const logger = yield* LoggerService;
  const unrecordedPanes = (yield* PaneTable.Service)
    .listPanes()
    .filter(
      ({ id, label, hasExited }) =>
        label.resource && !hasExited && !repository.getResourceByTerminal(id),
    );
  const lastPaneId = Math.max(0, ...hello.panes.map(({ pane }) => pane));
  if (unrecordedPanes.length === 0 && lastPaneId <= repository.counters.terminal) return;

  const adoptPane = (draft: Draft, { id, pid, startedAt, label }: Pane): void => {
    const key = label.resource!;
    const session = label.session!;
    const previous = repository.resources.get(key);
    const activation: Activation = {
      number: (previous?.activation.number ?? 0) + 1,
      terminalId: id,
      instance: instance.id,
      host: hello.host,
      state: "running",
      outcome: null,
      endedAt: null,
      diagnostic: null,
      process: { pid, startMs: inspector.getProcess(pid)?.startMs ?? startedAt },
      interrupted: false,
    };
    if (previous) return draft.updateActivation(key, activation);
    if (!repository.sessions.has(session) && !draft.sessions.has(session)) {
      createRecoveredSession(draft, session);
    }
    const { cols, rows } = hello.panes.find(({ pane }) => pane === id)!;
    // An integrated shell's arguments name our scripts, which each launch adds again.
    const argv = label.token ? label.argv.slice(0, 1) : label.argv;
    const cwd = inspector.getCwd(pid) ?? homedir();
    const recipe = { argv, cwd, env: {}, cols, rows, retainSecs: 0 };
    const fields = { session, name: null, durable: false, recipe, activation };
    draft.addResource(fields, { newWindow: null }, key);
  };

  try {
    repository.transact((draft) => {
      draft.counters = {
        ...draft.counters,
        terminal: Math.max(draft.counters.terminal, lastPaneId),
      };
      for (const pane of unrecordedPanes) adoptPane(draft, pane);
    });
    logger.log("warn", `added ${unrecordedPanes.length} running panes that the store lacked`);
  } catch (cause) {
    logger.log("error", `cannot add the panes that the store lacks: ${getErrorMessage(cause)}`);
  }
});
