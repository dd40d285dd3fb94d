import { limits } from "@phux/protocol/Limits";
import { expect, it } from "vitest";
import { MetadataTable } from "../src/MetadataTable.ts";

it("refuses a new key in a full scope, but still updates existing keys", () => {
  const table = new MetadataTable(console);
  for (let index = 0; index < limits.metadataKeysPerScope; index++)
    table.set("global", `k${index}`, "");
  expect(() => table.set("global", "more", "")).toThrow(/at most \d+ keys/);
  expect(table.set("global", "k0", "changed")).toBe(true);
  expect(table.set("terminal:1", "more", "")).toBe(true);
});

it("refuses a value over the total byte limit, until a scope is deleted", () => {
  const table = new MetadataTable(console);
  const value = Buffer.alloc(limits.metadataValueBytes, "x").toString();
  const count = limits.metadataTotalBytes / value.length;
  for (let index = 0; index < count; index++) table.set(`terminal:${index}`, "key", value);
  expect(() => table.set("global", "key", "x")).toThrow("all values together");
  table.deleteScope("terminal:0");
  expect(table.set("global", "key", value)).toBe(true);
});

it("logs a listener's error, and still stores the value and notifies the key's subscribers", () => {
  const logLines: string[] = [];
  const table = new MetadataTable({ log: (_level, message) => logLines.push(message) });
  const notifications: unknown[] = [];
  table.onChange(() => {
    throw new Error("listener failure");
  });
  table.subscribe("terminal:1", "key", {
    onChange: (value) => notifications.push(value),
    onEnd: () => notifications.push("end"),
  });
  table.set("terminal:1", "key", "value");
  expect(table.get("terminal:1", "key")).toBe("value");
  table.deleteScope("terminal:1");
  expect(notifications).toEqual(["value", null, "end"]);
  expect(logLines).toHaveLength(2);
});
