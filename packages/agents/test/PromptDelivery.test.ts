import { describe, expect, it } from "vitest";
import { AgentFixture } from "./AgentFixture.ts";

describe("submission", () => {
  it("pastes the text, presses Enter once, and returns the new turn", async () => {
    const fixture = await AgentFixture.create();
    expect(await fixture.sendPrompt("hello")).toEqual({
      value: { turn: "7-1", replayed: false, attempts: 1, pre_submit_state: "idle" },
    });
    expect(fixture.terminal.writes).toEqual(["\x1b[200~hello\x1b[201~", "\r"]);
    expect(fixture.turns.getTurn("7-1")).toMatchObject({ prompt: "hello", outcome: null });
  });

  it("repeats an Enter that only redrew the input box, after 1500 ms", async () => {
    const fixture = await AgentFixture.create({ ignoredEnterCount: 1 });
    const result = fixture.startPrompt("hello");
    await fixture.clock.advanceTime(1499);
    expect(fixture.enterCount).toBe(1);
    await fixture.clock.advanceTime(1500);
    expect(result.value).toMatchObject({ turn: "7-1", attempts: 2 });
    expect(fixture.program.prompts).toEqual(["hello"]);
  });

  it.each([
    ["redraws", false, 3],
    ["produces no output", true, 1],
  ])("fails with not_submitted if every Enter %s", async (_, isIgnoredEnterSilent, enterCount) => {
    const fixture = await AgentFixture.create({ ignoredEnterCount: 99, isIgnoredEnterSilent });
    expect((await fixture.sendPrompt("hello")).error).toMatchObject({ code: "not_submitted" });
    expect(fixture.enterCount).toBe(enterCount);
  });

  it("does not press Enter if the text has not shown after 10 s", async () => {
    const fixture = await AgentFixture.create({ ignoresPaste: true });
    const result = fixture.startPrompt("hello");
    await fixture.clock.advanceTime(9999);
    expect(result).toEqual({});
    await fixture.clock.advanceTime(1);
    expect([result.error?.code, fixture.enterCount]).toEqual(["not_submitted", 0]);
  });

  it("does not press Enter into a dialog that opens after the paste", async () => {
    const fixture = await AgentFixture.create({ opensDialogOnPaste: true });
    expect((await fixture.sendPrompt("hello")).error).toMatchObject({ code: "not_submitted" });
    expect([fixture.enterCount, fixture.program.answers]).toEqual([0, []]);
  });

  it("does not press Enter into the shell if the agent exits after the paste", async () => {
    const fixture = await AgentFixture.create();
    fixture.terminal.handleInput = () => fixture.terminal.returnToShell();
    expect((await fixture.sendPrompt("rm x")).error).toMatchObject({ code: "not_submitted" });
    expect(fixture.enterCount).toBe(0);
  });

  it("completes a submission that outlasts the request's deadline", async () => {
    const fixture = await AgentFixture.create({ ignoredEnterCount: 1 });
    const result = fixture.startPrompt("hello", {}, 10);
    await fixture.clock.advanceTime(5000);
    expect([result.value?.turn, fixture.program.draft]).toEqual(["7-1", ""]);
  });
});

describe("an idempotency key", () => {
  const fields = { idempotency_key: "same" };

  it("submits once for concurrent requests, later ones and ones after a restart", async () => {
    const fixture = await AgentFixture.create();
    const results = [
      fixture.startPrompt("hello", fields),
      await fixture.sendPrompt("hello", fields),
    ];
    results.push(await fixture.sendPrompt("hello", fields));
    fixture.restartServer();
    results.push(await fixture.sendPrompt("hello", fields));
    expect(results.map(({ value }) => [value.turn, value.replayed])).toEqual([
      ["7-1", false],
      ["7-1", true],
      ["7-1", true],
      ["7-1", true],
    ]);
    expect(fixture.terminal.writes).toHaveLength(2);
  });

  it("cannot be reused for another text", async () => {
    const fixture = await AgentFixture.create();
    await fixture.sendPrompt("hello", fields);
    expect((await fixture.sendPrompt("other", fields)).error.code).toBe("duplicate_operation");
  });

  it("can be retried after not_submitted, which erases the first text", async () => {
    const fixture = await AgentFixture.create({ ignoredEnterCount: 3 });
    expect((await fixture.sendPrompt("hello", fields)).error.code).toBe("not_submitted");
    expect((await fixture.sendPrompt("hello", fields)).value).toMatchObject({ replayed: false });
    expect(fixture.program.prompts).toEqual(["hello"]);
  });

  it("writes nothing on a retry after delivery_unknown", async () => {
    const fixture = await AgentFixture.create();
    const { terminal } = fixture;
    const { handleInput } = terminal;
    terminal.handleInput = (data) => (data === "\r" ? terminal.returnToShell() : handleInput(data));
    expect((await fixture.sendPrompt("hello", fields)).error.code).toBe("delivery_unknown");
    expect((await fixture.sendPrompt("hello", fields)).error.code).toBe("delivery_unknown");
    expect(terminal.writes).toHaveLength(2);
  });
});

describe("draft protection", () => {
  it("refuses a prompt while a user's draft is in the input box", async () => {
    const fixture = await AgentFixture.create();
    fixture.terminal.typeAsUser("mine");
    await fixture.clock.advanceTime(10);
    const { error } = await fixture.sendPrompt("hello", { force: true });
    expect(error).toMatchObject({ code: "agent_has_draft", outcome: "not_sent" });
    expect(fixture.terminal.writes).toEqual(["mine"]);
  });

  it("does not erase its own unsubmitted text once a user has edited it", async () => {
    const fixture = await AgentFixture.create({ ignoredEnterCount: 3 });
    await fixture.sendPrompt("hello");
    fixture.terminal.typeAsUser("!");
    expect((await fixture.sendPrompt("again")).error.code).toBe("agent_has_draft");
    expect(fixture.program.draft).toBe("hello!");
  });
});

describe("a prompt to a working agent", () => {
  async function createWorkingFixture() {
    const fixture = await AgentFixture.create();
    await fixture.sendPrompt("first");
    return fixture;
  }

  it("is refused without `queue`", async () => {
    const fixture = await createWorkingFixture();
    expect((await fixture.sendPrompt("second")).error.code).toBe("agent_busy");
    expect(fixture.terminal.writes).toHaveLength(2);
  });

  it("is queued, and submitted in order with one turn each", async () => {
    const fixture = await createWorkingFixture();
    const results = ["second", "third"].map((text) => fixture.startPrompt(text, { queue: true }));
    for (const expectedPrompts of [["first"], ["first", "second"], ["first", "second", "third"]]) {
      await fixture.clock.advanceTime(60_000);
      expect(fixture.program.prompts).toEqual(expectedPrompts);
      fixture.program.finishTurn("done");
    }
    expect(results.map(({ value }) => value.turn)).toEqual(["7-2", "7-3"]);
  });

  it("times out in the queue at its deadline, and is never typed", async () => {
    const fixture = await createWorkingFixture();
    const result = fixture.startPrompt("second", { queue: true }, 5000);
    await fixture.clock.advanceTime(4999);
    expect(result).toEqual({});
    await fixture.clock.advanceTime(1);
    expect(result.error).toMatchObject({ code: "timed_out", outcome: "not_sent" });
    fixture.program.finishTurn("done");
    await fixture.clock.advanceTime(5000);
    expect(fixture.terminal.writes).toHaveLength(2);
  });

  it.each([
    ["agent_blocked", ({ program }) => program.openDialog()],
    ["agent_departed", ({ terminal }) => terminal.returnToShell()],
  ])("leaves the queue with %s, and is never typed", async (code, changeState) => {
    const fixture = await createWorkingFixture();
    const result = fixture.startPrompt("second", { queue: true });
    await fixture.clock.advanceTime(1000);
    changeState(fixture);
    await fixture.clock.advanceTime(5000);
    expect(result.error).toMatchObject({ code, outcome: "not_sent" });
    expect(fixture.terminal.writes).toHaveLength(2);
  });
});
