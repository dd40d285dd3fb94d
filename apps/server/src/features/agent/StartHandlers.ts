import { withKeyboard } from "@phux/agents/prompt/AgentKeyboard";
import { createNotSentError } from "@phux/agents/state/AgentErrors";
import { waitForAgentReady } from "@phux/agents/state/AgentStartup";
import {
  findIntegration,
  findIntegrationForKind,
  loadIntegrations,
} from "@phux/config/Integrations";
import { type Launch, resolveLaunch } from "@phux/config/Launch";
import { formatShellLine } from "@phux/config/ShellLine";
import type { Input, Output } from "@phux/protocol/Catalog";
import { PhuxError } from "@phux/protocol/PhuxError";
import { agentNamePattern } from "@phux/protocol/Selector";
import { createDeadline, limitTimeout, type WaitOptions } from "@phux/runtime/WaitOptions";
import * as Effect from "effect/Effect";
import { defineHandlers } from "../../request/Request.ts";
import { AgentRegistry, type ServerAgent } from "../../services/agent/AgentRegistry.ts";
import { LastStateRecorder } from "../../services/LastStateRecorder.ts";

const defaultTimeoutMs = 60_000;
/** How long to wait for a previous command that is about to exit. */
const commandExitTimeoutMs = 1000;

function isAtEmptyPrompt({ pane }: ServerAgent): boolean {
  const { prompt, hasDraft, pid } = pane;
  return prompt.isWaiting && !hasDraft && pane.getForegroundProcess()?.pid === pid;
}

/** Throws `target_not_shell` unless the pane's own shell reaches an empty prompt. */
async function waitForEmptyPrompt(agent: ServerAgent, options: WaitOptions): Promise<void> {
  await agent.pane.waitForInputReady(options);
  const promptOptions = limitTimeout(agent.clock, options, commandExitTimeoutMs);
  if (await agent.waitUntil(() => isAtEmptyPrompt(agent), promptOptions)) return;
  agent.runCheck();
  const { isShell, process } = agent.foreground;
  const reason = isShell
    ? "its own shell is not at an empty prompt"
    : `the pane is running ${process?.name ?? "a program"}`;
  throw createNotSentError(agent, "target_not_shell", reason);
}

export const startHandlers = Effect.gen(function* () {
  const agents = yield* AgentRegistry.Service;
  const recorder = yield* LastStateRecorder.Service;
  /** The names of agents whose launch command has not been typed yet. */
  const reservedNames = new Set<string>();

  /** Takes `name` from agents that have departed. Throws if a running or starting one has it. */
  function reserveName(agent: ServerAgent, name: string, kind: string): void {
    if (name !== kind) {
      const holders = agents
        .listAgents()
        .filter((other) => other !== agent && other.tracker.record?.name === name);
      for (const holder of holders) holder.runCheck();
      if (reservedNames.has(name) || holders.some(({ hasDeparted }) => !hasDeparted)) {
        throw createNotSentError(agent, "agent_name_conflict", `another agent is named '${name}'`);
      }
      for (const holder of holders) agents.declareRecord(holder, null);
    }
    reservedNames.add(name);
  }

  const typeLaunchCommand = (
    agent: ServerAgent,
    {
      name,
      kind,
      force,
      args = [],
    }: Pick<Input<"agent.start">, "name" | "kind" | "force" | "args">,
    launch: Launch,
    options: WaitOptions,
  ): Promise<void> =>
    withKeyboard(agent, options, async (keyboard) => {
      if (!force) await waitForEmptyPrompt(agent, options);
      agent.runCheck();
      // Until the previous agent's departure is confirmed, its state would count as the new one's.
      await agent.waitUntil(
        () => !agent.tracker.leaving,
        limitTimeout(agent.clock, options, commandExitTimeoutMs),
      );
      const shell = agent.foreground.isShell ? agent.foreground.process!.name : "sh";
      const cwd = launch.working_directory === "plugin-root" ? launch.cwd : undefined;
      await keyboard.pasteText(formatShellLine(launch.argv, shell, { env: launch.env, cwd }));
      agents.declareRecord(agent, { name, kind, state: "unknown" });
      agents.setResumeRecord(agent, launch.record);
      const launchedAs = {
        plugin_id: launch.plugin,
        integration_id: launch.integration,
        extra: args,
      };
      recorder.recordAgentStart(agent.pane, { name, kind, launch: launchedAs });
      await keyboard.pressKeys(["Enter"]);
    });

  return defineHandlers({
    async "agent.start"(input, { targets, signal }): Promise<Output<"agent.start">> {
      const { name, no_wait, force } = input;
      if (!agentNamePattern.test(name)) {
        throw new PhuxError("invalid_agent_name", `invalid agent name '${name.slice(0, 80)}'`);
      }
      const agent = agents.getAgent(targets.resolveRunningPane(input.target));
      const manifest = agents.reloadRules().find(input.kind);
      const kind = manifest?.kind ?? input.kind;
      const integration =
        input.integration === undefined
          ? findIntegrationForKind(loadIntegrations(), kind)
          : findIntegration(loadIntegrations(), input.integration);
      if (!no_wait && !(manifest && agent.isDetectionEnabled)) {
        const cause = manifest ? "PHUX_AGENT_DETECT is 0" : "it has no manifest";
        const reason = `cannot detect when ${kind} is ready: ${cause}`;
        throw createNotSentError(agent, "agent_detection_unavailable", reason);
      }
      const launch = resolveLaunch(integration, { cwd: "/", extra: input.args, env: {} });
      const deadline = createDeadline(agent.clock, input.timeout_ms ?? defaultTimeoutMs);
      const options = { signal, deadline };

      reserveName(agent, name, kind);
      await typeLaunchCommand(agent, { ...input, kind }, launch, options).finally(() =>
        reservedNames.delete(name),
      );
      const readiness = no_wait
        ? null
        : await waitForAgentReady(agent, kind, options).catch((error: PhuxError) => {
            if (error.code === "agent_departed" || error.code === "agent_kind_mismatch") {
              agents.declareRecord(agent, null);
              agents.setResumeRecord(agent, null);
              recorder.forgetAgent(agent.pane);
            }
            throw error.with({ outcome: "committed" });
          });
      return {
        schema_version: 1,
        terminal: agent.terminal,
        name,
        kind,
        integration: launch.integration,
        started: true,
        ready: readiness !== null,
        state: agent.state,
        question: agent.question,
        shell_check: force ? "forced" : "at_prompt",
        readiness,
      };
    },
  });
});
