// Every operation, declared once. Dispatch, rights, the SDK's types and the reference derive from it.
import { agentSessionOperations } from "./operations/agent/session.ts";
import { agentStateOperations } from "./operations/agent/state.ts";
import { agentTurnOperations } from "./operations/agent/turn.ts";
import { configOperations } from "./operations/config.ts";
import { execOperations } from "./operations/exec.ts";
import { fleetOperations } from "./operations/fleet.ts";
import { inputOperations } from "./operations/input.ts";
import { inventoryOperations } from "./operations/inventory.ts";
import { killOperations } from "./operations/kill.ts";
import { launchOperations } from "./operations/launch.ts";
import { layoutOperations } from "./operations/layout.ts";
import { metadataOperations } from "./operations/metadata.ts";
import { processOperations } from "./operations/process.ts";
import { recordingOperations } from "./operations/recording.ts";
import { resourceOperations } from "./operations/resource.ts";
import { runOperations } from "./operations/run.ts";
import { serverOperations } from "./operations/server.ts";
import { snapshotOperations } from "./operations/snapshot.ts";
import { spawnOperations } from "./operations/spawn.ts";
import { terminalOperations } from "./operations/terminal.ts";
import { viewOperations } from "./operations/view.ts";
import { waitOperations } from "./operations/wait.ts";
import { watchOperations } from "./operations/watch.ts";
import { workspaceOperations } from "./operations/workspace.ts";
import { worktreeOperations } from "./operations/worktree.ts";

export const catalog = {
  ...inventoryOperations,
  ...serverOperations,
  ...spawnOperations,
  ...execOperations,
  ...killOperations,
  ...snapshotOperations,
  ...inputOperations,
  ...runOperations,
  ...waitOperations,
  ...watchOperations,
  ...processOperations,
  ...metadataOperations,
  ...layoutOperations,
  ...terminalOperations,
  ...resourceOperations,
  ...agentTurnOperations,
  ...agentStateOperations,
  ...agentSessionOperations,
  ...viewOperations,
  ...recordingOperations,
  ...launchOperations,
  ...workspaceOperations,
  ...worktreeOperations,
  ...configOperations,
  ...fleetOperations,
};

export type Catalog = typeof catalog;
export type OperationName = keyof Catalog;

export type StreamName = {
  [Name in OperationName]: Catalog[Name] extends { stream: true } ? Name : never;
}[OperationName];
export type CallName = Exclude<OperationName, StreamName>;

export type Input<Name extends OperationName> = Catalog[Name]["input"]["Type"];
export type Output<Name extends OperationName> = Catalog[Name]["output"]["Type"];
