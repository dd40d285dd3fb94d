// Measures complete calls of bin/phux, with Node's own start-up time for comparison.
import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { BenchEnvironment, launcherPath } from "./BenchEnvironment.ts";
import { formatDistribution, printTable, formatRatio, formatTarget } from "./Report.ts";
import { measureInterleaved, computeMedian, measureMs } from "./Samples.ts";
import { Tmux, type TmuxBuild } from "./Tmux.ts";

export async function benchmarkCli(builds: readonly TmuxBuild[]): Promise<void> {
  await using environment = await BenchEnvironment.open();
  using tmux = new Tmux(environment, builds[0]!);
  tmux.createPane();
  symlinkSync("/bin/cat", join(environment.root, "claude"));
  const { terminal } = await environment.createPane();
  const agent = await environment.createPane(join(environment.root, "claude"));

  const createTimedCall =
    (program: string, ...args: string[]) =>
    () =>
      measureMs(() => execFileSync(program, args, { env: environment.env }));
  const verbs = {
    ls: createTimedCall(launcherPath, "ls"),
    snapshot: createTimedCall(launcherPath, "snapshot", terminal),
    "send-keys": createTimedCall(launcherPath, "send-keys", terminal, "Enter"),
    "agent report-state": createTimedCall(
      launcherPath,
      "agent",
      "report-state",
      agent.terminal,
      "working",
    ),
  };
  const samples = await measureInterleaved(40, {
    node: createTimedCall(join(launcherPath, "../../dist/node"), "-e", "0"),
    tmux: () => measureMs(() => tmux.runCli("ls")),
    ...verbs,
  });
  printTable("CLI calls", [
    ["Command", "ms", "Ratio to Node", "Target"],
    ["node -e 0", formatDistribution(samples.node!)],
    ...Object.keys(verbs).map((verb) => {
      const ratio = computeMedian(samples[verb]!) / computeMedian(samples.node!);
      return [
        `phux ${verb}`,
        formatDistribution(samples[verb]!),
        formatRatio(ratio),
        formatTarget("1.7x", ratio <= 1.7),
      ];
    }),
    ["tmux ls", formatDistribution(samples.tmux!)],
  ]);
}
