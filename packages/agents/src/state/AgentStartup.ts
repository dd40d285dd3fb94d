// Waits for the stages of an agent's start-up.
import { PhuxError } from "@phux/protocol/PhuxError";
import { limitTimeout, type WaitOptions } from "@phux/runtime/WaitOptions";
import { waitForQuestion } from "../dialog/QuestionWait.ts";
import type { AgentPane } from "./AgentPane.ts";
import { waitForOutputIdle } from "./OutputIdle.ts";

/** How long after its start a command may still be identified as an agent. */
const identifyTimeoutMs = 5000;
/** How long an agent may take to show its input box. */
export const startupTimeoutMs = 30_000;
/** How long after its start an agent that matches no rule may still be loading. */
const loadingTimeoutMs = 15_000;
const dialogSettleTimeoutMs = 1000;
const stableScreen = { idleMs: 700, timeoutMs: 2500 };

/** Requires `isQuiet`, because keys that were just sent may not have reached the shell. */
const isNoCommandRunning = ({ pane }: AgentPane): boolean =>
  pane.hasExited || (pane.isQuiet && pane.prompt.isWaiting);

/** Waits for a pane that may be starting an agent to get a record. Returns whether it has one. */
export async function waitForAgentDetection(
  agent: AgentPane,
  options: WaitOptions,
): Promise<boolean> {
  const { clock, tracker, foreground } = agent;
  const isDetected = (): boolean => tracker.record !== null && !agent.hasDeparted;
  agent.runCheck();
  if (isDetected()) return true;
  await agent.waitUntil(
    () => isDetected() || isNoCommandRunning(agent),
    limitTimeout(clock, options, identifyTimeoutMs - (foreground.isShell ? 0 : foreground.ageMs)),
  );
  return isDetected();
}

/** Waits for a new agent's output to stop, since a dialog may replace its first input box. */
export async function waitForStartupScreen(agent: AgentPane, options: WaitOptions): Promise<void> {
  const { clock, tracker } = agent;
  const { ageMs } = agent.foreground;
  const hadTurn = clock.getEpochMs() - (tracker.lastTurn?.started_at_ms ?? 0) < ageMs;
  const isScreenDerived = tracker.detection.sources[0]?.kind === "screen";
  if (hadTurn || ageMs > startupTimeoutMs || !isScreenDerived) return;
  const idleOptions = limitTimeout(clock, options, stableScreen.timeoutMs);
  await waitForOutputIdle(agent, stableScreen.idleMs, idleOptions);
  agent.runCheck();
}

/** Waits for a just-launched agent of `kind` to have a state, and returns the evidence for it. */
export async function waitForAgentReady(agent: AgentPane, kind: string, options: WaitOptions) {
  const { clock, tracker, terminal } = agent;
  const startedAtMs = clock.getMonotonicMs();
  const hasState = (): boolean => tracker.manifest !== undefined && agent.state !== "unknown";
  let observationCount = 0;
  const isSettled = await agent.waitUntil(() => {
    observationCount++;
    return hasState() || isNoCommandRunning(agent);
  }, options);
  if (!isSettled) throw new PhuxError("agent_start_timeout", `${kind} is not ready in ${terminal}`);

  const isStateAssumed = (): boolean => tracker.detection.sources[0]?.kind === "identity";
  const isLoading = (): boolean =>
    hasState() && isStateAssumed() && agent.readInputBox()?.ready === false;
  await agent.waitUntil(
    () => !isLoading(),
    limitTimeout(clock, options, loadingTimeoutMs - agent.foreground.ageMs),
  );
  if (agent.state === "idle") await waitForStartupScreen(agent, options);
  await agent.waitUntil(
    () => agent.state === "blocked" || !agent.readVisibleDialog(),
    limitTimeout(clock, options, dialogSettleTimeoutMs),
  );
  await waitForQuestion(agent, options);
  if (!hasState() || agent.hasDeparted) {
    // The last non-blank row is the shell's prompt.
    const lastOutput = agent.screen.rows.filter((row) => row.trim() !== "").at(-2) ?? "";
    const message = `${kind} exited during start-up in ${terminal}: ${lastOutput}`;
    throw new PhuxError("agent_departed", message);
  }
  const { manifest, detection } = tracker;
  if (manifest!.kind !== kind) {
    throw new PhuxError("agent_kind_mismatch", `${terminal} runs ${manifest!.kind}, not ${kind}`);
  }
  const source = detection.sources[0]!;
  return {
    identity: kind,
    transition: { from: "unknown", to: agent.state, via: "push" },
    state_source: source.kind,
    matched_rule: source.kind === "screen" ? source.signal : null,
    fallback_reason: isStateAssumed() ? detection.explanation : null,
    manifest_asserts_idle: manifest!.rules.some(({ state }) => state === "idle"),
    latency_ms: Math.round(clock.getMonotonicMs() - startedAtMs),
    observations: observationCount,
  } as const;
}
