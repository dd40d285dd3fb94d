import { assertNotNestedAgent } from "@phux/agents/state/NestedAgents";
import type { ProcessInspector } from "@phux/substrate/process/ProcessInspector";
import type { Request } from "../../request/Request.ts";
import type { ServerAgent } from "../../services/agent/AgentRegistry.ts";

/** Whether the client runs outside the agent's pane. */
export const isExternalClient = ({ pane }: ServerAgent, { client }: Request): boolean =>
  client.terminalId !== pane.id;

/** Throws `report_ignored` if the hook process `pid` only inherited the pane's environment. */
export function assertReportOrigin(
  inspector: ProcessInspector,
  agent: ServerAgent,
  pid: number | undefined,
  request: Request,
): void {
  if (pid === undefined || isExternalClient(agent, request)) return;
  assertNotNestedAgent(inspector, agent, pid);
}
