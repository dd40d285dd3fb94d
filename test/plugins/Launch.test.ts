import { beforeAll, expect, it } from "vitest";
import { Sandbox, createSharedSandbox } from "../support/Sandbox.ts";
import { linkRobo, formatReportCommand, readStartLine } from "./Robo.ts";

const box = createSharedSandbox();
beforeAll(() => linkRobo(box));

const readMetadata = async (pane: string, key: string) =>
  JSON.parse((await box.runJson("meta", "get", pane, key)).value);

it("lists and prints without a server", async () => {
  const { integrations } = await box.runJson("launch", "--list");
  expect(integrations).toContainEqual(
    expect.objectContaining({ integration: "robo", plugin: "acme" }),
  );
  expect(
    await box.runJson("launch", "qwen", "--print", "--resume", "abc", "-c", "/usr", "--", "a b"),
  ).toEqual({
    schema_version: 1,
    integration: "qwen",
    plugin: "phux",
    cwd: "/usr",
    working_directory: "workspace",
    argv: ["qwen", "--resume", "abc", "a b"],
  });
  expect((await box.runFailing("ls")).code).toBe("no_server");
});

it("starts a server, a session and an agent that knows its identity", async () => {
  const { terminal, argv } = await box.runJson("launch", "robo", "--", "$(id); x");
  const id = argv[3];
  expect(await readStartLine(box, terminal)).toContain(
    `<--new>\n<${id}>\n<$(id); x>\nplugin=acme\nid=${id}\nin=${box.home}`,
  );
  expect(await readMetadata(terminal, "phux.agent-session/v1")).toEqual({
    plugin_id: "acme",
    integration_id: "robo",
    native_id: id,
  });
  expect(await readMetadata(terminal, "phux.agent/v1")).toMatchObject({
    name: "robbie",
    kind: "robo",
  });
});

it("resumes the conversation that the caller's variable names, beside a target", async () => {
  const first = await box.createPane("cat");
  const env = { PHUX_ROBO_SESSION_ID: "a 'b'" };
  const pane = await box.runOk("launch", "robo", "-t", first, "--split", "v", "--ratio", 0.3, {
    env,
  });
  expect(await readStartLine(box, pane)).toContain("<--continue>\n<a 'b'>");
  const [{ root }] = (await box.runJson("tree", first)).sessions[0].windows;
  expect(root).toMatchObject({
    orientation: "side_by_side",
    ratio: 0.3,
    second: { pane: { terminal: pane } },
  });
});

it("refuses bad launches, and leaves no pane", async () => {
  const before = (await box.runJson("ls")).terminals;
  expect((await box.runFailing("launch", "robi")).message).toContain("robo");
  expect((await box.runFailing("launch", "robo", "--resume=-x")).code).toBe("invalid_argument");
  expect((await box.runFailing("launch", "robo", "-c", "/missing")).code).toBe("spawn_failed");
  expect((await box.runFailing("launch", "robo", "--grant", "observe@global")).code).toBe(
    "permission_denied",
  );
  expect((await box.runJson("ls")).terminals).toEqual(before);
});

it.each([["restore"], ["relaunch", "@1"]])(
  "%s resumes the newest conversation after a hard restart",
  async (...words) => {
    await using own = new Sandbox();
    await linkRobo(own);
    const pane = await own.runOk("launch", "robo", "--", "a prompt");
    await readStartLine(own, pane);
    await formatReportCommand(own, pane, "A");
    await formatReportCommand(own, pane, "B");
    await own.runOk("server", "restart", "--hard");
    await own.runOk(...words);
    expect(await readStartLine(own, "@2")).toMatch(/^<--continue>\n<B>\nplugin=acme\nid=B\n/);
  },
);

it("resumes an agent inside the shell that it was started from, unless it had left", async () => {
  await using own = new Sandbox();
  await linkRobo(own);
  const [stayed, left] = [await own.createPane(), await own.createPane()];
  await own.runOk("run", stayed, "cd /usr");
  await formatReportCommand(own, stayed, "it's $(B)");
  await formatReportCommand(own, left, "C");
  await own.runOk("meta", "rm", left, "phux.agent-session/v1");
  await own.runOk("server", "restart", "--hard");
  await own.runOk("restore");

  expect(await readStartLine(own, "session1")).toContain(
    "<it's $(B)>\nplugin=acme\nid=it's $(B)\nin=/usr",
  );
  await own.runOk("send-keys", "session1", "Enter");
  await own.runOk("wait", "session1", "--free");
  expect(await own.runOk("run", "session1", "echo shell")).toBe("shell");
  expect(await own.runOk("run", "session2", "echo shell")).toBe("shell");
});

it("follows Claude to a new conversation with no shim installed", async () => {
  await using own = new Sandbox();
  // It runs the hook that it was given, as Claude does on /clear.
  const claude = `#!${process.execPath}
const [flag, id, , settings] = process.argv.slice(2);
const { command } = JSON.parse(settings).hooks.SessionStart[0].hooks[0];
const input = JSON.stringify({ hook_event_name: "SessionStart", session_id: "cleared" });
require("node:child_process").execSync(command, { input });
console.log(flag, id, "ready");
process.stdin.resume();`;
  own.writeFile("bin/claude", claude, 0o755);
  const env = { PATH: `${own.home}/bin:${own.env.PATH}` };
  await readStartLine(own, await own.runOk("launch", "claude", { env }));
  await own.runOk("server", "restart", "--hard");
  const [{ terminal }] = (await own.runJson("restore", { env })).restored;
  expect(await readStartLine(own, terminal)).toContain("--resume cleared");
});
