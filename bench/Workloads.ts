// Seeded text of several kinds, for programs to print.
import { gridSize } from "./BenchEnvironment.ts";

function createRandom(seed: number): (upperBound: number) => number {
  let state = seed;
  return (upperBound) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * upperBound);
  };
}

const nextRandom = createRandom(1);
const pickRandom = (choices: readonly string[]): string => choices[nextRandom(choices.length)]!;
const generateStrings = (count: number, generateString: () => string): string[] =>
  Array.from({ length: count }, generateString);

const words =
  `request handler worker cache miss retry upstream timeout queue batch commit index shard
  replica session token parse render compile link module resolved started finished skipped`.split(
    /\s+/,
  );
const wideWords = "日本語 端末 出力 測定 中文 字符 宽度 한국어 터미널 😀 🚀 ✅ 👍🏽 naïve über".split(
  " ",
);
const levels = ["INFO", "WARN", "DEBUG", "ERROR"];
const generateTimestamp = (): string => new Date(1.8e12 + nextRandom(1e9)).toISOString();
const generateSentence = (): string =>
  generateStrings(3 + nextRandom(6), () => pickRandom(words)).join(" ");
const generateHexId = (): string => nextRandom(2 ** 32).toString(16);

export const generateLogLine = (): string =>
  `${generateTimestamp()} ${pickRandom(levels)} ${generateSentence()} id=${generateHexId()}\n`;

const generateColouredLine = (): string =>
  `\x1b[2m${generateTimestamp()}\x1b[0m \x1b[1;3${1 + nextRandom(6)}m${pickRandom(levels)}\x1b[0m ${generateSentence()} \x1b[38;5;${nextRandom(256)}mid=${generateHexId()}\x1b[0m\n`;

const generateWideLine = (): string =>
  `${generateStrings(4 + nextRandom(9), () => pickRandom(wideWords)).join(" ")} ${generateHexId()}\n`;

function generateFrame(): string {
  const generateCell = (): string => `\x1b[38;5;${nextRandom(256)}m${pickRandom(words).padEnd(12)}`;
  const generateRow = (_: unknown, index: number): string =>
    `\x1b[${index + 1};1H${generateStrings(9, generateCell).join("")}\x1b[K`;
  return `${Array.from({ length: gridSize.rows - 1 }, generateRow).join("")}\x1b[0m`;
}

let counter = 0;

export const workloads: Readonly<Record<string, () => string>> = {
  seq: () => `${++counter}\n`,
  "plain log": generateLogLine,
  "coloured log": generateColouredLine,
  "CJK and emoji": generateWideLine,
  "full-screen redraws": generateFrame,
};

export function generateText(generateChunk: () => string, minBytes: number): string {
  const chunks: string[] = [];
  for (let total = 0; total < minBytes; total += Buffer.byteLength(chunks.at(-1)!))
    chunks.push(generateChunk());
  return chunks.join("");
}

export const generateLog = (lineCount: number): string =>
  generateStrings(lineCount, generateLogLine).join("");
