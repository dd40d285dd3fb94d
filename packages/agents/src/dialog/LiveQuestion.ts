import type { Dialog, Tracker } from "@phux/detector";
import type { LiveQuestion } from "@phux/protocol/Agent";

/**
 * Returns the question that an answer would reach. `dialog` takes precedence over the tracker's
 * question, because it receives all keys. `blockCount` distinguishes repeats of one dialog.
 */
export function buildLiveQuestion(
  dialog: Dialog | null,
  tracker: Pick<Tracker, "question" | "detection">,
  blockCount: number,
): LiveQuestion | null {
  if (dialog) {
    const { question, text, choices, fingerprint } = dialog;
    const id = `dialog-${blockCount}-${fingerprint.slice(0, 8)}`;
    return { id, question, suggestions: choices.map(({ label }) => label), source: "dialog", text };
  }
  if (!tracker.question) return null;
  const isFromAsk = tracker.detection.sources.some(({ kind }) => kind === "ask");
  return { ...tracker.question, source: isFromAsk ? "ask" : "title", text: [] };
}
