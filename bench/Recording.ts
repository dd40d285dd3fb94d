// Measures `phux rec --from` on one-minute casts at 120x40, with small and full-screen changes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { BenchEnvironment, gridSize } from "./BenchEnvironment.ts";
import { formatNumber, formatDistribution, printTable, formatTarget } from "./Report.ts";
import { assertResult, computeMedian, measureRepeatedly } from "./Samples.ts";

const castSeconds = 60;
const targetSeconds = 10;

/** Spreads the outputs evenly over the minute. */
function createMinuteCast(outputs: readonly string[]): string {
  const header = { version: 2, width: gridSize.cols, height: gridSize.rows };
  const events = outputs.map((text, index) => [
    (index * castSeconds) / (outputs.length - 1),
    "o",
    text,
  ]);
  return [header, ...events].map((line) => JSON.stringify(line)).join("\n");
}

function readAgentOutputs(): string[] {
  const path = join(import.meta.dirname, "../test/detector/recordings/codex-120x40.cast.br");
  const [, ...lines] = brotliDecompressSync(readFileSync(path)).toString().trim().split("\n");
  const events = lines.map((line) => JSON.parse(line) as [number, string, string]);
  return events.filter(([, code]) => code === "o").map(([, , text]) => text);
}

const formatLogLine = (index: number): string =>
  `\x1b[2m${index * 7919}\x1b[0;3${1 + (index % 6)}m worker-${index % 13}\x1b[0m compiled src/module${index % 97}/` +
  `${(index * 2654435761).toString(36).repeat(1 + (index % 7))}.ts in ${index % 331} ms\r\n`;

export async function benchmarkRecording(): Promise<void> {
  await using environment = await BenchEnvironment.open();
  const casts = {
    "A Codex session": createMinuteCast(readAgentOutputs()),
    "A coloured log that scrolls in every frame": createMinuteCast(
      Array.from({ length: 1200 }, (_, index) => formatLogLine(index)),
    ),
  };
  const rows = [["Recording", "Format", "Seconds", "Frames", "MB", "Target"]];
  for (const [name, cast] of Object.entries(casts)) {
    const castPath = environment.writeFile("minute.cast", cast);
    for (const format of ["gif", "apng"]) {
      let result = { frames: 0, bytes: 0, duration_ms: 0 };
      const samples = await measureRepeatedly(3, async () => {
        const args = ["--from", castPath, "-o", `minute.${format}`, "--max-bytes", "1000000000"];
        result = JSON.parse(await environment.runCli("rec", "--json", ...args)) as typeof result;
      });
      assertResult(result.duration_ms === castSeconds * 1000, "the whole minute is rendered");
      const elapsedSeconds = samples.map((ms) => ms / 1000);
      const targetCell = formatTarget(
        `${targetSeconds} s`,
        computeMedian(elapsedSeconds) < targetSeconds,
      );
      rows.push([
        name,
        format,
        formatDistribution(elapsedSeconds),
        String(result.frames),
        formatNumber(result.bytes / 1e6),
        targetCell,
      ]);
    }
  }
  printTable("Rendering one minute at 120x40", rows);
}
