import { PhuxError } from "@phux/protocol/PhuxError";
import type { ProcessInspector } from "@phux/substrate/process/ProcessInspector";
import type { AgentPane } from "./AgentPane.ts";

/**
 * Throws `report_ignored` if `reporterPid` belongs to an agent that only inherited the pane's
 * environment: a child of the pane's agent, or a daemon that serves several panes. The pane's agent
 * and its wrappers are consecutive ancestors in the foreground group, so any other agent among the
 * reporter's ancestors is such a case.
 */
export function assertNotNestedAgent(
  inspector: Pick<ProcessInspector, "getProcess">,
  { pane, tracker, terminal }: AgentPane,
  reporterPid: number,
): void {
  const foregroundPgid = pane.getForegroundProcess()?.pgid;
  let position: "below" | "within" | "above" = "below";
  let ancestor = inspector.getProcess(reporterPid);
  while (ancestor) {
    const isAgent = tracker.rulebook.identify(ancestor.argv) !== undefined;
    if (isAgent && (position === "above" || ancestor.pgid !== foregroundPgid)) {
      const message = `process ${reporterPid} reports for an agent that is not the agent of ${terminal}`;
      throw new PhuxError("report_ignored", message);
    }
    if (isAgent) position = "within";
    else if (position === "within") position = "above";
    ancestor = ancestor.pid === pane.pid ? undefined : inspector.getProcess(ancestor.ppid);
  }
}
