// The result document of `agent.wait`, which `agent.prompt` also uses.
import type { StateEdge } from "@phux/agents/state/AgentFacts";
import { getAgentIdentity } from "@phux/agents/state/AgentIdentity";
import type { TurnRecord } from "@phux/agents/turns/TurnRecord";
import { turnEndStates, waitForTurn } from "@phux/agents/turns/TurnWait";
import type { Output } from "@phux/protocol/Catalog";
import { PhuxError } from "@phux/protocol/PhuxError";
import { formatPaneId } from "@phux/protocol/Selector";
import type { WaitOptions } from "@phux/runtime/WaitOptions";
import type { AgentRegistry, ServerAgent } from "../../services/agent/AgentRegistry.ts";

export type WaitResult = Output<"agent.wait">;

/** The edge that ends a turn is stamped up to this long after the turn's end time. */
const maxStampLagMs = 2;

/** Returns an upper bound on the stamps of the turn's edges. It is infinite for an open turn. */
export const getTurnEndStamp = (turn: TurnRecord | undefined): number =>
  ((turn?.endedMs ?? Infinity) + maxStampLagMs) * 1000;

/** Describes `agent` since the stamp `since`, with `satisfied` false. */
export function buildWaitResult(
  agents: AgentRegistry,
  agent: ServerAgent | undefined,
  since: number,
  turn?: TurnRecord,
): WaitResult {
  const edges = agent?.edges.filter(({ stamp }) => stamp > since) ?? [];
  const state = agent?.state ?? "unknown";
  return {
    schema_version: 1,
    terminal: agent?.terminal ?? null,
    satisfied: false,
    stale: false,
    turn: turn?.id ?? null,
    outcome: turn?.outcome ?? (state === "blocked" ? "blocked" : null),
    question: agent?.question ?? null,
    edge: null,
    agent: getAgentIdentity(agent),
    baseline: edges[0]?.from ?? state,
    state,
    cursor: since,
    observations: { edges: edges.length, pushes: edges.length, polls: 0 },
    detection: agent && !agent.pane.hasExited ? agents.describeAgent(agent) : null,
  };
}

export const describeEdge = (edge: StateEdge | undefined) =>
  edge && { edge: { from: edge.from, to: edge.to, via: "push" as const }, cursor: edge.stamp };

export const createDepartedError = (document: WaitResult): PhuxError =>
  new PhuxError("agent_departed", `the agent in ${document.terminal} has gone`, {
    document: { ...document, satisfied: false, outcome: "departed" },
  });

export function createTimeoutError(document: WaitResult): PhuxError {
  const { terminal, state, turn } = document;
  const status = terminal ? `${terminal} is ${state}` : "no agent changed state";
  const remedy =
    turn === null && state !== "working"
      ? "only a change counts; --or-current accepts the present state"
      : undefined;
  return new PhuxError("timed_out", `the wait timed out: ${status}`, { document, remedy });
}

/** Throws `agent_departed` or `timed_out`, with the result as the error's document. */
export async function waitForTurnResult(
  agents: AgentRegistry,
  record: TurnRecord,
  untilStates = turnEndStates,
  options: WaitOptions,
): Promise<WaitResult> {
  const agent = agents.findAgent(record.pane);
  const { turn, isSatisfied } = await waitForTurn(
    agents.turns,
    agent,
    record,
    untilStates,
    options,
  );
  const [since, endStamp] = [turn.fromMs * 1000, getTurnEndStamp(turn)];
  const edge = agent?.edges.findLast(({ stamp }) => stamp >= since && stamp < endStamp);
  const result = {
    ...buildWaitResult(agents, agent, since, turn),
    terminal: formatPaneId(turn.pane),
    satisfied: isSatisfied,
    ...(isSatisfied && describeEdge(edge)),
  };
  if (turn.outcome === "departed" || (!agent && !turn.outcome)) throw createDepartedError(result);
  if (isSatisfied) return result;
  throw createTimeoutError(result);
}
