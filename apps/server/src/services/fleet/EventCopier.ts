import type { Connection } from "@phux/client/transport";
import { type NewEvent, WatchEvent } from "@phux/protocol/Events";
import type { EventJournal } from "@phux/substrate/events/EventJournal";
import { qualifyPaneIds } from "./Qualification.ts";

/**
 * Copies a satellite's pane events into the hub's journal, so that one sequence and one cursor
 * cover the fleet. After an outage it resumes from the satellite's journal.
 */
export class EventCopier {
  readonly #host: string;
  readonly #connection: Connection;
  readonly #journal: EventJournal;
  #cursor: unknown;
  #isWatching = false;

  constructor(host: string, connection: Connection, journal: EventJournal) {
    this.#host = host;
    this.#connection = connection;
    this.#journal = journal;
  }

  handleLinkUp(): void {
    this.#appendEvent({ event: "link_changed", host: this.#host, state: "up" });
    if (this.#isWatching) return;
    this.#isWatching = true;
    const handleWatchEnd = (): void => void (this.#isWatching = false);
    const watch = this.#connection.sendRequest(
      "watch",
      { all: true, after: this.#cursor },
      {},
      {
        onResult: handleWatchEnd,
        onError: handleWatchEnd,
        onResume: ({ after }) => (this.#cursor = after),
        onItem: (event, { after }) => {
          this.#cursor = after;
          this.#copyEvent(event as WatchEvent);
          watch.acknowledgeItem();
        },
      },
    );
  }

  handleLinkDown(): void {
    this.#appendEvent({ event: "link_changed", host: this.#host, state: "down" });
  }

  #copyEvent(event: WatchEvent): void {
    const host = this.#host;
    if (event.event === "source_gap") this.#appendEvent({ ...event, host });
    else if (event.event === "journal_gap") {
      const dropped = event.last_missing - event.first_missing + 1;
      this.#appendEvent({ event: "source_gap", dropped, reason: "satellite_journal_gap", host });
    } else if ("terminal" in event && !("resource" in event)) {
      this.#appendEvent(qualifyPaneIds(WatchEvent, event, host) as NewEvent);
    }
  }

  #appendEvent(event: NewEvent): void {
    this.#journal.appendEvent(event, { satellite: this.#host });
  }
}
