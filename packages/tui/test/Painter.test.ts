import { Grid } from "@phux/substrate/grid/Grid";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { parseRow } from "../src/paint/Line.ts";
import { createLayer, Painter } from "../src/paint/Painter.ts";

const [cols, rows] = [16, 3];
const fragments = [
  "a",
  "b",
  " ",
  "    ",
  "日",
  "👍🏽",
  "é",
  "e\u0301",
  "\x1b[0m",
  "\x1b[0;1;31m",
  "\x1b[0;44m",
  "\x1b]8;;x:y\x1b\\",
  "\x1b]8;;\x1b\\",
];
const row = fc
  .array(fc.constantFrom(...fragments), { maxLength: 20 })
  .map((parts) => parseRow(parts.join("")));
const integerUpTo = (max) => fc.integer({ min: 0, max });
const layer = fc
  .tuple(
    fc.record({
      x: fc.integer({ min: -2, max: cols }),
      y: integerUpTo(1),
      cols: integerUpTo(cols),
      rows: integerUpTo(rows),
    }),
    fc.array(row, { maxLength: rows }),
    integerUpTo(2),
  )
  .map(([rect, lines, columnOffset]) => ({ ...createLayer(rect, lines), columnOffset }));

function createTerminal() {
  const grid = new Grid(
    { cols, rows, history: { rows: 0, bytes: 0 } },
    new Proxy({}, { get: () => () => {} }),
  );
  const painter = new Painter();
  painter.resetScreen(cols, rows, true);
  grid.write(Buffer.from("\x1b[?7l"));
  return (layers) => {
    painter.invalidateAllRows();
    grid.write(Buffer.from(painter.paintLayers(layers)));
    return grid.readViewport("ansi").map(({ text }) => text);
  };
}

it("produces the same screen by incremental painting as by a full repaint", async () => {
  const scenes = fc.array(fc.array(layer, { maxLength: 3 }), { minLength: 2, maxLength: 5 });
  const property = fc.property(scenes, (sceneList) => {
    const paintScene = createTerminal();
    for (const layers of sceneList) expect(paintScene(layers)).toEqual(createTerminal()(layers));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

it("blanks a wide character that another layer partly covers", () => {
  const lowerLayer = createLayer({ x: 0, y: 0, cols: 9, rows: 1 }, [parseRow("日本語日本")]);
  const upperLayer = createLayer({ x: 1, y: 0, cols: 2, rows: 1 }, [parseRow("ab")]);
  expect(createTerminal()([lowerLayer, upperLayer])[0]).toBe(" ab 語日");
});
