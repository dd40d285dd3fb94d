import { PhuxError } from "@phux/protocol/PhuxError";
import {
  getRemainingMs,
  limitTimeout,
  type WaitOptions,
  waitForDelay,
} from "@phux/runtime/WaitOptions";
import { withKeyboard } from "../prompt/AgentKeyboard.ts";
import { createNotSentError } from "../state/AgentErrors.ts";
import { assertExpectedAgent, type ExpectedAgent } from "../state/AgentIdentity.ts";
import type { AgentPane } from "../state/AgentPane.ts";
import { waitForOutputIdle } from "../state/OutputIdle.ts";
import { formatTurnId } from "./TurnRecord.ts";

/** How long the interrupt keys have to take effect before they are sent again. */
const retryDelayMs = 3000;
const redraw = { idleMs: 200, timeoutMs: 1000 };

/**
 * Sends the manifest's interrupt keys until the turn ends. Returns the id of that turn, or undefined
 * if none was in progress. Throws `not_interrupted` at `options.deadline`.
 */
export function interruptTurn(
  agent: AgentPane,
  expected: ExpectedAgent,
  options: WaitOptions & { deadline: number },
): Promise<string | undefined> {
  const { clock, tracker, terminal } = agent;
  const { signal, deadline } = options;

  return withKeyboard(agent, { signal }, async (keyboard) => {
    assertExpectedAgent(agent, expected);
    const { turn, manifest } = tracker;
    // Outside a turn, Escape clears drafts and opens menus, and in a start-up dialog it quits.
    if (!turn && agent.state === "blocked") {
      throw createNotSentError(agent, "agent_blocked", "its agent is blocked outside any turn");
    }
    if (!turn) return undefined;
    if (!manifest?.input.interruptKeys.length) {
      const reason = "no manifest defines its agent's `interrupt-keys`";
      const remedy = "send them with `phux agent send-keys`, or set `interrupt-keys` in a manifest";
      throw createNotSentError(agent, "agent_not_recognized", reason, remedy);
    }
    const { interruptKeys, keyPauseMs } = manifest.input;
    const hasTurnEnded = (): boolean => tracker.turn?.number !== turn.number;

    do {
      for (const [index, key] of interruptKeys.entries()) {
        if (index > 0) await waitForDelay(clock, options, keyPauseMs);
        agent.runCheck();
        if (hasTurnEnded() || tracker.leaving) break;
        agent.markInterruptSent(turn);
        await keyboard.pressKeys([key]);
      }
      await agent.waitUntil(hasTurnEnded, limitTimeout(clock, options, retryDelayMs));
      // A timer can fire up to 1 ms before its deadline.
    } while (!hasTurnEnded() && getRemainingMs(clock, deadline) > 1);

    if (!hasTurnEnded()) {
      agent.clearInterruptMark();
      throw new PhuxError("not_interrupted", `${terminal} is still ${agent.state}`);
    }
    // Some agents put an interrupted prompt back in their input box.
    const redrawOptions = limitTimeout(clock, { signal }, redraw.timeoutMs);
    await waitForOutputIdle(agent, redraw.idleMs, redrawOptions);
    if (agent.ownsDraft) await keyboard.eraseDraft();
    return formatTurnId(agent.pane.id, turn.number);
  });
}
