import type { TurnRecord } from "@phux/agents/turns/TurnRecord";
import { PhuxError } from "@phux/protocol/PhuxError";
import { parseSelector, formatPaneId } from "@phux/protocol/Selector";
import type { Request } from "../../request/Request.ts";
import type { AgentRegistry } from "../../services/agent/AgentRegistry.ts";
import type { PaneInventory } from "../../services/PaneInventory.ts";

/** Returns the turn with id `turn`, even if its pane has closed, or else the newest of `target`. */
export function resolveTurn(
  agents: AgentRegistry,
  inventory: PaneInventory,
  { target, turn }: { readonly target?: string; readonly turn?: string },
  { targets, access }: Request,
): TurnRecord {
  const record =
    turn === undefined
      ? agents.turns.getNewestTurn(agents.getAgent(targets.resolvePane(target)))
      : agents.turns.getTurn(turn);
  // An id is compared without resolving it, since it may name a closed pane.
  const resolveTerminalName = (selector: string): string =>
    parseSelector(selector).kind === "id"
      ? selector
      : formatPaneId(targets.resolveTarget(selector).id);

  if (record) {
    const pane = agents.findAgent(record.pane)?.pane;
    const subject = pane ? inventory.getPaneSubject(pane) : record.subject;
    const terminal = formatPaneId(record.pane);
    if (access.canSee(subject) && (!target || resolveTerminalName(target) === terminal)) {
      access.checkAllowed(subject);
      return record;
    }
  }
  const message = `there is no turn${turn ? ` ${turn}` : ""}${target ? ` in ${target}` : ""}`;
  throw new PhuxError("no_such_turn", message);
}
