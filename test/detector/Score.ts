// Compares what a replay reported with the recording's labels.
const graceMs = 1000;
const scoredStates = ["idle", "working", "blocked"];

const buildSpans = (changes) =>
  changes.map(({ at, state }, i) => ({ state, from: at, to: changes[i + 1]?.at ?? Infinity }));

const getOverlapMs = (a, b) => Math.max(0, Math.min(a.to, b.to) - Math.max(a.from, b.from));
const sumNumbers = (numbers) => numbers.reduce((total, number) => total + number, 0);

export function scoreReplay({ labels, states, turns }) {
  const expectedSpans = buildSpans(labels);
  const reportedSpans = buildSpans(states).map((s) =>
    s.state === "done" ? { ...s, state: "idle" } : s,
  );
  const findMatchingSpans = (span) => reportedSpans.filter(({ state }) => state === span.state);
  const findLabelledSpans = (state) => expectedSpans.filter((span) => span.state === state);
  // Labels mark keys and model events, which the screen can show slightly before the label.
  const scored = expectedSpans
    .filter(({ state }) => scoredStates.includes(state))
    .map((span) => ({ ...span, from: span.from + graceMs }));
  const ends = expectedSpans.filter(
    ({ state }, i) =>
      state === "idle" && ["working", "blocked"].includes(expectedSpans[i - 1]?.state ?? ""),
  );
  const isWithinSpan = (span, at) => span.from - 500 <= at && at < span.to;
  const isNearDialog = (span) =>
    findLabelledSpans("blocked").some((dialog) => getOverlapMs(span, dialog) > 0) ||
    findLabelledSpans("starting").some((start) => start.from <= span.from && span.to <= start.to);

  return {
    scoredMs: sumNumbers(scored.map((span) => getOverlapMs(span, span))),
    rightMs: sumNumbers(
      scored.flatMap((span) => findMatchingSpans(span).map((s) => getOverlapMs(span, s))),
    ),
    dialogDelays: findLabelledSpans("blocked").map((dialog) => {
      const seen = findMatchingSpans(dialog).find((span) => getOverlapMs(span, dialog) > 0);
      return Math.max(0, (seen?.from ?? Infinity) - dialog.from);
    }),
    falseBlocks: reportedSpans.filter((span) => span.state === "blocked" && !isNearDialog(span)),
    falseEnds: turns.filter(
      (turn, i) =>
        !ends.some((end) => isWithinSpan(end, turn.ended_at_ms)) ||
        ends.some(
          (end) =>
            isWithinSpan(end, turn.ended_at_ms) && isWithinSpan(end, turns[i - 1]?.ended_at_ms),
        ),
    ),
    endDelays: ends.map((end) => {
      const turn = turns.find(({ ended_at_ms }) => isWithinSpan(end, ended_at_ms));
      return Math.max(0, (turn?.ended_at_ms ?? Infinity) - end.from);
    }),
  };
}
