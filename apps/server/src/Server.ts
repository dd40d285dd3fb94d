// The composition root: the service layers, and the table of handlers.
import { MetadataTable } from "@phux/metadata/MetadataTable";
import { OrganizationRepository } from "@phux/organization/OrganizationRepository";
import type { PhuxError } from "@phux/protocol/PhuxError";
import { version } from "@phux/protocol/Version";
import { LoggerService } from "@phux/runtime/Services";
import { EventJournal } from "@phux/substrate/events/EventJournal";
import { HostConnection } from "@phux/substrate/host-connection/HostConnection";
import { PaneTable } from "@phux/substrate/pane/PaneTable";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { agentHandlers } from "./features/agent/AgentHandlers.ts";
import { configHandlers } from "./features/config/ConfigHandlers.ts";
import { execHandlers } from "./features/exec/ExecHandlers.ts";
import { fleetHandlers } from "./features/fleet/FleetHandlers.ts";
import { inputHandlers } from "./features/input/InputHandlers.ts";
import { inventoryHandlers } from "./features/inventory/InventoryHandlers.ts";
import { killHandlers } from "./features/kill/KillHandlers.ts";
import { launchHandlers } from "./features/launch/LaunchHandlers.ts";
import { layoutHandlers } from "./features/layout/LayoutHandlers.ts";
import { windowHandlers } from "./features/layout/WindowHandlers.ts";
import { metadataHandlers } from "./features/metadata/MetadataHandlers.ts";
import { processHandlers } from "./features/process/ProcessHandlers.ts";
import { recordingHandlers } from "./features/recording/RecordingHandlers.ts";
import { relaunchHandlers } from "./features/resource/RelaunchHandlers.ts";
import { resourceHandlers } from "./features/resource/ResourceHandlers.ts";
import { runHandlers } from "./features/run/RunHandlers.ts";
import { serverHandlers } from "./features/server/ServerHandlers.ts";
import { snapshotHandlers } from "./features/snapshot/SnapshotHandlers.ts";
import { spawnHandlers } from "./features/spawn/SpawnHandlers.ts";
import { terminalHandlers } from "./features/terminal/TerminalHandlers.ts";
import { viewHandlers } from "./features/view/ViewHandlers.ts";
import { waitHandlers } from "./features/wait/WaitHandlers.ts";
import { watchHandlers } from "./features/watch/WatchHandlers.ts";
import { workspaceHandlers } from "./features/workspace/WorkspaceHandlers.ts";
import { worktreeHandlers } from "./features/worktree/WorktreeHandlers.ts";
import { createInitialSession } from "./InitialSession.ts";
import { createDispatcher } from "./request/Dispatcher.ts";
import type { Handlers } from "./request/Request.ts";
import { AgentRegistry } from "./services/agent/AgentRegistry.ts";
import { AgentSessionLogs } from "./services/agent/AgentSessionLogs.ts";
import { agentStateHooksLayer } from "./services/agent/AgentStateHooks.ts";
import { conversationPersistenceLayer } from "./services/AgentResumption.ts";
import { AttachmentRegistry } from "./services/AttachmentRegistry.ts";
import { ConfigStore } from "./services/ConfigStore.ts";
import { Fleet } from "./services/fleet/Fleet.ts";
import { FocusTracker } from "./services/FocusTracker.ts";
import { HookDispatcher } from "./services/HookDispatcher.ts";
import { journalPublisherLayer } from "./services/JournalPublisher.ts";
import { LastStateRecorder } from "./services/LastStateRecorder.ts";
import { metadataPersistenceLayer } from "./services/MetadataPersistence.ts";
import { PaneInventory } from "./services/PaneInventory.ts";
import { PaneLauncher } from "./services/PaneLauncher.ts";
import { PaneLifecycle } from "./services/PaneLifecycle.ts";
import { ScreenRegistry } from "./services/ScreenRegistry.ts";
import { type ExitMode, ServerInstance } from "./services/ServerInstance.ts";
import { stateLossEventsLayer } from "./services/StateLossEvents.ts";
import { adoptUnrecordedPanes, storeRewriteLayer } from "./services/StoreRecovery.ts";
import { getStoreBasePath } from "./StoreLocation.ts";
import { ConnectionListener } from "./transport/ConnectionListener.ts";

const repositoryLayer = Layer.unwrap(
  Effect.map(ServerInstance.Service, ({ options }) =>
    OrganizationRepository.layer(options.storePath ?? `${getStoreBasePath(options.socket)}.sqlite`),
  ),
);

const journalLayer = Layer.unwrap(
  Effect.map(ConfigStore.Service, (configStore) =>
    EventJournal.createLayer(() => {
      const { defaults } = configStore.getConfig();
      return {
        maxEntries: defaults["event-journal-entries"],
        maxBytes: defaults["event-journal-bytes"],
      };
    }),
  ),
);

const baseLayer = Layer.mergeAll(
  journalLayer,
  repositoryLayer,
  MetadataTable.layer,
  PaneTable.layer,
  FocusTracker.layer,
  ScreenRegistry.layer,
  ConnectionListener.layer,
).pipe(Layer.provideMerge(ConfigStore.layer));

// A layer may depend on those below it. Listener order is declared by phases, not here.
const servicesLayer = Layer.mergeAll(
  PaneLauncher.layer,
  LastStateRecorder.layer,
  AttachmentRegistry.layer,
  AgentSessionLogs.layer,
  agentStateHooksLayer,
  conversationPersistenceLayer,
  journalPublisherLayer,
  stateLossEventsLayer,
  storeRewriteLayer,
).pipe(
  Layer.provideMerge(
    Layer.mergeAll(HookDispatcher.layer, PaneLifecycle.layer, AgentRegistry.layer, Fleet.layer),
  ),
  // The stored metadata is loaded before any other service reads it or subscribes to it.
  Layer.provideMerge(Layer.mergeAll(PaneInventory.layer, metadataPersistenceLayer)),
  Layer.provideMerge(baseLayer),
);

/** `satisfies` makes an operation of the catalog without a handler a type error. */
const handlerTable = Effect.gen(function* () {
  return {
    ...(yield* agentHandlers),
    ...(yield* configHandlers),
    ...(yield* execHandlers),
    ...(yield* fleetHandlers),
    ...(yield* inputHandlers),
    ...(yield* inventoryHandlers),
    ...(yield* killHandlers),
    ...(yield* launchHandlers),
    ...(yield* layoutHandlers),
    ...(yield* metadataHandlers),
    ...(yield* processHandlers),
    ...(yield* recordingHandlers),
    ...(yield* relaunchHandlers),
    ...(yield* resourceHandlers),
    ...(yield* runHandlers),
    ...(yield* serverHandlers),
    ...snapshotHandlers,
    ...(yield* spawnHandlers),
    ...(yield* terminalHandlers),
    ...(yield* viewHandlers),
    ...(yield* waitHandlers),
    ...(yield* watchHandlers),
    ...(yield* windowHandlers),
    ...(yield* workspaceHandlers),
    ...(yield* worktreeHandlers),
  } satisfies Handlers;
});

/** Recovers the host's panes, and serves clients until `exitRequested` resolves. */
export const serveClients = (exitRequested: Promise<ExitMode>) =>
  Effect.gen(function* () {
    const host = yield* HostConnection.Service;
    const lifecycle = yield* PaneLifecycle.Service;
    const repository = yield* OrganizationRepository.Service;
    const logger = yield* LoggerService;
    const { socket, initialSession } = (yield* ServerInstance.Service).options;
    const dispatcher = yield* createDispatcher(yield* handlerTable);

    (yield* PaneTable.Service).recoverPanes((paneId) => {
      const resource = repository.getResourceByTerminal(paneId);
      return resource && { resource: resource.key, session: resource.session };
    });
    yield* adoptUnrecordedPanes;
    lifecycle.reconcileResources();
    if (initialSession) {
      // Clients need not wait for the links, which may take as long as ssh's timeout.
      if (initialSession.hub) void (yield* Fleet.Service).startHub();
      yield* Effect.tryPromise({
        try: () => createInitialSession(dispatcher, initialSession),
        catch: (error) => error as PhuxError,
      });
    }
    (yield* ConnectionListener.Service).acceptConnections(dispatcher);
    host.send({ type: "ready" });
    logger.log("info", `phux ${version} serves ${socket} with ${host.hello.panes.length} panes`);

    if ((yield* Effect.promise(() => exitRequested)) === "restart") return;
    host.send({ type: "stopping" });
    const recorder = yield* LastStateRecorder.Service;
    yield* Effect.promise(() => recorder.recordAllPanes());
    yield* Effect.promise(() => lifecycle.stopAllPanes());
  }).pipe(Effect.provide(servicesLayer));
