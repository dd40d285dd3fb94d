import { type VerbGroup, VerbRegistry } from "../parser/VerbRegistry.ts";
import type { Verb } from "./Verb.ts";

const defineGroup = (
  title: string,
  firstWords: string,
  loadModule: VerbGroup<Verb>["loadModule"],
): VerbGroup<Verb> => ({ title, firstWords: firstWords.split(" "), loadModule });

// prettier-ignore
export const verbRegistry = new VerbRegistry([
  defineGroup("Start and stop panes", "new spawn split", () => import("./spawn/SpawnCommands.ts")),
  defineGroup("Start and stop panes", "exec", () => import("./exec/ExecCommands.ts")),
  defineGroup("Start and stop panes", "kill", () => import("./kill/KillCommands.ts")),
  defineGroup("Start and stop panes", "signal procs", () => import("./process/ProcessCommands.ts")),
  defineGroup("Input and output", "run", () => import("./run/RunCommands.ts")),
  defineGroup("Input and output", "send-keys paste", () => import("./input/InputCommands.ts")),
  defineGroup("Input and output", "snapshot", () => import("./snapshot/SnapshotCommands.ts")),
  defineGroup("Input and output", "wait", () => import("./wait/WaitCommands.ts")),
  defineGroup("Input and output", "watch", () => import("./watch/WatchCommands.ts")),
  defineGroup("Inventory", "ls list pane tree", () => import("./inventory/InventoryCommands.ts")),
  defineGroup("Layout", "rename insert-pane move-pane swap-pane window resize", () => import("./layout/LayoutCommands.ts")),
  defineGroup("Metadata", "tag meta", () => import("./metadata/MetadataCommands.ts")),
  defineGroup("Durable terminals", "terminal", () => import("./terminal/TerminalCommands.ts")),
  defineGroup("Durable terminals", "resource relaunch rm remove restore", () => import("./resource/ResourceCommands.ts")),
  defineGroup("Attach", "attach detach", () => import("./view/ViewCommands.ts")),
  defineGroup("Agents", "agent ask", () => import("./agent/AgentCommands.ts")),
  defineGroup("Agents", "launch", () => import("./launch/LaunchCommands.ts")),
  defineGroup("Workspaces", "workspace", () => import("./workspace/WorkspaceCommands.ts")),
  defineGroup("Workspaces", "worktree", () => import("./worktree/WorktreeCommands.ts")),
  defineGroup("Recording", "rec play", () => import("./recording/RecordingCommands.ts")),
  defineGroup("Configuration", "plugin", () => import("./plugin/PluginCommands.ts")),
  defineGroup("Configuration", "config", () => import("./config/ConfigCommands.ts")),
  defineGroup("Other machines", "host bridge", () => import("./fleet/FleetCommands.ts")),
  defineGroup("Server", "server status upgrade", () => import("./server/ServerCommands.ts")),
  defineGroup("Server", "server logs", () => import("./server/LogCommands.ts")),
  defineGroup("About phux", "mcp", () => import("./mcp/McpCommands.ts")),
  defineGroup("About phux", "skill --skill", () => import("./skill/SkillCommands.ts")),
  defineGroup("About phux", "capabilities --capabilities", () => import("./capabilities/CapabilitiesCommands.ts")),
  defineGroup("About phux", "doctor", () => import("./doctor/DoctorCommands.ts")),
  defineGroup("About phux", "completions", () => import("./completions/CompletionsCommands.ts")),
  defineGroup("About phux", "help", () => import("./help/HelpCommands.ts")),
  defineGroup("About phux", "version --version -V", () => import("./version/VersionCommands.ts")),
]);

export const loadVerbs = (): Promise<Verb[]> => verbRegistry.loadVerbs();
