// Prints the table of scores in docs/detector.md.
import { getAgentKind, recordings, replayRecording } from "./Replay.ts";
import { scoreReplay } from "./Score.ts";

const sumScores = (scores, selectValue) =>
  scores.reduce((total, score) => total + selectValue(score), 0);

function printRow(agent, evidence, replays) {
  const scores = replays.map(scoreReplay);
  const accuracy = sumScores(scores, (s) => s.rightMs) / sumScores(scores, (s) => s.scoredMs);
  const [dialogs, ends] = ["dialogDelays", "endDelays"].map((key) => scores.flatMap((s) => s[key]));
  const cells = [
    agent,
    evidence,
    replays.length,
    `${(Math.floor(accuracy * 1000) / 10).toFixed(1)}%`,
    `${dialogs.length}, ${Math.max(...dialogs)} ms`,
    `${ends.length}, ${Math.max(...ends)} ms`,
    sumScores(scores, (s) => s.falseEnds.length),
    sumScores(scores, (s) => s.falseBlocks.length),
  ];
  console.log(`| ${cells.join(" | ")} |`);
}

console.log(
  "| Agent | Evidence | Recordings | Right state | Dialogs, slowest | Turns, slowest end | False ends | False blocks |",
);
console.log(`|${" --- |".repeat(8)}`);
for (const agent of new Set(recordings.map(getAgentKind))) {
  const names = recordings.filter((name) => getAgentKind(name) === agent);
  const withoutStatus = names.map((name) => replayRecording(name, ["status"]));
  printRow(agent, "Screen and title", withoutStatus);
  const withStatus = names
    .map((name) => replayRecording(name))
    .filter((play) => play.reportsStatus);
  if (withStatus.length > 0) printRow(agent, "With OSC 7501", withStatus);
}
