import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { Grid } from "../../src/grid/Grid.ts";
import { joinWithCrlf, createNumberedLines, TestGrid } from "./TestGrid.ts";

const SETUP = [
  joinWithCrlf(createNumberedLines(0, 9000)),
  "\x1b]2;old\x07\x1b[22t\x1b]2;title\x07",
  "\x1b]8;;http://x\x07link\x1b]8;;\x07\x1b[4:3mcurly\x1b[m👨‍👩‍👧",
  "\x1b[>1u\x1b[>3u\x1b[?1049h\x1b[>8u\x1b[>4;2m",
  "\x1b[?25l\x1b[?1;1002;1004;1006;2004h\x1b=\x1b[5 q",
  "\x1b[3g\x1b[1;4H\x1bH\x1b[2;4r\x1b)0\x1b[3;3H\x1b[31m\x1b7\x1b[m",
  `\x1b]133;B\x07\x1b[4H${"x".repeat(20)}`,
].join("");

function expectRestoredState(pane) {
  expect(pane.events).toEqual([]);
  expect(pane.grid.title).toBe("title");
  expect(pane.grid.cursor.visible).toBe(false);
  expect(pane.grid.modes).toEqual({
    alternateScreen: true,
    applicationCursor: true,
    applicationKeypad: true,
    bracketedPaste: true,
    focusEvents: true,
    synchronizedOutput: false,
    kittyKeyboardFlags: 8,
    modifyOtherKeys: 2,
    mouseTracking: "drag",
    mouseEncoding: "sgr",
    cursorShape: 5,
  });
  pane.write("y\t\x0eq\x0f\x1b[2H\x1b8R");
  expect(pane.readScreen("ansi").slice(2, 4)).toEqual([
    `xx\x1b[0;31mR\x1b[0m${"x".repeat(17)}`,
    "y  ─",
  ]);
  expect([...pane.grid.readLines(pane.grid.cursor.line)][0].input).toEqual([0, 24]);
  pane.write("\x1b[?1049l\x1b[<u\x1b[23t");
  expect([pane.grid.modes.kittyKeyboardFlags, pane.grid.title]).toEqual([1, "old"]);
  expect(pane.readLines().slice(0, -1)).toEqual(createNumberedLines(0, 9000));
  expect(pane.readScreen("ansi")[4]).toBe(
    "\x1b]8;;http://x\x1b\\link\x1b[0;4:3m\x1b]8;;\x1b\\curly\x1b[0m👨‍👩‍👧",
  );
}

it("restores both screens, history and every mode without emitting events", () => {
  const pane = new TestGrid().write(SETUP);
  pane.events.length = 0;
  expect(pane.restoreFromCheckpoint()).toBe(true);
  expectRestoredState(pane);
});

it("restores a checkpoint in format version 1", () => {
  const saved = JSON.parse(readFileSync(new URL("checkpoint-1.json", import.meta.url), "utf8"));
  const blocks = new Map(saved.blocks.map(([id, data]) => [id, Buffer.from(data, "base64")]));
  const pane = new TestGrid();
  pane.grid = Grid.restore(Buffer.from(saved.state, "base64"), blocks, pane.listener);
  expect(pane.grid).toMatchObject({ cols: 20, rows: 5, firstLine: 0 });
  expectRestoredState(pane);
});

it.each(["\x1b[31m", "\x1b]0;title\x1b\\", "😀", "\x1bP$qm\x1b\\"])(
  "creates no checkpoint inside %j",
  (output) => {
    const pane = new TestGrid();
    const wasRestored = [...Buffer.from(output)].map((byte) =>
      pane.write([byte]).restoreFromCheckpoint(),
    );
    expect(wasRestored.indexOf(true)).toBe(wasRestored.length - 1);
  },
);

it("lists each block once as added, and as removed after its eviction", () => {
  const pane = new TestGrid(20, 5, { rows: 20_000, bytes: 1e7 }).write(
    joinWithCrlf(createNumberedLines(0, 20_000)),
  );
  const first = pane.grid.createCheckpoint();
  expect(first.addedBlocks.size).toBeGreaterThan(1);
  expect(pane.write("more\r\n").grid.createCheckpoint()).toMatchObject({
    addedBlocks: new Map(),
    removedBlockIds: [],
  });
  const second = pane.write(joinWithCrlf(createNumberedLines(0, 40_000))).grid.createCheckpoint();
  expect(second.removedBlockIds).toEqual([...first.addedBlocks.keys()]);
});

it("compresses the blocks of a checkpoint", () => {
  const lines = createNumberedLines(0, 10_000, (n) => `line ${n} of an ordinary log`);
  const pane = new TestGrid(40).write(joinWithCrlf(lines));
  pane.restoreFromCheckpoint();
  expect(pane.readLines().slice(0, -1)).toEqual(lines);
  expect(Buffer.concat([...pane.blocks.values()]).length).toBeLessThan(
    joinWithCrlf(lines).length / 4,
  );
});

it("rejects an unknown format, a corrupt state and a missing block", () => {
  const { grid, listener } = new TestGrid().write(SETUP);
  const { state, addedBlocks } = grid.createCheckpoint();
  expect(() => Grid.restore(state.with(0, 99), addedBlocks, listener)).toThrow("format 99");
  expect(() => Grid.restore(state.with(200, state[200] ^ 1), addedBlocks, listener)).toThrow();
  expect(() => Grid.restore(state, new Map(), listener)).toThrow("lacks history block 1");
});
