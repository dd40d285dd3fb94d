import { describe, expect, it } from "vitest";
import { createCluster } from "../fleet/Cluster.ts";
import { Network, sshd } from "../fleet/Network.ts";
import { linkRobo, formatManifest } from "../plugins/Robo.ts";
import { hasProgram } from "../support/programs.ts";
import { Sandbox } from "../support/Sandbox.ts";
import { McpClient } from "./McpClient.ts";

const listToolNames = async ({ client }: McpClient) =>
  (await client.listTools()).tools.map(({ name }) => name);

describe("the list", () => {
  it("is what --schema prints, stays small, and says which tools only read", async () => {
    await using box = new Sandbox();
    await using model = await McpClient.open(box);
    const { tools } = await model.client.listTools();
    expect(tools).toEqual((await box.runJson("mcp", "--schema")).tools);
    expect(JSON.stringify(tools).length).toBeLessThan(32_000);
    const instructions = model.client.getInstructions()!;
    expect(instructions).toBe(await box.runOk("mcp", "--skill"));

    const byName = Object.fromEntries(tools.map((tool) => [tool.name, tool]));
    for (const name of JSON.stringify([instructions, tools]).match(/phux_\w+/g)!) {
      expect(byName).toHaveProperty(name);
    }
    expect(byName.phux_snapshot!.annotations).toEqual({ readOnlyHint: true });
    expect(byName.phux_rename!.annotations).toEqual({ destructiveHint: false });
    for (const name of ["kill", "rm", "detach", "signal", "run", "send_keys", "plugin_action"]) {
      expect(byName[`phux_${name}`]!.annotations).toEqual({ destructiveHint: true });
    }
  });

  it("has only the sets that --tools names", async () => {
    await using box = new Sandbox();
    await using model = await McpClient.open(box, "--tools", "layout", "--tools", "plugins");
    const names = await listToolNames(model);
    expect(names).toEqual(expect.arrayContaining(["phux_rename", "phux_workspace", "phux_more"]));
    expect(names).not.toContain("phux_exec");
    expect((await model.callFailing("exec", { command: ["true"] })).message).toContain("--tools");
  });
});

it("draws a pane", async () => {
  await using box = new Sandbox();
  await using model = await McpClient.open(box);
  const target = await model.createPane("sh", "-c", "echo drawn; exec cat");
  await model.callOk("wait", { target, until: "drawn" });
  const { content } = await model.client.callTool({
    name: "phux_snapshot",
    arguments: { target, png: true },
  });
  await box.runOk("snapshot", target, "--png", "pane.png");
  const data = (await box.runScript("base64 < pane.png")).stdout.replaceAll("\n", "");
  expect(content[1]).toEqual({ type: "image", mimeType: "image/png", data });
});

it("gives a branch a worktree, from a path under ~", async () => {
  await using box = new Sandbox();
  await box.runScript(
    "git init -q app; git -C app -c user.name=a -c user.email=a commit --allow-empty -m a",
  );
  await using model = await McpClient.open(box);
  const repo = "~/app";
  const { terminal, path } = await model.callOk("worktree_new", { repo, branch: "fix" });
  expect(path).toBe(`${box.home}/app-fix`);
  expect((await model.callOk("run", { target: terminal, command: "pwd" })).output).toBe(path);
  expect((await model.callOk("worktree_open", { repo, worktree: "fix" })).terminal).toBe(terminal);
  const removal = { repo, worktree: "fix" };
  expect((await model.callFailing("worktree_remove", removal)).code).toBe("confirmation_required");
  await model.callOk("worktree_remove", { ...removal, confirm: true });
  expect((await model.callOk("worktree_list", { repo })).worktrees).toHaveLength(1);
});

it("launches an agent, and saves and restores the workspace", async () => {
  await using box = new Sandbox();
  await linkRobo(box);
  await using model = await McpClient.open(box);
  expect(await model.callOk("launch", { list: true })).toEqual(
    await box.runJson("launch", "--list"),
  );
  const request = { integration: "robo", resume: "abc", extra: ["a b"] };
  const { argv } = await model.callOk("launch", { ...request, print: true });
  expect((await model.callOk("status")).running).toBe(false);
  const launched = await model.callOk("launch", request);
  expect(launched.argv).toEqual(argv);
  await model.callOk("wait", { target: launched.terminal, until: "<a b>" });

  const saved = await model.callOk("workspace", { action: "save", archive: "desk.json" });
  expect(JSON.parse(box.readFile("desk.json"))).toEqual(saved);
  const [{ name }] = saved.sessions;
  await model.callOk("kill", { target: name, confirm: true });
  const restore = { action: "restore", archive: "desk.json" };
  expect((await model.callOk("workspace", restore)).restored).toEqual([name]);
  expect((await model.callOk("wait", { target: name, until: "id=abc" })).outcome).toBe("met");
  expect((await model.callFailing("workspace", { action: "inspect" })).code).toBe("workspace");
  await box.runScript("git init -q -b trunk repo");
  const { repo } = await model.callOk("workspace", { action: "inspect", path: "repo" });
  expect(repo.branch).toBe("trunk");
});

it("runs a plugin's action, unless a grant is set", async () => {
  await using box = new Sandbox();
  const action = `[[actions]]\nid = "a"\ntitle = "t"\ncommand = ["sh", "-c", 'echo $PHUX_SOCKET; exit 3']\n`;
  const bundle = '[[workspaces]]\nid = "w"\ntitle = "t"\n';
  await box.runOk(
    "plugin",
    "link",
    box.writeFile("t/phux-plugin.toml", formatManifest("t") + action + bundle),
  );
  await using model = await McpClient.open(box);
  await using narrow = await McpClient.open(box, "--grant", "*@global");
  const request = { plugin_id: "t", action_id: "a" };
  expect(await model.callOk("plugin_action", request)).toMatchObject({
    exit_code: 3,
    stdout: `${box.socket}\n`,
  });
  expect(await model.callOk("plugin_workspace")).toMatchObject({
    count: 1,
    workspaces: [{ id: "w" }],
  });
  expect((await narrow.callFailing("plugin_action", request)).code).toBe("permission_denied");
});

it("reports an agent's identity, question and log", async () => {
  await using box = new Sandbox();
  await using model = await McpClient.open(box);
  const target = await model.createPane("cat");
  await model.callOk("agent_set", { target, name: "scout", kind: "robo" });
  await model.callOk("ask", {
    target: "%scout",
    id: "q",
    question: "Go on?",
    suggestions: ["yes"],
  });
  expect((await model.callOk("agent_list")).agents).toMatchObject([
    { terminal: target, state: "blocked" },
  ]);
  await model.callOk("ask", { target, withdraw: true });

  await model.callOk("agent_session_open", { target, provider: "robo" });
  const { seq } = await model.callOk("agent_emit", { target, type: "tool_start", data: { a: 1 } });
  expect((await model.callOk("agent_log", { target, tail: 1 })).records).toMatchObject([{ seq }]);
  await model.callOk("agent_session_close", { target });
  await model.callOk("agent_clear", { target });
  expect((await model.callFailing("agent_show", { target: "%scout" })).code).toBe("no_such_target");
});

it.skipIf(!hasProgram(sshd))(
  "works on another machine under -m, and offers nothing of this one",
  async () => {
    using network = new Network();
    await using there = new Sandbox();
    await using here = new Sandbox({ PHUX_SSH: network.ssh });
    await network.addMachine("box", there.env);
    await using model = await McpClient.open(here, "-m", "ssh://box");
    expect(
      (await model.callOk("run", { target: await model.createPane(), command: "pwd" })).output,
    ).toBe(there.home);
    expect((await model.callOk("exec", { command: ["cat"], stdin: "hi" })).output).toBe("hi");
    expect(await listToolNames(model)).not.toContain("phux_workspace");
    expect((await model.callFailing("doctor")).message).toContain("--machine");
  },
);

describe.skipIf(!hasProgram(sshd))("on a hub", () => {
  const { hub, east } = createCluster();

  it("gives a selector that reaches the satellite's pane, not the hub's of that number", async () => {
    await using model = await McpClient.open(hub);
    await model.createPane();
    const { terminal: target } = await model.callOk("spawn", { satellite: "east" });
    expect(target).toBe("east/@1");
    expect((await model.callOk("run", { target, command: "echo ~" })).output).toBe(east.home);
  });
});
