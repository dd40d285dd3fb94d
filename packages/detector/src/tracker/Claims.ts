// Hooks and agent sessions report neither Escape nor an approval, so a claim holds only until newer
// evidence contradicts it.
import type { SessionEventType } from "@phux/protocol/AgentNames";
import { Question } from "@phux/protocol/Detection";
import * as Schema from "effect/Schema";
import { questionProblem } from "../sequences/Ask.ts";
import {
  type Claim,
  type ClaimSource,
  claimSources,
  type TrackerState,
  timing,
} from "./TrackerState.ts";

export function addClaim(trackerState: TrackerState, source: ClaimSource, claim: Claim): void {
  // A script can answer a dialog before its hook has run. A new dialog is detected on screen
  // anyway.
  const { dialogAt } = trackerState;
  const isLate = typeof dialogAt === "number" && claim.at - dialogAt < timing.hookLagMs;
  if (claim.state === "blocked" && isLate) return;
  const { stream } = trackerState.claims;
  trackerState.claims = { ...(source === "hook" && stream && { stream }), [source]: claim };
  if (claim.state !== "blocked" && trackerState.agent) trackerState.ask = null;
}

/** Removes the claims made up to `since` that `state` contradicts. */
export function removeContradictedClaims(
  trackerState: TrackerState,
  state: string,
  since: number,
): void {
  for (const source of claimSources) {
    const claim = trackerState.claims[source];
    const isConsistent = claim?.state === state || (claim?.state === "done" && state === "idle");
    if (claim && claim.at <= since && (!isConsistent || source === "prompt"))
      delete trackerState.claims[source];
  }
}

/**
 * Removes the claims that later `working` frames contradict, and a prompt claim past its deadline.
 */
export function expireClaims(trackerState: TrackerState, now: number): void {
  if (trackerState.reading?.state === "working" && trackerState.outputAt !== null) {
    removeContradictedClaims(trackerState, "working", trackerState.outputAt - timing.hookLeadMs);
  }
  if (now >= (getPromptClaimDeadline(trackerState) ?? Infinity)) delete trackerState.claims.prompt;
}

/**
 * Returns when a prompt that never showed as `working` counts as finished. The last activity is a
 * transcript change if a rule matches, and otherwise any output.
 */
export function getPromptClaimDeadline(trackerState: TrackerState): number | null {
  const { claims, reading, grewAt, outputAt, settleAt } = trackerState;
  if (!claims.prompt || settleAt !== null) return null;
  const lastActivityAt = reading?.rule ? grewAt : outputAt;
  return Math.max(claims.prompt.at, lastActivityAt ?? -Infinity) + timing.hookLeadMs;
}

// Third-party hooks write an event's `data`. Each field that has a meaning is decoded on its own, so
// that an unknown or malformed field does not hide the others.
const isBlockingNotification = Schema.is(
  Schema.Struct({ kind: Schema.Literals(["permission", "elicitation"]) }),
);
const isStateReport = Schema.is(
  Schema.Struct({ state: Schema.Literals(["working", "blocked", "done"]) }),
);
const isErrorReport = Schema.is(Schema.Struct({ error: Schema.Literal(true) }));
const isQuestionReport = Schema.is(
  Schema.Struct({
    id: Schema.optional(Schema.NullOr(Question.fields.id)),
    question: Question.fields.question,
    suggestions: Schema.optional(Schema.NullOr(Question.fields.suggestions)),
  }),
);

function getStateForEvent(event: SessionEventType, data: unknown): Claim["state"] | undefined {
  switch (event) {
    case "prompt":
    case "tool_start":
      return "working";
    case "ask":
      return "blocked";
    case "notification":
      return isBlockingNotification(data) ? "blocked" : undefined;
    case "stop":
      return "done";
    case "state":
      return isStateReport(data) ? data.state : undefined;
    default:
      return undefined;
  }
}

export function applySessionEvent(
  trackerState: TrackerState,
  event: SessionEventType,
  data: unknown,
  now: number,
): void {
  if (event === "session_end") delete trackerState.claims.stream;
  const state = getStateForEvent(event, data);
  if (!state) return;
  addClaim(trackerState, "stream", { state, signal: event, at: now, error: isErrorReport(data) });
  if (event !== "ask" || !isQuestionReport(data)) return;
  const question = {
    id: data.id ?? "",
    question: data.question,
    suggestions: data.suggestions ?? [],
  };
  if (!questionProblem(question)) trackerState.ask = { question, job: null };
}
