// Measures phux's share of an agent turn, with a stand-in agent that replies immediately.
import { join } from "node:path";
import { BenchEnvironment } from "./BenchEnvironment.ts";
import { formatDistribution, printTable } from "./Report.ts";
import { assertResult, measureRepeatedly } from "./Samples.ts";

const standInPath = join(import.meta.dirname, "../test/agents/stand-in.mjs");
const agentCount = 8;

export async function benchmarkAgents(): Promise<void> {
  await using environment = await BenchEnvironment.open();
  const source = `#!${process.execPath}\nimport(${JSON.stringify(standInPath)});\n`;
  const program = environment.writeFile("bin/claude", source, 0o755);
  const startAgent = () => environment.createPane(program, "--status", "--transcript");
  const panes = await Promise.all(Array.from({ length: agentCount }, startAgent));
  const { agent, terminal } = panes[0]!;

  const runTurn = async (text: string, recipient = agent): Promise<void> => {
    assertResult(
      (await recipient.prompt(text, { wait: true })).outcome === "finished",
      "the turn finishes",
    );
  };
  const promptAllAgents = () => Promise.all(panes.map((pane) => runTurn("hello", pane.agent)));
  await promptAllAgents();
  const measureRow = async (label: string, runCount: number, action: () => unknown) => [
    label,
    formatDistribution(await measureRepeatedly(runCount, action)),
  ];

  printTable("Agents", [
    ["Work", "ms"],
    await measureRow("SDK: prompt and wait", 100, () => runTurn("hello")),
    await measureRow("SDK: the same with 100 KB", 20, () => runTurn("word ".repeat(20_000))),
    await measureRow(`SDK: the same to ${agentCount} agents at once`, 20, promptAllAgents),
    await measureRow("SDK: prompt, wait and read 300 lines", 20, () =>
      runTurn("lines 300").then(() => agent.read()),
    ),
    await measureRow(`SDK: list ${agentCount} agents`, 100, () => environment.phux.agents.list()),
    await measureRow("CLI: prompt and wait", 20, () =>
      environment.runCli("agent", "prompt", terminal, "hi", "--wait"),
    ),
    await measureRow("CLI: report-state", 20, () =>
      environment.runCli("agent", "report-state", terminal, "done"),
    ),
  ]);
}
