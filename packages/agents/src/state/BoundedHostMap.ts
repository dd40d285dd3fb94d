import type { StateMap } from "@phux/substrate/host-connection/HostStateStore";
import * as Schema from "effect/Schema";

export interface Capacity {
  readonly maxEntries?: number;
  readonly maxBytes?: number;
}

/** The stored form of a value. `order` is its insertion rank, which the host does not keep. */
export type OrderedEntry<Value> = readonly [order: number, value: Value];

export const createOrderedEntrySchema = <Value>(
  valueSchema: Schema.Codec<Value>,
): Schema.Codec<OrderedEntry<Value>> => Schema.Tuple([Schema.Int, valueSchema]);

/** A map in host state that evicts its oldest entries when it exceeds its capacity. */
export class BoundedHostMap<Value> {
  readonly #stateMap: StateMap<OrderedEntry<Value>>;
  readonly #getCapacity: () => Capacity;
  readonly #entries = new Map<string, { value: Value; order: number; byteCount: number }>();
  #byteCount = 0;
  #lastOrder = 0;

  constructor(stateMap: StateMap<OrderedEntry<Value>>, getCapacity: () => Capacity) {
    this.#stateMap = stateMap;
    this.#getCapacity = getCapacity;
    const storedEntries = [...stateMap.readAll()].sort(([, [a]], [, [b]]) => a - b);
    for (const [key, [order, value]] of storedEntries) {
      this.#cacheEntry(key, order, value);
      this.#lastOrder = order;
    }
  }

  get oldestValue(): Value | undefined {
    return this.#entries.values().next().value?.value;
  }

  get(key: string): Value | undefined {
    return this.#entries.get(key)?.value;
  }

  /** Oldest first. */
  values(): Value[] {
    return Array.from(this.#entries.values(), ({ value }) => value);
  }

  /** Replacing a value keeps its age. The entry being set is never evicted. */
  set(key: string, value: Value): void {
    const order = this.#entries.get(key)?.order ?? ++this.#lastOrder;
    this.#stateMap.set(key, [order, value]);
    this.#cacheEntry(key, order, value);

    const { maxEntries = Infinity, maxBytes = Infinity } = this.#getCapacity();
    for (const oldestKey of this.#entries.keys()) {
      const isWithinCapacity = this.#entries.size <= maxEntries && this.#byteCount <= maxBytes;
      if (oldestKey === key || isWithinCapacity) break;
      this.delete(oldestKey);
    }
  }

  delete(key: string): void {
    this.#byteCount -= this.#entries.get(key)?.byteCount ?? 0;
    if (this.#entries.delete(key)) this.#stateMap.delete(key);
  }

  /** Deletes every entry from host state. The values stay readable from this object. */
  deleteStoredEntries(): void {
    for (const key of this.#entries.keys()) this.#stateMap.delete(key);
  }

  #cacheEntry(key: string, order: number, value: Value): void {
    const byteCount = this.#stateMap.getByteCount(key);
    this.#byteCount += byteCount - (this.#entries.get(key)?.byteCount ?? 0);
    this.#entries.set(key, { value, order, byteCount });
  }
}
