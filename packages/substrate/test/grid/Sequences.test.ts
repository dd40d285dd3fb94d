import { expect, it } from "vitest";
import { TestGrid } from "./TestGrid.ts";

it.each([
  "38;2;255;0;254",
  "38:2:255:0:254",
  "38:2::255:0:254",
  "38:2:0:255:0:254",
  "38;2:255:0:254",
])("reads SGR %s as magenta, in each layer", (form) => {
  const layers = ["3", "4", "5"].map((digit) => digit + form.slice(1)).join(";");
  expect(new TestGrid().write(`\x1b[4;${layers};1mx`).readScreen("ansi")[0]).toBe(
    "\x1b[0;1;4;38;2;255;0;254;48;2;255;0;254;58;2;255;0;254mx\x1b[0m",
  );
});

it.each([
  [["4;1;?;196;?"], ["4;1;rgb:cdcd/0000/0000", "4;196;rgb:ffff/0000/0000"]],
  [["4;67;?;255;?;256;?"], ["4;67;rgb:5f5f/8787/afaf", "4;255;rgb:eeee/eeee/eeee"]],
  [["4;1;#f80", "4;1;?"], ["4;1;rgb:f0f0/8080/0000"]],
  [["4;1;#f80", "104", "4;1;?"], ["4;1;rgb:cdcd/0000/0000"]],
  [["11;rgb:f/12/ABCD", "11;?"], ["11;rgb:ffff/1212/abab"]],
  [
    ["10;#010203;#040506", "111", "10;?;?"],
    ["10;rgb:0101/0202/0303", "11;rgb:0000/0000/0000"],
  ],
  [["11;echo text", "11;?"], ["11;rgb:0000/0000/0000"]],
])("replies to the OSC sequences %j, across checkpoints", (payloads, replies) => {
  const pane = new TestGrid();
  for (const payload of payloads) pane.write(`\x1b]${payload}\x07`).restoreFromCheckpoint();
  expect(pane.getEventValues("reply")).toEqual(replies.map((reply) => `\x1b]${reply}\x07`));
});

it("reports the tabs of rows on the screen and in history, also after a resize", () => {
  const pane = new TestGrid(40).write("語\t\tb  c\r\n".repeat(200));
  pane.grid.resize(30, 5);
  const rows = [...pane.grid.readScrollback(200, "ansi").rows, ...pane.grid.readViewport("ansi")];
  const expectedRow = {
    text: `語${" ".repeat(14)}b  c`,
    wraps: false,
    tabs: [
      [2, 6],
      [8, 8],
    ],
  };
  expect(rows.slice(0, 200)).toEqual(Array.from({ length: 200 }, () => expectedRow));
  expect(pane.grid.readCells()).toEqual([]);
});

it.each(["abcdefghij\r\tX", "\tb\r  x"])("reports no tab where %j leaves none", (output) => {
  expect(new TestGrid().write(output).grid.readViewport("ansi")[0].tabs).toBeUndefined();
});

it.each([
  ["\x1b]1337;File=:", "\x07"],
  ["\x1bPq", "\x07AAAA\x1b\\"],
  ["\x1b_Ga=T;", "\x1b\\"],
])("ignores the rest of %j after a forced checkpoint", (start, end) => {
  const pane = new TestGrid().write(`a${start}AAAA`);
  expect(pane.restoreFromCheckpoint()).toBe(false);
  expect(pane.restoreFromCheckpoint(true)).toBe(true);
  expect(pane.write(`AAAA${end}b`).readScreen()[0]).toBe("ab");
});
