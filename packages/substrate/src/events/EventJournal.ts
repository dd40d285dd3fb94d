import type { JournalEvent, NewEvent } from "@phux/protocol/Events";
import type { Subject } from "@phux/protocol/Grant";
import type { Clock } from "@phux/runtime/Clock";
import { Emitter } from "@phux/runtime/Emitter";
import { type Logger, logError } from "@phux/runtime/Logger";
import { ClockService, LoggerService } from "@phux/runtime/Services";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";

export interface JournalEntry {
  readonly event: JournalEvent;
  /** The session, resource or machine that `event` concerns. Grants are checked against it. */
  readonly subject: Subject;
  readonly byteCount: number;
}

export interface JournalLimit {
  readonly maxEntries: number;
  readonly maxBytes: number;
}

/** The estimated size of an entry, apart from the JSON of its event. */
const entryOverheadBytes = 96;

/** The server's recent events, in one sequence. Each reader has a cursor instead of a queue. */
export class EventJournal {
  static readonly Service = Context.Service<EventJournal>("@phux/substrate/EventJournal");
  /** `getLimit` is called on each append, so that a reloaded limit applies at once. */
  static readonly createLayer = (getLimit: () => JournalLimit) =>
    Layer.effect(
      EventJournal.Service,
      Effect.gen(function* () {
        return new EventJournal(yield* ClockService, yield* LoggerService, getLimit);
      }),
    );

  readonly #clock: Clock;
  readonly #getLimit: () => JournalLimit;
  readonly #entries = new Map<number, JournalEntry>();
  readonly #entryAppended: Emitter<[entry: JournalEntry]>;
  #firstSeq = 1;
  #lastSeq = 0;
  #totalBytes = 0;

  constructor(clock: Clock, logger: Logger, getLimit: () => JournalLimit) {
    this.#clock = clock;
    this.#getLimit = getLimit;
    this.#entryAppended = new Emitter({
      onListenerError: (cause) => logError(logger, "a journal listener failed", cause),
    });
  }

  /** The sequence number of the oldest retained event, or `lastSeq + 1` if there is none. */
  get firstSeq(): number {
    return this.#firstSeq;
  }

  get lastSeq(): number {
    return this.#lastSeq;
  }

  appendEvent(fields: NewEvent, subject: Subject): void {
    const seq = ++this.#lastSeq;
    const event = { ...fields, seq, ts_ms: this.#clock.getEpochMs() } as JournalEvent;
    const entry = { event, subject, byteCount: entryOverheadBytes + JSON.stringify(fields).length };
    this.#entries.set(seq, entry);
    this.#totalBytes += entry.byteCount;

    const { maxEntries, maxBytes } = this.#getLimit();
    while (
      this.#firstSeq < seq &&
      (this.#entries.size > maxEntries || this.#totalBytes > maxBytes)
    ) {
      this.#totalBytes -= this.#entries.get(this.#firstSeq)!.byteCount;
      this.#entries.delete(this.#firstSeq++);
    }
    this.#entryAppended.emit(entry);
  }

  getEntry(seq: number): JournalEntry | undefined {
    return this.#entries.get(seq);
  }

  /** Returns the function that unsubscribes `listener`. */
  onAppend(listener: (entry: JournalEntry) => void): () => void {
    return this.#entryAppended.subscribe(listener);
  }
}
