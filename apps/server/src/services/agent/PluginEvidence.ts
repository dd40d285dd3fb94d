// A plugin's `[[agents]]` entries identify agents. Their `state` is a constant in the plugin's
// manifest, so it is listed as evidence with zero confidence, and never becomes a pane's state.
import type { AgentPane } from "@phux/agents/state/AgentPane";
import type { Plugin } from "@phux/config/Plugins";
import { programNames } from "@phux/detector";
import type { Detection } from "@phux/protocol/Detection";

/** Returns the agent's detection, with the plugin entry that matches its record or its program. */
export function addPluginEvidence(agent: AgentPane, plugins: readonly Plugin[]): Detection {
  const { detection, record, manifest } = agent.tracker;
  const process = agent.isDetectionEnabled && !agent.pane.hasExited && agent.foreground.process;
  const name = record
    ? (record.kind ?? record.name.toLowerCase())
    : process && programNames(process.argv)[0];
  const plugin = plugins.find(({ agents }) => agents.some(({ id }) => id === name));
  if (!plugin) return detection;

  const { id, label, state } = plugin.agents.find((entry) => entry.id === name)!;
  const signal = `${plugin.id}/${id}`;
  return {
    ...detection,
    agent: manifest ? detection.agent : { id: record?.name ?? id, label, kind: "plugin" },
    explanation: record ? detection.explanation : `the plugin agent ${signal} reports no state`,
    sources: [
      ...detection.sources,
      { kind: "plugin_report", signal, confidence: 0, observed: state },
    ],
  };
}
