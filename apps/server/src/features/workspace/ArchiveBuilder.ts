import { isLive, type Resource, type Session, type Window } from "@phux/organization/Records";
import { type EntryTree, listEntries, mapEntries } from "@phux/organization/Trees";
import type { ArchivedLayout, ArchivedPane, ArchivedSession } from "@phux/protocol/Archive";
import * as Effect from "effect/Effect";
import { FocusTracker } from "../../services/FocusTracker.ts";
import { PaneInventory } from "../../services/PaneInventory.ts";

/** A program that exited by itself, or was killed, must not be run again by a restore. */
const isRestorable = (resource: Resource): boolean =>
  isLive(resource) || resource.activation.interrupted;

function archiveLayout(root: EntryTree): ArchivedLayout {
  let paneIndex = 0;
  const convertTree = (tree: EntryTree): ArchivedLayout =>
    tree.kind === "pane"
      ? { kind: "pane", pane: paneIndex++ }
      : {
          kind: "split",
          dir: tree.orientation === "side_by_side" ? "horizontal" : "vertical",
          ratio: tree.ratio,
          left: convertTree(tree.first),
          right: convertTree(tree.second),
        };
  return convertTree(root);
}

export const createSessionArchiver = Effect.gen(function* () {
  const inventory = yield* PaneInventory.Service;
  const focus = yield* FocusTracker.Service;

  function archivePane(key: string, activePaneId: number | undefined): ArchivedPane {
    const { id, pane, resource } = inventory.getResourceTarget(key);
    const { name, recipe, conversation, lastState } = resource!;
    return {
      key,
      name,
      active: id === activePaneId,
      title: pane?.grid.title || null,
      cwd: conversation?.cwd ?? lastState?.cwd ?? recipe.cwd,
      command: recipe.argv.length > 0 ? recipe.argv : null,
      launch: recipe.launch ?? null,
      agent_session: conversation?.record ?? null,
      ...(lastState?.agent && { agent: lastState.agent }),
      tags: lastState?.tags ?? [],
      cols: pane?.grid.cols ?? recipe.cols,
      rows: pane?.grid.rows ?? recipe.rows,
    };
  }

  /** Returns the id of the most recently focused pane in `roots`. */
  const findActivePane = (roots: readonly EntryTree[]): number | undefined =>
    focus.findMostRecent(
      roots
        .flatMap((root) => listEntries(root))
        .map(({ resource }) => inventory.getResourceTarget(resource).id),
    );

  function archiveWindow(window: Window, sessionActivePaneId: number | undefined) {
    const { resources } = inventory.repository;
    const root = mapEntries(window.root, (entry) =>
      isRestorable(resources.get(entry.resource)!) ? entry : undefined,
    );
    if (!root) return [];
    const activePaneId = findActivePane([root]);
    const panes = listEntries(root).map(({ resource }) => archivePane(resource, activePaneId));
    const active = activePaneId !== undefined && activePaneId === sessionActivePaneId;
    return [{ name: window.name, active, layout: archiveLayout(root), panes }];
  }

  return function archiveSession(session: Session): ArchivedSession {
    const { name, worktree = null } = session;
    const activePaneId = findActivePane(session.windows.map(({ root }) => root));
    const windows = session.windows.flatMap((window) => archiveWindow(window, activePaneId));
    const lastFocusedId = focus.recentPaneIds.find((id) => inventory.findTarget(id)?.resource);
    const active = activePaneId !== undefined && activePaneId === lastFocusedId;
    return { name, active, worktree, windows };
  };
});
