import { limitTimeout, type WaitOptions } from "@phux/runtime/WaitOptions";
import type { AgentPane } from "../state/AgentPane.ts";

/** An agent can report `blocked` this long before it draws the dialog. */
const dialogDrawTimeoutMs = 700;

/** Waits briefly for a blocked agent to have a `question`. */
export async function waitForQuestion(agent: AgentPane, options: WaitOptions): Promise<void> {
  const { clock, tracker } = agent;
  if (!tracker.manifest?.dialogs.length) return;
  const blockedAtMs = (agent.edges.at(-1)?.stamp ?? 0) / 1000;
  await agent.waitUntil(
    () => agent.state !== "blocked" || agent.question !== null,
    limitTimeout(clock, options, blockedAtMs + dialogDrawTimeoutMs - clock.getEpochMs()),
  );
}
