import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PhuxError } from "@phux/protocol/PhuxError";
import * as fc from "fast-check";
import { afterAll, expect, it } from "vitest";
import { CastFile } from "../src/cast/CastFile.ts";
import { CastWriter } from "../src/cast/CastWriter.ts";
import { sampleScreens } from "../src/ScreenSampler.ts";

const directory = mkdtempSync(join(tmpdir(), "phux-cast-"));
const path = join(directory, "a.cast");
afterAll(() => rmSync(directory, { recursive: true }));

function readCast() {
  const cast = new CastFile(path);
  try {
    return { header: cast.header, events: [...cast.readEvents({ idleLimitMs: 0 })] };
  } finally {
    cast.close();
  }
}

it("round-trips any events, in both versions and across read boundaries", async () => {
  const step = fc.tuple(fc.nat(5000), fc.string({ unit: "binary" }), fc.constantFrom(1, 1, 9000));
  const roundTrip = fc.property(fc.constantFrom(2, 3), fc.array(step), (castVersion, steps) => {
    let ms = 0;
    const events = steps.map(([pause, text, repeatCount]) => ({
      ms: (ms += pause),
      code: "o",
      data: text.repeat(repeatCount),
    }));
    const writer = new CastWriter(path, { cols: 9, rows: 3 }, { castVersion });
    for (const event of events) writer.writeEvent(event);
    writer.close();
    expect(readCast().events.map((event) => ({ ...event, ms: Math.round(event.ms) }))).toEqual(
      events,
    );
  });
  await fc.assert(roundTrip, { seed: 7, numRuns: 40 });
});

it("rejects a corrupt cast with a line number, or parses it into renderable events", async () => {
  const samples = [
    '{"version":2,"width":9,"height":3,"idle_time_limit":1}\n[0.5,"o","é"]\n[1,"r","12x4"]\n',
    '{"version":3,"term":{"cols":9,"rows":3}}\n# note\n[0.5,"o","\\u001b[1m"]\n[1,"x","0"]\n',
  ];
  const insertion = fc.oneof(
    fc.uint8Array({ maxLength: 2 }),
    fc
      .oneof(fc.json({ maxDepth: 1 }), fc.constantFrom("\n", "-", "0", "e9", '"', ","))
      .map((text) => Buffer.from(text)),
  );
  const outcomes = new Set();
  const corruption = fc.property(
    fc.constantFrom(...samples),
    fc.nat(90),
    fc.nat(3),
    insertion,
    (sample, offset, deleteCount, inserted) => {
      const bytes = Buffer.from(sample);
      writeFileSync(
        path,
        Buffer.concat([bytes.subarray(0, offset), inserted, bytes.subarray(offset + deleteCount)]),
      );
      try {
        const { header, events } = readCast();
        const times = Array.from(sampleScreens(header, events, 100), ({ ms }) => ms);
        expect(times).toEqual(times.filter(Number.isFinite).toSorted((a, b) => a - b));
        outcomes.add("shown");
      } catch (error) {
        if (!(error instanceof PhuxError)) throw error;
        expect(error.message).toMatch(/a\.cast:\d+: /);
        outcomes.add(error.code);
      }
    },
  );
  await fc.assert(corruption, { seed: 7, numRuns: 1500 });
  expect(outcomes).toEqual(new Set(["shown", "invalid_cast"]));
});

it.each([undefined, 2])(
  "names version 1 in the error for such a cast, indented by %s",
  (indent) => {
    writeFileSync(
      path,
      JSON.stringify({ version: 1, width: 9, height: 3, stdout: [] }, null, indent),
    );
    expect(readCast).toThrow("asciicast version 1");
  },
);
