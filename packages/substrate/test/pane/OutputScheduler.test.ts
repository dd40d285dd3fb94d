import { ManualClock } from "@phux/runtime/ManualClock";
import { expect, it } from "vitest";
import { OutputScheduler } from "../../src/pane/OutputScheduler.ts";

function createScheduler({ isThrottled }) {
  const clock = new ManualClock();
  const chunks = [];
  const partialFlags = [];
  const scheduler = new OutputScheduler({
    clock,
    processOutput: (chunk, isPartial) => (chunks.push(chunk), partialFlags.push(isPartial)),
    shouldThrottle: () => isThrottled,
  });
  return { clock, scheduler, chunks, partialFlags };
}

const flood = Buffer.from(Array.from({ length: 100_000 }, (_, index) => index).join("\n"));

it("processes a flood synchronously when it is not throttled", () => {
  const { scheduler, chunks } = createScheduler({ isThrottled: false });
  scheduler.enqueue(flood);
  expect(Buffer.concat(chunks).equals(flood)).toBe(true);
});

it("delays a throttled flood, and then processes all of it in order", async () => {
  const { clock, scheduler, chunks } = createScheduler({ isThrottled: true });
  scheduler.enqueue(Buffer.from("$ "));
  expect(chunks.splice(0).join()).toBe("$ ");

  scheduler.enqueue(flood);
  scheduler.enqueue(() => chunks.push(Buffer.from("after")));
  expect(Buffer.concat(chunks).length).toBeLessThan(flood.length / 10);
  await clock.advanceTime(1000);
  expect(Buffer.concat(chunks).toString()).toBe(`${flood.toString()}after`);
});

it("flags the chunks that end in the middle of a read", () => {
  const { scheduler, partialFlags } = createScheduler({ isThrottled: false });
  scheduler.enqueue(Buffer.from("whole"));
  scheduler.enqueue(flood);
  expect(partialFlags.join()).toMatch(/^false(,true)+,false$/);
});
