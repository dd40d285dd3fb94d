// Drives one real agent through phux. `run` starts it, inside the sandbox.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { dirname, join } from "node:path";
import { connect, type LiveQuestion, type Pane, PhuxError } from "@phux/client";
import { createLongReply, Model } from "./Model.ts";
import { createSetups } from "./Setups.ts";

assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "start this with test/real-agents/run");

const kind = process.argv[2]!;
const home = process.env.HOME!;
const cwd = join(home, "project");
const timeout_ms = 90_000;
const keepsTranscript = kind === "claude" || kind === "codex";

using model = new Model();
const { args, env, files } = createSetups(await model.startServer())[kind]!;
for (const [name, content] of Object.entries({ ...files, "project/README.md": "A project.\n" })) {
  mkdirSync(dirname(join(home, name)), { recursive: true });
  writeFileSync(join(home, name), typeof content === "string" ? content : JSON.stringify(content));
}
execFileSync("git", ["init", "--quiet", cwd]);
execFileSync("phux", ["server", "start"]);
await using phux = await connect();

const startedPanes: Pane[] = [];
let serial = 0;
const createTaskPrompt = (verb: string) => `task-${verb}-${++serial}`;

async function runStep(name: string, action: () => Promise<string | void>): Promise<void> {
  try {
    const startedAt = Date.now();
    const note = (await action()) ?? "";
    console.log(`ok    ${kind}: ${name}, ${Math.round((Date.now() - startedAt) / 1000)} s`, note);
  } catch (error) {
    console.log(`FAIL  ${kind}: ${name}\n${String(error)}`);
    for (const pane of startedPanes) {
      console.log((await pane.capture()).text, JSON.stringify((await pane.agent.show()).agents));
    }
    process.exit(1);
  }
}

async function acceptDialog(pane: Pane, { id, suggestions }: LiveQuestion): Promise<void> {
  const choice = suggestions.findIndex((label) => /^(?:Yes|Allow|Trust|Use existing)/.test(label));
  if (suggestions.length === 0) await pane.agent.sendKeys(["Enter"]);
  else await pane.agent.answer({ id, choice: Math.max(choice, 0) + 1 });
}

/** Starts an agent, accepts its start-up dialogs, and completes a first turn. */
async function startAgent(name: string): Promise<Pane> {
  const pane = await phux.pane(await phux.new({ cwd, env, cols: 120, rows: 40 }));
  startedPanes.push(pane);
  await pane.agent.start({ name, kind, args, timeout_ms });
  const text = createTaskPrompt("quick");
  for (let dialogs = 0; dialogs < 12; dialogs++) {
    const promptError = await pane.agent.prompt(text, { wait: true, queue: true, timeout_ms }).then(
      ({ outcome }) => assert.equal(outcome, "finished"),
      (error: unknown) => error,
    );
    if (!promptError) return pane;
    if (!(promptError instanceof PhuxError && /blocked/.test(promptError.message)))
      throw promptError;
    await pane.wait({ idle_ms: 500, timeout_ms: 3000 }).catch(() => {});
    const { question } = (await pane.agent.show()).agents[0]!;
    if (question) await acceptDialog(pane, question);
    await pane.wait({ idle_ms: 500, timeout_ms: 3000 }).catch(() => {});
  }
  throw new Error("it is still blocked");
}

async function assertTurnFinishes(pane: Pane, turn: string, reply: string): Promise<void> {
  assert.equal((await pane.agent.wait({ turn, timeout_ms })).outcome, "finished");
  assert.equal(model.activeResponseCount, 0, "the turn ended while the model was speaking");
  const { text } = await pane.agent.read({ turn });
  assert.ok(text.includes(reply), `the reply was ${JSON.stringify(text)}`);
}

async function runTurnSteps(pane: Pane): Promise<void> {
  const { agent } = pane;
  await runStep("prompt, working, finished, read", async () => {
    const { turn } = await agent.prompt(createTaskPrompt("reply"));
    assert.equal((await agent.show()).agents[0]!.state, "working");
    await assertTurnFinishes(pane, turn, `Reply ${serial}.`);
  });

  await runStep("blocked, answer", async () => {
    const { turn, outcome, question } = await agent.prompt(createTaskPrompt("tool"), {
      wait: true,
      timeout_ms,
    });
    assert.equal(outcome, "blocked");
    assert.ok(!existsSync(join(cwd, `mark-${serial}`)));
    await assert.rejects(agent.prompt("hello"), { code: "agent_blocked" });
    await acceptDialog(pane, question!);
    await assertTurnFinishes(pane, turn, `Marked ${serial}.`);
    assert.ok(existsSync(join(cwd, `mark-${serial}`)));
  });

  await runStep("interrupt", async () => {
    for (const expectedText of ["", "Row 1 of"]) {
      const { turn } = await agent.prompt(createTaskPrompt("slow"));
      if (expectedText) await pane.wait({ until: `${expectedText} essay ${serial}`, timeout_ms });
      assert.equal((await agent.interrupt()).interrupted, true);
      assert.equal((await agent.wait({ turn })).outcome, "interrupted");
    }
  });

  await runStep("an interrupt at a dialog", async () => {
    const { turn } = await agent.prompt(createTaskPrompt("tool"), { wait: true, timeout_ms });
    assert.equal((await agent.interrupt()).turn, turn);
    assert.ok(!existsSync(join(cwd, `mark-${serial}`)));
  });

  await runStep("a model error", async () => {
    const { outcome } = await agent.prompt(createTaskPrompt("refused"), { wait: true, timeout_ms });
    assert.equal(outcome, "error");
  });

  await runStep("a prompt of 60 lines", async () => {
    const text = `${createTaskPrompt("lines")}\n${"with a middle line\n".repeat(58)}and its last`;
    await assertTurnFinishes(pane, (await agent.prompt(text)).turn, `Reply ${serial}.`);
    assert.equal(model.prompts.at(-1), `task-lines-${serial}`);
  });

  await runStep("a reply of 300 lines", async () => {
    const { turn } = await agent.prompt(createTaskPrompt("long"));
    // Qwen does not always scroll to the end, so a partial reply may lack its last rows too.
    await assertTurnFinishes(pane, turn, `of essay ${serial}.`);
    const { text, partial } = await agent.read({ turn });
    if (keepsTranscript)
      assert.deepEqual({ text, partial }, { text: createLongReply(serial), partial: false });
    if (!partial) assert.equal(text.match(/Row \d+ of/g)?.length, 300);
    return partial ? "(marked partial)" : "(whole)";
  });
}

let pane!: Pane;
await runStep("start", async () => void (pane = await startAgent("first")));
await runTurnSteps(pane);

await runStep("a server restart in mid-turn", async () => {
  const { turn } = await pane.agent.prompt(createTaskPrompt("reply"));
  await phux.server.restart();
  await assertTurnFinishes(pane, turn, `Reply ${serial}.`);
});

await runStep(`${process.env.PROMPTS} prompts in a row, each submitted once`, async () => {
  const sent: string[] = [];
  model.prompts.length = 0;
  while (sent.length < Number(process.env.PROMPTS)) {
    sent.push(createTaskPrompt("quick"));
    await assertTurnFinishes(
      pane,
      (await pane.agent.prompt(sent.at(-1)!)).turn,
      `Reply ${serial}.`,
    );
  }
  assert.deepEqual(model.prompts, sent);
});

if (keepsTranscript) {
  if (kind === "claude") execFileSync("phux", ["agent", "install-claude"]);
  let second!: Pane;
  await runStep("a second pane has a state of its own", async () => {
    second = await startAgent("second");
    const { turn } = await second.agent.prompt(createTaskPrompt("reply"));
    assert.notEqual((await pane.agent.show()).agents[0]!.state, "working");
    await assertTurnFinishes(second, turn, `Reply ${serial}.`);
  });
  if (kind === "claude") {
    await runTurnSteps(second);
    await runStep("the shim's hooks follow /clear", async () => {
      const { native_id, records } = await second.agent.log();
      assert.ok(records.some(({ type }) => type === "tool_start"));
      const { outcome } = await second.agent.prompt("/clear", { wait: true, timeout_ms });
      assert.equal(outcome, "finished");
      const signal = AbortSignal.timeout(timeout_ms);
      for await (const { value } of second.meta.subscribe("phux.agent-session/v1", { signal })) {
        if (JSON.parse(value!).native_id !== native_id) return;
      }
      assert.fail("the conversation to resume is still the old one");
    });
  }
}

if (kind === "codex") {
  await runStep("killing the first pane leaves the second at work", async () => {
    const second = startedPanes[1]!;
    const { turn } = await second.agent.prompt(createTaskPrompt("reply"));
    await pane.kill();
    await assertTurnFinishes(second, turn, `Reply ${serial}.`);
    pane = second;
  });
}

await runStep("departure", async () => {
  const { turn } = await pane.agent.prompt(createTaskPrompt("slow"));
  await pane.signal("kill");
  await assert.rejects(pane.agent.wait({ turn, timeout_ms }), { code: "agent_departed" });
  await assert.rejects(pane.agent.prompt("touch x"), { code: "agent_departed" });
});
await phux.server.stop();
