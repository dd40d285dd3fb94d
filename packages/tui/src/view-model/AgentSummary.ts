import type { Output } from "@phux/client";

/** Most urgent first. */
const statesByUrgency = ["blocked", "error", "done", "working", "idle", "unknown"] as const;

export interface AgentSummary {
  readonly terminal: string;
  readonly name: string;
  readonly state: (typeof statesByUrgency)[number];
  /** Whether the agent has requested attention, regardless of `state`. */
  readonly hasHighAttention: boolean;
  readonly question: string | undefined;
  /** The name of the agent's session or satellite. */
  readonly location: string;
}

const getUrgencyRank = ({ state, hasHighAttention }: AgentSummary): number =>
  Math.min(statesByUrgency.indexOf(state), hasHighAttention ? 1 : Infinity);

export const summarizeAgents = ({ agents }: Output<"agent.list">): AgentSummary[] =>
  agents
    .filter(({ record, question }) => record || question)
    .map(({ terminal, record, state, error, attention, question, session }): AgentSummary => {
      // Append the dialog's other rows, which hold the command that the question refers to.
      const context = question?.text.filter((row) => row.trim() !== question.question) ?? [];
      return {
        terminal,
        name: record?.name ?? "",
        state: question ? "blocked" : error ? "error" : state,
        hasHighAttention: attention === "high",
        question: question ? [question.question, ...context].join(" ") : undefined,
        location: session ?? terminal.replace(/\/?@\d+$/, ""),
      };
    })
    .sort((a, b) => getUrgencyRank(a) - getUrgencyRank(b));
