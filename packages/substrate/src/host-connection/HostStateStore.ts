// Host state is the key-value data that a server leaves in the host for its successor.
//
//   export const focusFormat = defineStateFormat({
//     key: "recent-focus", version: 1, encoding: "json", schema: Schema.Array(Schema.Int),
//   });
//   const slot = stateStore.openSlot(focusFormat);          // slot.read(), .set(value), .delete()
//   const slot = stateStore.openSlot(agentFormat, paneId);  // key: "pane/#/agent/state"
//   const turns = stateStore.openMap(turnFormat);           // key: "turn/*"; turns.readAll()
//   stateStore.writeAtomically(() => { blocks.set(id, bytes); slot.set(state); }, checkpoint);
//
// List each format in the server's `StateFormats.ts`, for the restart check. A value nested
// in an entry or a host message, such as a checkpoint part or a pane label, has a `ValueFormat`,
// and is read by `decodeNestedValue`. Unit tests use `test/support/hostState.ts`.
import { getErrorMessage } from "@phux/protocol/PhuxError";
import { Emitter } from "@phux/runtime/Emitter";
import type { Logger } from "@phux/runtime/Logger";
import * as Context from "effect/Context";
import { getPaneKeyPrefix } from "../pty-host/HostProtocol.ts";
import type { CheckpointPosition, StateChange } from "./HostConnection.ts";
import {
  compileKeyPattern,
  decodeEntry,
  decodeVersionedValue,
  encodeEntry,
  formatKey,
  parseEntry,
  serializeEntry,
  type StateEntry,
  type StateFormat,
  type ValueFormat,
} from "./StateFormat.ts";

export interface StateSlot<Value> {
  /** Whether an entry exists, readable or not. */
  exists(): boolean;
  /** Decodes the entry. An unreadable one is reported and deleted, and reads as undefined. */
  read(): Value | undefined;
  set(value: Value): void;
  delete(): void;
}

/** The entries of a format, by the text that replaces the last placeholder of its key. */
export interface StateMap<Value> {
  /** Decodes every entry. Unreadable ones are reported, deleted and left out. */
  readAll(): Map<string, Value>;
  /** The size of the encoded value, or 0 if there is no entry. */
  getByteCount(key: string | number): number;
  /** A value with the `bytes` encoding must not be modified afterwards. */
  set(key: string | number, value: Value): void;
  delete(key: string | number): void;
}

export interface LostEntry {
  readonly key: string;
  readonly reason: string;
}

/** The part of `HostConnection` that the store uses. */
export interface StateTransport {
  takeStoredEntries(): Map<string, Buffer>;
  sendStateChanges(changes: readonly StateChange[], checkpoint?: CheckpointPosition): void;
  readonly onPaneReleased: (listener: (paneId: number) => void) => unknown;
}

interface CachedEntry extends StateEntry {
  /** This server has read or written the entry, so its successor must be able to read it. */
  isInUse: boolean;
}

/** Returns `pane/ID/` for a key of a pane, and the empty string for any other. */
const getOwnerPrefix = (key: string): string => /^pane\/\d+\//.exec(key)?.[0] ?? "";

export class HostStateStore {
  static readonly Service = Context.Service<HostStateStore>("@phux/substrate/HostStateStore");

  readonly #transport: StateTransport;
  readonly #logger: Logger;
  /** A copy of the host's entries, which the host sends only once. By owner prefix, then by key. */
  readonly #entriesByOwner = new Map<string, Map<string, CachedEntry>>();
  readonly #lostEntries: LostEntry[] = [];
  readonly #entryLost = new Emitter<[LostEntry]>();
  #batch: Map<string, Uint8Array[] | null> | undefined;

  constructor(transport: StateTransport, logger: Logger) {
    this.#transport = transport;
    this.#logger = logger;
    for (const [key, bytes] of transport.takeStoredEntries()) {
      this.#cacheEntry(key, { ...parseEntry(bytes), isInUse: false });
    }
    transport.onPaneReleased((paneId) => this.#entriesByOwner.delete(getPaneKeyPrefix(paneId)));
  }

  /** `keyParts` replace the placeholders of `format.key`. */
  openSlot<Value>(format: StateFormat<Value>, ...keyParts: (string | number)[]): StateSlot<Value> {
    const key = formatKey(format.key, keyParts);
    return {
      exists: () => this.#getEntry(key) !== undefined,
      read: () => this.#readValue(format, key),
      set: (value) => this.#writeEntry(key, encodeEntry(format, value)),
      delete: () => this.#deleteEntry(key),
    };
  }

  /** `keyParts` replace all placeholders of `format.key` but the last, which must end the key. */
  openMap<Value>(format: StateFormat<Value>, ...keyParts: (string | number)[]): StateMap<Value> {
    const prefix = formatKey(format.key, [...keyParts, ""]);
    return {
      readAll: () => this.#readValues(format, prefix),
      getByteCount: (key) => Buffer.byteLength(this.#getEntry(prefix + key)?.payload ?? ""),
      set: (key, value) => this.#writeEntry(prefix + key, encodeEntry(format, value)),
      delete: (key) => this.#deleteEntry(prefix + key),
    };
  }

  /**
   * Sends the changes that `writeEntries` makes as one message, which the host applies whole or not
   * at all. With it, the host discards the pane's stream up to `checkpoint`. Calls must not nest.
   */
  writeAtomically(writeEntries: () => void, checkpoint?: CheckpointPosition): void {
    const batch = (this.#batch = new Map());
    let isComplete = false;
    try {
      writeEntries();
      isComplete = true;
    } finally {
      this.#batch = undefined;
      // The cache has the changes already. The stream is still needed if some are missing.
      this.#transport.sendStateChanges([...batch], isComplete ? checkpoint : undefined);
    }
  }

  /** Decodes a value that has no entry of its own. If it cannot, reports `key` as lost. */
  decodeNestedValue<Value>(
    format: ValueFormat<Value>,
    key: string,
    value: unknown,
    version?: number,
  ): Value | undefined {
    try {
      return decodeVersionedValue(format, value, version);
    } catch (cause) {
      this.reportLostEntry(key, getErrorMessage(cause));
      return undefined;
    }
  }

  /** Logs the loss and notifies listeners. Start `key` with `pane/ID/` if it belongs to a pane. */
  reportLostEntry(key: string, reason: string): void {
    this.#logger.log("warn", `discarded the unreadable host state entry '${key}': ${reason}`);
    if (this.#entryLost.listenerCount === 0) this.#lostEntries.push({ key, reason });
    else this.#entryLost.emit({ key, reason });
  }

  /** The first listener also receives the losses from before it subscribed. */
  onEntryLost(listener: (entry: LostEntry) => void): () => void {
    for (const entry of this.#lostEntries.splice(0)) listener(entry);
    return this.#entryLost.subscribe(listener);
  }

  /** Returns the entries that this server has read or written. */
  listEntriesInUse(): [key: string, entry: StateEntry][] {
    return [...this.#entriesByOwner.values()].flatMap((entries) =>
      [...entries].filter(([, { isInUse }]) => isInUse),
    );
  }

  #getEntry(key: string): CachedEntry | undefined {
    return this.#entriesByOwner.get(getOwnerPrefix(key))?.get(key);
  }

  #cacheEntry(key: string, entry: CachedEntry): void {
    const owner = getOwnerPrefix(key);
    const entries = this.#entriesByOwner.get(owner) ?? new Map<string, CachedEntry>();
    this.#entriesByOwner.set(owner, entries.set(key, entry));
  }

  #readValue<Value>(format: StateFormat<Value>, key: string): Value | undefined {
    const entry = this.#getEntry(key);
    if (!entry) return undefined;
    try {
      entry.isInUse = true;
      return decodeEntry(format, entry);
    } catch (cause) {
      this.#deleteEntry(key);
      this.reportLostEntry(key, getErrorMessage(cause));
      return undefined;
    }
  }

  #readValues<Value>(format: StateFormat<Value>, prefix: string): Map<string, Value> {
    const keyPattern = compileKeyPattern(format.key);
    const values = new Map<string, Value>();
    for (const key of this.#entriesByOwner.get(getOwnerPrefix(prefix))?.keys() ?? []) {
      if (!key.startsWith(prefix) || !keyPattern.test(key)) continue;
      const value = this.#readValue(format, key);
      if (value !== undefined) values.set(key.slice(prefix.length), value);
    }
    return values;
  }

  #writeEntry(key: string, entry: StateEntry): void {
    this.#cacheEntry(key, { ...entry, isInUse: true });
    this.#sendChange(key, serializeEntry(entry));
  }

  #deleteEntry(key: string): void {
    if (this.#entriesByOwner.get(getOwnerPrefix(key))?.delete(key)) this.#sendChange(key, null);
  }

  #sendChange(key: string, parts: Uint8Array[] | null): void {
    if (this.#batch) this.#batch.set(key, parts);
    else this.#transport.sendStateChanges([[key, parts]]);
  }
}
