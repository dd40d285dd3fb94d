import { Rulebook, Tracker } from "../src/index.ts";

const rule = "─".repeat(60);
const frameComposer = (transcript, footer, draft = "") => [
  ...transcript,
  "",
  rule,
  `❯ ${draft}`,
  rule,
  `  ${footer}`,
];

/** Claude's screens, reduced to what its manifest reads. */
export const screens = {
  idle: (transcript = [], draft = "") => frameComposer(transcript, "? for shortcuts", draft),
  working: (transcript = []) => frameComposer(transcript, "esc to interrupt"),
  dialog: (command = "rm x", selected = 1) => [
    rule,
    ` ${command}`,
    "",
    " Do you want to proceed?",
    ...["Yes", "Always", "No"].map(
      (label, i) => ` ${i + 1 === selected ? "❯" : " "} ${i + 1}. ${label}`,
    ),
    "",
    " esc to cancel",
  ],
  interrupted: ["❯ go", "", "∷ Interrupted · What should Claude do instead?"],
};

/** A tracker on a simulated clock. `advanceTime` runs each check at `nextCheckAt`. */
export class TrackerFixture {
  now = 1_000_000;
  rows = ["$"];
  foreground = { job: "shell", argv: ["-bash"] };
  events = [];
  checkCount = 0;

  constructor(manifests = []) {
    this.rulebook = new Rulebook(manifests.map((text) => ({ file: "user.toml", text })));
    this.tracker = new Tracker(this.rulebook);
    this.advanceTime(1000);
  }

  static createWithClaude() {
    return new TrackerFixture()
      .runCommand("agent", "claude")
      .drawScreen(screens.idle())
      .advanceTime(1000);
  }

  get state() {
    return this.tracker.detection.state;
  }

  get outcomes() {
    return this.events.filter(({ type }) => type === "turn_ended").map(({ turn }) => turn.outcome);
  }

  sendObservation(observation) {
    this.events.push(...this.tracker.observe(observation, this.now));
    return this;
  }

  runCommand(job, ...argv) {
    this.foreground = { job, argv };
    return this.sendObservation({ type: "output" });
  }

  quitToShell() {
    return this.runCommand("shell", "-bash").drawScreen(["$"]);
  }

  drawScreen(rows) {
    this.rows = rows;
    return this.sendObservation({ type: "output" });
  }

  reportStatus(payload) {
    return this.sendObservation({ type: "osc", code: 7501, payload });
  }

  reportHook(state) {
    return this.sendObservation({ type: "hook", state });
  }

  emitSessionEvent(event, data) {
    return this.sendObservation({ type: "session", event, data });
  }

  advanceTime(durationMs) {
    const end = this.now + durationMs;
    while ((this.tracker.nextCheckAt ?? Infinity) <= end) {
      this.now = Math.max(this.now, this.tracker.nextCheckAt);
      this.checkCount++;
      this.sendObservation({
        type: "check",
        foreground: this.foreground,
        screen: { rows: this.rows },
      });
    }
    this.now = end;
    return this;
  }

  restoreTracker() {
    this.tracker = new Tracker(this.rulebook, JSON.parse(JSON.stringify(this.tracker)));
    return this;
  }
}
