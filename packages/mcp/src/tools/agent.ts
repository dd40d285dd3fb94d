import { defaultWaitSecs, deriveTool } from "../Tool.ts";

const waitOverrides = {
  set: "agents",
  waitSecs: defaultWaitSecs,
  toleratedErrors: ["timed_out"],
} as const;

export const agentTools = [
  deriveTool("agent.start", { set: "agents", waitSecs: defaultWaitSecs }),
  deriveTool("agent.prompt", {
    ...waitOverrides,
    description:
      "Submit a prompt to an agent, and wait until its turn ends or it is blocked. If `outcome` is null it is still working: pass `turn` to phux_agent_wait. phux_agent_read gives the reply.",
    describe: { wait: "False returns once the agent accepts it." },
    sendRequest: (phux, { wait = true, ...input }, { onNotice }) =>
      phux.agents.prompt({ ...input, wait, onNotice }),
  }),
  deriveTool("agent.wait", { ...waitOverrides, checksOnce: true }),
  deriveTool("agent.read", { set: "agents" }),
  deriveTool("agent.answer", { set: "agents" }),
  deriveTool("agent.interrupt", { set: "agents" }),
  deriveTool("agent.send-keys", { set: "agents" }),
  deriveTool("agent.list", { set: "agents" }),
  deriveTool("agent.show", { set: "agents" }),
  deriveTool("agent.explain", { set: "agents" }),
  deriveTool("ask", { set: "reporting" }),
  deriveTool("agent.set", { set: "reporting" }),
  deriveTool("agent.clear", { set: "reporting" }),
  deriveTool("agent.session.open", { set: "reporting", omit: ["pid"] }),
  deriveTool("agent.session.close", { set: "reporting", omit: ["pid"] }),
  deriveTool("agent.emit", { set: "reporting", omit: ["pid"] }),
  deriveTool("agent.log", { set: "reporting" }),
];
