import { mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { linkRobo, formatReportCommand, readStartLine } from "../plugins/Robo.ts";
import { Sandbox } from "../support/Sandbox.ts";

const describeShape = (node) =>
  node.kind === "pane"
    ? [node.pane.cwd, node.pane.state, ...node.pane.tags].join(" ")
    : [node.orientation, node.ratio, describeShape(node.first), describeShape(node.second)];

const readLayout = async (box: Sandbox) =>
  (await box.runJson("tree")).sessions.map(({ name, windows }) => [
    name,
    windows.map((window) => [window.name, describeShape(window.root)]),
  ]);

const restoreArchive = (box: Sandbox, ...sessions: object[]) =>
  box.runCli("workspace", "restore", "-", "--json", {
    stdin: JSON.stringify({ schema_version: 2, sessions }),
  });

async function createFixture(box: Sandbox) {
  await linkRobo(box);
  await box.runOk("new", "-s", "desk", "--json");
  await box.runOk("run", "@1", "cd /usr/bin");
  await box.runOk("tag", "add", "@1", "build");
  await box.runOk("split", "@1", "--right", "--ratio", 0.7, "-c", "/etc", "--", "cat");
  await box.runOk("split", "@2", "--down", "--ratio", 0.25, "-c", "/usr");
  await box.runOk("window", "new", "desk", "--name", "two é", "-c", "/");
  const agent = await box.runOk("launch", "robo", "-t", "@4", "--ratio", 0.4, "-c", "/usr/lib");
  await box.runOk("new", "-s", "spare", "--empty", "--json");
  await readStartLine(box, agent);
  await formatReportCommand(box, agent, "A");
  return agent;
}

it("brings back a layout after a hard restart, with the newest conversation", async () => {
  await using box = new Sandbox();
  const agent = await createFixture(box);
  const before = await readLayout(box);
  const { key } = await box.runJson("resource", "show", agent);
  await box.runOk("workspace", "save", "-o", "desk.json");
  expect(statSync(join(box.home, "desk.json")).mode & 0o777).toBe(0o600);
  await formatReportCommand(box, agent, "B");
  await box.runOk("server", "restart", "--hard");

  expect(await box.runJson("workspace", "restore", "desk.json")).toEqual({
    schema_version: 2,
    restored: ["desk"],
    skipped_existing: ["spare"],
    failed: [],
  });
  expect(await readStartLine(box, `^${key}`)).toContain(
    "<--continue>\n<B>\nplugin=acme\nid=B\nin=/usr/lib",
  );
  expect(await readLayout(box)).toEqual(before);
  expect((await box.runJson("workspace", "restore", "desk.json")).restored).toEqual([]);
});

it("restores on another server, but only through the plugin that owned the agent", async () => {
  await using box = new Sandbox();
  await using other = new Sandbox();
  await formatReportCommand(box, await createFixture(box), "B");
  const saved = await box.runOk("workspace", "save");
  const file = other.writeFile("my désk.json", `\uFEFF\r\n${saved.replaceAll("\n", "\r\n")}\r\n`);

  await linkRobo(other, "rival");
  expect((await other.runFailing("workspace", "restore", file)).message).toContain(
    "now belongs to rival",
  );
  expect(await readLayout(other)).toEqual([]);

  await other.runOk("plugin", "unlink", "rival");
  await linkRobo(other);
  await other.runOk("workspace", "restore", file);
  expect(await readStartLine(other, "desk:1.1")).toContain("<--continue>\n<B>");
  expect(await readLayout(other)).toEqual(await readLayout(box));
  await other.runOk("server", "restart");
  expect(await readLayout(other)).toEqual(await readLayout(box));
});

it("keeps ended panes that the archive does not know", async () => {
  await using box = new Sandbox();
  await box.createPane("cat");
  await box.runOk("workspace", "save", "-o", "desk.json");
  await box.runOk("split", "@1", "--down", "-c", "/usr", "--", "cat");
  await box.runOk("server", "restart", "--hard");
  await box.runOk("workspace", "restore", "desk.json");
  expect(await readLayout(box)).toEqual([
    [
      "session1",
      [
        [null, `${box.home} running`],
        [null, "/usr completed"],
      ],
    ],
  ]);
});

it("saves no variables, no finished command and nothing outside a grant", async () => {
  await using box = new Sandbox();
  const { key } = await box.runJson("new", "-s", "a", "-e", "TOKEN=hunter2", "--", "cat");
  await box.runOk("resource", "wait", await box.runOk("spawn", "--retain", "--", "true"));
  await box.createPane("cat");
  const saved = await box.runOk("workspace", "save", "--grant", `*@session:${key}`);
  expect(saved).not.toContain("hunter2");
  expect(JSON.parse(saved).sessions).toMatchObject([
    { name: "a", windows: [{ panes: [{ command: ["cat"] }] }] },
  ]);
});

it("starts the rest when a directory is gone, and that pane once it is back", async () => {
  await using box = new Sandbox();
  const panes = [{}, { cwd: "gone" }, { cwd: "/usr" }];
  const { code, stdout } = await restoreArchive(box, { name: "a", cwd: "~", windows: [{ panes }] });
  expect([code, JSON.parse(stdout).failed]).toEqual([
    1,
    [{ session: "a", terminal: "@2", message: `cannot enter ${box.home}/gone: not found` }],
  ]);
  mkdirSync(join(box.home, "gone"));
  await box.runOk("restore");
  const rest = ["side_by_side", 0.5, `${box.home}/gone running`, "/usr running"];
  expect(await readLayout(box)).toEqual([
    ["a", [[null, ["side_by_side", 1 / 3, `${box.home} running`, rest]]]],
  ]);
});

it("changes nothing for a bad archive, or one with too many panes", async () => {
  await using box = new Sandbox();
  const sessions = [{ name: "good" }, { name: "bad", windows: [{ panes: [{ cols: -1 }] }] }];
  const file = box.writeFile("bad.json", JSON.stringify({ schema_version: 2, sessions }));
  expect(await box.runFailing("workspace", "restore", file)).toMatchObject({
    code: "invalid_archive",
    message: expect.stringContaining(`${file}: sessions.1.windows.0.panes.0.cols: `),
  });
  expect((await box.runFailing("ls")).code).toBe("no_server");

  const panes = Array.from({ length: 1025 }, () => ({}));
  expect((await restoreArchive(box, { name: "big", windows: [{ panes }] })).stderr).toContain(
    "limit_exceeded",
  );
  expect(await readLayout(box)).toEqual([]);
});

it("brings back a shell whose agent no integration knows, and says so", async () => {
  await using box = new Sandbox();
  const agent_session = { plugin_id: "gone", integration_id: "gone", native_id: "A" };
  const { code, stderr } = await restoreArchive(box, {
    name: "a",
    windows: [{ panes: [{ agent_session }] }],
  });
  expect([code, stderr]).toEqual([0, expect.stringContaining("no integration can resume")]);
  expect(await box.runOk("run", "a", "echo shell")).toBe("shell");
});

it("brings back the focus, also of a client that had detached", async () => {
  await using box = new Sandbox();
  const pane = (active = false) => ({ command: ["cat"], active });
  const windows = [{ panes: [pane(), pane(true)] }, { active: true, panes: [pane(), pane(true)] }];
  await restoreArchive(box, { name: "a", active: true, windows }, { name: "b", windows });
  const phux = await box.connect();
  const attach = async () => {
    const view = phux.stream("view.attach", { view: "1".repeat(32) });
    return { view, news: (await view[Symbol.asyncIterator]().next()).value };
  };
  const { view, news } = await attach();
  const [a] = (await phux.ls()).sessions;
  expect([news.session, news.recent[0]]).toEqual([a!.key, "@4"]);

  await phux.call("view.focus", { view: "1".repeat(32), session: "b", pane: "@5" });
  await phux.call("detach", {});
  view.close();
  const flags = (await phux.workspace.save()).sessions.map((session) => [
    session.active,
    ...session.windows!.map(({ active, panes }) => [
      active,
      panes.findIndex((each) => each.active),
    ]),
  ]);
  expect(flags).toEqual([
    [false, [false, 1], [true, 1]],
    [true, [true, 0], [false, 1]],
  ]);
});
