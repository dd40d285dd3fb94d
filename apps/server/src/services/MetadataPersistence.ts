// Keeps metadata in host state, so that it survives a server restart, and deletes each scope
// together with its pane or session.
import { MetadataTable, type Scope } from "@phux/metadata/MetadataTable";
import { OrganizationRepository } from "@phux/organization/OrganizationRepository";
import { HostConnection } from "@phux/substrate/host-connection/HostConnection";
import { HostStateStore } from "@phux/substrate/host-connection/HostStateStore";
import { defineStateFormat } from "@phux/substrate/host-connection/StateFormat";
import { PaneTable } from "@phux/substrate/pane/PaneTable";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Schema from "effect/Schema";

/** The key's placeholder is `SCOPE/KEY`. */
export const metadataFormat = defineStateFormat({
  key: "meta/*",
  version: 1,
  encoding: "text",
  schema: Schema.String,
});

export const metadataPersistenceLayer = Layer.effectDiscard(
  Effect.gen(function* () {
    const host = yield* HostConnection.Service;
    const storedValues = (yield* HostStateStore.Service).openMap(metadataFormat);
    const panes = yield* PaneTable.Service;
    const repository = yield* OrganizationRepository.Service;
    const metadata = yield* MetadataTable.Service;

    const existingScopes = new Set<Scope>([
      "global",
      ...Array.from(repository.sessions.keys(), (key): Scope => `session:${key}`),
      ...host.hello.panes.map(({ pane }): Scope => `terminal:${pane}`),
      ...Array.from(
        repository.resources.values(),
        ({ activation }): Scope => `terminal:${activation.terminalId}`,
      ),
    ]);
    for (const [path, value] of storedValues.readAll()) {
      const scope = path.slice(0, path.indexOf("/")) as Scope;
      if (existingScopes.has(scope)) metadata.set(scope, path.slice(scope.length + 1), value);
      else storedValues.delete(path);
    }
    metadata.onChange((scope, key, value) => {
      if (value === null) storedValues.delete(`${scope}/${key}`);
      else storedValues.set(`${scope}/${key}`, value);
    });

    const deleteUnownedScope = (id: number): void => {
      if (!repository.getResourceByTerminal(id)) metadata.deleteScope(`terminal:${id}`);
    };
    panes.onPane((pane) => {
      const handleEnd = (): void => deleteUnownedScope(pane.id);
      pane.addObserver({ onExit: handleEnd, onRelease: handleEnd }, "cleanup");
    }, "state");
    repository.onCommit(({ sessions, resources }) => {
      for (const { before } of resources) {
        if (before) deleteUnownedScope(before.activation.terminalId);
      }
      for (const { before, after } of sessions) {
        if (before && !after) metadata.deleteScope(`session:${before.key}`);
      }
    }, "dependents");
  }),
);
