import * as Schema from "effect/Schema";
import { expect, it } from "vitest";
import { openMemoryStateStore } from "../../../test/support/hostState.ts";
import { BoundedHostMap, createOrderedEntrySchema } from "../src/state/BoundedHostMap.ts";

const schema = createOrderedEntrySchema(Schema.String);
const format = { key: "test/*", version: 1, encoding: "json", schema } as const;

it.each([{ maxEntries: 2 }, { maxBytes: 250 }])(
  "evicts the oldest entries beyond %j, from host state too",
  (capacity) => {
    const hostEntries = new Map();
    const openMap = () =>
      new BoundedHostMap(openMemoryStateStore(hostEntries).openMap(format), () => capacity);
    const map = openMap();
    for (const key of "abc") map.set(key, key.repeat(100));
    const newest = ["b".repeat(100), "c".repeat(100)];
    expect([map.values(), openMap().values()]).toEqual([newest, newest]);
  },
);
