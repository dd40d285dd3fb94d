import { describe, expect, it } from "vitest";
import { TestGrid } from "./TestGrid.ts";

describe.each([
  ["in one chunk", Infinity],
  ["one byte at a time", 1],
])("output written %s", (_, chunkSize) => {
  const createPane = (output, cols, rows) => new TestGrid(cols, rows).write(output, chunkSize);

  it.each(["😀", "👨‍👩‍👧", "⚠️", "🫠", "中", "🇳🇱", "👍🏽", "1️⃣", "❤️‍🔥"])(
    "prints %s in two cells",
    (glyph) => {
      const pane = createPane(`${glyph}x`);
      expect(pane.readScreen()[0]).toBe(`${glyph}x`);
      expect(pane.grid.cursor).toMatchObject({ x: 3, offset: glyph.length + 1 });
    },
  );

  it.each(["e\u0301", "e\x1b[0m\u0301", "⚠", "…", "⏺", "─"])("prints %j in one cell", (glyph) => {
    const pane = createPane(glyph);
    expect(pane.readScreen()[0]).toBe(glyph.replace("\x1b[0m", ""));
    expect(pane.grid.cursor.x).toBe(1);
  });

  it.each(["中", "⚠️"])("wraps %s as a unit, without adding a space to the line", (glyph) => {
    const pane = createPane(`abcd${glyph}e`, 5);
    expect(pane.grid.readViewport().slice(0, 2)).toEqual([
      { text: "abcd", wraps: true },
      { text: `${glyph}e`, wraps: false },
    ]);
    expect(pane.write("\n".repeat(9)).readLines()[0]).toBe(`abcd${glyph}e`);
  });

  it("drops wide text that does not fit when wrapping is off", () => {
    expect(createPane("\x1b[?7l漢字かな", 4).readScreen()[0]).toBe("漢字");
  });

  it("stores rows scrolled by SU, or out of a region that starts at the top row", () => {
    const rows = "1\r\n2\r\n3\r\n4\r\n5";
    const pane = createPane(`${rows}\x1b[1;4r\x1b[2S`);
    expect([pane.readHistory(), pane.readScreen()]).toEqual([
      ["1", "2"],
      ["3", "4", "", "", "5"],
    ]);
    expect(createPane(`${rows}\x1b[1;3r\x1b[3H\n`).readHistory()).toEqual(["1"]);
    expect(createPane(`${rows}\x1b[2;4r\x1b[2S`).readHistory()).toEqual([]);
    expect(createPane(`\x1b[?1049h${rows}\x1b[2S\n\n`).readHistory()).toEqual([]);
  });

  it.each([
    ["\x1b[c", "\x1b[?62;22c"],
    ["\x1b[>c", "\x1b[>0;276;0c"],
    ["\x1b[5n", "\x1b[0n"],
    ["\x1b[2;7H\x1b[6n", "\x1b[2;7R"],
    [`${"x".repeat(20)}\x1b[6n`, "\x1b[1;20R"],
    ["\x1b[3;5r\x1b[?6h\x1b[6n", "\x1b[1;1R"],
    ["\x1b[>5u\x1b[?1049l\x1b[?u", "\x1b[?5u"],
    ["\x1b[?2026$p", "\x1b[?2026;2$y"],
    ["\x1b[>4;2m\x1b[?4m", "\x1b[>4;2m"],
    ["\x1b]10;?\x07", "\x1b]10;rgb:ffff/ffff/ffff\x07"],
    ["\x1b]11;?\x1b\\", "\x1b]11;rgb:0000/0000/0000\x1b\\"],
    ["\x1b[4:3m\x1bP$qm\x1b\\", "\x1bP1$r0;4:3m\x1b\\"],
    ["\x1bP$qls\x1b\\", "\x1bP0$r\x1b\\"],
    ["\x1b[>q", "\x1bP>|phux\x1b\\"],
    ["\x1b[14t", "\x1b[4;80;160t"],
    ["\x1b[16t", "\x1b[6;16;8t"],
    ["\x1b[18t", "\x1b[8;5;20t"],
  ])("replies to %j once", (query, expectedReply) => {
    expect(createPane(query).events).toEqual([["reply", expectedReply]]);
  });

  it.each(["\x1b[21t", "\x1b[20t", "\x05", "\x1b]52;c;?\x07", "\x1b[?996n", "\x1b]7770;a;b\x07"])(
    "neither replies to nor prints %j",
    (query) => {
      const pane = createPane(`\x1b]2;secret\x07${query}`);
      expect(pane.getEventValues("reply")).toEqual([]);
      expect(pane.readScreen().join("")).toBe("");
    },
  );

  it("reports events in the order of the output", () => {
    const pane = createPane(
      "\x1b]7501;?\x1b\\\x1b[c\x07\x1b]9;4;1\x07\x1b]0;é\x07\x1b]133;D;2;aid=7\x07\x1b]9;cut\x18" +
        "\x1b[2J\x1b[3J\x1b[H\x1b[J\x1b[?1049h\x1b[2J\x1bc",
    );
    expect(pane.events).toEqual([
      ["osc", 7501, "?", "\x1b\\"],
      ["reply", "\x1b[?62;22c"],
      ["bell"],
      ["osc", 9, "4;1", "\x07"],
      ["title", "é"],
      ["mark", "D", ["2", "aid=7"]],
      ["erased", "screen"],
      ["erased", "history"],
      ["erased", "screen"],
      ["erased", "reset"],
    ]);
  });

  it("marks the prompt and typed input, on the screen and in history", () => {
    const pane = createPane(
      "\x1b]133;A;aid=1\x07$ \x1b]133;B\x07\x1b[1mls\x1b[0m 中文 -l\r\n\x1b]133;C\x07out",
      8,
    );
    const semantics = pane.grid.readCells().map(({ semantic }) => semantic);
    expect(semantics).toEqual([...Array(2).fill("prompt"), ...Array(8).fill("input")]);
    const expected = [
      { index: 0, text: "$ ls 中文 -l", input: [2, 10] },
      { index: 1, text: "out" },
    ];
    for (const change of [() => {}, () => pane.grid.resize(5, 5), () => pane.write("\n\n\n\n\n")]) {
      change();
      expect([...pane.grid.readLines(0)].slice(0, 2)).toEqual(expected);
    }
  });

  it("encodes a row's colours, underlines, links and coloured blanks", () => {
    const pane = createPane(
      "\x1b[38;2;1;2;3;4:3;58;5;9ma\x1b[m\x1b]8;id=1;http://x\x07b\x1b]8;;\x07 \x1b[104m\x1b[K\x1b[m",
      6,
    );
    const row =
      "\x1b[0;4:3;38;2;1;2;3;58;5;9ma\x1b[0m\x1b]8;id=1;http://x\x1b\\b\x1b]8;;\x1b\\ \x1b[0;104m   \x1b[0m";
    expect([pane.readScreen("ansi")[0], pane.readScreen()[0]]).toEqual([row, "ab"]);
    expect(pane.grid.readCells().map(({ col, style }) => [col, style.fg, style.bg])).toEqual([
      [0, { kind: "rgb", r: 1, g: 2, b: 3 }, { kind: "default" }],
      ...[3, 4, 5].map((col) => [col, { kind: "default" }, { kind: "palette", index: 12 }]),
    ]);
    expect(pane.write("\n".repeat(5)).readHistory("ansi")).toEqual([row]);
  });
});

it("reports the configured default colours, and rejects values that are not #rrggbb", () => {
  const pane = new TestGrid();
  pane.grid.setDefaultColors({ foreground: "#102030", background: "#fdf6e3" });
  expect(() => pane.grid.setDefaultColors({ foreground: "#\rls\r  ", background: "" })).toThrow();
  expect(pane.write("\x1b]10;?;?\x07").getEventValues("reply")).toEqual([
    "\x1b]10;rgb:1010/2020/3030\x07",
    "\x1b]11;rgb:fdfd/f6f6/e3e3\x07",
  ]);
});

it("exposes to a listener the state at that offset in the output", () => {
  const pane = new TestGrid();
  const observations = [];
  pane.listener.onMark = () => observations.push([pane.grid.cursor.line, pane.readLines(198)[0]]);
  pane.write(`${"a\r\n".repeat(200)}\x1b]133;C\x07${"b\r\n".repeat(200)}\x1b]133;D\x07`);
  expect(observations).toEqual([
    [200, "a"],
    [400, "a"],
  ]);
});

it("resets modes on a full reset", () => {
  const pane = new TestGrid().write("\x1b[?25l\x1b[>4;2m\x1b[>1u\x1b[20h\x1b[?1049;1003h\x1bca\nb");
  expect(pane.grid.modes).toEqual(new TestGrid().grid.modes);
  expect(pane.grid.cursor).toMatchObject({ x: 2, visible: true });
});

describe("hostile output", () => {
  it.each("@ABCDEFGILMPSTXZ^`abde".split(""))("bounds the count of CSI %s", (final) => {
    const pane = new TestGrid().write(`x\x1b[2147483647${final}`.repeat(3)).write("\r\n\x1b[2KEND");
    expect(pane.readScreen()).toContain("END");
    expect(pane.readHistory().length).toBeLessThan(1000);
  });

  it.each(["\u0301", "\x1b[m\u0301", "\u200d👩"])("bounds a cell that grows by %j", (suffix) => {
    const pane = new TestGrid(2).write(`👩${suffix.repeat(50_000)}`);
    expect(pane.readScreen()[0].length).toBeLessThan(40);
  });

  it("drops an oversized OSC and an oversized link", () => {
    const pane = new TestGrid().write(`\x1b]52;c;${"A".repeat(3_000_000)}\x07`, 65_536);
    pane.write(`\x1b]8;;${"u".repeat(5000)}\x07END`);
    expect([pane.events, pane.readScreen("ansi")[0]]).toEqual([[], "END"]);
  });

  it("forwards a clipboard write of 1 MiB", () => {
    const payload = `c;${Buffer.alloc(1024 * 1024, "clip").toString("base64")}`;
    const pane = new TestGrid().write(`\x1b]52;${payload}\x07`, 65_536);
    expect(pane.events).toEqual([["osc", 52, payload, "\x07"]]);
  });

  it("retains only the links that are on the screen", () => {
    const pane = new TestGrid();
    for (let link = 0; link < 5000; link++) pane.write(`\r\x1b]8;;http://x/${link}\x07a`);
    expect(pane.readScreen("ansi")[0]).toContain("http://x/4999");
    expect(pane.grid.createCheckpoint().state.length).toBeLessThan(2000);
  });
});
