// Appends a journal event for each change to a pane, session or resource.
import type { Change } from "@phux/organization/OrganizationRepository";
import type { Resource, Session } from "@phux/organization/Records";
import type { NewEvent } from "@phux/protocol/Events";
import { formatPaneId } from "@phux/protocol/Selector";
import { EventJournal } from "@phux/substrate/events/EventJournal";
import type { Pane } from "@phux/substrate/pane/Pane";
import type { PaneObserver } from "@phux/substrate/pane/PaneObserver";
import { PaneTable } from "@phux/substrate/pane/PaneTable";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { PaneInventory } from "./PaneInventory.ts";

export const journalPublisherLayer = Layer.effectDiscard(
  Effect.gen(function* () {
    const journal = yield* EventJournal.Service;
    const inventory = yield* PaneInventory.Service;
    (yield* PaneTable.Service).onPane(
      (pane, isRecovered) => publishPaneEvents(journal, inventory, pane, isRecovered),
      "events",
    );
    inventory.repository.onCommit(({ sessions, resources }) => {
      // A session is created before its resources, and deleted after them.
      for (const change of sessions) if (!change.before) publishSessionChange(journal, change);
      for (const change of resources) publishResourceChange(journal, change);
      for (const change of sessions) if (change.before) publishSessionChange(journal, change);
    }, "events");
  }),
);

function publishPaneEvents(
  journal: EventJournal,
  inventory: PaneInventory,
  pane: Pane,
  isRecovered: boolean,
): void {
  const terminal = formatPaneId(pane.id);
  const publishEvent = (event: NewEvent): void => {
    if (!pane.isReplaying) journal.appendEvent(event, inventory.getPaneSubject(pane));
  };
  let lastTitle = pane.grid.title;
  let lastBellPosition = -1;

  if (!isRecovered) publishEvent({ event: "pane_spawned", terminal });
  const observer: PaneObserver = {
    onDirty: () => publishEvent({ event: "dirty", terminal }),
    onIdle: () => publishEvent({ event: "idle", terminal }),
    onReset: () => publishEvent({ event: "emulator_reset", terminal }),
    onResize: () =>
      publishEvent({ event: "pane_resized", terminal, cols: pane.grid.cols, rows: pane.grid.rows }),
    onBell() {
      if (lastBellPosition !== pane.position) publishEvent({ event: "bell", terminal });
      lastBellPosition = pane.position;
    },
    onTitle(title) {
      if (title !== lastTitle) publishEvent({ event: "title_changed", terminal, title });
      lastTitle = title;
    },
    onMark(kind) {
      const exit_code = pane.prompt.state.lastExitCode;
      if (kind === "C") publishEvent({ event: "command_started", terminal });
      if (kind === "D") publishEvent({ event: "command_finished", terminal, exit_code });
    },
    onExit: ({ status, signal }) =>
      publishEvent({ event: "pane_closed", terminal, exit_status: status, signal }),
  };
  pane.addObserver(observer, "events");
}

function publishSessionChange(journal: EventJournal, { before, after }: Change<Session>): void {
  const record = after ?? before;
  if (!record) return;
  const { key: session, name, revision } = record;
  const publishEvent = (event: Extract<NewEvent, { revision: number }>["event"]): void =>
    journal.appendEvent({ event, session, name, revision }, { session });
  if (!before) publishEvent("session_created");
  else if (!after) publishEvent("session_deleted");
  else {
    if (before.name !== after.name) publishEvent("session_renamed");
    if (before.windows !== after.windows) publishEvent("arrangement_changed");
  }
}

function publishResourceChange(journal: EventJournal, { before, after }: Change<Resource>): void {
  const record = after ?? before;
  if (!record) return;
  const { key: resource, session, activation } = record;
  const { number, state, terminalId } = activation;
  const terminal = formatPaneId(terminalId);
  const publishEvent = (event: Extract<NewEvent, { activation: number }>["event"]): void =>
    journal.appendEvent(
      { event, terminal, resource, session, activation: number, state },
      { session, resource },
    );
  if (!before) publishEvent("resource_created");
  else if (!after) publishEvent("resource_removed");
  else if (before.session !== session) publishEvent("membership_changed");
  else if (before.activation.state !== state || before.activation.number !== number) {
    publishEvent("activation_changed");
  }
}
