import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Sandbox } from "../support/Sandbox.ts";
import { formatManifest } from "./Robo.ts";

const config = ".config/phux/config.toml";
const formatAction = (id: string, script: string) =>
  `[[actions]]\nid = "${id}"\ntitle = "t"\ncommand = ["sh", "-c", '${script}']\n`;

it("links, disables, enables and unlinks, and keeps the user's comments", async () => {
  await using box = new Sandbox();
  const own = "# mine\r\n[defaults]\r\nmouse = false # no rodents\r\n";
  box.writeFile(config, own);
  box.writeFile("tools/phux-plugin.toml", formatManifest("tools"));
  expect((await box.runJson("plugin", "link", "tools", "--disabled")).plugin.enabled).toBe(false);
  expect((await box.runJson("plugin", "enable", "tools")).plugin.enabled).toBe(true);
  expect(await box.runOk("plugin", "list")).toMatch(/tools +1\.0 +enabled/);
  expect(await box.runJson("plugin", "validate")).toMatchObject({
    valid: true,
    plugins: [{ id: "tools" }],
  });
  await box.runOk("plugin", "disable", "tools");
  expect((await box.runJson("plugin", "unlink", "tools")).removed.id).toBe("tools");
  expect(box.readFile(config).trimEnd()).toBe(own.trimEnd());
});

it("names the place of a fault in a manifest, and links nothing", async () => {
  await using box = new Sandbox();
  const file = box.writeFile(
    "bad/phux-plugin.toml",
    `${formatManifest("bad")}platform = ["linux"]\n`,
  );
  const error = await box.runFailing("plugin", "link", "bad");
  expect(error).toMatchObject({ code: "registry", exit_code: 1, document: undefined });
  expect(error.message).toContain(`${file}:5: platform: unknown key`);
  expect(existsSync(join(box.home, config))).toBe(false);
});

it("writes, shows and checks the config", async () => {
  await using box = new Sandbox();
  expect(await box.runOk("config", "path")).toBe(join(box.home, config));
  await box.runOk("config", "init");
  expect((await box.runFailing("config", "init")).code).toBe("io");
  expect(await box.runOk("config", "show")).toBe(await box.runOk("config", "show", "--default"));
  await box.runOk(
    "config",
    "check",
    box.writeFile("shown.toml", await box.runOk("config", "show")),
  );
  expect((await box.runCli("config", "check", "missing.toml")).code).toBe(1);

  box.writeFile(config, '[defaults]\nmous = true\n[sidebar]\nposition = "up"\n');
  const { code, stdout } = await box.runCli("config", "check", "--json");
  expect(code).toBe(1);
  expect(JSON.parse(stdout).problems).toMatchObject([
    { line: 2, key: "defaults.mous" },
    { line: 4, key: "sidebar.position" },
  ]);
});

it("runs an action, and exits as it did", async () => {
  await using box = new Sandbox();
  const actions =
    formatAction("fail", 'echo "$PHUX_PLUGIN_ACTION_ID"; echo oh >&2; exit 3') +
    formatAction("hang", "sleep 60");
  await box.runOk(
    "plugin",
    "link",
    box.writeFile("tools/phux-plugin.toml", formatManifest("tools") + actions),
  );
  expect(await box.runCli("config", "run", "tools", "fail")).toMatchObject({
    code: 3,
    stdout: "fail\n",
    stderr: "oh\n",
  });
  const late = await box.runCli("config", "run", "tools", "hang", "--timeout", 0.1, "--json");
  expect([late.code, JSON.parse(late.stdout).outcome]).toEqual([125, "timed_out"]);
});

it("reloads good settings, tells clients, and keeps them when the file goes bad", async () => {
  await using box = new Sandbox();
  const phux = await box.connect();
  const stamp = async () =>
    (await phux.call("meta.get", { scope: "global", key: "phux.config.reload/v1" })).value;
  const term = () => box.runOk("exec", "--", "sh", "-c", 'echo "$TERM"', { stdin: "" });
  box.writeFile(config, '[defaults]\nterm = "vt100"\n');
  await box.runOk("config", "reload");
  const first = await stamp();
  expect([first, await term()]).toEqual([expect.any(String), "vt100"]);

  box.writeFile(config, "[defaults]\nterm = 1\n");
  expect((await box.runFailing("config", "reload")).message).toContain(
    "config.toml:2: defaults.term",
  );
  expect([await stamp(), await term()]).toEqual([first, "vt100"]);

  box.writeFile(config, '[[plugins]]\nmanifest = "gone"\n');
  expect(await box.runCli("config", "reload")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("plugin skipped"),
  });
  expect(await stamp()).not.toBe(first);
});

it("does not vouch for a config file that is not there", async () => {
  await using box = new Sandbox();
  expect(await box.runOk("config", "check")).toMatch(/^there is no .*, so the defaults apply$/);
  expect(await box.runJson("config", "check")).toMatchObject({ ok: true, exists: false });
});

it("names an agent that an enabled plugin declares, and never takes its state from there", async () => {
  await using box = new Sandbox();
  const declared = '[[agents]]\nid = "cat"\nlabel = "Cat"\nstate = "done"\n';
  await box.runOk(
    "plugin",
    "link",
    box.writeFile("tools/phux-plugin.toml", formatManifest("tools") + declared),
  );
  const [pane, other] = [await box.createPane("cat"), await box.createPane("sleep", "60")];
  const shown = async (target: string) => (await box.runJson("agent", "show", target)).agents[0];
  const source = { kind: "plugin_report", signal: "tools/cat", confidence: 0, observed: "done" };
  await expect
    .poll(() => shown(pane))
    .toMatchObject({
      agent: { id: "cat", label: "Cat", kind: "plugin" },
      state: "unknown",
      sources: [source],
    });
  expect(await box.runOk("agent", "list")).toMatch(/ cat .* unknown/);
  expect(await shown(other)).toMatchObject({ agent: { kind: "unknown" }, sources: [] });

  await box.runOk("agent", "set", other, "--name", "tom", "--kind", "cat", "--state", "working");
  expect(await shown(other)).toMatchObject({
    agent: { id: "tom", label: "Cat" },
    state: "working",
    sources: [{ kind: "agent_record" }, source],
  });

  await box.runOk("plugin", "disable", "tools");
  await box.runOk("config", "reload");
  expect(await shown(pane)).toMatchObject({ agent: { kind: "unknown" }, sources: [] });
});

it("pairs declared agents with live ones when a server runs", async () => {
  await using box = new Sandbox();
  const declared = '[[agents]]\nid = "robo"\nlabel = "Robo"\nstate = "idle"\n';
  await box.runOk(
    "plugin",
    "link",
    box.writeFile("tools/phux-plugin.toml", formatManifest("tools") + declared),
  );
  expect(await box.runJson("config", "agents")).toMatchObject({
    live: false,
    agents: [{ state: "idle", source: "manifest" }],
  });

  const target = await box.createPane("cat");
  await (await box.connect()).call("agent.set", { target, name: "Robo", state: "working" });
  expect(await box.runJson("config", "agents")).toMatchObject({
    live: true,
    agents: [{ state: "working", source: "runtime", runtime: { terminal: target, asked: false } }],
  });
});
