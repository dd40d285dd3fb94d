import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { getAgentEntry, killAgent, waitForState, StandIns } from "./StandIns.ts";

const agents = new StandIns();
const { sandbox } = agents;

describe("agent prompt", () => {
  it("prints a turn that can be waited for and read", async () => {
    const { terminal } = await agents.startAgent();
    const turn = await sandbox.runOk("agent", "prompt", terminal, "hello there");
    expect(await sandbox.runOk("agent", "wait", "--turn", turn)).toBe(`${terminal}\tfinished`);
    expect(await sandbox.runOk("agent", "read", "--turn", turn)).toBe("you said hello there");
  });

  it("submits 4 KB once to an agent that treats an early Enter as a line break", async () => {
    const pane = await agents.startAgent(["--slow", "--status"]);
    const text = "word ".repeat(820).trim();
    expect(await pane.agent.prompt(text, { wait: true })).toMatchObject({ outcome: "finished" });
    expect(agents.readPrompts(pane)).toEqual([text]);
  });

  it("fails with not_submitted when Enter is dropped", async () => {
    const pane = await agents.startAgent(["--drop-enter"]);
    const error = await sandbox.runFailing("agent", "prompt", pane.terminal, "hello");
    expect(error).toMatchObject({ code: "not_submitted", exit_code: 1 });
    expect(agents.readPrompts(pane)).toEqual([]);
    await expect(pane.agent.prompt("again")).rejects.toMatchObject({ code: "not_submitted" });
    expect((await pane.capture()).text).toContain("❯ again\n");
  });

  it("fails with delivery_unknown when a program reads the line and starts no turn", async () => {
    const pane = await agents.createPane("cat");
    await pane.agent.set({ name: "mute" });
    const sendPrompt = () => pane.agent.prompt("hello", { idempotency_key: "a".repeat(32) });
    await expect(sendPrompt()).rejects.toMatchObject({
      code: "delivery_unknown",
      outcome: "unknown",
    });
    await expect(sendPrompt()).rejects.toMatchObject({ code: "delivery_unknown" });
    expect((await pane.capture()).text.match(/hello/g)).toHaveLength(2);
  });

  it("submits several lines with CRLF and a byte-order mark as one turn", async () => {
    const pane = await agents.startAgent(["--status"]);
    const stdin = "\ufefffirst\r\n\r\nsecond\r\n";
    const done = await sandbox.runJson("agent", "prompt", pane.terminal, "--wait", { stdin });
    expect(done).toMatchObject({ outcome: "finished", transition_observed: true, attempts: 1 });
    expect(agents.readPrompts(pane)).toEqual(["first\n\nsecond"]);
  });

  it("refuses several lines where bracketed paste is off", async () => {
    const pane = await agents.createPane("cat");
    await pane.agent.set({ name: "lines" });
    await expect(pane.agent.prompt("a\nb")).rejects.toMatchObject({ code: "invalid_argument" });
    expect((await pane.capture()).text.trim()).toBe("");
  });

  it("does not modify a user's draft", async () => {
    const pane = await agents.startAgent();
    await pane.sendKeys(["DRAFT"]);
    await pane.wait({ until: "DRAFT", include_input: true });
    await expect(pane.agent.prompt("hello")).rejects.toMatchObject({ code: "agent_has_draft" });
    expect(agents.readInput(pane)).toBe("DRAFT");
  });

  it("writes nothing to a dialog, or to the shell that an agent left", async () => {
    const pane = await agents.startAgent();
    await pane.agent.prompt("ask 0", { wait: true });
    const before = agents.readInput(pane);
    await expect(pane.agent.prompt("1")).rejects.toMatchObject({ code: "agent_blocked" });
    expect(agents.readInput(pane)).toBe(before);

    await killAgent(pane);
    await expect(pane.agent.prompt("touch x")).rejects.toMatchObject({ code: "agent_departed" });
    await expect(pane.agent.sendKeys(["x"])).rejects.toMatchObject({ code: "agent_departed" });
    expect((await pane.run("true")).exit_code).toBe(0);
    expect(existsSync(`${sandbox.home}/x`)).toBe(false);
  });

  it("finds the turn of a prompt that leads straight to a dialog", async () => {
    const { agent } = await agents.startAgent();
    for (let round = 0; round < 5; round++) {
      const { turn, outcome, question } = await agent.prompt("ask 0", { wait: true });
      expect(outcome).toBe("blocked");
      await agent.answer({ id: question!.id, choice: 1 });
      expect((await agent.wait({ turn })).outcome).toBe("finished");
    }
  });

  it("refuses a shell, even one with a declared agent, and the wrong agent", async () => {
    const shell = await agents.createPane();
    await expect(shell.agent.prompt("ls")).rejects.toMatchObject({ code: "no_agent_record" });
    await shell.agent.set({ name: "fake", state: "idle" });
    await expect(shell.agent.prompt("ls")).rejects.toMatchObject({ code: "agent_not_ready" });

    const pane = await agents.startAgent();
    const wrong = await sandbox.runFailing(
      "agent",
      "prompt",
      pane.terminal,
      "hi",
      "--expect-kind",
      "codex",
    );
    expect(wrong).toMatchObject({ code: "agent_mismatch", exit_code: 2 });
    const chord = await sandbox.runFailing("agent", "send-keys", pane.terminal, "a", "C-cc");
    expect(chord.code).toBe("invalid_key_spec");
    expect(agents.readInput(pane)).toBe("");
  });

  it("refuses a working agent, or queues behind it in order", async () => {
    const pane = await agents.startAgent(["--status"]);
    await pane.agent.prompt("work 1500");
    await expect(pane.agent.prompt("no")).rejects.toMatchObject({ code: "agent_busy" });
    const late = pane.agent.prompt("no", { queue: true, timeout_ms: 10 });
    await expect(late).rejects.toMatchObject({ code: "timed_out", outcome: "not_sent" });
    const texts = ["work 50", "work 60", "work 70"];
    await Promise.all(texts.map((text) => pane.agent.prompt(text, { queue: true })));
    expect(agents.readPrompts(pane)).toEqual(["work 1500", ...texts]);
  });

  it("returns the first turn for every retry with the same idempotency key", async () => {
    const pane = await agents.startAgent(["--status"]);
    const sendPrompt = (text: string) =>
      pane.agent.prompt(text, { idempotency_key: "b".repeat(32) });
    const all = [
      ...(await Promise.all([sendPrompt("work 900"), sendPrompt("work 900")])),
      await sendPrompt("work 900"),
    ];
    expect(new Set(all.map(({ turn }) => turn)).size).toBe(1);
    expect(all.map(({ replayed }) => replayed)).toEqual([false, true, true]);
    await expect(sendPrompt("other")).rejects.toMatchObject({ code: "duplicate_operation" });
    expect(agents.readPrompts(pane)).toEqual(["work 900"]);
  });

  it("does not block one pane's prompt on another's", async () => {
    const [stuck, free] = await Promise.all([
      agents.startAgent(["--drop-enter"]),
      agents.startAgent(),
    ]);
    const slow = stuck.agent.prompt("hello").catch(() => "stuck");
    const quick = free.agent.prompt("work 100").then(() => "free");
    expect(await Promise.race([slow, quick])).toBe("free");
  });

  it("reports on a timeout that the prompt was submitted", async () => {
    const { terminal } = await agents.startAgent();
    const error = await sandbox.runFailing(
      "agent",
      "prompt",
      terminal,
      "work 60000",
      "--wait",
      "--timeout",
      2,
    );
    expect(error).toMatchObject({ exit_code: 124, outcome: "committed" });
    expect(error.document).toMatchObject({ delivery: "ok", transition_observed: false });
  });
});

describe("agent answer", () => {
  it("shows a dialog's choices, selects one, and rejects the old id when the dialog repeats", async () => {
    const pane = await agents.startAgent(["--status"]);
    const { turn, outcome, question } = await pane.agent.prompt("ask 0", { wait: true });
    expect(outcome).toBe("blocked");
    const { id } = question!;
    const shown = await sandbox.runOk("agent", "show", pane.terminal);
    expect(shown).toContain(`--id ${id}`);
    expect(shown).toMatch(/rm notes.txt\n.*proceed\?\n {2}1\. Yes\n {2}2\. No$/);

    const buildAnswerArguments = (...extraArguments: string[]) => [
      "agent",
      "answer",
      pane.terminal,
      "--id",
      id,
      ...extraArguments,
    ];
    expect((await sandbox.runFailing(...buildAnswerArguments("--choice", "3"))).code).toBe(
      "answer_choice_out_of_range",
    );
    expect((await sandbox.runFailing(...buildAnswerArguments("--text", "Maybe"))).code).toBe(
      "answer_not_suggested",
    );
    expect(await sandbox.runOk(...buildAnswerArguments("--choice", "2"))).toBe("No");
    expect((await pane.agent.wait({ turn })).outcome).toBe("finished");
    expect((await pane.agent.read({ turn })).text).toBe("you chose 2");
    expect((await sandbox.runFailing(...buildAnswerArguments("--choice", "1"))).code).toBe(
      "no_active_ask",
    );

    await pane.agent.prompt("ask 0", { wait: true });
    expect((await sandbox.runFailing(...buildAnswerArguments("--choice", "1"))).code).toBe(
      "ask_stale",
    );
  });
});

describe("agent interrupt", () => {
  it.each([[[]], [["--status"]]])("stops a turn and confirms it (%j)", async (flags: string[]) => {
    const pane = await agents.startAgent(flags);
    expect(await pane.agent.interrupt()).toMatchObject({ interrupted: false, turn: null });
    expect(agents.readInput(pane)).toBe("");
    const { turn } = await pane.agent.prompt("work 60000");
    expect(await sandbox.runOk("agent", "interrupt", pane.terminal)).toBe(`${turn}\tinterrupted`);
    expect((await getAgentEntry(pane)).state).toBe("idle");
  });

  it("erases its own prompt if the agent restores it to the input box", async () => {
    const pane = await agents.startAgent(["--put-back"]);
    await pane.agent.prompt("work 60000\nand more");
    expect((await pane.agent.interrupt()).outcome).toBe("interrupted");
    await pane.agent.prompt("next");
    expect(agents.readPrompts(pane).at(-1)).toBe("next");
  });

  it("fails when the agent keeps working", async () => {
    const pane = await agents.startAgent();
    await pane.agent.prompt("run sleep 20");
    await waitForState(pane, "working");
    await expect(pane.agent.interrupt({ timeout_ms: 500 })).rejects.toMatchObject({
      code: "not_interrupted",
    });
  });
});
