import { EventJournal } from "@phux/substrate/events/EventJournal";
import { HostStateStore } from "@phux/substrate/host-connection/HostStateStore";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";

/** Appends a `state_lost` event for each host state entry that could not be read. */
export const stateLossEventsLayer = Layer.effectDiscard(
  Effect.gen(function* () {
    const journal = yield* EventJournal.Service;
    (yield* HostStateStore.Service).onEntryLost(({ key, reason }) => {
      const paneId = /^pane\/(\d+)\//.exec(key)?.[1];
      const terminal = paneId === undefined ? {} : { terminal: `@${paneId}` };
      // The empty subject hides the event from scoped grants, since `key` can name any metadata.
      journal.appendEvent({ event: "state_lost", ...terminal, key, reason }, {});
    });
  }),
);
