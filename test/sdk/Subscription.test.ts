import { expect, it } from "vitest";
import { Sandbox } from "../support/Sandbox.ts";

it("yields no items after it is closed, so that its cursor skips no event", async () => {
  await using box = new Sandbox();
  const phux = await box.connect();
  await phux.new({ name: "a", empty: true });
  const events = phux.stream("watch", { all: true });
  await events.ready;
  const after = events.cursor;

  await phux.rename({ session: "a", new_name: "unread" });
  const inFlightRename = phux.rename({ session: "unread", new_name: "late" });
  events.close();
  await inFlightRename;
  expect(await Array.fromAsync(events)).toEqual([]);
  expect(events.cursor).toBe(after);
});
