// Measures memory, idle CPU and recovery time with many panes. Reads /proc, so it needs Linux.
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BenchEnvironment } from "./BenchEnvironment.ts";
import {
  formatNumber,
  formatDistribution,
  printTable,
  formatRatio,
  formatTarget,
} from "./Report.ts";
import { assertResult, computeMedian, type Samples, measureMs } from "./Samples.ts";
import { Tmux, type TmuxBuild } from "./Tmux.ts";
import { generateLog } from "./Workloads.ts";

const paneCount = 200;
const settleMs = 15_000;
const idleMs = 20_000;

const sumValues = (values: Samples): number => values.reduce((total, value) => total + value, 0);

const readResidentMb = (pid: number): number =>
  Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]) / 1024;

const readCpuMs = (pid: number): number =>
  sumValues(
    readdirSync(`/proc/${pid}/task`).map(
      (task) => parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8")) / 1e6,
    ),
  );

async function sumOverPhuxProcesses(
  environment: BenchEnvironment,
  measure: (pid: number) => number,
): Promise<number> {
  const { pid, host_pid } = await environment.phux.status();
  return measure(pid) + measure(host_pid);
}

const createLogCommand = (environment: BenchEnvironment): string[] => {
  const file = environment.writeFile("log.txt", `${generateLog(9999)}THE-END\n`);
  return ["sh", "-c", `cat ${file}; exec sleep 9999`];
};

async function createFullPanes(environment: BenchEnvironment, count: number): Promise<void> {
  const command = createLogCommand(environment);
  for (let index = 0; index < count; index++)
    await (await environment.createPane(...command)).wait({ until: "THE-END" });
}

async function measurePaneCreation(environment: BenchEnvironment): Promise<Samples> {
  const samples: number[] = [];
  while (samples.length < 30) {
    const start = performance.now();
    await using _ = await environment.createPane("sleep", "9999");
    samples.push(performance.now() - start);
  }
  return samples;
}

export async function benchmarkMemory(builds: readonly TmuxBuild[]): Promise<void> {
  await using environment = await BenchEnvironment.open();
  await (await environment.createPane()).run("true");
  await sleep(settleMs);
  const onePaneMb = await sumOverPhuxProcesses(environment, readResidentMb);
  const initialCreationMs = await measurePaneCreation(environment);
  await createFullPanes(environment, paneCount);
  await sleep(settleMs);
  const fullMb = await sumOverPhuxProcesses(environment, readResidentMb);
  const loadedCreationMs = await measurePaneCreation(environment);

  const command = createLogCommand(environment);
  const [tmux] = builds
    .map((build) => {
      using server = new Tmux(environment, build);
      server.createPane();
      const emptyMb = readResidentMb(server.pid);
      for (let index = 0; index < paneCount; index++)
        server.captureUntil(server.createPane(...command), /THE-END/);
      return { one: emptyMb, full: readResidentMb(server.pid) };
    })
    .sort((a, b) => a.full - b.full);

  const [perPaneMb, tmuxPerPaneMb] = [
    (fullMb - onePaneMb) / paneCount,
    (tmux!.full - tmux!.one) / paneCount,
  ];
  printTable("Memory", [
    ["MB resident", "phux host and server", "tmux", "Target"],
    [
      "One idle pane",
      formatNumber(onePaneMb),
      formatNumber(tmux!.one),
      formatTarget("150 MB", onePaneMb <= 150),
    ],
    [
      "Each pane of 10,000 lines",
      formatNumber(perPaneMb),
      formatNumber(tmuxPerPaneMb),
      formatTarget("a third", perPaneMb <= tmuxPerPaneMb / 3),
    ],
    [
      `${paneCount} such panes`,
      formatNumber(fullMb),
      formatNumber(tmux!.full),
      formatTarget("half", fullMb <= tmux!.full / 2),
    ],
  ]);
  const ratio = computeMedian(loadedCreationMs) / computeMedian(initialCreationMs);
  printTable("Creating a pane", [
    ["ms, among the first", `ms, with ${paneCount} full`, "Ratio", "Target"],
    [
      formatDistribution(initialCreationMs),
      formatDistribution(loadedCreationMs),
      formatRatio(ratio),
      formatTarget("1.5x", ratio <= 1.5),
    ],
  ]);
}

export async function benchmarkIdle(): Promise<void> {
  await using environment = await BenchEnvironment.open();
  const agent = join(environment.root, "claude");
  symlinkSync("/bin/cat", agent);
  const agentCount = 20;
  for (let index = 0; index < agentCount; index++) await environment.createPane(agent);
  for (let index = agentCount; index < paneCount; index++)
    await (await environment.createPane()).run("true");
  await sleep(settleMs);
  const listed = (await environment.phux.call("agent.list", {})).agents;
  assertResult(
    listed.filter((entry) => entry.agent.kind === "claude").length === agentCount,
    "agents are seen",
  );

  const before = await sumOverPhuxProcesses(environment, readCpuMs);
  await sleep(idleMs);
  const percent = (100 * ((await sumOverPhuxProcesses(environment, readCpuMs)) - before)) / idleMs;
  printTable("Idle", [
    ["Panes", "% of a core", "Target"],
    [
      `${paneCount}, ${agentCount} with a resting agent`,
      formatNumber(percent),
      formatTarget("1%", percent < 1),
    ],
  ]);
}

export async function benchmarkRecovery(): Promise<void> {
  await using environment = await BenchEnvironment.open();
  await createFullPanes(environment, 50);
  const samples: number[] = [];
  while (samples.length < 7) {
    await sleep(1000);
    process.kill((await environment.phux.status()).pid, "SIGKILL");
    const assertScreenRestored = async (): Promise<void> =>
      assertResult(
        (await environment.phux.call("snapshot", {})).lines.includes("THE-END"),
        "the screen is back",
      );
    samples.push(await measureMs(assertScreenRestored));
  }
  printTable("Recovery", [
    ["Panes of 10,000 lines", "ms from SIGKILL to the first answer", "Target"],
    ["50", formatDistribution(samples), formatTarget("1 s", computeMedian(samples) <= 1000)],
  ]);
}
