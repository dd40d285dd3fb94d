import { mkdirSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { Phux } from "@phux/client";
import { expect, it, vi } from "vitest";
import { getAgentEntry, installStandIns, killAgent, waitForState } from "../agents/StandIns.ts";
import { waitForExit } from "../support/Process.ts";
import { parseJsonLines, Sandbox } from "../support/Sandbox.ts";

/** Waits for the stand-in in `terminal` to be ready, and returns its name and arguments. */
async function readAgent(box: Sandbox, phux: Phux, terminal: string) {
  const pane = await phux.pane(terminal);
  await pane.wait({ until: "Welcome to" });
  await waitForState(pane, "idle");
  const [args] = parseJsonLines(box.readFile(`starts-${terminal.slice(1)}.log`));
  return { name: (await getAgentEntry(pane)).record.name, args: args.join(" ") };
}

async function restartHost(box: Sandbox): Promise<Phux> {
  await box.runOk("server", "stop");
  return box.connect();
}

const readConversationId = async (box: Sandbox, terminal: string): Promise<string> =>
  JSON.parse(await box.runOk("meta", "get", terminal, "phux.agent-session/v1")).native_id;

it.each(["bash", "dash"])(
  "keeps the directory and tags of %s through a host crash",
  async (shell) => {
    await using box = new Sandbox();
    let phux = await box.connect();
    const pane = await phux.pane(await phux.new({ command: [shell], cwd: "/" }));
    await box.runOk("tag", "add", pane.terminal, "build", "é");
    await box.runOk("send-keys", pane.terminal, "cd /usr/bin; cat", "Enter");
    const store = new DatabaseSync((await phux.status()).store, { readOnly: true });
    const readRecord = () => store.prepare("select record from resources").get()!.record;
    await vi.waitFor(() => expect(readRecord()).toContain('"program":"cat"'), 10_000);
    store.close();

    const { pid: shellPid } = (await phux.call("pane.ls", {})).panes[0];
    const { pid, host_pid } = await box.getPids();
    for (const each of [host_pid, pid]) process.kill(each, "SIGKILL");
    for (const each of [host_pid, pid, shellPid]) await waitForExit(each, 10_000);
    phux = await box.connect();
    expect((await phux.restore()).warnings).toEqual([
      { terminal: "@2", message: "its shell was running cat, which is not started again" },
    ]);
    expect(await box.runOk("run", "#build", "pwd")).toBe("/usr/bin");
    expect(await box.runOk("run", "#é", "echo $PHUX_TERMINAL_ID")).toBe("2");
  },
);

it("relaunches a shell in its first directory if the last one is gone, and says so", async () => {
  await using box = new Sandbox();
  const directory = join(box.home, "gone");
  mkdirSync(directory);
  await box.runOk("run", await box.createPane(), "cd gone");
  await restartHost(box);
  rmdirSync(directory);
  const { stdout, stderr } = await box.runCli("relaunch", "@1");
  expect([stdout, stderr]).toEqual(["@2\n", expect.stringContaining(`${directory} is gone`)]);
  expect(await box.runOk("run", "@2", "pwd")).toBe(box.home);
});

it("resumes a launched agent with its options and no prompt, or starts it if it saved nothing", async () => {
  await using box = installStandIns(new Sandbox());
  let phux = await box.connect();
  const extra = ["--permission-mode", "plan", "delete it all", "--verbose"];
  const ids = [];
  for (const terminal of ["@1", "@2"]) {
    await phux.launch({ integration: "claude", extra, cwd: box.home });
    await readAgent(box, phux, terminal);
    ids.push(await readConversationId(box, terminal));
  }
  box.writeFile(`.claude/projects/demo/${ids[0]}.jsonl`, "{}\n");

  phux = await restartHost(box);
  const { warnings } = await phux.restore();
  const options = "--settings .* --permission-mode plan --verbose$";
  expect((await readAgent(box, phux, "@3")).args).toMatch(RegExp(`^--resume ${ids[0]} ${options}`));
  expect((await readAgent(box, phux, "@4")).args).toMatch(RegExp(`^--session-id \\S+ ${options}`));
  expect(warnings).toEqual([{ terminal: "@4", message: expect.stringContaining(ids[1]) }]);
});

it.each(["restore", "workspace restore"])("%s brings back named agents in shells", async (verb) => {
  await using box = installStandIns(new Sandbox());
  let phux = await box.connect();
  for (const name of ["reviewer", "departed"]) {
    const pane = await phux.pane(await phux.new({ cwd: "/" }));
    await box.runOk("run", pane.terminal, "cd /usr");
    await pane.agent.start({ name, kind: "codex", args: ["-s", "read-only", "a prompt"] });
    if (name === "departed") await killAgent(pane);
  }
  const archive = await phux.workspace.save();
  if (verb !== "restore") for (const target of ["@1", "@2"]) await box.runOk("kill", target);

  // The second round restores what the first one started.
  for (const terminal of ["@3", "@5"]) {
    phux = await restartHost(box);
    const { warnings } = await (verb === "restore" || terminal === "@5"
      ? phux.restore()
      : phux.workspace.restore({ archive }));
    expect(warnings).toEqual([{ terminal, message: expect.stringContaining("new conversation") }]);
    expect(await readAgent(box, phux, terminal)).toEqual({
      name: "reviewer",
      args: "-c features.daemon_auto_start=false -s read-only",
    });
    expect((await getAgentEntry(await phux.pane(terminal))).cwd).toBe("/usr");
  }
});

it("resumes a typed agent with its options, and stores neither its prompt nor a key", async () => {
  await using box = installStandIns(new Sandbox());
  let phux = await box.connect();
  const terminal = await box.createPane();
  await box.runOk("send-keys", terminal, "claude --model opus --api-key=hunter2 hunter3", "Enter");
  await readAgent(box, phux, terminal);
  const record = { plugin_id: "phux", integration_id: "claude", native_id: "abc" };
  await box.runOk("meta", "set", terminal, "phux.agent-session/v1", JSON.stringify(record));
  expect(JSON.stringify(await phux.workspace.save())).not.toContain("hunter");

  phux = await restartHost(box);
  expect((await phux.restore()).warnings[0].message).toContain("without --api-key");
  expect((await readAgent(box, phux, "@2")).args).toMatch(/^--resume abc .* --model opus$/);
});
