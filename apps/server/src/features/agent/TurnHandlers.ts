import { getAgentIdentity } from "@phux/agents/state/AgentIdentity";
import { interruptTurn } from "@phux/agents/turns/TurnInterrupt";
import { readTurnReply } from "@phux/agents/turns/TurnReply";
import { formatPaneId } from "@phux/protocol/Selector";
import { ClockService } from "@phux/runtime/Services";
import { createDeadline } from "@phux/runtime/WaitOptions";
import * as Effect from "effect/Effect";
import { defineHandlers } from "../../request/Request.ts";
import { AgentRegistry } from "../../services/agent/AgentRegistry.ts";
import { PaneInventory } from "../../services/PaneInventory.ts";
import { resolveTurn } from "./TurnResolver.ts";

const defaultInterruptTimeoutMs = 10_000;

export const turnHandlers = Effect.gen(function* () {
  const agents = yield* AgentRegistry.Service;
  const inventory = yield* PaneInventory.Service;
  const clock = yield* ClockService;
  const { turns } = agents;

  return defineHandlers({
    async "agent.read"(input, request) {
      const record = resolveTurn(agents, inventory, input, request);
      const agent = agents.findAgent(record.pane);
      const { id, pane, outcome, reply } = await readTurnReply(
        clock,
        turns,
        agent,
        record,
        request,
      );
      return { schema_version: 1, terminal: formatPaneId(pane), turn: id, outcome, ...reply };
    },

    async "agent.interrupt"(input, { targets, signal }) {
      const agent = agents.getAgent(targets.resolvePane(input.target));
      const deadline = createDeadline(clock, input.timeout_ms ?? defaultInterruptTimeoutMs);
      const turnId = await interruptTurn(agent, input, { signal, deadline });
      const turn = turnId === undefined ? undefined : turns.getTurn(turnId);
      return {
        schema_version: 1,
        terminal: agent.terminal,
        interrupted: turn?.outcome === "interrupted",
        turn: turn?.id ?? null,
        outcome: turn?.outcome ?? null,
        agent: getAgentIdentity(agent),
      };
    },
  });
});
