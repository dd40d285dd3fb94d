import * as Schema from "effect/Schema";
import { expect, it } from "vitest";
import { openMemoryStateStore } from "../../../test/support/hostState.ts";
import { HostStateStore } from "../src/host-connection/HostStateStore.ts";
import { defineStateFormat } from "../src/host-connection/StateFormat.ts";

const countFormat = defineStateFormat({
  key: "count/*",
  version: 1,
  encoding: "json",
  schema: Schema.Int,
});
const nextCountFormat = defineStateFormat({
  ...countFormat,
  version: 3,
  schema: Schema.Struct({ total: Schema.Int }),
  migrations: { 1: (count) => ({ count }), 2: ({ count }) => ({ total: count }) },
});

it.for([
  ["json", { text: "héllo", items: [null] }],
  ["text", "\ufeffhéllo"],
  ["text", ""],
  ["bytes", Buffer.from("\xfephux\0\0\x09 resembles a header", "latin1")],
  ["v8", new Map([[1, Uint8Array.of(2)]])],
] as const)("passes a %s value to the next server", ([encoding, value]) => {
  const format = { key: "pane/#/value", version: 1, encoding, schema: Schema.Unknown };
  const entries = new Map();
  openMemoryStateStore(entries).openSlot(format, 7).set(value);
  expect([...entries.keys()]).toEqual(["pane/7/value"]);
  expect(openMemoryStateStore(entries).openSlot(format, 7).read()).toEqual(value);
});

it("migrates older versions in order, and reads an entry without a header as version 1", () => {
  const entries = new Map([["count/a", Buffer.from("1")]]);
  openMemoryStateStore(entries).openMap(countFormat).set("b/c", 2);
  const counts = openMemoryStateStore(entries).openMap(nextCountFormat).readAll();
  expect(Object.fromEntries(counts)).toEqual({ a: { total: 1 }, "b/c": { total: 2 } });
});

it("discards and reports only the unreadable entries, without quoting their values", () => {
  const entries = new Map([
    ["count/valid", Buffer.from("1")],
    ["count/truncated", Buffer.from('{"SECRET')],
    ["count/mistyped", Buffer.from('"SECRET"')],
  ]);
  openMemoryStateStore(entries).openMap(nextCountFormat).set("newer", { total: 1 });
  const logLines: string[] = [];
  const store = openMemoryStateStore(entries, logLines);
  expect([...store.openMap(countFormat).readAll()]).toEqual([["valid", 1]]);
  expect([...entries.keys()]).toEqual(["count/valid"]);

  const lostKeys: string[] = [];
  store.onEntryLost(({ key }) => lostKeys.push(key));
  expect(lostKeys).toEqual(["count/truncated", "count/mistyped", "count/newer"]);
  expect(logLines).toEqual(lostKeys.map((key) => expect.stringContaining(key)));
  expect(logLines.join()).not.toContain("SECRET");
});

it("sends a checkpoint as one message, and drops its cache of a released pane", () => {
  const messages: unknown[] = [];
  let releasePane;
  const store = new HostStateStore(
    {
      takeStoredEntries: () => new Map(),
      sendStateChanges: (changes, position) =>
        messages.push([changes.map(([key]) => key), position]),
      onPaneReleased: (listener) => (releasePane = listener),
    },
    console,
  );
  const blocks = store.openMap({ ...countFormat, key: "pane/#/block/#" }, 1);
  const position = { pane: 1, offset: 10, afterNote: 0 };
  store.writeAtomically(() => [1, 2].forEach((id) => blocks.set(id, id)), position);
  expect(messages).toEqual([[["pane/1/block/1", "pane/1/block/2"], position]]);

  store.openSlot({ ...countFormat, key: "pane/#/count" }, 11).set(1);
  releasePane(1);
  expect(store.listEntriesInUse().map(([key]) => key)).toEqual(["pane/11/count"]);
});
