import { SessionRecord } from "@phux/protocol/Agent";
import { Emitter } from "@phux/runtime/Emitter";
import type { HostStateStore } from "@phux/substrate/host-connection/HostStateStore";
import { defineStateFormat } from "@phux/substrate/host-connection/StateFormat";
import { BoundedHostMap, createOrderedEntrySchema } from "./BoundedHostMap.ts";

/** Keyed by pane id, agent session id and `seq`. */
export const sessionRecordFormat = defineStateFormat({
  key: "pane/#/log/#/#",
  version: 1,
  encoding: "json",
  schema: createOrderedEntrySchema(SessionRecord),
});

/** The newest records of one agent session. */
export class SessionLog {
  readonly #records: BoundedHostMap<SessionRecord>;
  readonly #changed = new Emitter();
  #lastSeq: number;
  #isClosed = false;

  /** Emitted after `notifyReaders` and `close`. */
  readonly onChange = this.#changed.subscribe;

  constructor(
    stateStore: HostStateStore,
    paneId: number,
    sessionId: number,
    getMaxBytes: () => number,
  ) {
    const stateMap = stateStore.openMap(sessionRecordFormat, paneId, sessionId);
    this.#records = new BoundedHostMap(stateMap, () => ({ maxBytes: getMaxBytes() }));
    this.#lastSeq = this.#records.values().at(-1)?.seq ?? 0;
  }

  get lastSeq(): number {
    return this.#lastSeq;
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  listRecords(): SessionRecord[] {
    return this.#records.values();
  }

  /** Returns the first record after `seq`, skipping evicted and unreadable ones. */
  findRecordAfter(seq: number): SessionRecord | undefined {
    const oldestSeq = this.#records.oldestValue?.seq ?? Infinity;
    for (let nextSeq = Math.max(seq + 1, oldestSeq); nextSeq <= this.#lastSeq; nextSeq++) {
      const record = this.#records.get(String(nextSeq));
      if (record) return record;
    }
    return undefined;
  }

  appendRecord(fields: Omit<SessionRecord, "seq">): SessionRecord {
    const record = { seq: ++this.#lastSeq, ...fields };
    this.#records.set(String(record.seq), record);
    return record;
  }

  /** Separate from `appendRecord`, so that the agent's state can be updated in between. */
  notifyReaders(): void {
    this.#changed.emit();
  }

  /** Deletes the records from host state. A reader that is behind can still finish. */
  close(): void {
    this.#isClosed = true;
    this.#changed.emit();
    this.#records.deleteStoredEntries();
  }
}
