// Measures process inspection with /proc, and with macOS simulated, where it runs `ps` and `lsof`.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { buildMacosPreload } from "../test/support/macos.ts";
import { probeOptions, readServerCounters } from "../test/support/serverCounters.ts";
import { BenchEnvironment } from "./BenchEnvironment.ts";
import { formatDistribution, printTable } from "./Report.ts";
import { assertResult, measureRepeatedly } from "./Samples.ts";

const standInPath = join(import.meta.dirname, "../test/agents/stand-in.mjs");
const agentCount = 20;
const paneCount = 50;
const sampleMs = 10_000;

async function measureInspection(preload: string): Promise<string[]> {
  const extraEnv = { LD_PRELOAD: preload, NODE_OPTIONS: probeOptions };
  await using environment = await BenchEnvironment.open(extraEnv);
  const { phux, root } = environment;
  const { pid } = await phux.status();
  const readCpuMs = () =>
    parseInt(readFileSync(`/proc/${pid}/task/${pid}/schedstat`, "utf8")) / 1e6;
  const countDuring = async (action: () => Promise<unknown>) => {
    const before = await readServerCounters(pid, root);
    const startCpuMs = readCpuMs();
    await action();
    const cpuMs = readCpuMs() - startCpuMs;
    const after = await readServerCounters(pid, root);
    const forkMs = after.forkMs - before.forkMs;
    return { forkCount: after.forkCount - before.forkCount, forkMs, cpuMs };
  };

  const shell = await environment.createPane();
  for (let count = 1; count < paneCount; count++) await environment.createPane();
  await sleep(2000);
  const listPanes = () => phux.call("pane.ls", {});
  const listing = await countDuring(listPanes);
  const listingMs = await measureRepeatedly(20, listPanes);
  const runMs = await measureRepeatedly(50, () => shell.run("true"));

  const source = `#!${process.execPath}\nimport(${JSON.stringify(standInPath)});\n`;
  const program = environment.writeFile("bin/claude", source, 0o755);
  const startAgent = async (): Promise<void> => {
    const { agent } = await environment.createPane(program);
    await agent.wait({ until: ["idle"], or_current: true });
    await agent.prompt("spin 600000");
  };
  await Promise.all(Array.from({ length: agentCount }, startAgent));
  await sleep(3000);
  const working = await countDuring(() => sleep(sampleMs));
  const workingAgents = (await phux.agents.list()).agents.filter(
    ({ state }) => state === "working",
  );
  assertResult(workingAgents.length === agentCount, "every agent is working");
  return [
    ((working.forkMs * 100) / sampleMs).toFixed(1),
    ((working.cpuMs * 100) / sampleMs).toFixed(1),
    ((working.forkCount * 1000) / sampleMs).toFixed(1),
    String(listing.forkCount),
    formatDistribution(listingMs),
    formatDistribution(runMs),
  ];
}

export async function benchmarkMacos(): Promise<void> {
  const directory = mkdtempSync("/tmp/phux-bench-");
  try {
    const withProcfs = await measureInspection("");
    const simulated = await measureInspection(buildMacosPreload(directory));
    const labels = [
      `${agentCount} working agents: event loop blocked by forks, %`,
      `${agentCount} working agents: event loop on a CPU, %`,
      `${agentCount} working agents: forks a second`,
      `\`pane ls\` of ${paneCount} panes: forks`,
      `\`pane ls\` of ${paneCount} panes: ms`,
      "`run true`: ms",
    ];
    printTable("Process inspection", [
      ["Measure", "/proc", "ps and lsof"],
      ...labels.map((label, index) => [label, withProcfs[index]!, simulated[index]!]),
    ]);
  } finally {
    rmSync(directory, { recursive: true });
  }
}
