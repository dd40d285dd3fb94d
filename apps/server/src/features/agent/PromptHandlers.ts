import {
  deliverPrompt,
  findEarlierDelivery,
  normalizePromptText,
  type Prompt,
  type PromptDelivery,
} from "@phux/agents/prompt/PromptDelivery";
import { getAgentIdentity } from "@phux/agents/state/AgentIdentity";
import type { Output } from "@phux/protocol/Catalog";
import { PhuxError } from "@phux/protocol/PhuxError";
import { formatPaneId } from "@phux/protocol/Selector";
import { createHexId } from "@phux/runtime/Ids";
import { ClockService } from "@phux/runtime/Services";
import { createDeadline, type WaitOptions } from "@phux/runtime/WaitOptions";
import * as Effect from "effect/Effect";
import { defineHandlers, type Request } from "../../request/Request.ts";
import { AgentRegistry } from "../../services/agent/AgentRegistry.ts";
import { PaneInventory } from "../../services/PaneInventory.ts";
import { resolveTurn } from "./TurnResolver.ts";
import { type WaitResult, waitForTurnResult } from "./WaitResult.ts";

export const promptHandlers = Effect.gen(function* () {
  const agents = yield* AgentRegistry.Service;
  const inventory = yield* PaneInventory.Service;
  const clock = yield* ClockService;
  const { turns } = agents;

  /** A retry gets the turn of its first request even if that pane has closed. */
  async function deliverToTarget(
    target: string,
    prompt: Prompt,
    { targets }: Request,
    options: WaitOptions,
  ): Promise<PromptDelivery> {
    const paneId = turns.getAttempt(prompt.idempotency_key)?.pane;
    const hasPaneClosed =
      paneId !== undefined && !targets.filterAllowed().some(({ id }) => id === paneId);
    if (hasPaneClosed) return findEarlierDelivery(turns, undefined, prompt)!;
    return deliverPrompt(turns, agents.getAgent(targets.resolvePane(target)), prompt, options);
  }

  return defineHandlers({
    async "agent.prompt"(input, request) {
      if (input.until && !input.wait) {
        throw new PhuxError("invalid_argument", "`until` needs `wait`");
      }
      const idempotency_key = input.idempotency_key?.toLowerCase() ?? createHexId();
      const prompt = { ...input, text: normalizePromptText(input.text), idempotency_key };
      const startedAtMs = clock.getMonotonicMs();
      const options = { signal: request.signal, deadline: createDeadline(clock, input.timeout_ms) };
      const delivery = await deliverToTarget(input.target, prompt, request, options).catch(
        (error: unknown) => {
          const isUnknown = error instanceof PhuxError && error.code === "delivery_unknown";
          throw isUnknown ? error.with({ outcome: "unknown", idempotency_key }) : error;
        },
      );
      const submittedAtMs = clock.getMonotonicMs();
      const turn = resolveTurn(agents, inventory, { turn: delivery.turn }, request);

      const buildResult = (waitResult?: WaitResult): Output<"agent.prompt"> => ({
        schema_version: 1,
        terminal: formatPaneId(turn.pane),
        ...delivery,
        outcome: waitResult?.outcome ?? turn.outcome,
        question: waitResult?.question ?? null,
        edge: waitResult?.edge ?? null,
        agent: getAgentIdentity(agents.findAgent(turn.pane)),
        delivery: "ok",
        operation_id: idempotency_key,
        staleness_bound_ms: null,
        submit_ms: Math.round(submittedAtMs - startedAtMs),
        transition_observed: waitResult?.satisfied ?? false,
        matched_by: waitResult?.satisfied ? "transition" : null,
        waited_ms: waitResult ? Math.round(clock.getMonotonicMs() - submittedAtMs) : null,
        degraded_to_polling: false,
      });
      if (!input.wait) return buildResult();
      return waitForTurnResult(agents, turn, input.until, options).then(
        buildResult,
        (error: PhuxError) => {
          throw new PhuxError(error.code, `submitted as turn ${turn.id}, but ${error.message}`, {
            remedy: `do not send it again; follow it with \`phux agent wait --turn ${turn.id}\``,
            outcome: "committed",
            document: buildResult(error.document as WaitResult | undefined),
          });
        },
      );
    },
  });
});
