import { readFileSync } from "node:fs";
import { zstdCompressSync, zstdDecompressSync } from "node:zlib";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { ObserverList } from "../../src/pane/ObserverList.ts";
import { PaneEmulator } from "../../src/pane/PaneEmulator.ts";
import { anyOutput } from "../grid/OutputArbitraries.ts";

const createEmulator = () =>
  new PaneEmulator(
    { cols: 12, rows: 4 },
    {
      history: { rows: 100, bytes: 100_000 },
      observers: new ObserverList(() => {}),
      onReply() {},
      onReset: (reason) => expect.unreachable(reason),
    },
  );

function readReleasedCheckpoint() {
  const path = new URL("../grid/checkpoint-1.json", import.meta.url);
  const { state, blocks } = JSON.parse(readFileSync(path, "utf8"));
  return {
    state: Buffer.from(state, "base64"),
    blocks: new Map(blocks.map(([id, data]) => [id, Buffer.from(data, "base64")])),
  };
}

it("accepts the checkpoint of any output", async () => {
  const property = fc.asyncProperty(anyOutput, async (output) => {
    const [original, restored] = [createEmulator(), createEmulator()];
    original.writeBytes(Buffer.from(`${output}\x18`));
    const { state, addedBlocks } = original.grid.createCheckpoint();
    restored.restoreGrid(state, addedBlocks);
    expect(restored.grid.modes).toEqual(original.grid.modes);
  });
  await fc.assert(property, { seed: Number(process.env.PHUX_TEST_SEED ?? 1), numRuns: 300 });
});

it("accepts a released checkpoint, and rejects it with a renamed field", () => {
  const { state, blocks } = readReleasedCheckpoint();
  const emulator = createEmulator();
  emulator.restoreGrid(state, blocks);
  expect(emulator.grid.title).toBe("title");

  const json = zstdDecompressSync(state.subarray(1)).toString().replace("scrollTop", "regionTop");
  const renamedState = Buffer.concat([state.subarray(0, 1), zstdCompressSync(json)]);
  expect(() => emulator.restoreGrid(renamedState, blocks)).toThrow("scrollTop");
});
