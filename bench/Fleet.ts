// Measures remote calls. Each satellite is a separate server behind a real sshd on loopback.
import { symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { connect, type Pane } from "@phux/client";
import { Network } from "../test/fleet/Network.ts";
import { BenchEnvironment, launcherPath } from "./BenchEnvironment.ts";
import { formatNumber, formatDistribution, printTable, formatTarget } from "./Report.ts";
import { assertResult, measureInterleaved, computeMedian, measureRepeatedly } from "./Samples.ts";
import { generateLog } from "./Workloads.ts";

const satelliteCount = 10;
const panesPerSatellite = 20;

async function addSatellite(
  hub: BenchEnvironment,
  network: Network,
  name: string,
  environment: BenchEnvironment,
) {
  await network.addMachine(name, {
    ...environment.env,
    PATH: `${dirname(launcherPath)}:${environment.env.PATH}`,
  });
  await hub.runCli("host", "add", name, `ssh://${name}`, "--role", "satellite");
}

async function benchmarkRemoteSteps(
  hub: BenchEnvironment,
  remote: BenchEnvironment,
): Promise<void> {
  await using direct = await connect({ host: "ssh://s0" });
  const { terminal } = await remote.createPane();
  const panesByRoute: Record<string, Pane> = {
    Local: await remote.phux.pane(terminal),
    "`connect({ host })`": await direct.pane(terminal),
    "Through a hub": await hub.phux.pane(`s0/${terminal}`),
  };
  const measureRoutes = (count: number, action: (pane: Pane) => unknown) =>
    measureInterleaved(
      10,
      Object.fromEntries(
        Object.entries(panesByRoute).map(([route, pane]) => [
          route,
          () => measureRepeatedly(count, () => action(pane)),
        ]),
      ),
    );
  const log = remote.writeFile("log.txt", generateLog(12_000));
  const step = await measureRoutes(200, async (pane) =>
    assertResult((await pane.run("echo hello")).output === "hello", "run's output"),
  );
  const large = await measureRoutes(1, async (pane) =>
    assertResult((await pane.run(`cat ${log}`)).output.length > 5e5, "the log"),
  );
  const cli = await measureInterleaved(20, {
    Local: () => measureRepeatedly(1, () => remote.runCli("run", terminal, "true")),
    "`connect({ host })`": () =>
      measureRepeatedly(1, () => hub.runCli("-m", "s0", "run", terminal, "true")),
    "Through a hub": () => measureRepeatedly(1, () => hub.runCli("run", `s0/${terminal}`, "true")),
  });
  printTable("A step on another machine", [
    ["ms", "SDK step", "Added", "Target", "SDK step, 1 MB of output", "CLI step"],
    ...Object.keys(panesByRoute).map((route) => {
      const added = computeMedian(step[route]!) - computeMedian(step.Local!);
      const targetCells =
        route === "Local" ? ["", ""] : [formatNumber(added), formatTarget("2 ms", added <= 2)];
      return [
        route,
        formatDistribution(step[route]!),
        ...targetCells,
        formatDistribution(large[route]!),
        formatDistribution(cli[route]!),
      ];
    }),
  ]);
  await panesByRoute.Local!.kill();
}

async function measureAgentList(hub: BenchEnvironment, count: number): Promise<string[]> {
  const listAgents = async (): Promise<void> => {
    const { agents, unreachable } = await hub.phux.call("agent.list", {});
    assertResult(
      agents.length === count * panesPerSatellite && unreachable.length === 0,
      "the whole fleet",
    );
  };
  const samples = await measureInterleaved(10, {
    sdk: () => measureRepeatedly(10, listAgents),
    cli: () => measureRepeatedly(2, () => hub.runCli("agent", "list", "--json")),
  });
  return [
    `${count} of ${panesPerSatellite} panes`,
    formatDistribution(samples.sdk!),
    formatDistribution(samples.cli!),
  ];
}

export async function benchmarkFleet(): Promise<void> {
  await using stack = new AsyncDisposableStack();
  const network = stack.use(new Network());
  const machines: BenchEnvironment[] = [];
  while (machines.length < satelliteCount) machines.push(stack.use(await BenchEnvironment.open()));
  // Opened last so that it stops first. A running hub would restart the satellites' servers.
  const hub = stack.use(await BenchEnvironment.open());
  const originalEnv = process.env;
  const ssh = { PHUX_SSH: network.ssh, XDG_RUNTIME_DIR: network.root };
  process.env = { ...originalEnv, ...ssh };
  stack.defer(() => void (process.env = originalEnv));
  Object.assign(hub.env, ssh);
  await hub.runCli("server", "restart", "--hard");
  await hub.runCli("server", "start", "--hub");

  const rows: string[][] = [];
  for (const [index, machine] of machines.entries()) {
    await addSatellite(hub, network, `s${index}`, machine);
    if (index === 0) await benchmarkRemoteSteps(hub, machine);
    const agent = join(machine.root, "claude");
    symlinkSync("/bin/cat", agent);
    for (let count = 0; count < panesPerSatellite; count++) await machine.createPane(agent);
    if (index === 0 || index === satelliteCount - 1)
      rows.push(await measureAgentList(hub, index + 1));
  }
  printTable("`agent list` over a fleet", [["Satellites", "SDK, ms", "CLI, ms"], ...rows]);
}
