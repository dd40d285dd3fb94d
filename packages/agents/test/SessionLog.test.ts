import { expect, it } from "vitest";
import { openMemoryStateStore } from "../../../test/support/hostState.ts";
import { SessionLog } from "../src/state/SessionLog.ts";

it("skips a record that is unreadable after a server restart", () => {
  const hostEntries = new Map<string, Buffer>();
  const openLog = () => new SessionLog(openMemoryStateStore(hostEntries), 7, 8, () => Infinity);
  const firstLog = openLog();
  for (const type of ["prompt", "ask", "stop"]) firstLog.appendRecord({ ts_ms: 0, type, data: {} });
  hostEntries.set("pane/7/log/8/2", Buffer.from("[2, null]"));

  const log = openLog();
  expect([0, 1, 3].map((seq) => log.findRecordAfter(seq)?.seq)).toEqual([1, 3, undefined]);
  expect(log.appendRecord({ ts_ms: 0, type: "prompt", data: {} }).seq).toBe(4);
});
