import { afterAll, expect, it } from "vitest";
import { installStandIns } from "../agents/StandIns.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";
import { McpClient } from "./McpClient.ts";

const model = await McpClient.open(installStandIns(createSharedSandbox()));
afterAll(() => model[Symbol.asyncDispose]());

async function startAgent(name: string): Promise<string> {
  const request = { target: await model.createPane(), name, kind: "claude", args: ["--status"] };
  expect(await model.callOk("agent_start", request)).toMatchObject({ ready: true });
  return `%${name}`;
}

it("prompts an agent, answers its question and reads its reply", async () => {
  const target = await startAgent("asker");
  const first = await model.callOk("agent_prompt", { target, text: "hello" });
  expect(first.outcome).toBe("finished");
  expect((await model.callOk("agent_read", { turn: first.turn })).text).toBe("you said hello");

  const { turn, outcome, question } = await model.callOk("agent_prompt", { target, text: "ask 0" });
  expect(outcome).toBe("blocked");
  expect((await model.callFailing("agent_prompt", { target, text: "1" })).code).toBe(
    "agent_blocked",
  );
  const keys = { target, keys: ["1"], expect_kind: "codex" };
  expect((await model.callFailing("agent_send_keys", keys)).code).toBe("agent_mismatch");
  await model.callOk("agent_answer", { target, id: question.id, choice: 1 });
  expect(await model.callOk("agent_wait", { turn })).toMatchObject({
    satisfied: true,
    outcome: "finished",
  });
});

it("gives a turn that outlasts the wait, and interrupts it", async () => {
  const target = await startAgent("worker");
  const { turn, outcome } = await model.callOk("agent_prompt", {
    target,
    text: "work 60000",
    timeout_secs: 3,
  });
  expect(outcome).toBeNull();
  expect((await model.callOk("agent_wait", { turn, timeout_secs: 0 })).satisfied).toBe(false);
  const queued = { target, text: "later", queue: true, timeout_secs: 0.01 };
  expect(await model.callFailing("agent_prompt", queued)).toMatchObject({
    code: "timed_out",
    outcome: "not_sent",
  });
  expect(await model.callOk("agent_interrupt", { target })).toMatchObject({
    turn,
    outcome: "interrupted",
  });

  const unawaited = await model.callOk("agent_prompt", { target, text: "work 60000", wait: false });
  expect(unawaited).toMatchObject({ outcome: null, waited_ms: null });
});
