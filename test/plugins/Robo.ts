import type { Sandbox } from "../support/Sandbox.ts";

export const formatManifest = (id: string) =>
  `id = "${id}"\nname = "Tools"\nversion = "1.0"\nmin_phux_version = "0.0.1"\n`;

const template = `id = "robo"
[agent_identity]
name = "robbie"
kind = "robo"
[launch]
command = ["sh", "\${PHUX_PLUGIN_ROOT}/robo.sh"]
[session_identity]
native_env = "PHUX_ROBO_SESSION_ID"
fresh_args = ["--new", "\${PHUX_AGENT_SESSION_ID}"]
resume_args = ["--continue", "\${PHUX_AGENT_SESSION_ID}"]
`;

// Like a real agent's hook, it withdraws its resume record as it ends.
const script = `printf '<%s>\\n' "$@"
echo "plugin=$PHUX_PLUGIN_ID"; echo "id=$PHUX_ROBO_SESSION_ID"; echo "in=$PWD"; echo ready
trap 'phux meta rm phux.agent-session/v1; exit' HUP TERM
read -r line
`;

/** Links a plugin with a stand-in agent, which prints how it was started and waits for a line. */
export async function linkRobo(box: Sandbox, id = "acme"): Promise<void> {
  box.writeFile(`${id} é/integrations/robo.toml`, template);
  box.writeFile(`${id} é/robo.sh`, script);
  await box.runOk("plugin", "link", box.writeFile(`${id} é/phux-plugin.toml`, formatManifest(id)));
}

export async function readStartLine(box: Sandbox, pane: string): Promise<string> {
  await box.runOk("wait", pane, "--until", "ready", "--timeout", 20);
  return box.runOk("snapshot", pane, "--plain");
}

export const formatReportCommand = (box: Sandbox, pane: string, native_id: string) => {
  const record = { plugin_id: "acme", integration_id: "robo", native_id };
  return box.runOk("meta", "set", pane, "phux.agent-session/v1", JSON.stringify(record));
};
