// Delivers a prompt at most once for each idempotency key.
import { createHash } from "node:crypto";
import type { AgentState } from "@phux/detector";
import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";
import { Mutex } from "@phux/runtime/Mutex";
import type { WaitOptions } from "@phux/runtime/WaitOptions";
import { assertExpectedAgent } from "../state/AgentIdentity.ts";
import { createNotSentError } from "../state/AgentErrors.ts";
import type { AgentPane } from "../state/AgentPane.ts";
import { waitForAgentDetection } from "../state/AgentStartup.ts";
import { formatTurnId } from "../turns/TurnRecord.ts";
import type { TurnStore } from "../turns/TurnStore.ts";
import { type AgentKeyboard, withKeyboard } from "./AgentKeyboard.ts";
import { findPromptBlocker, type PromptOptions, waitUntilPromptable } from "./PromptGate.ts";
import { submitPrompt } from "./PromptSubmission.ts";

export interface Prompt extends PromptOptions {
  readonly idempotency_key: string;
}

/** These fields are part of the result of `agent.prompt`. */
export interface PromptDelivery {
  readonly turn: string;
  readonly replayed: boolean;
  /** The number of times that Enter was pressed. */
  readonly attempts: number;
  readonly pre_submit_state: AgentState;
}

/** Converts line endings to LF, and trims whitespace and a byte-order mark. */
export function normalizePromptText(rawText: string): string {
  const byteCount = Buffer.byteLength(rawText);
  if (byteCount > limits.promptBytes) {
    const message = `the prompt has ${byteCount} bytes; the limit is ${limits.promptBytes}`;
    throw new PhuxError("input_too_large", message);
  }
  const text = rawText.replace(/\r\n?/g, "\n").trim();
  if (text === "") throw new PhuxError("invalid_argument", "the prompt is empty");
  return text;
}

const hashText = (text: string): string => createHash("sha256").update(text).digest("base64");

/**
 * Returns the delivery of an earlier request with the same key, if there was one. `agent` is
 * undefined if the pane of that request has closed.
 */
export function findEarlierDelivery(
  turns: TurnStore,
  agent: AgentPane | undefined,
  { idempotency_key: key, text }: Prompt,
): PromptDelivery | undefined {
  const attempt = turns.getAttempt(key);
  if (!attempt) return undefined;
  if (attempt.digest !== hashText(text) || (agent && agent.pane.id !== attempt.pane)) {
    const message = `\`idempotency_key\` ${key} was used for another prompt or pane`;
    throw new PhuxError("duplicate_operation", message);
  }
  if (!attempt.turn) {
    const message = `an earlier request with \`idempotency_key\` ${key} sent this prompt; no turn followed`;
    throw new PhuxError("delivery_unknown", message);
  }
  const pre_submit_state = agent?.state ?? "unknown";
  return { turn: attempt.turn, replayed: true, attempts: 0, pre_submit_state };
}

/** Returns undefined if input that held the lock first has left the agent unable to take `prompt`. */
async function submitIfPromptable(
  turns: TurnStore,
  agent: AgentPane,
  keyboard: AgentKeyboard,
  prompt: Prompt,
): Promise<PromptDelivery | undefined> {
  const { text, idempotency_key: key } = prompt;
  assertExpectedAgent(agent, prompt);
  if (findPromptBlocker(agent, prompt)) return undefined;
  turns.finalizeReply(agent);
  const pre_submit_state = agent.state;
  const { turn, enterCount } = await submitPrompt(agent, keyboard, text, () =>
    turns.recordAttempt(agent, { key, digest: hashText(text), text }),
  );
  const turnId = formatTurnId(agent.pane.id, turn.number);
  return { turn: turnId, replayed: false, attempts: enterCount, pre_submit_state };
}

/** Held by the first queued prompt of each agent, so that a later one cannot overtake it. */
const queueLocks = new WeakMap<AgentPane, Mutex>();

/** Submits `prompt`, unless an earlier request with its key has. */
export async function deliverPrompt(
  turns: TurnStore,
  agent: AgentPane,
  prompt: Prompt,
  options: WaitOptions,
): Promise<PromptDelivery> {
  if (!prompt.queue || turns.getAttempt(prompt.idempotency_key)) {
    return deliverWhenPromptable(turns, agent, prompt, options);
  }
  if (!queueLocks.has(agent)) queueLocks.set(agent, new Mutex(agent.clock));
  const releaseLock = await queueLocks.get(agent)!.acquireLock(options);
  // At the deadline, an earlier request with the same key may have submitted the prompt.
  if (!releaseLock && !turns.getAttempt(prompt.idempotency_key)) {
    throw createNotSentError(agent, "timed_out", "an earlier prompt is still queued");
  }
  return deliverWhenPromptable(turns, agent, prompt, options).finally(releaseLock);
}

async function deliverWhenPromptable(
  turns: TurnStore,
  agent: AgentPane,
  prompt: Prompt,
  options: WaitOptions,
): Promise<PromptDelivery> {
  const key = prompt.idempotency_key;
  for (;;) {
    if (!turns.getAttempt(key)) {
      await waitForAgentDetection(agent, options);
      // A retry that overlaps its first request finds the agent busy with the same prompt.
      await waitUntilPromptable(agent, prompt, options).catch((error: unknown) => {
        if (!turns.getAttempt(key) && !agent.isSubmitting) throw error;
      });
    }
    const delivery = await agent.withPromptLock(options, async () => {
      try {
        return (
          findEarlierDelivery(turns, agent, prompt) ??
          (await withKeyboard(agent, { signal: options.signal }, (keyboard) =>
            submitIfPromptable(turns, agent, keyboard, prompt),
          ))
        );
      } catch (error) {
        if ((error as PhuxError).code === "not_submitted") turns.deleteAttempt(key);
        throw error;
      }
    });
    if (delivery) return delivery;
  }
}
