import xterm from "@xterm/headless";
import * as fc from "fast-check";
import { assert, expect, it, vi } from "vitest";
import { History } from "../../src/grid/History.ts";
import { FG_UNDERLINE } from "../../src/grid/Style.ts";
import * as Output from "./OutputArbitraries.ts";
import { TestGrid } from "./TestGrid.ts";

const { getRunOptions, gridSize } = Output;
const chunkSize = fc.constantFrom(1, 3, 17, Infinity);
const trimSpaces = (text) => text.replace(/ +$/, "");
const assertProperty = (count, ...property) =>
  fc.assert(fc.property(...property), getRunOptions(count));

function createReferenceXterm(cols, rows, output = "") {
  const options = { cols, rows, scrollback: 5000, reflowCursorLine: true, logLevel: "off" };
  const terminal = new xterm.Terminal({ ...options, allowProposedApi: true });
  // Compensate for xterm moving a saved cursor up with the text until its scrollback is full.
  const { normal } = terminal._core.buffers;
  let scrolled = 0;
  terminal.onScroll(() => {
    normal.savedY += normal.ybase - scrolled;
    scrolled = normal.ybase;
  });
  terminal._core.writeSync(output);
  return terminal;
}

const getBufferRows = (buffer) =>
  Array.from({ length: buffer.length }, (_, y) => buffer.getLine(y));

/** Serializes the xterm cells of `rows`. A blank cell contributes only its background. */
const describeCells = (rows, cols) =>
  rows.map((row) =>
    Array.from({ length: cols }, (_, x) => {
      const cell = row.getCell(x);
      if (cell.getWidth() === 0) return "";
      const background = `${cell.getBgColorMode()}:${cell.getBgColor()}`;
      if (cell.getChars().trim() === "") return background;
      const flags = [cell.isBold(), cell.isDim(), cell.isItalic(), cell.isInverse()];
      // `isUnderline` is left stale by a restored cursor; the flag is not.
      flags.push(cell.isStrikethrough(), cell.fg & FG_UNDERLINE, cell.getFgColorMode());
      return [cell.getChars(), background, cell.getFgColor(), ...flags].join();
    }),
  );

it("matches unmodified xterm's screen, history, styles and cursor", async () => {
  await assertProperty(
    300,
    gridSize,
    Output.standardOutput,
    chunkSize,
    ([cols, rows], output, chunk) => {
      // With wrapping off, xterm's handling of wide text in the last column depends on chunking.
      fc.pre(!/\[\?7l.*[\u3000-\ud7ff]/s.test(output));
      const pane = new TestGrid(cols, rows).write(output, chunk);
      const { active, normal } = createReferenceXterm(cols, rows, output).buffer;
      const expected = [
        ...getBufferRows(normal).slice(0, normal.baseY),
        ...getBufferRows(active).slice(active.baseY),
      ];
      assert.deepEqual(
        [...pane.readHistory(), ...pane.readScreen()].map(trimSpaces),
        expected.map((row) => trimSpaces(row.translateToString())),
      );
      const { x, y } = pane.grid.cursor;
      assert.deepEqual([x, y], [Math.min(active.cursorX, cols - 1), active.cursorY]);

      const ansi = [...pane.readHistory("ansi"), ...pane.readScreen("ansi")];
      const painted = getBufferRows(
        createReferenceXterm(cols, ansi.length, ansi.join("\r\n")).buffer.active,
      );
      // The cell that a wide character skips in the last column is not part of the text.
      const edge = cols - 1;
      assert.deepEqual(describeCells(painted, edge), describeCells(expected, edge));
    },
  );
});

it("matches unmodified xterm's lines across resizes", async () => {
  const resizableSize = fc.tuple(fc.integer({ min: 4, max: 24 }), fc.integer({ min: 2, max: 8 }));
  const steps = fc.array(fc.tuple(Output.logOutput, chunkSize, resizableSize), { maxLength: 5 });
  await assertProperty(150, resizableSize, steps, ([cols, rows], steps) => {
    const pane = new TestGrid(cols, rows);
    // Wide enough that nothing wraps, since xterm's own reflow loses text around the cursor.
    const terminal = createReferenceXterm(3000, rows);
    for (const [output, chunk, next] of steps) {
      pane.write(output, chunk).grid.resize(...next);
      terminal._core.writeSync(output);
      terminal.resize(3000, next[1]);
    }
    const { active } = terminal.buffer;
    const { line } = pane.grid.cursor;
    assert.deepEqual(line, active.baseY + active.cursorY);
    const expected = getBufferRows(active).map((row) => trimSpaces(row.translateToString(true)));
    assert.deepEqual(pane.readLines().slice(0, line + 1), expected.slice(0, line + 1));

    const all = [...pane.grid.readScrollback(Infinity).rows, ...pane.grid.readViewport()];
    const rejoined = all.map(({ text, wraps }) => (wraps ? text : `${text}\n`)).join("");
    assert.deepEqual(rejoined.split("\n").map(trimSpaces).slice(0, -1), pane.readLines());
    const unresized = new TestGrid(pane.grid.cols, pane.grid.rows);
    for (const [output] of steps) unresized.write(output);
    const readUsedRows = ({ grid }) => [
      ...grid.readScrollback(Infinity, "ansi").rows,
      ...grid.readViewport("ansi").slice(0, grid.cursor.y + 1),
    ];
    assert.deepEqual(readUsedRows(pane), readUsedRows(unresized));
  });
});

it("continues from a checkpoint at any byte as if never interrupted", async () => {
  const step = fc.tuple(Output.anyOutput, fc.nat(), fc.option(gridSize, { freq: 2 }));
  const steps = fc.array(step, { minLength: 1, maxLength: 4 });
  await assertProperty(150, gridSize, Output.historyLimit, steps, ([cols, rows], limit, steps) => {
    const uninterrupted = new TestGrid(cols, rows, limit);
    const restarted = new TestGrid(cols, rows, limit);
    for (const [output, splitOffset, next] of steps) {
      const bytes = Buffer.from(output);
      let offset = splitOffset % (bytes.length + 1);
      restarted.write(bytes.subarray(0, offset));
      while (!restarted.restoreFromCheckpoint() && offset < bytes.length)
        restarted.write(bytes.subarray(offset, ++offset));
      // Reads must have no side effects.
      restarted.captureState();
      restarted.write(bytes.subarray(offset));
      uninterrupted.write(bytes);
      if (next) for (const pane of [uninterrupted, restarted]) pane.grid.resize(...next);
    }
    assert.deepEqual(restarted.captureState(), uninterrupted.captureState());
    for (const pane of [uninterrupted, restarted]) pane.write("\x18\x1b[?1049l\x1b[<u\tq\x1b8q");
    assert.deepEqual(restarted.captureState(), uninterrupted.captureState());
  });
});

it("produces the same state on the flood fast path as byte by byte", async () => {
  const commit = vi.spyOn(History.prototype, "commitRows");
  const chunkLengths = fc.array(fc.nat(1500), { maxLength: 4 });
  await assertProperty(
    150,
    gridSize,
    Output.historyLimit,
    Output.floodOutput,
    chunkLengths,
    (size, limit, output, chunkLengths) => {
      const plain = new TestGrid(...size, limit).recordScrolling().write(output, 1);
      const fast = new TestGrid(...size, limit).recordScrolling();
      let offset = 0;
      for (const length of [...chunkLengths, Infinity])
        fast.write(output.subarray(offset, (offset += length)));
      assert.deepEqual(fast.captureState(), plain.captureState());
      // A narrower width exposes the trailing spaces stored in history.
      for (const pane of [plain, fast]) pane.write("pen").grid.resize(3, 3);
      assert.deepEqual(fast.captureState(), plain.captureState());
    },
  );
  // Only the fast path commits several rows at once.
  expect(commit.mock.calls.filter(([rows]) => rows > 1).length).toBeGreaterThan(100);
  commit.mockRestore();
});

it("creates a repaint that reproduces the screen on a new terminal", async () => {
  await assertProperty(200, gridSize, Output.standardOutput, ([cols, rows], output) => {
    const pane = new TestGrid(cols, rows).write(output);
    const copy = new TestGrid(cols, rows).write(pane.grid.createRepaint());
    const readStyledRows = (source) => source.readScreen("ansi").map(trimSpaces);
    assert.deepEqual(readStyledRows(copy), readStyledRows(pane));
    assert.deepEqual(copy.grid.cursor.x, pane.grid.cursor.x);
  });
});
