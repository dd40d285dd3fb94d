// Debounces screen readings. A reading is settled once it has held for its delay.
import { createHash } from "node:crypto";
import type { Manifest, Rule } from "../manifest/Manifest.ts";
import { readDraft } from "../screen/Composer.ts";
import { evaluateRules } from "../screen/RuleEvaluation.ts";
import { type Layout, analyzeLayout, getTranscriptRows } from "../screen/Layout.ts";
import { type Screen, stripWhitespace } from "../screen/Screen.ts";
import { type Banner, findBanner, findLastEcho } from "../screen/Transcript.ts";
import { type TrackerState, type ScreenReading, timing } from "./TrackerState.ts";

export const isPositive = (reading: ScreenReading): boolean =>
  reading.rule !== null || reading.banner !== null;

const isSameReading = (a: ScreenReading | null, b: ScreenReading) =>
  a?.state === b.state &&
  isPositive(a) === isPositive(b) &&
  (a.banner ? a.digest : "") === (b.banner ? b.digest : "");

/** An agent that is interrupted before it replies moves the prompt back into its composer. */
function detectRestoredPrompt(
  trackerState: TrackerState,
  manifest: Manifest,
  layout: Layout,
): Banner | null {
  const echo = stripWhitespace(trackerState.echo ?? "");
  if (echo === "" || findLastEcho(manifest, layout) === trackerState.echo) return null;
  const isRestored = stripWhitespace(readDraft(manifest, layout)).startsWith(echo);
  return isRestored ? { outcome: "interrupted", text: "the prompt is back in the composer" } : null;
}

function getSettleDelayMs(
  reading: ScreenReading,
  rule: Rule | undefined,
  manifest: Manifest,
): number {
  if (reading.state === "blocked") return timing.blockedMs;
  if (reading.state !== "idle" || rule?.visibleIdle) return 0;
  if (isPositive(reading)) return timing.idleMs;
  return manifest.composer ? timing.coveredIdleMs : timing.unmatchedIdleMs;
}

/** Returns the reading that has just settled, if one has. */
export function applyScreen(
  trackerState: TrackerState,
  manifest: Manifest,
  screen: Screen,
  now: number,
): ScreenReading | undefined {
  const layout = analyzeLayout(manifest, screen);
  const { rule, isFrozen } = evaluateRules(manifest, layout);
  if (isFrozen) {
    trackerState.reading = trackerState.settled;
    trackerState.settleAt = null;
    return undefined;
  }
  const state = rule?.state ?? "idle";
  const isInactive = state === "idle" || state === "done";
  if (state === "working") trackerState.echo = findLastEcho(manifest, layout) ?? trackerState.echo;
  const transcript = isInactive ? getTranscriptRows(layout).join("\n") : "";
  const observed: ScreenReading = {
    state,
    rule: rule?.id ?? null,
    banner: isInactive
      ? (findBanner(manifest, layout) ?? detectRestoredPrompt(trackerState, manifest, layout))
      : null,
    since: now,
    digest: createHash("sha256").update(transcript).digest("base64"),
  };
  const previous = trackerState.reading;
  if (previous?.digest !== observed.digest) trackerState.grewAt = now;
  const isContinued = previous !== null && isSameReading(previous, observed);
  const reading = isContinued ? { ...observed, since: previous.since } : observed;
  trackerState.reading = reading;
  if (isSameReading(trackerState.settled, reading)) {
    trackerState.settled = reading;
    trackerState.settleAt = null;
    return undefined;
  }

  // A growing transcript restarts the delay, since a rule's marker may only have scrolled off.
  const isBusy =
    trackerState.settled?.state === "working" || trackerState.settled?.state === "blocked";
  const isTranscriptGrowing = isBusy && previous?.digest !== reading.digest;
  if (!isContinued || isTranscriptGrowing || trackerState.settleAt === null) {
    const isSplashScreen = trackerState.settled === null && !isPositive(reading);
    const startedAt = trackerState.agent?.since ?? now;
    trackerState.settleAt = isSplashScreen
      ? startedAt + manifest.startupMs
      : now + getSettleDelayMs(reading, rule, manifest);
  }
  if (now < trackerState.settleAt) return undefined;
  trackerState.settleAt = null;
  return (trackerState.settled = reading);
}
