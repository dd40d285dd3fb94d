// Decides whether a prompt may be typed now. This module writes no input.
import type { PhuxError } from "@phux/protocol/PhuxError";
import { limitTimeout, type WaitOptions } from "@phux/runtime/WaitOptions";
import { createNotSentError } from "../state/AgentErrors.ts";
import { assertExpectedAgent, type ExpectedAgent } from "../state/AgentIdentity.ts";
import type { AgentPane } from "../state/AgentPane.ts";
import { startupTimeoutMs, waitForStartupScreen } from "../state/AgentStartup.ts";

export interface PromptOptions extends ExpectedAgent {
  readonly text: string;
  /** Wait for a working agent to finish. */
  readonly queue?: boolean;
  /** Type even if the input box is not on screen. */
  readonly force?: boolean;
}

/** An agent can report the end of a turn this long before it redraws its input box. */
const redrawTimeoutMs = 1000;

function findInputBoxBlocker(agent: AgentPane, { force }: PromptOptions): PhuxError | undefined {
  const inputBox = agent.readInputBox();
  if (inputBox?.draft && !agent.ownsDraft) {
    return createNotSentError(agent, "agent_has_draft", "its input box holds a draft");
  }
  if (!inputBox || inputBox.ready || force) return undefined;
  // The manifest may not match this version's input box. Accept that only on evidence of idleness.
  const { detection, manifest } = agent.tracker;
  const isStateAssumed = detection.sources[0]?.kind === "identity";
  const isPastStartup = agent.foreground.ageMs > manifest!.startupMs;
  if (!agent.hasShownInputBox && !isStateAssumed && isPastStartup) return undefined;
  const remedy = "look at the pane with `phux snapshot`, and pass --force if it can take a prompt";
  return createNotSentError(agent, "agent_not_ready", "its input box is not on screen", remedy);
}

/** Returns the error that explains why the agent cannot take `prompt` now, if it cannot. */
export function findPromptBlocker(agent: AgentPane, prompt: PromptOptions): PhuxError | undefined {
  const { state, tracker, question, foreground, pane } = agent;
  const createNotReadyError = (reason: string): PhuxError =>
    createNotSentError(agent, "agent_not_ready", reason);
  if (agent.hasDeparted) return createNotSentError(agent, "agent_departed", "its agent has gone");
  if (state === "blocked" || question || agent.readVisibleDialog()) {
    const suffix = question ? `: ${question.question.slice(0, 200)}` : "";
    return createNotSentError(agent, "agent_blocked", `its agent is blocked${suffix}`);
  }
  if (state === "working") return createNotSentError(agent, "agent_busy", "its agent is working");
  if (foreground.isShell) return createNotReadyError("a shell is in the foreground");
  if (foreground.process?.stopped) return createNotReadyError("its agent's process is stopped");
  if (tracker.manifest && state === "unknown") {
    return createNotReadyError("its agent is still starting");
  }
  const blocker = findInputBoxBlocker(agent, prompt);
  if (blocker || !prompt.text.includes("\n") || pane.grid.modes.bracketedPaste) return blocker;
  const reason = "bracketed paste is off, so each line of `text` would be submitted alone";
  return createNotSentError(agent, "invalid_argument", reason, "send one line");
}

/** Returns how long to wait for `blocker` to clear. Zero means that it is permanent. */
function getBlockerTimeoutMs(agent: AgentPane, blocker: PhuxError, prompt: PromptOptions): number {
  if (blocker.code === "agent_busy") return prompt.queue ? Infinity : 0;
  if (blocker.code !== "agent_not_ready") return 0;
  const { isShell, ageMs } = agent.foreground;
  return Math.max(redrawTimeoutMs, isShell ? 0 : startupTimeoutMs - ageMs);
}

/** Waits for transient blockers to clear, and throws any other. */
export async function waitUntilPromptable(
  agent: AgentPane,
  prompt: PromptOptions,
  options: WaitOptions,
): Promise<void> {
  for (;;) {
    if (!findPromptBlocker(agent, prompt)) await waitForStartupScreen(agent, options);
    assertExpectedAgent(agent, prompt);
    const blocker = findPromptBlocker(agent, prompt);
    if (!blocker) return;
    const timeoutMs = getBlockerTimeoutMs(agent, blocker, prompt);
    if (timeoutMs === 0) throw blocker;
    const hasCleared = await agent.waitUntil(
      () => findPromptBlocker(agent, prompt)?.code !== blocker.code,
      limitTimeout(agent.clock, options, timeoutMs),
    );
    if (!hasCleared) throw timeoutMs === Infinity ? blocker.with({}, "timed_out") : blocker;
  }
}
