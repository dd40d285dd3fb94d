import type { Output } from "@phux/client";
import { BenchEnvironment } from "./BenchEnvironment.ts";
import { formatDistribution, printTable } from "./Report.ts";
import { assertResult, measureRepeatedly, measureMs } from "./Samples.ts";
import { Tmux, type TmuxBuild } from "./Tmux.ts";

const roundCount = 3;
const panesPerWindow = 4;

const createArchive = (paneCount: number): Output<"workspace.save"> => {
  const window = {
    panes: Array.from({ length: panesPerWindow }, () => ({ command: ["cat", "-"] })),
  };
  const windows = Array.from({ length: paneCount / panesPerWindow }, () => window);
  return { schema_version: 2, sessions: [{ name: "desk", windows }] };
};

/** tmux has no archives. The fastest equivalent is one command line that creates every pane. */
function buildTmuxArguments(paneCount: number): string[] {
  const selectCommand = (pane: number) =>
    pane === 0 ? ["new", "-d", "-s", "desk"] : pane % panesPerWindow ? ["splitw", "-h"] : ["neww"];
  return Array.from({ length: paneCount }, (_, pane) => [
    ...selectCommand(pane),
    "cat",
    "-",
    ";",
  ]).flat();
}

async function measureWorkspace(paneCount: number, build: TmuxBuild): Promise<string[]> {
  await using environment = await BenchEnvironment.open();
  using tmux = new Tmux(environment, build);
  const { phux } = environment;
  tmux.createPane("cat");
  const archive = createArchive(paneCount);
  const file = environment.writeFile("desk.json", JSON.stringify(archive));
  const saves: number[] = [];
  const cliSaves: number[] = [];
  const bySdk: number[] = [];
  const byCli: number[] = [];
  const byTmux: number[] = [];
  const killSession = async () =>
    assertResult((await phux.kill("desk")).killed.length === paneCount, "every pane came back");

  for (let round = 0; round < roundCount; round++) {
    bySdk.push(await measureMs(() => phux.call("workspace.restore", { archive })));
    saves.push(...(await measureRepeatedly(3, () => phux.call("workspace.save", {}))));
    cliSaves.push(await measureMs(() => environment.runCli("workspace", "save")));
    await killSession();
    byCli.push(await measureMs(() => environment.runCli("workspace", "restore", file)));
    await killSession();
    byTmux.push(await measureMs(() => tmux.runCli(...buildTmuxArguments(paneCount))));
    tmux.runCli("kill-session", "-t", "desk");
  }
  return [String(paneCount), ...[saves, cliSaves, bySdk, byCli, byTmux].map(formatDistribution)];
}

export async function benchmarkWorkspaces([build]: readonly TmuxBuild[]): Promise<void> {
  printTable("Saving and restoring a workspace, ms", [
    ["Panes", "Save, SDK", "Save, CLI", "Restore, SDK", "Restore, CLI", `Build in ${build!.name}`],
    await measureWorkspace(8, build!),
    await measureWorkspace(200, build!),
  ]);
}
