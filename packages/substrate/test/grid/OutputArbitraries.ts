// fast-check arbitraries for program output.
import * as fc from "fast-check";

const pickCsi = (...sequences) => fc.constantFrom(...sequences.map((text) => `\x1b[${text}`));
const pickWeighted = (...choices) =>
  fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const joinArbitraries = (arbitrary, maxLength) =>
  fc.array(arbitrary, { maxLength, size: "max" }).map((parts) => parts.join(""));
const pickCountedCsi = (finals) =>
  fc.tuple(fc.nat(9), fc.constantFrom(...finals)).map(([count, final]) => `\x1b[${count}${final}`);
const pickPairCsi = (final) =>
  fc.tuple(fc.nat(9), fc.nat(14)).map(([a, b]) => `\x1b[${a};${b}${final}`);

export const words = fc.constantFrom("a", "1", "to", " ", "word", "lqk", "a longer phrase", "é");
const wideText = fc.constantFrom("中", "漢字かな", "x한");
const clusters = fc.constantFrom(
  "😀",
  "👨‍👩‍👧",
  "⚠️",
  "⚠",
  "🇳🇱",
  "👍🏽",
  "e\u0301",
  "\u0301",
  "\u200d",
  "\ufe0f",
  "…",
  "\u00ad",
  "\ufeff",
  "\u00a0",
  "\u0085",
  "\x7f",
);
const foreground = pickCsi(
  "m",
  "0m",
  "1;31m",
  "92m",
  "38;5;200m",
  "38;2;1;2;3m",
  "2;3m",
  "7;9m",
  "39m",
);
const underline = pickCsi("4m", "4:3m", "58;5;9m", "59m", "24m", "21m");
const background = pickCsi("44m", "48;2;9;8;7m", "49m");
const motion = fc.oneof(
  fc.constantFrom("\r", "\n", "\b", "\t", "\x1bM", "\x1bD", "\x1bE", "\x1bH", "\x1b7", "\x1b8"),
  pickCountedCsi("ABCDEFGIZd"),
  pickPairCsi("H"),
);
const editing = fc.oneof(
  pickCountedCsi("@PXLMTb"),
  pickCsi("J", "1J", "2J", "K", "1K", "2K", "g", "3g"),
);
const modes = fc.oneof(
  pickPairCsi("r"),
  pickCsi("r", "?1049h", "?1049l", "?47h", "?47l", "?6h", "?6l", "?7l", "?7h", "4h", "4l", "!p"),
  pickCsi("20h", "20l", "?45h"),
  fc.constantFrom("\x1b(0", "\x1b(B", "\x1b)0", "\x0e", "\x0f"),
);
const phuxSequences = fc.oneof(
  pickCountedCsi("S"),
  pickCsi("3J", "?25l", "?1002h", "?1006h", "?2004h", "?1h", "5 q", ">1u", ">5u", "<u", ">4;2m"),
  pickCsi("6n", "?u", "c", "22t", "23t", "?7$p", "?2J", '1"q'),
  fc.constantFrom("A", "B", "C", "D;0").map((mark) => `\x1b]133;${mark}\x07`),
  fc.constantFrom("8;;http://a", "8;id=1;http://é", "8;;", "2;title", "9;4;1").chain((body) => {
    return fc.constantFrom(`\x1b]${body}\x07`, `\x1b]${body}\x1b\\`);
  }),
  fc.constantFrom("\x07", "\x1bc", "\x1b#8", "\x1b", "\x1b[3", "\x1b]0;", "\x1bP", "\x18"),
);
const newline = fc.constant("\r\n");

/** Log-like lines of styled text. */
export const logOutput = joinArbitraries(
  pickWeighted([6, words], [2, wideText], [2, foreground], [3, newline]),
  40,
);

/** Sequences for which the grid must match unmodified xterm. */
export const standardOutput = joinArbitraries(
  pickWeighted(
    [10, words],
    [3, wideText],
    [5, newline],
    [2, foreground],
    [1, underline],
    [1, background],
    [4, motion],
    [2, editing],
    [1, modes],
  ),
  60,
);

export const anyOutput = joinArbitraries(
  pickWeighted([2, logOutput], [1, standardOutput], [5, clusters], [6, phuxSequences], [3, modes]),
  8,
);

const floodLine = joinArbitraries(
  pickWeighted(
    [20, words],
    [5, wideText],
    [3, clusters],
    [6, foreground],
    [2, underline],
    [1, background.map((sgr) => `${sgr}bg\x1b[49m`)],
    [2, fc.constantFrom("\t", "\x1b[K")],
  ),
  5,
).map((line) => `${line}\r\n`);

/** Long runs of lines that `skipFlood` accepts, with occasional input that it rejects. */
export const floodOutput = fc
  .array(
    pickWeighted(
      [150, floodLine],
      [1, fc.uint8Array({ maxLength: 3 })],
      [1, fc.constantFrom([0xe4, 0xb8], [0xed, 0xa0, 0x80], [0xe0, 0x80, 0x80], [0xc0, 0x8a])],
      [1, background],
      [2, motion],
      [1, modes],
      [1, phuxSequences],
    ),
    { maxLength: 200, size: "max" },
  )
  .map((parts) => Buffer.concat(parts.map((part) => Buffer.from(part))));

export const gridSize = fc.tuple(fc.integer({ min: 2, max: 24 }), fc.integer({ min: 1, max: 8 }));

export const historyLimit = fc.record({
  rows: fc.constantFrom(0, 7, 50_000, 50_000),
  bytes: fc.constantFrom(300, 1e7, 1e7),
});

/** PHUX_TEST_RUNS and PHUX_TEST_SEED override the run count and the seed. */
export const getRunOptions = (count) => ({
  seed: Number(process.env.PHUX_TEST_SEED ?? 1),
  numRuns: Number(process.env.PHUX_TEST_RUNS ?? count),
});
