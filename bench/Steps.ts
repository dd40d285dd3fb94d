// Measures request round trips through the SDK.
import { BenchEnvironment } from "./BenchEnvironment.ts";
import {
  formatNumber,
  formatDistribution,
  printTable,
  formatRatio,
  formatTarget,
} from "./Report.ts";
import {
  assertResult,
  measureInterleaved,
  computeMedian,
  computePercentile,
  measureRepeatedly,
  type Samples,
} from "./Samples.ts";
import { Tmux, type TmuxBuild } from "./Tmux.ts";
import { generateLog, generateText, workloads } from "./Workloads.ts";

const roundCount = 10;
const callsPerRound = { connected: 200, cli: 20 };

type Measure = () => Promise<Samples>;
interface TmuxCalls {
  readonly name: string;
  readonly callCli: () => unknown;
  readonly callControlMode: () => unknown;
}

async function compareWithTmux(
  label: string,
  target: number,
  callPhux: () => unknown,
  tmuxCalls: readonly TmuxCalls[],
) {
  const measurements: Record<string, Measure> = {
    phux: () => measureRepeatedly(callsPerRound.connected, callPhux),
  };
  for (const { name, callCli, callControlMode } of tmuxCalls) {
    measurements[`${name} cli`] = () => measureRepeatedly(callsPerRound.cli, callCli);
    measurements[`${name} control`] = () =>
      measureRepeatedly(callsPerRound.connected, callControlMode);
  }
  const samples = await measureInterleaved(roundCount, measurements);
  const selectFastest = (mode: string): Samples =>
    tmuxCalls
      .map(({ name }) => samples[`${name} ${mode}`]!)
      .sort((a, b) => computeMedian(a) - computeMedian(b))[0]!;
  const ratio = computeMedian(selectFastest("cli")) / computeMedian(samples.phux!);
  const columns = [samples.phux!, selectFastest("cli"), selectFastest("control")].map(
    formatDistribution,
  );
  return [label, ...columns, formatRatio(ratio), formatTarget(`${target}x`, ratio >= target)];
}

export async function benchmarkSteps(builds: readonly TmuxBuild[]): Promise<void> {
  await using environment = await BenchEnvironment.open();
  using stack = new DisposableStack();
  const pane = await environment.createPane();
  const tmuxes = builds.map((build) => {
    const tmux = stack.use(new Tmux(environment, build));
    const id = tmux.createPane();
    tmux.captureUntil(id, /^\$/m);
    return { tmux, id, name: tmux.name, client: stack.use(tmux.openControlClient(id)) };
  });

  let step = 0;
  const run = await compareWithTmux(
    "Run a command, get status and output",
    10,
    async () => assertResult((await pane.run("echo hello")).output === "hello", "run's output"),
    tmuxes.map(({ tmux, id, name, client }) => ({
      name,
      callCli() {
        tmux.runCli("send-keys", "-t", id, `echo hello; echo end${++step}=$?`, "Enter");
        tmux.captureUntil(id, new RegExp(`hello\\nend${step}=0`));
      },
      async callControlMode() {
        const ended = client.waitForOutput(/end=0/);
        await Promise.all([
          client.sendCommand(`send-keys -t ${id} 'echo hello; echo end=$?' Enter`),
          ended,
        ]);
      },
    })),
  );

  const file = environment.writeFile("screen.txt", `${generateLog(60)}THE-END\n`);
  await pane.run(`cat ${file}`);
  for (const { tmux, id } of tmuxes) {
    tmux.runCli("send-keys", "-t", id, `cat ${file}`, "Enter");
    tmux.captureUntil(id, /THE-END/);
  }
  const snapshot = await compareWithTmux(
    "Snapshot, 120x40",
    20,
    async () => assertResult((await pane.snapshot()).lines.includes("THE-END"), "the snapshot"),
    tmuxes.map(({ tmux, id, name, client }) => ({
      name,
      callCli: () => tmux.runCli("capture-pane", "-p", "-t", id),
      callControlMode: () => client.sendCommand(`capture-pane -p -t ${id}`),
    })),
  );
  printTable("Steps", [
    ["ms", "phux SDK", "tmux CLI", "tmux control mode", "Ratio to CLI", "Target"],
    run,
    snapshot,
  ]);
}

/** Measures the delay from a program printing a timestamp until `wait` returns that line. */
async function measurePrintToWait(environment: BenchEnvironment): Promise<Samples> {
  const source = `require("readline").createInterface({ input: process.stdin, terminal: false })
    .on("line", () => setTimeout(() => console.log("at " + process.hrtime.bigint()), 3));
    console.log("ready");`;
  await using pane = await environment.createPane(process.execPath, "-e", source);
  await pane.wait({ until: "ready" });
  const samples: number[] = [];
  while (samples.length < 1100) {
    const { position } = await pane.sendKeys(["Enter"]);
    const { match } = await pane.wait({ until: "at ", since: position });
    samples.push(Number(process.hrtime.bigint() - BigInt(match!.slice(3))) / 1e6);
  }
  return samples.slice(100);
}

async function measureStepDuringFlood(environment: BenchEnvironment): Promise<Samples> {
  const file = environment.writeFile("flood.txt", generateText(workloads["coloured log"]!, 20e6));
  await using flood = await environment.createPane("sh", "-c", `while :; do cat ${file}; done`);
  await using pane = await environment.createPane();
  await Promise.all([flood.wait({ until: "id=" }), pane.run("true")]);
  return await measureRepeatedly(1000, () => pane.run("echo hello"));
}

export async function benchmarkLatency(): Promise<void> {
  await using environment = await BenchEnvironment.open();
  const formatRow = (label: string, samples: Samples, target: number): string[] => {
    const p99 = computePercentile(samples, 0.99);
    return [
      label,
      formatDistribution(samples),
      formatNumber(p99),
      formatTarget(`p99 of ${target} ms`, p99 <= target),
    ];
  };
  printTable("Latency", [
    ["ms", "Median", "p99", "Target"],
    formatRow(
      "From a line being printed to `wait` returning",
      await measurePrintToWait(environment),
      5,
    ),
    formatRow("A step while another pane floods", await measureStepDuringFlood(environment), 20),
  ]);
}
