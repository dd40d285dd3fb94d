import type { AgentSummary } from "../view-model/AgentSummary.ts";
import type { Span } from "../paint/Line.ts";
import type { Pen } from "../paint/Pen.ts";
import type { Theme } from "../paint/Theme.ts";

// Each state has its own symbol, so that states can be told apart without colour.
const stateStyles = {
  blocked: ["●", "blocked"],
  error: ["✗", "blocked"],
  done: ["✓", "done"],
  working: ["◐", "working"],
  idle: ["○", "dim"],
  unknown: ["·", "dim"],
} as const;

export const getStatePen = ({ state }: AgentSummary, theme: Theme): Pen =>
  theme[stateStyles[state][1]];

/** Returns the state's symbol and a space, or an empty span if `agent` is undefined. */
export const renderAgentSymbol = (agent: AgentSummary | undefined, theme: Theme): Span =>
  agent ? [`${stateStyles[agent.state][0]} `, getStatePen(agent, theme)] : [""];
