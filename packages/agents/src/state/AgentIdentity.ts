import type { AgentIdentity } from "@phux/protocol/Agent";
import { createNotSentError } from "./AgentErrors.ts";
import type { AgentPane } from "./AgentPane.ts";

export interface ExpectedAgent {
  readonly expect_agent?: string;
  readonly expect_kind?: string;
}

export function getAgentIdentity(agent: AgentPane | undefined): AgentIdentity {
  const {
    name = null,
    kind = null,
    state = "unknown",
    session = null,
  } = agent?.tracker.record ?? {};
  return { name, kind, state, session };
}

/** Runs a check, and throws unless an agent that matches `expected` is in the foreground. */
export function assertExpectedAgent(agent: AgentPane, expected: ExpectedAgent): void {
  agent.runCheck();
  const { record, manifest } = agent.tracker;
  if (agent.hasDeparted) throw createNotSentError(agent, "agent_departed", "its agent has gone");
  if (!record) throw createNotSentError(agent, "no_agent_record", "the pane has no agent record");
  const kind = manifest?.kind ?? record.kind;
  const { expect_agent = record.name, expect_kind = kind } = expected;
  if (expect_agent === record.name && [kind, record.kind].includes(expect_kind)) return;
  const actual = `'${record.name}' (${kind ?? "no kind"})`;
  const reason = `its agent is ${actual}, not '${expect_agent}' (${expect_kind ?? "no kind"})`;
  throw createNotSentError(agent, "agent_mismatch", reason);
}
