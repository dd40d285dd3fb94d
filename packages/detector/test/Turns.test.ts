import { describe, expect, it } from "vitest";
import { Tracker } from "../src/index.ts";
import { TrackerFixture, screens } from "./TrackerFixture.ts";

const createWorkingPane = () =>
  TrackerFixture.createWithClaude()
    .drawScreen(screens.working(["❯ go"]))
    .advanceTime(200);
const question = { id: "q", question: "Allow?", suggestions: ["yes"] };
const robo = `kind = "robo"
binaries = ["robo"]
[[rules]]
id = "busy"
state = "working"
region = "bottom-lines(2)"
match = { contains = "thinking" }
[[rules]]
id = "ready"
state = "idle"
visible-idle = true
region = "bottom-lines(1)"
match = { contains = "ready>" }`;

describe("settling", () => {
  it("stays working while a long answer scrolls the activity marker off the screen", () => {
    const pane = new TrackerFixture([robo])
      .runCommand("agent", "robo")
      .drawScreen(["thinking"])
      .advanceTime(600);
    const rows = ["thinking"];
    for (let line = 0; line < 40; line++) {
      rows.push(`line ${line}`);
      expect(pane.drawScreen(rows.slice(-10)).advanceTime(300).state).toBe("working");
    }
    expect(pane.advanceTime(1000).outcomes).toEqual(["finished"]);
  });

  it("stays working while text streams above a composer with no marker", () => {
    const pane = createWorkingPane();
    for (let n = 0; n < 20; n++)
      pane.drawScreen(screens.idle(["❯ go", `● word ${n}`])).advanceTime(250);
    expect([pane.state, pane.outcomes]).toEqual(["working", []]);
  });

  it("ends a turn immediately on a visible-idle rule", () => {
    const pane = new TrackerFixture([robo])
      .runCommand("agent", "robo")
      .drawScreen(["thinking"])
      .advanceTime(1000);
    expect(pane.drawScreen(["ready>"]).advanceTime(0).state).toBe("idle");
  });

  it("ignores a brief idle screen and a partly drawn frame", () => {
    const pane = createWorkingPane()
      .drawScreen(screens.idle())
      .advanceTime(200)
      .drawScreen(screens.working())
      .advanceTime(500);
    pane
      .drawScreen(screens.dialog())
      .advanceTime(20)
      .drawScreen(screens.working())
      .advanceTime(500);
    const states = pane.events.filter((e) => e.type === "record").map((e) => e.record.state);
    expect(states).toEqual(["unknown", "idle", "working"]);
  });

  it("keeps the state under a pager", () => {
    expect(
      createWorkingPane().drawScreen(["Showing detailed transcript"]).advanceTime(60_000).state,
    ).toBe("working");
  });

  it("reports unknown during a splash screen, but detects a dialog there", () => {
    const pane = new TrackerFixture()
      .runCommand("agent", "claude")
      .drawScreen(["Welcome"])
      .advanceTime(1000);
    expect(pane.state).toBe("unknown");
    expect(pane.drawScreen(screens.dialog()).advanceTime(300).state).toBe("blocked");
  });

  it("marks an idle state that is only the fallback", () => {
    const { detection } = new TrackerFixture()
      .runCommand("agent", "aider")
      .advanceTime(4000).tracker;
    expect(detection).toMatchObject({ state: "idle", confidence: 0.3 });
    expect(detection.sources[0].kind).toBe("identity");
  });

  it("needs no check while quiet, and few during a flood", () => {
    for (const pane of [
      new TrackerFixture(),
      createWorkingPane(),
      TrackerFixture.createWithClaude(),
    ]) {
      expect(pane.advanceTime(2000).tracker.nextCheckAt).toBeNull();
      pane.checkCount = 0;
      for (let ms = 0; ms < 1000; ms++) pane.sendObservation({ type: "output" }).advanceTime(1);
      expect(pane.checkCount).toBeLessThanOrEqual(11);
    }
  });

  it("finds an agent that starts silently after its command was echoed", () => {
    const pane = new TrackerFixture().drawScreen(["$ claude"]).advanceTime(10);
    pane.foreground = { job: "agent", argv: ["claude"] };
    expect(pane.advanceTime(1000).tracker.record).toMatchObject({ kind: "claude" });
  });
});

describe.each([
  ["hook", (pane, state) => pane.reportHook(state)],
  [
    "session",
    (pane, state) =>
      pane.emitSessionEvent({ working: "prompt", blocked: "ask", done: "stop" }[state]),
  ],
])("stale %s evidence", (_, reportState) => {
  it("ends with an interrupt that fires no hook", () => {
    for (const pane of [createWorkingPane(), TrackerFixture.createWithClaude()]) {
      expect(reportState(pane, "working").advanceTime(5000).state).toBe("working");
      pane.drawScreen(screens.idle(screens.interrupted)).advanceTime(1000);
      expect([pane.state, pane.outcomes]).toEqual(["idle", ["interrupted"]]);
    }
  });

  it("is not ended by the previous turn's banner", () => {
    const pane = TrackerFixture.createWithClaude()
      .drawScreen(screens.idle(screens.interrupted))
      .advanceTime(1000);
    expect(
      reportState(pane, "working").sendObservation({ type: "output" }).advanceTime(3000).state,
    ).toBe("working");
  });

  it("does not override a dialog, and expires on approval", () => {
    const pane = reportState(createWorkingPane(), "working")
      .drawScreen(screens.dialog())
      .advanceTime(300);
    expect(pane.state).toBe("blocked");
    expect(reportState(pane, "working").advanceTime(300).state).toBe("blocked");
    reportState(pane, "blocked").sendObservation({ type: "ask", question }).advanceTime(3000);
    expect(pane.tracker.question).toEqual(question);
    pane.drawScreen(screens.working()).advanceTime(200);
    expect([pane.state, pane.tracker.question, pane.outcomes]).toEqual(["working", null, []]);
  });

  it("does not let a child's stop end the parent's turn", () => {
    const pane = reportState(reportState(createWorkingPane(), "working"), "done");
    for (let n = 0; n < 20; n++) pane.drawScreen(screens.working([`● ${n}`])).advanceTime(200);
    expect([pane.state, pane.outcomes]).toEqual(["working", []]);
  });

  it("reports done once the screen agrees", () => {
    const pane = reportState(reportState(createWorkingPane(), "working"), "done").drawScreen(
      screens.idle(),
    );
    expect([pane.advanceTime(100).state, pane.advanceTime(5000).state]).toEqual(["done", "done"]);
    expect(pane.outcomes).toEqual(["finished"]);
  });

  it("counts a turn too short to be drawn", () => {
    const pane = reportState(
      reportState(TrackerFixture.createWithClaude(), "working").advanceTime(10),
      "done",
    );
    expect(pane.tracker.lastTurn).toMatchObject({ number: 1, outcome: "finished" });
  });

  it("keeps a report that comes just before the agent is identified, and no older one", () => {
    const startAgentAfter = (delayMs) =>
      reportState(new TrackerFixture(), "working")
        .advanceTime(delayMs)
        .runCommand("agent", "claude")
        .drawScreen(screens.idle());
    expect(startAgentAfter(100).advanceTime(2000).state).toBe("working");
    expect(startAgentAfter(2000).advanceTime(2000).state).toBe("idle");
  });
});

describe("outcomes", () => {
  it("distinguishes finished, restarted and departed", () => {
    expect(createWorkingPane().drawScreen(screens.idle()).advanceTime(1000).outcomes).toEqual([
      "finished",
    ]);
    const restarted = createWorkingPane().runCommand("again", "claude").drawScreen(screens.idle());
    expect([restarted.advanceTime(100).state, restarted.advanceTime(1000).state]).toEqual([
      "unknown",
      "idle",
    ]);
    expect(restarted.outcomes).toEqual(["restarted"]);
    const departed = createWorkingPane().quitToShell().advanceTime(1000);
    expect([departed.outcomes, departed.tracker.record]).toEqual([["departed"], null]);
    expect(createWorkingPane().sendObservation({ type: "exit" }).outcomes).toEqual(["departed"]);
  });

  it("does not treat a brief pager or a failed lookup as a departure", () => {
    const pane = createWorkingPane().runCommand("pager", "less").advanceTime(150);
    expect(pane.tracker.leaving).toBe(true);
    pane.runCommand("agent", "claude").advanceTime(1000);
    pane.foreground = null;
    pane.sendObservation({ type: "output" }).advanceTime(10_000);
    expect([pane.state, pane.outcomes]).toEqual(["working", []]);
  });

  it("detects an interrupt when the prompt is restored to the composer", () => {
    expect(
      createWorkingPane().drawScreen(screens.idle([], "go")).advanceTime(1000).outcomes,
    ).toEqual(["interrupted"]);
    const typedAhead = screens.idle(["❯ go", "● Gone."], "go on");
    expect(createWorkingPane().drawScreen(typedAhead).advanceTime(1000).outcomes).toEqual([
      "finished",
    ]);
  });

  it("does not report finished when a turn's evidence is retracted", () => {
    const emitting = TrackerFixture.createWithClaude()
      .emitSessionEvent("prompt")
      .emitSessionEvent("session_end");
    expect(emitting.outcomes).toEqual(["departed"]);
    expect(
      new TrackerFixture().reportStatus("state=working").reportStatus("state=clear").outcomes,
    ).toEqual(["departed"]);
  });

  it("reports an error that a session's stop carries", () => {
    const pane = TrackerFixture.createWithClaude()
      .emitSessionEvent("prompt")
      .emitSessionEvent("stop", { error: true });
    expect([pane.outcomes, pane.tracker.detection.error]).toEqual([["error"], true]);
  });

  it("starts a turn on a submitted observation", () => {
    const quick = TrackerFixture.createWithClaude().sendObservation({ type: "submitted" });
    expect([quick.state, quick.advanceTime(2000).outcomes]).toEqual(["working", ["finished"]]);
    const slow = TrackerFixture.createWithClaude()
      .sendObservation({ type: "submitted" })
      .drawScreen(screens.working())
      .advanceTime(9000);
    expect([slow.state, slow.outcomes]).toEqual(["working", []]);
  });
});

it("keeps an agent without rules working on a prompt for as long as it prints", () => {
  const pane = new TrackerFixture()
    .runCommand("agent", "aider")
    .advanceTime(4000)
    .sendObservation({ type: "submitted" });
  for (let n = 0; n < 20; n++) pane.drawScreen([`line ${n}`]).advanceTime(500);
  expect([pane.state, pane.advanceTime(2000).outcomes]).toEqual(["working", ["finished"]]);
});

describe("saved state", () => {
  it("restores the state, question and turn without emitting their events again", () => {
    const pane = createWorkingPane()
      .reportStatus("state=blocked:id=constructor")
      .sendObservation({ type: "ask", question });
    const { detection, turn, programStatus } = pane.advanceTime(500).tracker;
    pane.events = [];
    expect(pane.restoreTracker().advanceTime(500).tracker).toMatchObject({
      detection,
      turn,
      programStatus,
      question,
    });
    expect(pane.events).toEqual([]);
    expect(pane.reportStatus("state=done:id=constructor").outcomes).toEqual(["finished"]);
  });

  it("detects an agent that departed after the save", () => {
    const pane = createWorkingPane().advanceTime(1000).restoreTracker();
    pane.foreground = { job: "shell", argv: ["bash"] };
    expect(pane.advanceTime(1000).outcomes).toEqual(["departed"]);
  });

  it("rejects a value that is not a saved tracker", () => {
    expect(() => new Tracker(new TrackerFixture().rulebook, { version: 2 })).toThrow(
      "not a saved tracker",
    );
  });
});
