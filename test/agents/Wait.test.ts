import { limits } from "@phux/protocol/Limits";
import { describe, expect, it } from "vitest";
import { getAgentEntry, killAgent, waitForState, StandIns } from "./StandIns.ts";

const agents = new StandIns();
const { sandbox } = agents;

describe("agent wait --turn", () => {
  it("returns immediately for a turn that ended before the wait, even after a snapshot", async () => {
    const pane = await agents.startAgent();
    const { turn } = await pane.agent.prompt("work 10", { wait: true });
    await pane.agent.prompt("work 60000");
    await pane.snapshot();
    expect(await pane.agent.wait({ turn, timeout_ms: 0 })).toMatchObject({ outcome: "finished" });
  });

  it("reports the same outcome and state for a turn that a client is viewing", async () => {
    const [seen, unseen] = [
      await agents.startAgent(["--status"]),
      await agents.startAgent(["--status"]),
    ];
    const phux = await agents.phux;
    const viewOptions = { view: "1".repeat(32), session: seen.terminal };
    const attached = phux.stream("view.attach", viewOptions);
    await attached.ready;
    await phux.call("view.focus", { ...viewOptions, pane: seen.terminal });
    const frames = phux.stream("view.screen", { view: viewOptions.view, target: seen.terminal });
    await frames.ready;
    for (const { agent } of [seen, unseen]) {
      const ended = await agent.prompt("work 100", { wait: true });
      expect(ended).toMatchObject({ outcome: "finished", agent: { state: "done" } });
    }
    frames.close();
    attached.close();
  });

  it("exits 1, with the document, for a turn that failed or was interrupted", async () => {
    const pane = await agents.startAgent(["--status"]);
    const failed = await sandbox.runCli(
      "agent",
      "prompt",
      "--wait",
      "--json",
      pane.terminal,
      "fail",
    );
    expect([failed.code, JSON.parse(failed.stdout).outcome]).toEqual([1, "error"]);

    const { turn } = await pane.agent.prompt("work 60000");
    await pane.agent.interrupt();
    const { code, stdout } = await sandbox.runCli("agent", "wait", "--turn", turn);
    expect([code, stdout]).toEqual([1, `${pane.terminal}\tinterrupted\n`]);
    expect(await sandbox.runOk("agent", "prompt", "--wait", pane.terminal, "hello")).toContain(
      "finished",
    );
  });

  it("distinguishes a finished turn from an error, a restart and a closed pane", async () => {
    const pane = await agents.startAgent(["--status"]);
    expect((await pane.agent.prompt("fail", { wait: true })).outcome).toBe("error");
    expect(await getAgentEntry(pane)).toMatchObject({ error: true, attention: "high" });

    const { turn } = await pane.agent.prompt("work 60000");
    await killAgent(pane);
    await pane.agent.start({ name: "again", kind: "claude" });
    const departed = { code: "agent_departed", exit_code: 1, document: { outcome: "departed" } };
    expect(await sandbox.runFailing("agent", "wait", "--turn", turn)).toMatchObject(departed);

    const last = await pane.agent.prompt("hello", { wait: true });
    await pane.kill();
    expect(await sandbox.runOk("agent", "wait", "--turn", last.turn)).toContain("finished");
    expect(await sandbox.runOk("agent", "read", "--turn", last.turn)).toBe("you said hello");
    expect((await sandbox.runFailing("agent", "wait", "--turn", "9999-1")).code).toBe(
      "no_such_turn",
    );
  });

  it("stays working through an answer that hides every sign of work", async () => {
    const pane = await agents.startAgent();
    const { turn } = await pane.agent.prompt("stream 3000", { wait: true });
    expect((await pane.capture()).text).toContain("word 149");
    expect((await getAgentEntry(pane)).turn).toEqual({ id: turn, outcome: "finished" });
  });

  it("hides another session's turns from a restricted grant", async () => {
    const [pane, other] = [await agents.startAgent(["--status"]), await agents.createPane()];
    const { turn } = await pane.agent.prompt("hello");
    const { key } = (await other.show()) as { key: string };
    const narrow = await sandbox.connect({ grants: [`*@resource:${key}`] });
    await expect(narrow.agents.read({ turn })).rejects.toMatchObject({ code: "no_such_turn" });
    expect((await narrow.agents.list()).agents).toMatchObject([{ terminal: other.terminal }]);
  });
});

describe("agent wait", () => {
  it("requires a state change, unless --or-current is given", async () => {
    const { terminal } = await agents.startAgent();
    const error = await sandbox.runFailing("agent", "wait", terminal, "--timeout", 0);
    expect(error).toMatchObject({ exit_code: 124, document: { satisfied: false, state: "idle" } });
    const current = await sandbox.runJson("agent", "wait", terminal, "--or-current");
    expect(current).toMatchObject({ satisfied: true, stale: true, edge: null });
  });

  it("reports which of three agents blocks, and misses no change between waits", async () => {
    const panes = await Promise.all([1, 2, 3].map(() => agents.startAgent(["--status"])));
    const targets = panes.map(({ terminal }) => terminal);
    const phux = await agents.phux;
    const waiting = phux.agents.wait({ any: true, targets });
    await panes[0]!.agent.prompt("work 60000");
    await panes[1]!.agent.prompt("ask 0");
    const first = await waiting;
    expect(first).toMatchObject({ terminal: targets[1], outcome: "blocked", stale: false });
    expect(first.question?.suggestions).toEqual(["Yes", "No"]);

    await panes[2]!.agent.prompt("hello", { wait: true });
    const next = await sandbox.runOk("agent", "wait", "--any", ...targets, "--since", first.cursor);
    expect(next).toBe(`${targets[2]}\tdone`);
  });

  it("waits for an agent that is still starting, and not for a bare shell", async () => {
    const pane = await agents.createPane();
    await expect(pane.agent.wait()).rejects.toMatchObject({ code: "no_agent_record" });
    await pane.sendKeys(["sleep 1; claude", "Enter"]);
    expect(await pane.agent.wait()).toMatchObject({ edge: { from: "unknown", to: "idle" } });
  });

  it("fails when the agent departs", async () => {
    const pane = await agents.startAgent();
    const waiting = pane.agent.wait().catch((error: unknown) => error);
    await killAgent(pane);
    expect(await waiting).toMatchObject({ code: "agent_departed" });
    await expect(pane.agent.wait()).rejects.toMatchObject({ code: "agent_departed" });
  });
});

describe("agent read", () => {
  it.each(["claude", "codex"])(
    "reads the complete 300-line reply of each of two %s panes",
    async (kind) => {
      const panes = await Promise.all(
        [1, 2].map(() => agents.startAgent(["--transcript", "--status"], kind)),
      );
      await Promise.all(panes.map(({ agent }) => agent.prompt("lines 300", { wait: true })));
      for (const { agent, terminal } of panes) {
        const lines = Array.from(
          { length: 300 },
          (_, at) => `line ${at + 1} of ${terminal.slice(1)}`,
        );
        expect(await agent.read()).toMatchObject({ text: lines.join("\n"), partial: false });
      }
    },
  );

  it("returns the end of a reply that exceeds the limit, and marks it partial", async () => {
    const { agent, terminal } = await agents.startAgent(["--transcript", "--status"]);
    await agent.prompt("lines 300000", { wait: true });
    const { text, partial } = await agent.read();
    expect([text.length, partial]).toEqual([limits.agentReplyBytes, true]);
    expect(text.split("\n").at(-1)).toBe(`line 300000 of ${terminal.slice(1)}`);
  });

  it("marks a reply partial if it has scrolled off the alternate screen", async () => {
    const pane = await agents.startAgent(["--status"]);
    await pane.agent.prompt("lines 300", { wait: true });
    const { stdout, stderr } = await sandbox.runCli("agent", "read", pane.terminal);
    expect(stdout).toContain("line 300 of");
    expect(stderr).toContain("only a part");
  });

  it("reads a line-by-line program that reports by OSC 7501", async () => {
    const formatStatusCommand = (state: string) =>
      String.raw`printf '\033]7501;state=${state}\007'`;
    const script = `${formatStatusCommand("idle")}; while read n; do ${formatStatusCommand("working")}; seq $n; ${formatStatusCommand("done")}; done`;
    const pane = await agents.createPane("sh", "-c", script);
    await waitForState(pane, "idle");
    await pane.agent.prompt("100", { wait: true });
    const { text, partial } = await pane.agent.read();
    expect([text.split("\n").length, partial]).toEqual([100, false]);
  });
});

describe("agent start", () => {
  const buildStartArguments = (name: string, target: string, ...extraArguments: string[]) => [
    "agent",
    "start",
    name,
    "--kind",
    "claude",
    "--target",
    target,
    ...extraArguments,
  ];

  it("names the agent, passes its arguments unchanged, and reports a first dialog", async () => {
    const pane = await agents.createPane();
    const started = await sandbox.runJson(
      ...buildStartArguments("scout", pane.terminal, "--", "--trust", "a b; $(c)"),
    );
    expect(started).toMatchObject({ ready: true, state: "blocked", shell_check: "at_prompt" });
    expect(agents.readStartArguments(pane)[0]!.slice(-2)).toEqual(["--trust", "a b; $(c)"]);
    expect((await pane.meta.get("phux.agent-session/v1")).value).toContain('"claude"');
    await sandbox.runOk("agent", "answer", "%scout", "--id", started.question.id, "--choice", 1);
    expect(await sandbox.runOk("agent", "prompt", "%scout", "hello", "--wait")).toMatch(
      /finished$/,
    );

    const { terminal } = await agents.createPane();
    expect((await sandbox.runFailing(...buildStartArguments("scout", terminal))).code).toBe(
      "agent_name_conflict",
    );
    await killAgent(pane);
    await sandbox.runOk(...buildStartArguments("scout", terminal));
    expect((await sandbox.runJson("agent", "show", "%scout")).agents[0].terminal).toBe(terminal);
  });

  it("refuses a busy pane, a bad name and an unknown kind", async () => {
    const pane = await agents.createPane("cat");
    expect((await sandbox.runFailing(...buildStartArguments("a", pane.terminal))).code).toBe(
      "target_not_shell",
    );
    expect((await sandbox.runFailing(...buildStartArguments("A b", pane.terminal))).code).toBe(
      "invalid_agent_name",
    );
    await expect(pane.agent.start({ name: "a", kind: "nope" })).rejects.toMatchObject({
      code: "unsupported_agent_kind",
    });
    expect((await pane.capture()).text.trim()).toBe("");
  });

  it("fails without waiting when the program is missing", async () => {
    const pane = await agents.createPane();
    await pane.run("PATH=/nowhere");
    await expect(pane.agent.start({ name: "lost", kind: "claude" })).rejects.toMatchObject({
      code: "agent_departed",
      message: expect.stringContaining("claude"),
    });
    expect((await getAgentEntry(pane)).record).toBeNull();
  });
});
