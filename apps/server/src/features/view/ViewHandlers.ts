import { checkRatio } from "@phux/organization/Draft";
import { catalog } from "@phux/protocol/Catalog";
import { PhuxError } from "@phux/protocol/PhuxError";
import { replaceRatio } from "@phux/protocol/Splits";
import { HostStateStore } from "@phux/substrate/host-connection/HostStateStore";
import { defineStateFormat } from "@phux/substrate/host-connection/StateFormat";
import { PaneTable } from "@phux/substrate/pane/PaneTable";
import * as Effect from "effect/Effect";
import { defineHandlers, type Request } from "../../request/Request.ts";
import { AttachmentRegistry } from "../../services/AttachmentRegistry.ts";
import { PaneInventory } from "../../services/PaneInventory.ts";
import { findWrappedIndices } from "../../services/ScreenDocuments.ts";
import { ScreenRegistry } from "../../services/ScreenRegistry.ts";
import { createAttachmentFeed } from "./AttachmentFeed.ts";
import { encodeGestures } from "./GestureEncoder.ts";

/** The default colors that a client last reported. */
export const viewColorsFormat = defineStateFormat({
  key: "views/colors",
  version: 1,
  encoding: "json",
  schema: catalog["view.colors"].input,
});

/** Returns a selector for the session of the most recently focused pane. */
function findRecentSession({ targets }: Request): string | undefined {
  const key = targets.listRecentTargets().find(({ resource }) => resource)?.resource?.session;
  return key && `^${key}`;
}

export const viewHandlers = Effect.gen(function* () {
  const inventory = yield* PaneInventory.Service;
  const attachments = yield* AttachmentRegistry.Service;
  const screens = yield* ScreenRegistry.Service;
  const panes = yield* PaneTable.Service;
  const colorsSlot = (yield* HostStateStore.Service).openSlot(viewColorsFormat);

  let colors = colorsSlot.read();
  panes.onPane((pane) => colors && pane.grid.setDefaultColors(colors), "features");

  return defineHandlers({
    detach(input, { targets, access }) {
      const session =
        input.session === undefined ? undefined : targets.resolveSession(input.session);
      const isSelected = (key: string): boolean =>
        session ? key === session.key : access.isAllowed({ session: key });
      const detached = attachments.detachClients(isSelected, "detached");
      return { schema_version: 1, detached, session: session?.name ?? null };
    },

    "view.attach"(input, request) {
      const session = request.targets.resolveSession(input.session ?? findRecentSession(request));
      const subject = { session: session.key };
      if (!input.read_only) request.access.withRights("bind").checkAllowed(subject);
      if (input.takeover) {
        request.access.withRights("signal").checkAllowed(subject);
        attachments.detachClients((key) => key === session.key, "taken_over");
      }
      return createAttachmentFeed(attachments, session, input, request);
    },

    "view.focus"({ view, session, pane }, { targets }) {
      const paneId = pane === undefined ? undefined : targets.resolveTarget(pane).id;
      attachments.setViewFocus(view, targets.resolveSession(session), paneId);
      return {};
    },

    "view.colors"(input) {
      colorsSlot.set((colors = input));
      for (const pane of panes.listPanes()) pane.grid.setDefaultColors(input);
      return {};
    },

    "view.screen"({ view, target, room }, { targets, access }) {
      const pane = targets.resolvePane(target);
      if (room) access.withRights("bind").checkAllowed(inventory.getPaneSubject(pane));
      return screens.openFeed(view, pane, room);
    },

    "view.ack"({ view, target }, { targets }) {
      screens.findFeed(view, targets.resolvePane(target, "lingering"))?.acknowledgeFrame();
      return {};
    },

    "view.history"({ target, rows: rowCount, before }, { targets }) {
      const { grid } = targets.resolvePane(target);
      const endRow = Math.min(before ?? Infinity, grid.scrolledRowCount);
      const newerRowCount = grid.scrolledRowCount - endRow;
      const { rows: scrollback, more } = grid.readScrollback(newerRowCount + rowCount, "ansi");
      const history = scrollback.slice(0, Math.max(0, scrollback.length - newerRowCount));
      const rows = before === undefined ? history.concat(grid.readViewport("ansi")) : history;
      return {
        lines: rows.map(({ text }) => text),
        wraps: findWrappedIndices(rows),
        tabs: rows.flatMap(({ tabs = [] }, index) => tabs.map((tab) => [index, ...tab] as const)),
        first: endRow - history.length,
        more,
      };
    },

    async "view.input"({ view, target, gestures }, { targets }) {
      const pane = targets.resolveRunningPane(target);
      const input = encodeGestures(gestures, pane.grid.modes);
      if (gestures.some((gesture) => !("focus" in gesture))) {
        attachments.recordInput(view);
        screens.recordInput(view, pane);
      }
      // The request's signal is not passed, since a detach would then truncate a paste.
      if (input.data !== "") await pane.input.sendUserInput(input);
      return {};
    },

    "view.divide"({ target, path, ratio }, { targets }) {
      checkRatio(ratio);
      const { session, window } = targets.resolveWindow(target);
      const root = replaceRatio(window.root, path, ratio);
      if (!root) {
        const message = `\`path\` (${JSON.stringify(path)}) names no split in the window of ${target}`;
        throw new PhuxError("layout_rejected", message);
      }
      inventory.repository.transact((draft) =>
        draft.updateWindow(session.key, window.id, { root }),
      );
      return {};
    },
  });
});
