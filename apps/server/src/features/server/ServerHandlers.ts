import { getServerLogPath, getStateDirectory } from "@phux/runtime/Paths";
import { features, version, wireVersion } from "@phux/protocol/Version";
import { HostConnection } from "@phux/substrate/host-connection/HostConnection";
import { HostStateStore } from "@phux/substrate/host-connection/HostStateStore";
import { PaneTable } from "@phux/substrate/pane/PaneTable";
import * as Effect from "effect/Effect";
import { Fleet } from "../../services/fleet/Fleet.ts";
import { defineHandlers } from "../../request/Request.ts";
import { countSatellitePanes } from "../../request/routing/FleetListing.ts";
import { listAllowedSatellites } from "../../request/routing/SatelliteAccess.ts";
import { checkSuccessor } from "../../RestartCheck.ts";
import { AttachmentRegistry } from "../../services/AttachmentRegistry.ts";
import { PaneInventory } from "../../services/PaneInventory.ts";
import { type ExitMode, ServerInstance } from "../../services/ServerInstance.ts";
import { ConnectionListener } from "../../transport/ConnectionListener.ts";

export const serverHandlers = Effect.gen(function* () {
  const instance = yield* ServerInstance.Service;
  const inventory = yield* PaneInventory.Service;
  const attachments = yield* AttachmentRegistry.Service;
  const listener = yield* ConnectionListener.Service;
  const panes = yield* PaneTable.Service;
  const host = yield* HostConnection.Service;
  const stateStore = yield* HostStateStore.Service;
  const fleet = yield* Fleet.Service;
  const processIds = { schema_version: 1, pid: process.pid, host_pid: process.ppid } as const;

  const exitAfterReply = (mode: ExitMode): typeof processIds => {
    setImmediate(() => instance.requestExit(mode));
    return processIds;
  };

  return defineHandlers({
    status: async (_, request) => ({
      ...processIds,
      running: true,
      version,
      socket: instance.options.socket,
      store: inventory.repository.store.path,
      since_unix_secs: Math.floor(instance.startedAtMs / 1000),
      protocol: wireVersion,
      features,
      clients: listener.connectionCount,
      panes: panes.listPanes().filter((pane) => !inventory.isLingering(pane)).length,
      sessions: inventory.listSessions().map(({ name, key, windows }) => ({
        name,
        windows: windows.length,
        attached_clients: attachments.countClients(key),
      })),
      hub: fleet.isHub,
      ...(await countSatellitePanes(listAllowedSatellites(fleet, request.access), request)),
      logs: { server: getServerLogPath(), client_dir: getStateDirectory() },
    }),

    "server.stop": () => exitAfterReply("stop"),

    async "server.restart"() {
      inventory.repository.store.rewriteIfDeleted();
      await checkSuccessor(await instance.locateSuccessor(), {
        hostVersion: host.hello.version,
        storePath: inventory.repository.store.path,
        stateStore,
        panes: panes.listPanes(),
      });
      return exitAfterReply("restart");
    },
  });
});
