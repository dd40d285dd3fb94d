// npm run bench [-- PART...]
import { availableParallelism, cpus, release, type } from "node:os";
import { benchmarkAgents } from "./Agents.ts";
import { benchmarkCli } from "./Cli.ts";
import { benchmarkFleet } from "./Fleet.ts";
import { benchmarkIdle, benchmarkMemory, benchmarkRecovery } from "./Footprint.ts";
import { benchmarkMacos } from "./Macos.ts";
import { benchmarkMcp } from "./Mcp.ts";
import { benchmarkOutput } from "./Output.ts";
import { benchmarkRecording } from "./Recording.ts";
import { benchmarkScale } from "./Scale.ts";
import { benchmarkLatency, benchmarkSteps } from "./Steps.ts";
import { type TmuxBuild, findTmuxBuilds } from "./Tmux.ts";
import { benchmarkTui } from "./tui/Tui.ts";
import { benchmarkWorkspaces } from "./Workspaces.ts";

const parts: Record<string, (builds: readonly TmuxBuild[]) => Promise<void>> = {
  steps: benchmarkSteps,
  latency: benchmarkLatency,
  output: benchmarkOutput,
  memory: benchmarkMemory,
  idle: benchmarkIdle,
  recovery: benchmarkRecovery,
  cli: benchmarkCli,
  agents: benchmarkAgents,
  macos: benchmarkMacos,
  tui: benchmarkTui,
  mcp: benchmarkMcp,
  fleet: benchmarkFleet,
  recording: benchmarkRecording,
  workspaces: benchmarkWorkspaces,
  scale: benchmarkScale,
};

const selectedParts = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
const unknown = selectedParts.find((name) => !Object.hasOwn(parts, name));
if (unknown) {
  console.error(`no part '${unknown}': choose from ${Object.keys(parts).join(", ")}`);
  process.exit(2);
}

const builds = findTmuxBuilds();
const machine = `${availableParallelism()} cores of ${cpus()[0]!.model}, ${type()} ${release()}`;
console.log(`${machine}, Node ${process.version}, ${builds.map(({ name }) => name).join(", ")}.`);
console.log(
  "Medians, with the middle half of the samples in brackets. Ratios are to the faster tmux.",
);
for (const name of selectedParts) await parts[name]!(builds);
