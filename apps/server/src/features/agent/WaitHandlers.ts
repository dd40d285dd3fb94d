import { waitForQuestion } from "@phux/agents/dialog/QuestionWait";
import type { StateEdge } from "@phux/agents/state/AgentFacts";
import { waitForAgentDetection } from "@phux/agents/state/AgentStartup";
import { turnEndStates } from "@phux/agents/turns/TurnWait";
import type { Input } from "@phux/protocol/Catalog";
import { PhuxError } from "@phux/protocol/PhuxError";
import { formatPaneId } from "@phux/protocol/Selector";
import { ClockService } from "@phux/runtime/Services";
import { createDeadline, type WaitOptions, waitForEvent } from "@phux/runtime/WaitOptions";
import * as Effect from "effect/Effect";
import { defineHandlers, type Request } from "../../request/Request.ts";
import { AgentRegistry, type ServerAgent } from "../../services/agent/AgentRegistry.ts";
import { PaneInventory } from "../../services/PaneInventory.ts";
import { resolveTurn } from "./TurnResolver.ts";
import {
  buildWaitResult,
  createDepartedError,
  createTimeoutError,
  describeEdge,
  getTurnEndStamp,
  type WaitResult,
  waitForTurnResult,
} from "./WaitResult.ts";

type WaitInput = Input<"agent.wait">;

interface WaitMatch {
  readonly agent: ServerAgent;
  /** Absent if the current state matched, or if the agent departed without a transition. */
  readonly edge?: StateEdge;
  readonly hasDeparted: boolean;
}

/** Returns the first change of `agent` after the stamp `since` that ends the wait. */
function findChange(agent: ServerAgent, input: WaitInput, since: number): WaitMatch | undefined {
  const edge = agent.edges.find(({ from, to, stamp }) => {
    // Codex changes from `done` to `idle` on any key press, which ends no turn.
    if (stamp <= since || (!input.until && from === "done" && to === "idle")) return false;
    return to === "unknown" || (input.until ?? turnEndStates).includes(to);
  });
  if (edge) return { agent, edge, hasDeparted: edge.to === "unknown" };
  // An agent can depart before it has had a state.
  const hasDeparted = !input.any && agent.hasDeparted && !agent.tracker.leaving;
  return hasDeparted ? { agent, hasDeparted } : undefined;
}

/** Resolves with true once any of `agents` is detected, or with false if none can be. */
const waitForAnyDetection = (agents: ServerAgent[], options: WaitOptions): Promise<boolean> =>
  Promise.any(
    agents.map(
      async (agent) =>
        (await waitForAgentDetection(agent, options)) ||
        Promise.reject(new Error(`no agent was detected in ${agent.terminal}`)),
    ),
  ).catch(() => false);

export const waitHandlers = Effect.gen(function* () {
  const agents = yield* AgentRegistry.Service;
  const inventory = yield* PaneInventory.Service;
  const clock = yield* ClockService;

  /** Returns undefined for a wait on every pane. */
  function resolveAgents(input: WaitInput, { targets }: Request): ServerAgent[] | undefined {
    if (input.any && !input.targets?.length && input.target === undefined) return undefined;
    const panes = input.any
      ? (input.targets ?? [input.target])
          .flatMap((selector) => targets.resolveAllTargets(selector))
          .flatMap(({ pane }) => pane ?? [])
      : [targets.resolvePane(input.target, "lingering")];
    return Array.from(new Set(panes), (pane) => agents.getAgent(pane));
  }

  async function waitForStateChange(
    input: WaitInput,
    request: Request,
    options: WaitOptions,
  ): Promise<WaitResult> {
    const { until = turnEndStates, or_current, any } = input;
    const since = input.since ?? agents.createStamp();
    if (typeof since === "string") {
      const message = `\`since\` ('${since.slice(0, 80)}') is a hub's cursor, and this server is not a hub`;
      throw new PhuxError("invalid_cursor", message);
    }
    const selected = resolveAgents(input, request);
    const terminals = selected?.map(({ terminal }) => terminal);
    request.setResumeInput(any ? { targets: terminals, since } : { target: terminals![0], since });

    const isWatched = (agent: ServerAgent): boolean =>
      selected?.includes(agent) ?? request.access.isAllowed(inventory.getPaneSubject(agent.pane));
    const findEarliestMatch = (): WaitMatch | undefined => {
      const watched = selected ?? agents.listAgents().filter(isWatched);
      const getStamp = ({ edge }: WaitMatch): number => edge?.stamp ?? Infinity;
      const changes = watched.flatMap((agent) => findChange(agent, input, since) ?? []);
      if (changes.length > 0 || !or_current) {
        return changes.sort((a, b) => getStamp(a) - getStamp(b))[0];
      }
      const agent = watched.find(({ hasDeparted, state }) => !hasDeparted && until.includes(state));
      return agent && { agent, hasDeparted: false };
    };

    if (selected && !(await waitForAnyDetection(selected, options)) && !findEarliestMatch()) {
      if (!selected.some(({ tracker }) => tracker.leaving)) {
        const names = terminals!.join(" or ") || "any of `targets`";
        throw new PhuxError("no_agent_record", `no agent is in ${names}`);
      }
    }
    const match = await waitForEvent<WaitMatch>(clock, options, (settle) => {
      const earliestMatch = findEarliestMatch();
      if (earliestMatch) settle(earliestMatch);
      return agents.onUpdate((agent, { events }) => {
        if ((events.length === 0 && !agent.hasDeparted) || !isWatched(agent)) return;
        const change = findChange(agent, input, since);
        if (change) settle(change);
      }, "wait");
    });
    if (!match) {
      throw createTimeoutError(buildWaitResult(agents, any ? undefined : selected![0], since));
    }

    const { agent, edge, hasDeparted } = match;
    await waitForQuestion(agent, options);
    // A turn that ended before the change does not describe it.
    const newestTurn = agents.turns.getNewestTurn(agent);
    const isUnrelated =
      (edge && getTurnEndStamp(newestTurn) < since) ||
      (agent.state === "blocked" && newestTurn?.outcome);
    const result = {
      ...buildWaitResult(agents, agent, since, isUnrelated ? undefined : newestTurn),
      ...describeEdge(edge),
      satisfied: true,
    };
    if (hasDeparted || (!edge && agent.hasDeparted)) throw createDepartedError(result);
    return { ...result, stale: !edge };
  }

  return defineHandlers({
    "agent.wait"(input, request) {
      const { turn, any, targets, or_current, since } = input;
      if (targets && !any) throw new PhuxError("invalid_argument", "`targets` needs `any`");
      const options = { signal: request.signal, deadline: createDeadline(clock, input.timeout_ms) };
      if (turn === undefined) return waitForStateChange(input, request, options);
      if (any || or_current || since !== undefined) {
        const message = `\`turn\` (${turn}) cannot be combined with \`any\`, \`or_current\` or \`since\``;
        throw new PhuxError("invalid_argument", message);
      }
      const record = resolveTurn(agents, inventory, input, request);
      request.setResumeInput({ target: formatPaneId(record.pane) });
      return waitForTurnResult(agents, record, input.until, options);
    },
  });
});
