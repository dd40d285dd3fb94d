import { describe, expect, it } from "vitest";
import { answerQuestion } from "../src/dialog/QuestionAnswer.ts";
import { interruptTurn } from "../src/turns/TurnInterrupt.ts";
import { AgentFixture, trackPromise } from "./AgentFixture.ts";
import type { AgentFaults } from "./ScriptedAgent.ts";

async function createWorkingFixture(faults?: AgentFaults) {
  const fixture = await AgentFixture.create(faults);
  await fixture.sendPrompt("hello");
  return fixture;
}

describe("a turn", () => {
  it("starts with a null prompt if a user submitted it", async () => {
    const { terminal, clock, turns } = await AgentFixture.create();
    terminal.typeAsUser("mine");
    terminal.typeAsUser("\r");
    await clock.advanceTime(200);
    expect(turns.getTurn("7-1")).toMatchObject({ prompt: null, outcome: null });
  });

  it.each([
    ["finished", ({ program }) => program.finishTurn("hi")],
    ["error", ({ program }) => program.failTurn()],
    ["interrupted", ({ terminal }) => terminal.typeAsUser("\x1b")],
    ["departed", ({ terminal }) => terminal.returnToShell()],
  ])("ends as %s, and resolves its wait", async (outcome, endTurn) => {
    const fixture = await createWorkingFixture();
    const wait = fixture.startTurnWait("7-1");
    await fixture.clock.advanceTime(60_000);
    expect(wait).toEqual({});
    endTurn(fixture);
    await fixture.clock.advanceTime(1000);
    expect(wait.value).toMatchObject({ isSatisfied: true, turn: { id: "7-1", outcome } });
  });

  it("ends as departed if another process of the same kind replaces the agent", async () => {
    const { terminal, program, clock, turns } = await createWorkingFixture();
    terminal.startJob("claude");
    program.finishTurn("from the new process");
    await clock.advanceTime(1000);
    expect(turns.getTurn("7-1").outcome).toBe("departed");
  });

  it("finishes for a slash command that never shows as working", async () => {
    const fixture = await AgentFixture.create();
    expect((await fixture.sendPrompt("/clear")).value.turn).toBe("7-1");
    expect(fixture.turns.getTurn("7-1").outcome).toBe("finished");
  });

  it("keeps its reply after later turns", async () => {
    const fixture = await createWorkingFixture();
    fixture.program.finishTurn("first reply");
    await fixture.sendPrompt("again", { queue: true });
    fixture.program.finishTurn("second reply");
    await fixture.clock.advanceTime(1000);
    expect(["7-1", "7-2"].map((id) => fixture.turns.getTurn(id).reply)).toEqual([
      { text: "first reply", partial: false, source: "screen" },
      { text: "second reply", partial: false, source: "screen" },
    ]);
  });

  it("stays open while blocked, and finishes after an answer", async () => {
    const fixture = await createWorkingFixture();
    const { agent, program, clock } = fixture;
    const [anyEnd, finalEnd] = [
      fixture.startTurnWait("7-1"),
      fixture.startTurnWait("7-1", undefined, ["idle"]),
    ];
    program.openDialog();
    await clock.advanceTime(1000);
    expect(anyEnd.value).toMatchObject({ isSatisfied: true, turn: { outcome: null } });
    expect(finalEnd).toEqual({});
    expect(agent.question).toMatchObject({ source: "dialog", suggestions: ["Yes", "No"] });

    const answer = trackPromise(answerQuestion(agent, { id: agent.question.id, choice: 2 }, {}));
    await clock.advanceTime(1000);
    expect([answer.value?.answer, program.answers, agent.question]).toEqual(["No", ["No"], null]);
    program.finishTurn("skipped");
    await clock.advanceTime(1000);
    expect(finalEnd.value.turn).toMatchObject({ id: "7-1", outcome: "finished" });
  });

  it("leaves its wait unsatisfied at the deadline", async () => {
    const fixture = await createWorkingFixture();
    const wait = fixture.startTurnWait("7-1", 3000);
    await fixture.clock.advanceTime(2999);
    expect(wait).toEqual({});
    await fixture.clock.advanceTime(1);
    expect(wait.value).toMatchObject({ isSatisfied: false, turn: { outcome: null } });
  });
});

describe("an interrupt", () => {
  async function sendInterrupt(fixture: AgentFixture, timeoutMs = 10_000) {
    const options = fixture.createWaitOptions(timeoutMs);
    const result = trackPromise(interruptTurn(fixture.agent, {}, options));
    await fixture.clock.advanceTime(timeoutMs);
    return result;
  }
  const countEscapes = ({ terminal }: AgentFixture) =>
    terminal.writes.filter((data) => data === "\x1b").length;

  it("sends no key outside a turn", async () => {
    const fixture = await AgentFixture.create();
    expect(await sendInterrupt(fixture)).toStrictEqual({ value: undefined });
    expect(fixture.terminal.writes).toEqual([]);
  });

  it("repeats its keys only until the turn ends", async () => {
    const fixture = await createWorkingFixture({ ignoredEscapeCount: 1 });
    expect(await sendInterrupt(fixture)).toEqual({ value: "7-1" });
    expect([countEscapes(fixture), fixture.turns.getTurn("7-1").outcome]).toEqual([
      2,
      "interrupted",
    ]);
  });

  it("fails at its deadline, and does not change the turn's later outcome", async () => {
    const fixture = await createWorkingFixture({ ignoredEscapeCount: 99 });
    expect((await sendInterrupt(fixture, 4000)).error.code).toBe("not_interrupted");
    fixture.program.finishTurn("hi");
    await fixture.clock.advanceTime(1000);
    expect(fixture.turns.getTurn("7-1").outcome).toBe("finished");
  });

  it("erases the prompt that the agent restores to its input box", async () => {
    const fixture = await createWorkingFixture({ restoresPrompt: true });
    await sendInterrupt(fixture);
    expect(fixture.turns.getTurn("7-1").outcome).toBe("interrupted");
    expect(fixture.program.draft).toBe("");
  });

  it("keeps a draft that a user typed during the turn", async () => {
    const fixture = await createWorkingFixture();
    fixture.terminal.typeAsUser("mine");
    expect(await sendInterrupt(fixture)).toEqual({ value: "7-1" });
    expect(fixture.program.draft).toBe("mine");
  });
});

describe("after a server restart", () => {
  it("an open turn continues, and then finishes", async () => {
    const fixture = await createWorkingFixture();
    fixture.restartServer();
    await fixture.clock.advanceTime(5000);
    expect(fixture.turns.getNewestTurn(fixture.agent)).toMatchObject({ id: "7-1", outcome: null });
    fixture.program.finishTurn("hi");
    await fixture.clock.advanceTime(1000);
    expect(fixture.turns.getTurn("7-1")).toMatchObject({ prompt: "hello", outcome: "finished" });
    expect(fixture.logLines).toEqual([]);
  });

  it.each([
    ["another version", (json) => json.replace('"version":1', '"version":99')],
    ["a renamed field", (json) => json.replace('"lastTurn"', '"previousTurn"')],
    ["truncated JSON", (json) => json.slice(0, 100)],
  ])("a saved tracker with %s is reset, and turn ids are not reused", async (_, corruptJson) => {
    const fixture = await createWorkingFixture();
    fixture.program.finishTurn("hi");
    await fixture.sendPrompt("open", { queue: true });
    const key = "pane/7/agent/state";
    const corruptEntry = corruptJson(fixture.hostEntries.get(key).toString("latin1"));
    fixture.hostEntries.set(key, Buffer.from(corruptEntry, "latin1"));

    fixture.restartServer();
    fixture.program.finishTurn("unobserved");
    expect(fixture.logLines).toEqual([expect.stringContaining(key)]);
    expect((await fixture.sendPrompt("next")).value.turn).toBe("7-3");
    expect(["7-1", "7-2"].map((id) => fixture.turns.getTurn(id))).toMatchObject([
      { outcome: "finished", reply: { text: "hi" } },
      { outcome: "departed", prompt: "open" },
    ]);
  });
});
