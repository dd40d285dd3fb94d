import { limits } from "@phux/protocol/Limits";
import type { Clock } from "@phux/runtime/Clock";
import { limitTimeout, type WaitOptions, waitForDelay } from "@phux/runtime/WaitOptions";
import type { AgentPane } from "../state/AgentPane.ts";
import { waitForOutputIdle } from "../state/OutputIdle.ts";
import {
  type Exchange,
  findExchanges,
  stripNonAlphanumeric,
} from "../transcripts/TranscriptFiles.ts";
import type { TurnRecord } from "./TurnRecord.ts";
import { replyDrawDelayMs, type TurnStore } from "./TurnStore.ts";

/** An agent writes its transcript shortly after the turn ends, with no notification. */
const transcriptPoll = { timeoutMs: 2000, intervalMs: 50 };
/** The length of the end of a transcript's reply that must be on the screen. */
const comparedCharacterCount = 40;

/** Finds the turn's reply in the agent's transcripts, unless several conversations could match. */
async function findTranscriptReply(
  record: TurnRecord,
  isLastAttempt: boolean,
): Promise<Exchange | undefined> {
  const { prompt, fromMs, endedMs, outcome, reply } = record;
  const query = { prompt, fromMs, toMs: endedMs ?? Infinity };
  const exchanges = await findExchanges(record.transcript!, query);
  const screenText = stripNonAlphanumeric(reply.text);
  const confirmed = exchanges.filter(({ text }) => {
    const suffix = stripNonAlphanumeric(text).slice(-comparedCharacterCount);
    return suffix !== "" && screenText.includes(suffix);
  });
  const isConfirmed = confirmed.length > 0;
  const candidates = isConfirmed || !isLastAttempt || prompt === null ? confirmed : exchanges;
  const [first] = candidates;
  if (!first || candidates.some(({ text }) => text !== first.text)) return undefined;
  // Text that was streaming when a turn ended early is only on the screen.
  const isUsable = first.complete || (isLastAttempt && outcome === "finished" && isConfirmed);
  return isUsable ? first : undefined;
}

/**
 * Returns the turn's record with its reply, from a transcript if possible and otherwise from the
 * screen. `agent` is undefined if the pane has closed.
 */
export async function readTurnReply(
  clock: Clock,
  turns: TurnStore,
  agent: AgentPane | undefined,
  initialRecord: TurnRecord,
  options: WaitOptions,
): Promise<TurnRecord> {
  const { id, endedMs, outcome } = initialRecord;
  await turns.waitForTranscriptLookup(id);
  const { transcript } = turns.getTurn(id) ?? initialRecord;
  const refreshRecord = (): TurnRecord => {
    if (agent) turns.refreshReply(agent, id);
    return turns.getTurn(id) ?? initialRecord;
  };
  if (initialRecord.reply.source === "transcript") return initialRecord;

  for (let isLastAttempt = !transcript || outcome === null; !isLastAttempt;) {
    isLastAttempt =
      outcome !== "finished" || clock.getEpochMs() > endedMs! + transcriptPoll.timeoutMs;
    const exchange = await findTranscriptReply(refreshRecord(), isLastAttempt);
    if (exchange) {
      const text = exchange.text.slice(-limits.agentReplyBytes);
      const partial = text !== exchange.text || !exchange.complete;
      return turns.setReply(refreshRecord(), { text, partial, source: "transcript" });
    }
    if (!isLastAttempt) await waitForDelay(clock, options, transcriptPoll.intervalMs);
  }
  const remainingMs = (endedMs ?? 0) + replyDrawDelayMs - clock.getEpochMs();
  if (agent && remainingMs > 0) {
    await waitForOutputIdle(agent, replyDrawDelayMs / 4, limitTimeout(clock, options, remainingMs));
  }
  return refreshRecord();
}
