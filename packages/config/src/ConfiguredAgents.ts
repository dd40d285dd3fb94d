import { agentStates, attentionLevels } from "@phux/protocol/AgentNames";
import type { Plugin } from "./Plugins.ts";

type State = (typeof agentStates)[number];
type Attention = (typeof attentionLevels)[number];

/** A pane's agent record. `asked` says whether the pane has an open question. */
export interface LiveAgent {
  readonly terminal: string;
  readonly name: string;
  readonly kind: string | null;
  readonly state: State;
  readonly attention: Attention;
  readonly asked: boolean;
}

const statesByUrgency: readonly State[] = ["unknown", "idle", "working", "done", "blocked"];

const applyOpenQuestion = (agent: LiveAgent): LiveAgent =>
  agent.asked && agent.state === "unknown"
    ? { ...agent, state: "blocked", attention: "high" }
    : agent;

const compareByUrgency = (a: LiveAgent, b: LiveAgent) =>
  attentionLevels.indexOf(b.attention) - attentionLevels.indexOf(a.attention) ||
  Number(b.asked) - Number(a.asked) ||
  statesByUrgency.indexOf(b.state) - statesByUrgency.indexOf(a.state);

/** The document of `phux config agents`. `live` is null if no server answered. */
export function listConfiguredAgents(
  plugins: readonly Plugin[],
  live: readonly LiveAgent[] | null,
) {
  const records = (live ?? []).map(applyOpenQuestion).sort(compareByUrgency);
  const agents = plugins.flatMap((plugin) =>
    plugin.agents.map(({ id, label, description = null, state, attention, contexts }) => {
      const runtime = records.find(({ kind, name }) => (kind ?? name.toLowerCase()) === id) ?? null;
      return {
        plugin_id: plugin.id,
        plugin_enabled: plugin.enabled,
        id,
        label,
        description,
        state: runtime?.state ?? state,
        attention: runtime?.attention ?? attention,
        source: runtime ? ("runtime" as const) : ("manifest" as const),
        declared: { state, attention },
        runtime,
        contexts,
      };
    }),
  );
  return { schema_version: 2 as const, live: live !== null, agents };
}
