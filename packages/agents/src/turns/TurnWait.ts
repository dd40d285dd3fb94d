import type { AgentState } from "@phux/detector";
import type { WaitOptions } from "@phux/runtime/WaitOptions";
import { waitForQuestion } from "../dialog/QuestionWait.ts";
import type { AgentPane } from "../state/AgentPane.ts";
import type { TurnRecord } from "./TurnRecord.ts";
import type { TurnStore } from "./TurnStore.ts";

/** The default of `until`. */
export const turnEndStates: readonly AgentState[] = ["idle", "blocked", "done"];

/**
 * Waits until the turn has an outcome, or until its agent is `blocked` or `working` and that state
 * is in `untilStates`. `agent` is undefined if the pane has closed. Returns the current record.
 */
export async function waitForTurn(
  turns: TurnStore,
  agent: AgentPane | undefined,
  initialRecord: TurnRecord,
  untilStates: readonly AgentState[],
  options: WaitOptions,
): Promise<{ turn: TurnRecord; isSatisfied: boolean }> {
  const getRecord = (): TurnRecord => turns.getTurn(initialRecord.id) ?? initialRecord;
  const isConditionMet = (): boolean => {
    if (getRecord().outcome !== null) return true;
    const state = agent?.state;
    return (state === "blocked" || state === "working") && untilStates.includes(state);
  };
  let isSatisfied = isConditionMet();
  while (agent && (isSatisfied = (await agent.waitUntil(isConditionMet, options)) ?? false)) {
    if (!getRecord().outcome) await waitForQuestion(agent, options);
    if (isConditionMet()) break;
  }
  return { turn: getRecord(), isSatisfied };
}
