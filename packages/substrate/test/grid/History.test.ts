import * as fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { getRunOptions } from "./OutputArbitraries.ts";
import { joinWithCrlf, createNumberedLines, TestGrid } from "./TestGrid.ts";

afterEach(() => vi.useRealTimers());

it("retains exactly the newest rows, with their original line numbers", () => {
  const pane = new TestGrid(20, 5, { rows: 20_000, bytes: 1e7 }).write(
    joinWithCrlf(createNumberedLines(0, 60_000)),
    5000,
  );
  expect(pane.readHistory()).toEqual(createNumberedLines(39_996, 59_996));
  expect(pane.grid).toMatchObject({ firstLine: 39_996, topLine: 59_996 });
  for (const from of [0, 39_996, 39_997, 50_000, 59_995, 59_999]) {
    const index = Math.max(from, 39_996);
    const [first] = pane.grid.readLines(from);
    expect(first).toEqual({ index, text: String(index) });
  }
  expect(pane.grid.readScrollback(20_000).more).toBe(false);
  expect(pane.grid.readScrollback(1)).toEqual({
    rows: [{ text: "59995", wraps: false }],
    more: true,
  });
});

it("retains at most the byte limit", () => {
  const pane = new TestGrid(20, 5, { rows: 1e6, bytes: 100 }).write(
    joinWithCrlf(createNumberedLines(1000, 9004)),
  );
  expect(pane.readHistory()).toEqual(createNumberedLines(8980, 9000));
});

it("emits every scrolled line in full, even with a history limit of 0", () => {
  const lines = [...createNumberedLines(0, 20_000), "ab ".repeat(200_000).trim(), "last"];
  const pane = new TestGrid(20, 5, { rows: 0, bytes: 0 }).recordScrolling();
  pane.write(`${joinWithCrlf(lines)}\n\n\n\n`, 7000);
  expect(pane.getEventValues("scrolled")).toEqual(lines.map((text, index) => ({ index, text })));
  expect(pane.readHistory()).toEqual([]);
  expect(pane.grid.createCheckpoint().addedBlocks.size).toBe(0);
});

it("reads a very long line while it is written and evicted", () => {
  const pane = new TestGrid(100, 5, { rows: 2000, bytes: 1e7 });
  const text = createNumberedLines(100_000, 160_000).join("");
  for (let end = 9000; end <= text.length; end += 9000) {
    pane.write(text.slice(end - 9000, end));
    const retainedText = text.slice(Math.max(0, end - 200_500), end);
    expect(pane.readLines()).toEqual([retainedText]);
    expect(pane.grid.cursor).toMatchObject({ line: 0, offset: retainedText.length });
  }
});

it("terminates a line whose continuation is erased from the screen", () => {
  const pane = new TestGrid(5, 2).recordScrolling().write("aaaaabbbbbcc\x1b[H\x1b[2Jnew");
  expect(pane.readLines()).toEqual(["aaaaa", "new", ""]);
  expect(pane.events).toEqual([
    ["scrolled", { index: 0, text: "aaaaa" }],
    ["erased", "screen"],
  ]);
});

it("continues line numbering after history is erased", () => {
  const pane = new TestGrid().write(`${joinWithCrlf(createNumberedLines(0, 10))}\x1b[3J`);
  expect([pane.readHistory(), pane.grid.firstLine]).toEqual([[], 6]);
  expect([...pane.grid.readLines(0)][0]).toEqual({ index: 6, text: "6" });
});

it("numbers the alternate screen's lines after history", () => {
  const pane = new TestGrid(5, 2).write("aaaaabbbbbcc\x1b[?1049h\x1b[Halt");
  expect(pane.readLines()).toEqual(["aaaaa", "alt", ""]);
  expect([pane.grid.topLine, pane.grid.cursor.line]).toEqual([1, 1]);
  expect(pane.grid.readScrollback(1).rows).toEqual([{ text: "aaaaa", wraps: false }]);
  expect(pane.write("\x1b[?1049l").readLines()).toEqual(["aaaaabbbbbcc"]);
});

it("retains a suffix of the output across blocks, resizes and checkpoints", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
  const step = fc.record({
    count: fc.constantFrom(1, 30, 400),
    length: fc.constantFrom(0, 20, 200),
    cols: fc.constantFrom(30, 100, 900),
    rows: fc.constantFrom(2, 30, 200),
    restart: fc.boolean(),
  });
  const limit = fc.record({ rows: fc.constantFrom(900, 1e6), bytes: fc.constantFrom(5e4, 1e7) });
  const property = fc.property(limit, fc.array(step, { minLength: 3 }), (limit, steps) => {
    const pane = new TestGrid(80, 24, limit);
    const written = [];
    for (const { count, length, cols, rows, restart } of steps) {
      const lines = createNumberedLines(
        written.length,
        written.length + count,
        (n) => n + "é".repeat(length),
      );
      written.push(...lines);
      pane.write(joinWithCrlf(lines), 10_000);
      vi.advanceTimersByTime(1100);
      if (restart) pane.restoreFromCheckpoint();
      pane.grid.resize(cols, rows);
      const { firstLine, cursor } = pane.grid;
      const [oldest, ...rest] = [...pane.grid.readLines(0)].slice(0, cursor.line - firstLine);
      expect([cursor.line, oldest.index]).toEqual([written.length, firstLine]);
      expect(written[firstLine].endsWith(oldest.text)).toBe(true);
      expect(rest.map(({ text }) => text).join()).toBe(written.slice(firstLine + 1).join());
      expect([...pane.readHistory(), ...pane.readScreen()].join("")).toBe(
        pane.readLines().join(""),
      );
    }
  });
  await fc.assert(property, getRunOptions(15));
});

describe("resizing", () => {
  it("preserves the cursor's line and offset", () => {
    const pane = new TestGrid(20).write("123456789012345");
    pane.grid.resize(10, 5);
    expect(pane.readScreen().slice(0, 2)).toEqual(["1234567890", "12345"]);
    expect(pane.grid.cursor).toMatchObject({ x: 5, y: 1, line: 0, offset: 15 });
    pane.grid.resize(20, 5);
    expect(pane.write("!").readScreen()[0]).toBe("123456789012345!");
  });

  it("moves rows back from history to fill a full screen, but not a cleared one", () => {
    const pane = new TestGrid(20, 3).write(joinWithCrlf(createNumberedLines(0, 6)));
    pane.grid.resize(20, 5);
    expect(pane.readScreen()).toEqual(["2", "3", "4", "5", ""]);
    pane.write("\x1b[H\x1b[2J$").grid.resize(30, 6);
    expect(pane.readScreen()).toEqual(["$", "", "", "", "", ""]);
  });

  it("does not wrap a row's coloured blanks", () => {
    const pane = new TestGrid(20).write("\x1b[41mred\x1b[K\x1b[m\r\nnext");
    pane.grid.resize(5, 5);
    expect(pane.readScreen("ansi").slice(0, 2)).toEqual(["\x1b[0;41mred  \x1b[0m", "next"]);
  });

  it("crops the alternate screen, and rewraps the inactive main screen", () => {
    const pane = new TestGrid(20).write("123456789012345\x1b[?1049h\x1b[Hfull screen program");
    pane.grid.resize(10, 3);
    expect(pane.readScreen()).toEqual(["full scree", "", ""]);
    expect(pane.write("\x1b[?1049l!").readScreen()).toEqual(["1234567890", "12345!", ""]);
  });
});
