// An archive is committed in one transaction before any of its panes starts. After a host restart
// the store still has the sessions, with nothing running. Their resources are then reused, so that
// they keep their keys, environment and newest conversations.
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Draft } from "@phux/organization/Draft";
import { createDurableKey } from "@phux/organization/Keys";
import { isLive, type Session, type Window } from "@phux/organization/Records";
import { type EntryTree, getEntryLocations, mapEntries } from "@phux/organization/Trees";
import type {
  Archive,
  ArchivedLayout,
  ArchivedPane,
  ArchivedSession,
} from "@phux/protocol/Archive";
import type { Output } from "@phux/protocol/Catalog";
import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";
import { formatPaneId } from "@phux/protocol/Selector";
import type { Caller } from "@phux/protocol/Wire";
import { expandHome } from "@phux/runtime/Paths";
import { createHexId } from "@phux/runtime/Ids";
import * as Effect from "effect/Effect";
import type { Request } from "../../request/Request.ts";
import { FocusTracker } from "../../services/FocusTracker.ts";
import { PaneInventory } from "../../services/PaneInventory.ts";
import { PaneLauncher } from "../../services/PaneLauncher.ts";
import { PaneLifecycle } from "../../services/PaneLifecycle.ts";
import {
  describeWarnings,
  type RestorePlan,
  type RestorePlanner,
} from "../../services/RestorePlanner.ts";

type RestoreResult = Output<"workspace.restore">;

interface PendingLaunch {
  readonly sessionName: string;
  readonly key: string;
  readonly id: number;
  readonly previousId: number | undefined;
  readonly plan: RestorePlan;
  /** Higher for a more recently focused pane, and 0 for one that was not focused. */
  readonly focusRank: number;
}

/** Splits in half at each level, so that any `paneCount` stays within the nesting limit. */
function createEvenLayout(firstIndex: number, paneCount: number): ArchivedLayout {
  if (paneCount === 1) return { kind: "pane", pane: firstIndex };
  const leftCount = Math.floor(paneCount / 2);
  const left = createEvenLayout(firstIndex, leftCount);
  const right = createEvenLayout(firstIndex + leftCount, paneCount - leftCount);
  return { kind: "split", dir: "horizontal", ratio: leftCount / paneCount, left, right };
}

const createEntryTree = (layout: ArchivedLayout, resourceKeys: readonly string[]): EntryTree =>
  layout.kind === "pane"
    ? { kind: "pane", entry: createHexId(), resource: resourceKeys[layout.pane]! }
    : {
        kind: "split",
        orientation: layout.dir === "horizontal" ? "side_by_side" : "stacked",
        ratio: layout.ratio,
        first: createEntryTree(layout.left, resourceKeys),
        second: createEntryTree(layout.right, resourceKeys),
      };

const listWindows = ({
  windows,
  command,
}: ArchivedSession): NonNullable<ArchivedSession["windows"]> =>
  windows ?? [{ panes: [{ command: command ?? null }] }];

export const createArchiveRestorer = Effect.gen(function* () {
  const inventory = yield* PaneInventory.Service;
  const launcher = yield* PaneLauncher.Service;
  const lifecycle = yield* PaneLifecycle.Service;
  const focus = yield* FocusTracker.Service;
  const { repository } = inventory;

  /** Whether a process of `session` is running, or is lost and may be running. */
  const isSessionInUse = (session: Session): boolean =>
    inventory.listSessionTargets(session).some(({ resource }) => {
      if (resource!.activation.state === "lost") lifecycle.recheckLostResource(resource!);
      const current = repository.resources.get(resource!.key);
      return current && (isLive(current) || current.activation.state === "lost");
    });

  function populateSession(
    draft: Draft,
    archived: ArchivedSession,
    session: Session,
    planner: RestorePlanner,
    caller: Caller | undefined,
  ): PendingLaunch[] {
    const unusedKeys = new Set(getEntryLocations(session).keys());
    const launches: PendingLaunch[] = [];

    const addResource = (pane: ArchivedPane, isInActiveWindow = false): string => {
      const stored =
        pane.key && unusedKeys.delete(pane.key) ? draft.getResource(pane.key) : undefined;
      const directories = [archived.cwd ?? ".", pane.cwd ?? "."].map(expandHome);
      const cwd = resolve(caller?.cwd ?? homedir(), ...directories);
      const options = { command: pane.command ?? [], cwd, cols: pane.cols, rows: pane.rows };
      const launchSpec = launcher.createLaunchSpec(options, caller);
      const { env, retainSecs } = stored?.recipe ?? launchSpec;
      const conversation = pane.agent_session ? { record: pane.agent_session, cwd } : undefined;
      const tags = new Set([...(pane.tags ?? []), ...(stored?.lastState?.tags ?? [])]);
      const lastState = {
        tags: [...tags].slice(0, limits.tagsPerPane),
        agent: stored?.lastState?.agent ?? pane.agent ?? undefined,
        program: stored?.lastState?.program,
      };
      const resource = {
        key: stored?.key ?? createDurableKey(),
        session: session.key,
        name: pane.name ?? null,
        durable: stored?.durable ?? false,
        recipe: { ...launchSpec, env, retainSecs, launch: pane.launch ?? undefined },
        conversation: stored?.conversation ?? conversation,
        lastState,
        activation: launcher.createActivation(draft, (stored?.activation.number ?? 0) + 1),
      };
      draft.resources.set(resource.key, resource);
      launches.push({
        sessionName: session.name,
        key: resource.key,
        id: resource.activation.terminalId,
        previousId: stored?.activation.terminalId,
        // Only a hand-written pane lacks a key.
        plan: planner.createPlan(resource, !pane.key),
        focusRank: (archived.active ? 4 : 0) + (isInActiveWindow ? 2 : 0) + (pane.active ? 1 : 0),
      });
      return resource.key;
    };

    const windows = listWindows(archived).map(({ name = null, active, layout, panes }): Window => {
      const keys = panes.map((pane) => addResource(pane, active));
      const root = createEntryTree(layout ?? createEvenLayout(0, panes.length), keys);
      return { id: createHexId(), name, root };
    });
    // Ended resources that are not in the archive are kept, for `restore` or `rm`.
    for (const window of session.windows) {
      const root = mapEntries(window.root, (entry) =>
        unusedKeys.has(entry.resource) ? entry : undefined,
      );
      if (root) windows.push({ ...window, root });
    }
    const worktree = archived.worktree ?? session.worktree;
    const revision = session.revision + 1;
    draft.sessions.set(session.key, { ...session, worktree, windows, revision });
    return launches;
  }

  async function startPane(
    { sessionName, key, id, plan }: PendingLaunch,
    caller: Caller | undefined,
  ): Promise<RestoreResult["failed"]> {
    try {
      await launcher.startActivation(key, plan, caller, true);
      return [];
    } catch (cause) {
      if (!(cause instanceof PhuxError)) throw cause;
      return [{ session: sessionName, terminal: formatPaneId(id), message: cause.message }];
    }
  }

  return async function restoreArchive(archive: Archive, request: Request): Promise<RestoreResult> {
    const { caller } = request;
    const sessionsInUse = inventory.listSessions().filter(isSessionInUse);
    const namesInUse = new Set(sessionsInUse.map(({ name }) => name));
    const existing = new Map(inventory.listSessions().map((session) => [session.name, session]));
    const selectedSessions = archive.sessions.filter(
      (archived) =>
        !namesInUse.has(archived.name) &&
        (!existing.has(archived.name) || listWindows(archived).length > 0),
    );
    launcher.checkCapacity(
      selectedSessions.flatMap(listWindows).flatMap(({ panes }) => panes).length,
    );

    const planner = launcher.createRestorePlanner(caller);
    const launches = repository.transact((draft) =>
      selectedSessions.flatMap((archived) => {
        const session = existing.get(archived.name) ?? draft.createSession(archived.name, true);
        return populateSession(draft, archived, session, planner, caller);
      }),
    );
    for (const { previousId = 0 } of launches) {
      const { pane } = inventory.findTarget(previousId) ?? {};
      if (pane) lifecycle.discardRetainedPane(pane);
    }
    focus.addRecentPanes(
      launches
        .filter(({ focusRank }) => focusRank > 0)
        .sort((a, b) => b.focusRank - a.focusRank)
        .map(({ id }) => id),
    );
    const failed = (await Promise.all(launches.map((launch) => startPane(launch, caller)))).flat();

    const restored = new Set(selectedSessions.map(({ name }) => name));
    const skipped_existing = archive.sessions.flatMap(({ name }) =>
      restored.has(name) ? [] : name,
    );
    const warnings = launches.flatMap(({ id, plan }) =>
      plan.warnings.map((message) => ({ terminal: formatPaneId(id), message })),
    );
    return {
      schema_version: 2,
      restored: [...restored],
      skipped_existing,
      failed,
      ...describeWarnings(warnings),
    };
  };
});
