import type { Pane } from "@phux/client";
import { describe, expect, it } from "vitest";
import { parseJsonLines } from "../support/Sandbox.ts";
import { getAgentEntry, killAgent, waitForState, StandIns } from "./StandIns.ts";

const agents = new StandIns();
const { sandbox } = agents;

const formatOscCommand = (text: string) => String.raw`printf '\033]${text}\033\\'`;
const readMetadata = async (pane: Pane, key: string) =>
  JSON.parse((await pane.meta.get(key)).value ?? "null");

describe("declared records", () => {
  it("keeps a name under detection, and withdraws a state when the agent departs", async () => {
    const pane = await agents.startAgent();
    const printed = await sandbox.runOk("agent", "set", pane.terminal, "--name", "keeper");
    expect(printed).toBe(`${pane.terminal}\t{"name":"keeper","kind":"claude","state":"idle"}`);
    await sandbox.runOk("agent", "set", "%keeper", "--name", "keeper", "--state", "working");
    await killAgent(pane);
    await expect
      .poll(() => readMetadata(pane, "phux.agent/v1"))
      .toEqual({ name: "keeper", state: "unknown" });
    expect(await sandbox.runOk("agent", "clear", "%keeper")).toBe(`${pane.terminal}\t-`);
    expect(await readMetadata(pane, "phux.agent/v1")).toBeNull();
  });

  it("treats a write of the key as a declaration, and refuses a kind as a name", async () => {
    const pane = await agents.createPane("claude");
    await waitForState(pane, "idle");
    expect((await sandbox.runFailing("agent", "show", "%claude")).exit_code).toBe(2);
    expect(await readMetadata(pane, "phux.pane-occupant/v1")).toMatchObject({
      is_pane_shell: false,
    });
    await pane.meta.set("phux.agent/v1", '{"name":"raw","state":"done"}');
    expect(await getAgentEntry(pane)).toMatchObject({ state: "done", record: { name: "raw" } });
    await pane.kill();
  });

  it("emits every change on watch, the last before its pane closes", async () => {
    const pane = await agents.createPane("cat");
    const events = pane.watch();
    await events.ready;
    await pane.agent.set({ name: "job", state: "working" });
    await pane.agent.clear();
    await pane.agent.set({ name: "job", state: "working" });
    await pane.agent.set({ name: "job", state: "blocked" });
    await pane.kill();
    expect(
      (await Array.fromAsync(events)).filter(({ event }) => event === "agent_state"),
    ).toMatchObject([
      { name: "job", state: "working", attention: "normal" },
      { name: "job", state: null, from: "working" },
      { state: "working" },
      { state: "blocked", from: "working", attention: "high" },
      { from: "blocked" },
    ]);
  });
});

describe("hook reports", () => {
  it("are refused for an unknown program, and when outranked", async () => {
    const { terminal } = await agents.createPane("cat");
    const error = await sandbox.runFailing("agent", "report-state", terminal, "working");
    expect(error.code).toBe("agent_not_recognized");
    const pane = await agents.startAgent(["--status"]);
    await expect(pane.agent.reportState("working")).rejects.toMatchObject({
      code: "report_ignored",
    });
  });

  it("end with an interrupt that fires no hook", async () => {
    const pane = await agents.startAgent();
    const { turn } = await pane.agent.prompt("work 60000");
    await pane.agent.reportState("working");
    await pane.sendKeys(["Escape"]);
    expect((await pane.agent.wait({ turn, timeout_ms: 2000 })).outcome).toBe("interrupted");
  });

  it("do not override a dialog, and expire on its approval", async () => {
    const pane = await agents.startAgent();
    await pane.agent.reportState("working");
    await pane.sendKeys(["ask 60000", "Enter"]);
    await waitForState(pane, "blocked");
    await pane.agent.reportState("blocked");
    await pane.sendKeys(["Enter"]);
    expect(await waitForState(pane, "working")).toMatchObject({ question: null });
    // The dialog's own hook arrives late.
    expect((await pane.agent.reportState("blocked")).state).toBe("working");
  });

  it("do not count from an agent that the pane's agent started", async () => {
    sandbox.writeFile(
      "child/claude",
      "#!/bin/sh\nphux agent report-state . done --json 2>child.log\n",
      0o755,
    );
    const pane = await agents.startAgent();
    await pane.agent.prompt("run child/claude; touch reported; sleep 60");
    await expect.poll(() => sandbox.readFile("reported"), { timeout: 15_000 }).toBe("");
    expect(sandbox.readFile("child.log")).toContain("report_ignored");
    expect((await getAgentEntry(pane)).state).toBe("working");
  });

  it("do not count from a shared daemon that has another pane's variables", async () => {
    sandbox.writeFile("daemon/codex", "#!/bin/sh\nphux agent report-state . working\n", 0o755);
    const [first, second] = [
      await agents.startAgent([], "codex"),
      await agents.startAgent([], "codex"),
    ];
    await second.agent.prompt("work 60000");
    const env = { PHUX_TERMINAL_ID: first.terminal.slice(1), PHUX_SOCKET: sandbox.socket };
    expect((await sandbox.runScript("daemon/codex", { env })).code).toBe(1);
    expect([(await getAgentEntry(first)).state, (await getAgentEntry(second)).state]).toEqual([
      "idle",
      "working",
    ]);
  });
});

describe("agent sessions", () => {
  it("log records, drive the state, and close without their pane", async () => {
    const pane = await agents.startAgent();
    const open = ["agent", "session", "open", pane.terminal, "--provider", "claude", "--native-id"];
    const session = await sandbox.runOk(...open, "A");
    expect(await sandbox.runOk(...open, "B")).toBe(session);
    expect((await readMetadata(pane, "phux.agent-session/v1")).native_id).toBe("B");
    expect((await sandbox.runFailing("snapshot", session)).code).toBe("wrong_resource_kind");
    const listed = (await sandbox.runJson("ls")).resources;
    expect(listed).toContainEqual(expect.objectContaining({ id: session, parent: pane.terminal }));

    await sandbox.runOk("agent", "emit", session, "--type", "prompt", "--data", "-", {
      stdin: '{"length":5}',
    });
    expect((await getAgentEntry(pane)).state).toBe("working");
    const follower = sandbox.startCli("agent", "log", session, "--follow", "--json");
    await follower.waitForOutput("prompt");
    await pane.agent.emit({ type: "ask", data: { id: "q", question: "Go on?" } });
    expect((await getAgentEntry(pane)).question).toMatchObject({ id: "q" });
    expect((await pane.agent.log({ tail: 1 })).records).toMatchObject([{ seq: 2, type: "ask" }]);

    await sandbox.runOk("agent", "session", "close", session);
    expect(parseJsonLines((await follower.finished).stdout).map(({ seq }) => seq)).toEqual([1, 2]);
    await expect(pane.agent.log()).rejects.toMatchObject({ code: "no_agent_session" });
  });

  it("refuse bad records, and keep only the newest", async () => {
    const { agent } = await agents.createPane("cat");
    await agent.openSession({ provider: "other" });
    const emitRecord = (type: string, bytes: number) =>
      agent.emit({ type, data: { pad: "x".repeat(bytes) } });
    await expect(emitRecord("nap", 1)).rejects.toMatchObject({ code: "record_invalid" });
    await expect(emitRecord("stop", 17_000)).rejects.toMatchObject({ code: "overflow" });
    await Promise.all(Array.from({ length: 300 }, () => emitRecord("provider_raw", 16_000)));
    const { records } = await agent.log();
    expect(records.length).toBeLessThan(263);
    expect([records[0]!.seq, records.at(-1)!.seq]).toEqual([301 - records.length, 300]);
  });
});

describe("questions", () => {
  it("are raised by a title, and answered as a line of input", async () => {
    const watcher = sandbox.startCli(
      "watch",
      "--all",
      "--json",
      "--until",
      "asked",
      "--after",
      `${"0".repeat(32)}:0`,
    );
    const script = `${formatOscCommand("2;phux-ask[d-7]:Deploy??s=yes|no")}; read a; echo "got $a"; cat`;
    const pane = await agents.createPane("sh", "-c", script);
    await expect.poll(async () => (await getAgentEntry(pane)).question?.id).toBe("d-7");
    expect((await watcher.finished).code).toBe(0);
    const answer = ["agent", "answer", pane.terminal, "--id"];
    expect((await sandbox.runFailing(...answer, "d-6", "--choice", 1)).code).toBe("ask_stale");
    expect((await sandbox.runFailing(...answer, "d-7", "--text", "later")).code).toBe(
      "answer_not_suggested",
    );
    await sandbox.runOk(...answer, "d-7", "--text", "later", "--allow-unlisted");
    await pane.wait({ until: "got later" });
    expect((await getAgentEntry(pane)).question).toBeNull();
  });

  it("are raised and withdrawn by ask, and never answered into a shell", async () => {
    const pane = await agents.createPane();
    await pane.run("true");
    const events = pane.watch();
    await events.ready;
    expect((await sandbox.runFailing("ask", pane.terminal, " ")).code).toBe("invalid_question");
    await sandbox.runOk(
      "ask",
      pane.terminal,
      "--id",
      "q",
      "--suggest",
      "ls",
      "--elapsed-seconds",
      4,
      "Go?",
    );
    for await (const event of events) {
      if (event.event !== "asked") continue;
      expect(event).toMatchObject({ id: "q", suggestions: ["ls"], elapsed_seconds: 4 });
      break;
    }
    await expect(pane.agent.answer({ id: "q", choice: 1 })).rejects.toMatchObject({
      code: "agent_departed",
    });
    await sandbox.runOk("ask", pane.terminal, "--withdraw");
    expect(await getAgentEntry(pane)).toMatchObject({ question: null, state: "unknown" });
  });

  it("print no control characters in text output", async () => {
    const pane = await agents.createPane("cat");
    const hostile = "a\x1b[2J\x9b\x07\u202eb";
    await pane.agent.set({ name: hostile, kind: hostile });
    await pane.agent.ask({ id: hostile, question: hostile, suggestions: [hostile] });
    for (const verb of [["list"], ["show", pane.terminal], ["explain", pane.terminal]]) {
      const text = await sandbox.runOk("agent", ...verb);
      expect(text).toContain("a [2J");
      expect(text).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    }
  });
});

describe("OSC 7501", () => {
  it("answers the feature query in order with other replies", async () => {
    const script = String.raw`stty raw -echo; printf '\033]52;c;?\007\033]7501;?\007\033[c'; cat -v`;
    const pane = await agents.createPane("sh", "-c", script);
    const { match } = await pane.wait({ until: "62;22c" });
    const features = "states=idle,working,done,blocked,error:kinds=permission,question,auth";
    expect(match).toBe(`^[]7501;?:${features}^G^[[?62;22c`);
  });

  it("keeps records as metadata, until a prompt ends the working ones", async () => {
    const pane = await agents.createPane();
    const reports = ["state=done:app=ship", "state=blocked:id=db:msg=UHJvY2VlZD8="];
    await pane.sendKeys([
      `${reports.map((it) => formatOscCommand(`7501;${it}`)).join("; ")}; head -1`,
      "Enter",
    ]);
    await waitForState(pane, "blocked");
    const active = { id: "db", state: "blocked", app: "ship", msg: "Proceed?" };
    expect(await pane.show()).toMatchObject({ program_status: { record_ids: ["", "db"], active } });
    await pane.sendKeys(["Enter"]);
    await pane.wait({ free: true });
    expect(await readMetadata(pane, "phux.program-status.record/v1/db")).toBeNull();
    expect((await getAgentEntry(pane)).state).toBe("done");
  });
});

it("keeps the newest 256 of a flood of status records", async () => {
  const flood = `seq 3000 | sed 's/.*/\x1b]7501;state=working:id=job&\x07/'; echo over; cat`;
  const pane = await agents.createPane("sh", "-c", flood);
  await pane.wait({ until: "over" });
  const { record_ids, active } = await readMetadata(pane, "phux.program-status/v1");
  expect([record_ids.length, active.id]).toEqual([256, "job3000"]);
});

describe("agent explain", () => {
  it("shows each rule, and names a broken manifest with its line", async () => {
    const pane = await agents.startAgent();
    const file = sandbox.writeFile(
      ".config/phux/agent-rules/bad.toml",
      'kind = "x"\nbinaries = ["x"]\nnope = 1\n',
    );
    const text = await sandbox.runOk("agent", "explain", pane.terminal);
    expect(text).toContain(`ignored ${file}:3:`);
    expect(text).toContain("the screen says idle (composer)");

    const stdin = await sandbox.runOk("snapshot", "--json", pane.terminal);
    const offline = ["agent", "explain", "--socket", "/nowhere", "--kind"];
    const report = await sandbox.runJson(...offline, "claude-code", "--file", "-", { stdin });
    expect(report.explain).toMatchObject({ kind: "claude", matched_rule: "composer" });
    expect((await sandbox.runFailing(...offline, "nope", "--file", file)).code).toBe(
      "unknown_agent_kind",
    );
    expect((await sandbox.runFailing(...offline, "pi", "--file", "missing")).code).toBe(
      "capture_unreadable",
    );
  });
});
