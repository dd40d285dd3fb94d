import { HostStateStore } from "../../packages/substrate/src/host-connection/HostStateStore.ts";

/**
 * Opens a store whose host is the map `entries`. Opening the same map again simulates a server
 * restart. Log messages are appended to `logLines`.
 */
export const openMemoryStateStore = (
  entries = new Map<string, Buffer>(),
  logLines: string[] = [],
): HostStateStore =>
  new HostStateStore(
    {
      takeStoredEntries: () => new Map(entries),
      sendStateChanges(changes) {
        for (const [key, parts] of changes) {
          if (parts) entries.set(key, Buffer.concat(parts));
          else entries.delete(key);
        }
      },
      onPaneReleased() {},
    },
    { log: (_level, message) => logLines.push(message) },
  );
