import { listEntries } from "@phux/organization/Trees";
import { formatPaneId } from "@phux/protocol/Selector";
import * as Effect from "effect/Effect";
import { createWindowPlacement } from "../../request/PanePlacement.ts";
import { defineHandlers } from "../../request/Request.ts";
import { describeTerminal, describeWindow } from "../../services/PaneDocuments.ts";
import { PaneInventory } from "../../services/PaneInventory.ts";
import { PaneLauncher } from "../../services/PaneLauncher.ts";
import { PaneLifecycle } from "../../services/PaneLifecycle.ts";

export const windowHandlers = Effect.gen(function* () {
  const inventory = yield* PaneInventory.Service;
  const launcher = yield* PaneLauncher.Service;
  const lifecycle = yield* PaneLifecycle.Service;
  const { repository } = inventory;

  const createWindowResult = (sessionKey: string, windowId: string) => {
    const session = repository.sessions.get(sessionKey)!;
    const window = session.windows.find(({ id }) => id === windowId)!;
    const summary = describeWindow(inventory, session, window);
    return { schema_version: 1, session: session.name, window: summary } as const;
  };

  return defineHandlers({
    "window.ls"(input, { targets }) {
      const session = targets.resolveSession(input.session);
      const windows = session.windows.map((window) => describeWindow(inventory, session, window));
      return { schema_version: 1, session: session.name, windows };
    },

    async "window.new"(input, { targets, caller }) {
      const { key, windows } = targets.resolveSession(input.session);
      const placement = createWindowPlacement(() => key, input.name);
      const launch = launcher.launchPane(input, placement, caller);
      // Describe the window before awaiting: a short command may exit, and close it, meanwhile.
      const window = repository.sessions.get(key)!.windows[windows.length];
      const result = window && createWindowResult(key, window.id);
      const id = await launch;
      return { ...result!, ...describeTerminal(id) };
    },

    "window.rename"({ target, name }, { targets }) {
      const { session, window } = targets.resolveWindow(target);
      repository.transact((draft) => draft.updateWindow(session.key, window.id, { name }));
      return createWindowResult(session.key, window.id);
    },

    "window.move"({ target, index }, { targets }) {
      const { session, window } = targets.resolveWindow(target);
      repository.transact((draft) => draft.moveWindow(session.key, window.id, index));
      return createWindowResult(session.key, window.id);
    },

    async "window.close"({ target }, request) {
      request.targets.rejectAmbiguousCurrent(target);
      const { session, window } = request.targets.resolveWindow(target);
      const targets = listEntries(window.root).map(({ resource }) =>
        inventory.getResourceTarget(resource),
      );
      await lifecycle.closeTargets({ targets, container: "window" });
      const closed = targets.map(({ id }) => formatPaneId(id));
      return { schema_version: 1, session: session.name, closed };
    },
  });
});
