import type { TurnOutcome } from "@phux/protocol/Detection";
import type { Manifest } from "../manifest/Manifest.ts";
import { getLiveQuestion, type StateEvidence, collectStateEvidence } from "./Arbitration.ts";
import type { TrackerState } from "./TrackerState.ts";
import type { TrackerEvent } from "./Observation.ts";

export function startTurn(trackerState: TrackerState, now: number): TrackerEvent[] {
  if (trackerState.turn) return [];
  const number = (trackerState.lastTurn?.number ?? 0) + 1;
  trackerState.turn = { number, started_at_ms: now, ended_at_ms: null, outcome: null };
  return [{ type: "turn_started", turn: trackerState.turn }];
}

export function endTurn(
  trackerState: TrackerState,
  outcome: TurnOutcome,
  now: number,
): TrackerEvent[] {
  if (!trackerState.turn) return [];
  const turn = { ...trackerState.turn, ended_at_ms: now, outcome };
  trackerState.lastTurn = turn;
  trackerState.turn = null;
  return [{ type: "turn_ended", turn }];
}

function getTurnOutcome(
  trackerState: TrackerState,
  manifest: Manifest | undefined,
  strongest: StateEvidence,
): TurnOutcome {
  if (strongest.error) return "error";
  if (strongest.source.kind === "program_status" && strongest.state === "idle") {
    return manifest?.idleStatusInterrupts ? "interrupted" : "finished";
  }
  const banner = strongest.source.kind === "screen" ? trackerState.settled?.banner : undefined;
  return banner?.outcome ?? "finished";
}

/**
 * Starts or ends a turn to match the evidence. `isRetracted` means that evidence was just removed,
 * which never proves that the turn finished.
 */
export function updateTurn(
  trackerState: TrackerState,
  manifest: Manifest | undefined,
  isRetracted: boolean,
  now: number,
): TrackerEvent[] {
  // The screen of a departing agent is ignored until its departure is confirmed.
  if (trackerState.agent?.missingSince !== undefined) return [];
  const evidence = collectStateEvidence(trackerState);
  const agentEvidence = evidence.find(
    ({ source }) => source.kind === "program_status" || source.kind === "screen",
  );
  if (agentEvidence?.state === "blocked") trackerState.dialogAt = true;
  else if (trackerState.dialogAt === true) trackerState.dialogAt = now;
  const [strongest] = evidence;
  const state = strongest?.state ?? "unknown";
  const hasStateChanged =
    state !== trackerState.state && state !== "blocked" && trackerState.state !== "unknown";
  if (hasStateChanged) trackerState.ask = null;
  trackerState.state = state;
  if (state === "blocked") return [];
  if (state === "working") return startTurn(trackerState, now);
  if (getLiveQuestion(trackerState) && !isRetracted) return [];
  const hasDeparted = isRetracted || !strongest || state === "unknown";
  return endTurn(
    trackerState,
    hasDeparted ? "departed" : getTurnOutcome(trackerState, manifest, strongest),
    now,
  );
}
