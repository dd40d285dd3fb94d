// Measures output throughput, from sending `cat` to a new bash until its last line is readable.
import { statSync } from "node:fs";
import { spawn } from "node-pty";
import { BenchEnvironment, gridSize } from "./BenchEnvironment.ts";
import { formatDistribution, printTable, formatRatio, formatTarget } from "./Report.ts";
import { computeGeometricMean, measureInterleaved, computeMedian, measureMs } from "./Samples.ts";
import { Tmux, type TmuxBuild } from "./Tmux.ts";
import { generateText, workloads } from "./Workloads.ts";

const outputBytes = 20e6;
const roundCount = 5;
const lastLine = "\n42 lines, THE-END\n";

async function measurePhuxOutput(
  environment: BenchEnvironment,
  file: string,
  condition: object,
): Promise<number> {
  await using pane = await environment.createPane();
  await pane.run("true");
  return await measureMs(async () => {
    const { position } = await pane.sendKeys([`cat ${file}`, "Enter"]);
    await pane.wait({ ...condition, since: position });
  });
}

async function measureTmuxOutput(tmux: Tmux, file: string): Promise<number> {
  const pane = tmux.createPane();
  tmux.captureUntil(pane, /^\$/m);
  // Polling would slow tmux down, so the command signals its end through `wait-for`.
  const ms = await measureMs(() => {
    tmux.runCli(
      "send-keys",
      "-t",
      pane,
      `cat ${file}; ${tmux.formatSignalCommand("done")}`,
      "Enter",
      ";",
      "wait-for",
      "done",
    );
    tmux.captureUntil(pane, /THE-END/);
  });
  tmux.runCli("kill-pane", "-t", pane);
  return ms;
}

const measureBarePtyOutput = (file: string): Promise<number> =>
  measureMs(
    () =>
      new Promise((resolve) => {
        const pty = spawn("cat", [file], { ...gridSize, encoding: null });
        pty.onData(() => {});
        pty.onExit(resolve);
      }),
  );

export async function benchmarkOutput(builds: readonly TmuxBuild[]): Promise<void> {
  await using environment = await BenchEnvironment.open();
  using stack = new DisposableStack();
  const tmuxes = builds.map((build) => stack.use(new Tmux(environment, build)));
  for (const tmux of tmuxes) tmux.createPane();

  const names = ["phux", "phux, regex", ...tmuxes.map(({ name }) => name), "bare PTY"];
  const rows = [["MB/s", ...names, "Ratio", "With regex"]];
  const ratios: [literal: number[], regex: number[]] = [[], []];
  for (const [workload, generateChunk] of Object.entries(workloads)) {
    const file = environment.writeFile(
      "output.txt",
      generateText(generateChunk, outputBytes) + lastLine,
    );
    const { size } = statSync(file);
    const toMegabytesPerSecond = (ms: number): number => size / 1000 / ms;
    const samples = await measureInterleaved(roundCount, {
      phux: () =>
        measurePhuxOutput(environment, file, { until: "THE-END" }).then(toMegabytesPerSecond),
      "phux, regex": () =>
        measurePhuxOutput(environment, file, { regex: "^\\d+ lines?, (THE-END|FAILED)$" }).then(
          toMegabytesPerSecond,
        ),
      ...Object.fromEntries(
        tmuxes.map((tmux) => [
          tmux.name,
          () => measureTmuxOutput(tmux, file).then(toMegabytesPerSecond),
        ]),
      ),
      "bare PTY": () => measureBarePtyOutput(file).then(toMegabytesPerSecond),
    });
    const best = Math.max(...tmuxes.map(({ name }) => computeMedian(samples[name]!)));
    const phuxRatios = [
      computeMedian(samples.phux!) / best,
      computeMedian(samples["phux, regex"]!) / best,
    ];
    phuxRatios.forEach((ratio, index) => ratios[index]!.push(ratio));
    rows.push([
      workload,
      ...names.map((name) => formatDistribution(samples[name]!)),
      ...phuxRatios.map(formatRatio),
    ]);
  }
  const formatSummary = (workloadRatios: number[]): string =>
    formatTarget(
      formatRatio(computeGeometricMean(workloadRatios)),
      computeGeometricMean(workloadRatios) >= 2 && Math.min(...workloadRatios) >= 1,
    );
  rows.push(["Geometric mean; target 2x", ...names.map(() => ""), ...ratios.map(formatSummary)]);
  printTable("Output", rows);
}
