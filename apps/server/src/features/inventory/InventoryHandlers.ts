import type { EntryTree } from "@phux/organization/Trees";
import type { Tree } from "@phux/protocol/Layout";
import type { PaneLeaf } from "@phux/protocol/Inventory";
import { formatPaneId } from "@phux/protocol/Selector";
import * as Effect from "effect/Effect";
import { defineHandlers } from "../../request/Request.ts";
import { AttachmentRegistry } from "../../services/AttachmentRegistry.ts";
import {
  describeAgentSession,
  describeExit,
  describePane,
  describeTerminal,
  describeWindow,
  getLifecycleState,
} from "../../services/PaneDocuments.ts";
import { PaneInventory } from "../../services/PaneInventory.ts";
import { PaneLifecycle } from "../../services/PaneLifecycle.ts";

export const inventoryHandlers = Effect.gen(function* () {
  const inventory = yield* PaneInventory.Service;
  const lifecycle = yield* PaneLifecycle.Service;
  const attachments = yield* AttachmentRegistry.Service;

  const describeTree = (tree: EntryTree): Tree<PaneLeaf> =>
    tree.kind === "pane"
      ? {
          kind: "pane",
          entry: tree.entry,
          pane: describePane(inventory, inventory.getResourceTarget(tree.resource)),
        }
      : { ...tree, first: describeTree(tree.first), second: describeTree(tree.second) };

  return defineHandlers({
    ls(_, { targets }) {
      const allowedTargets = targets.filterAllowed();
      return {
        schema_version: 3,
        sessions: targets.listAllowedSessions().map(({ name, key, windows, keepEmpty }) => {
          const attached_clients = attachments.countClients(key);
          return {
            name,
            key,
            windows: windows.length,
            attached: attached_clients > 0,
            attached_clients,
            keep_empty: keepEmpty,
            empty: windows.length === 0,
          };
        }),
        terminals: allowedTargets.filter(({ pane }) => pane).map(({ id }) => formatPaneId(id)),
        resources: allowedTargets.flatMap(({ id, pane }) => {
          const state = { lifecycle: getLifecycleState(pane), exit: describeExit(lifecycle, pane) };
          const entry = { id: formatPaneId(id), kind: "terminal", parent: null, ...state } as const;
          const childId = describeAgentSession(inventory, id)?.resource;
          return childId
            ? [entry, { id: childId, kind: "agent_session", parent: entry.id, ...state } as const]
            : [entry];
        }),
        unreachable: [],
      };
    },

    "pane.ls": ({ session }, { targets }) => ({
      schema_version: 1,
      panes: targets.listTargets(session).map((target) => describePane(inventory, target)),
    }),

    "pane.resolve": ({ target }, { targets }) => ({
      schema_version: 1,
      ...describeTerminal(targets.resolveTarget(target, "lingering").id),
    }),

    tree(input, { targets }) {
      const sessions =
        input.session === undefined
          ? targets.listAllowedSessions()
          : [targets.resolveSession(input.session)];
      return {
        schema_version: 1,
        sessions: sessions.map((session) => ({
          name: session.name,
          key: session.key,
          arrangement: session.arrangement,
          revision: session.revision,
          windows: session.windows.map((window) => ({
            ...describeWindow(inventory, session, window),
            root: describeTree(window.root),
          })),
        })),
      };
    },
  });
});
