import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { createSharedSandbox } from "../support/Sandbox.ts";
import { formatCast, decodeImage, hasFont, hasPillow } from "./RecordingFixtures.ts";

const box = createSharedSandbox();
const [foreground, background] = [0xd8dce2, 0x16181d];
const hideCursor = "\x1b[?25l";

async function takeScreenshot(text: string, ...flags: string[]) {
  const pane = await box.createPane(
    "sh",
    "-c",
    'printf "%s\\n\\nend" "$0"; cat',
    hideCursor + text,
  );
  await box.runOk("wait", pane, "--until", "end");
  const document = await box.runJson("snapshot", pane, "--png", `${pane}.png`, ...flags);
  const picture = decodeImage(document.path);
  return { document, picture, ...picture.frames[0]! };
}

async function renderAnimation(
  cast: string | Uint8Array,
  outputName: string,
  ...flags: (string | number)[]
) {
  const document = await box.runJson(
    "rec",
    "--from",
    box.writeFile(`${outputName}.cast`, cast),
    "-o",
    outputName,
    ...flags,
  );
  return { document, ...decodeImage(document.path) };
}

describe.skipIf(!hasPillow)("snapshot --png", () => {
  it("draws colours and styles in their cells", async () => {
    const { document, picture, getCellPixels } = await takeScreenshot(
      "\x1b[48;2;1;2;3m \x1b[48;5;196m \x1b[0;7m \x1b[0;8mx\x1b[0mx\x1b[1mx\x1b[0;3mx\x1b[0;4m \x1b[0m",
    );
    expect(document).toMatchObject({ cols: 80, rows: 24, width: 840, height: 520 });
    expect(picture).toMatchObject({ format: "PNG", width: 840, height: 520 });
    expect(document.bytes).toBe(statSync(document.path).size);
    const solid = [0, 1, 2, 3].map((col) => [...new Set(getCellPixels(col, 0))]);
    expect(solid).toEqual([[0x010203], [0xff0000], [foreground], [background]]);
    expect(new Set([3, 4, 5, 6, 7].map((col) => getCellPixels(col, 0).join())).size).toBe(5);
  });

  it("joins lines and blocks without gaps", async () => {
    const { getPixel, getCellPixels } = await takeScreenshot("╭─┬╮█▀\n│ ││█\n╰─┴╯");
    for (let x = 9; x <= 29; x++)
      expect([getPixel(x, 9), getPixel(x, 49)]).toEqual([foreground, foreground]);
    for (let y = 14; y <= 44; y++)
      expect([getPixel(4, y), getPixel(24, y)]).toEqual([foreground, foreground]);
    expect(
      new Set([
        ...getCellPixels(4, 0),
        ...getCellPixels(4, 1),
        ...getCellPixels(5, 0).slice(0, 100),
      ]),
    ).toEqual(new Set([foreground]));
    expect(new Set(getCellPixels(5, 0).slice(100))).toEqual(new Set([background]));
  });

  it.skipIf(!hasFont("Noto Sans CJK SC") || !hasFont("Noto Color Emoji"))(
    "draws CJK and emoji in two cells, with distinct glyphs",
    async () => {
      const { getCellPixels } = await takeScreenshot("日本🟥█");
      expect(new Set([0, 1, 2, 3].map((col) => getCellPixels(col, 0).join())).size).toBe(4);
      const isRed = (color: number) => color >> 16 > 200 && (color & 0xff) < 100;
      for (const col of [4, 5])
        expect(getCellPixels(col, 0).filter(isRed).length).toBeGreaterThan(100);
      expect(new Set(getCellPixels(6, 0))).toEqual(new Set([foreground]));
    },
  );

  it("supports the light theme", async () => {
    expect((await takeScreenshot("", "--theme", "light")).getPixel(0, 0)).toBe(0xffffff);
  });

  it("rejects an unwritable path, --tail and an oversized screen", async () => {
    const pane = await box.createPane("cat");
    expect((await box.runFailing("snapshot", pane, "--png", "no/a.png")).code).toBe("io");
    expect((await box.runFailing("snapshot", pane, "--png", "a.png", "--tail", 9)).code).toBe(
      "usage",
    );
    await box.runOk("resize", pane, "1000x101");
    expect((await box.runFailing("snapshot", pane, "--png", "a.png")).code).toBe("limit_exceeded");
  });
});

describe.skipIf(!hasPillow).each([
  ["gif", "GIF"],
  ["png", "PNG"],
])("an animation as .%s", (extension, format) => {
  const formatColoredCell = (row: number, col: number, blue: number) =>
    `\x1b[${row};${col}H\x1b[48;2;0;0;${blue}m \x1b[0m`;

  it("shows each change at its time, and merges identical frames", async () => {
    const cast = formatCast(
      {},
      [0, "o", hideCursor + formatColoredCell(1, 1, 100)],
      [0.3, "o", formatColoredCell(3, 5, 200)],
      [0.5, "o", formatColoredCell(3, 5, 200)],
      [0.6, "i", "typed"],
      [60.6, "r", "30x5"],
      [60.6, "o", `\x1b[2J${formatColoredCell(5, 30, 50)}`],
    );
    const { document, frames, ...image } = await renderAnimation(cast, `times.${extension}`);
    expect(document).toMatchObject({
      frames: 3,
      duration_ms: 2600,
      cols: 30,
      rows: 5,
      truncated: false,
    });
    expect(document.bytes).toBe(statSync(document.path).size);
    expect(image).toEqual({ format, width: 340, height: 140 });
    expect(
      frames.map(({ ms, getPixel }) => [ms, getPixel(0, 0), getPixel(40, 40), getPixel(290, 80)]),
    ).toEqual([
      [300, 100, background, background],
      [2300, 100, 200, background],
      [1000, background, background, 50],
    ]);
  });

  it("rounds the frame rate, and skips frames inside a synchronized update", async () => {
    const cast = formatCast(
      {},
      [0.04, "o", "a"],
      [0.08, "o", "\x1b[?2026h\x1b[2J"],
      [0.12, "o", "b\x1b[?2026l"],
    );
    const { frames } = await renderAnimation(cast, `rate.${extension}`, "--fps", 30);
    expect(frames.map(({ ms }) => ms)).toEqual([40, 80, 1000]);
  });

  it("ends as a valid file within --max-bytes", async () => {
    const events = Array.from({ length: 100 }, (_, index) => [
      index / 10,
      "o",
      `line ${index}\r\n`,
    ]);
    const { document, frames } = await renderAnimation(
      formatCast({}, ...events),
      `cut.${extension}`,
      "--max-bytes",
      12_000,
    );
    expect(document).toMatchObject({
      truncated: true,
      frames: frames.length,
      duration_ms: frames.length * 100,
    });
    expect(frames.length).toBeGreaterThan(1);
    expect(statSync(document.path).size).toBeLessThanOrEqual(12_000);
  });

  it("uses the theme in the cast's header", async () => {
    const theme = { fg: "#ffffff", bg: "#102030", palette: "#000000:#aa0000" };
    const { frames } = await renderAnimation(
      formatCast({ theme }, [0, "o", "\x1b[41m "]),
      `own.${extension}`,
    );
    expect([frames[0]!.getPixel(0, 0), frames[0]!.getPixel(0, 20)]).toEqual([0xaa0000, 0x102030]);
  });
});

it.skipIf(!hasPillow)(
  "keeps a GIF close to the lossless picture with more colours than its palette",
  async () => {
    const cells = Array.from(
      { length: 600 },
      (_, at) => `\x1b[48;2;${(at % 30) * 8};${Math.floor(at / 30) * 12};90m `,
    );
    const cast = formatCast({ width: 30, height: 21 }, [0, "o", cells.join("")]);
    const [gif, apng] = [
      await renderAnimation(cast, "many.gif"),
      await renderAnimation(cast, "many.png"),
    ];
    const [quantized, exact] = [gif.frames[0]!, apng.frames[0]!];
    expect(quantized.getPixel(-1, -1)).toBe(background);
    const maxError = quantized.pixels.reduce(
      (max, value, at) => Math.max(max, Math.abs(value - exact.pixels[at]!)),
      0,
    );
    expect(maxError).toBeLessThan(24);
  },
);

it.skipIf(!hasPillow)(
  "ends a real agent's animation on the same screen as its playback",
  async () => {
    const compressed = readFileSync(
      join(import.meta.dirname, "../detector/recordings/claude-60x30.cast.br"),
    );
    const lines = brotliDecompressSync(compressed).toString().split("\n").slice(0, 60);
    const cast = `${lines.join("\n")}\n${JSON.stringify([999, "o", "\x1b[Hthe end"])}\n`;
    const { frames } = await renderAnimation(cast, "agent.png", "--fps", 5);
    const pane = await box.runOk(
      "play",
      "agent.png.cast",
      await box.createPane("cat"),
      "--speed",
      100,
      "--idle-limit",
      1,
    );
    await box.runOk("wait", pane, "--until", "the end");
    const [played] = decodeImage(
      (await box.runJson("snapshot", pane, "--png", "played.png")).path,
    ).frames;
    expect(frames.length).toBeGreaterThan(5);
    expect(frames.at(-1)!.pixels.equals(played!.pixels)).toBe(true);
  },
);
