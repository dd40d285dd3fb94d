// Embeds the detector with no phux server. In a real program, a terminal emulator supplies these screens.
import { readDialog, Rulebook, Tracker } from "@phux/detector";

const separator = "─".repeat(60);
const renderInputBox = (footer) => [separator, "❯", separator, `  ${footer}`];
const dialog = [
  separator,
  " rm notes.txt",
  "",
  " Do you want to proceed?",
  " ❯ 1. Yes",
  "   2. No",
];
const frames = [
  [0, renderInputBox("? for shortcuts")],
  [1000, ["❯ Remove the notes", ...renderInputBox("esc to interrupt")]],
  [2000, ["❯ Remove the notes", ...dialog, "", " esc to cancel"]],
  [3000, ["❯ Remove the notes", ...renderInputBox("esc to interrupt")]],
  [4000, ["❯ Remove the notes", "● They are gone.", ...renderInputBox("? for shortcuts")]],
];

const tracker = new Tracker(new Rulebook());
const foreground = { job: "4242", argv: ["npx", "@anthropic-ai/claude-code"] };

function checkScreen(screen, nowMs) {
  for (const event of tracker.observe({ type: "check", foreground, screen }, nowMs)) {
    if (event.type === "turn_ended") console.log(`turn ${event.turn.number} ${event.turn.outcome}`);
    if (event.type !== "record") continue;
    const { agent, state, explanation } = tracker.detection;
    console.log(`${agent.label} is ${state}: ${explanation}`);
    const openDialog = readDialog(tracker.manifest, screen);
    for (const { label, keys } of openDialog?.choices ?? []) {
      console.log(`  ${openDialog.question} ${label}: press ${keys.join(" ")}`);
    }
  }
}

// A real program sets a timer for `nextCheckAt`. It is null once an idle pane's state is final.
for (const [index, [frameMs, rows]] of frames.entries()) {
  const nextFrameMs = frames[index + 1]?.[0] ?? Infinity;
  tracker.observe({ type: "output" }, frameMs);
  while (tracker.nextCheckAt !== null && tracker.nextCheckAt < nextFrameMs) {
    checkScreen({ rows }, Math.max(frameMs, tracker.nextCheckAt));
  }
}
