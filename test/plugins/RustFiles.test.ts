import { expect, it } from "vitest";
import { Sandbox } from "../support/Sandbox.ts";

const configPath = ".config/phux/config.toml";

const config = `extends = ["team"]
[defaults]
window-size = "active"
session-name-template = "w-\${random-name}"
[sidebar]
width = 31
position = "right"
[theme]
accent = "magenta"
[status]
left = [{ kind = "time" }]
[keybindings]
prefix = "A-a"
[keybindings.prefix-table]
x = "close-view"
[[hooks.pane-exit]]
action = { kind = "message", text = "gone" }
[[satellites]]
name = "lab"
endpoint = "quic://lab.invalid:1"
token-file = "/nowhere"
`;

const manifest = `id = "kit"
name = "Kit"
version = "2"
min_phux_version = "0.108.1"
[[events]]
id = "rest"
title = "Rest"
on = "pane.idle"
command = ["true"]
[[themes]]
name = "dusk"
path = "dusk"
[[panes]]
id = "top"
title = "Top"
command = ["top"]
[[links]]
id = "mail"
title = "Mail"
schemes = ["mailto"]
command = ["true"]
[[profiles]]
id = "all"
title = "All"
events = ["rest"]
`;

const listLocations = (problems) => problems.map(({ line, key }) => `${line} ${key}`);

it("starts a server with the Rust phux's config, and names each setting without effect", async () => {
  await using box = new Sandbox();
  box.writeFile(configPath, config);
  const { ok, warnings } = await box.runJson("config", "check");
  expect(ok).toBe(true);
  expect(listLocations(warnings)).toEqual([
    "1 extends",
    "6 sidebar.width",
    "8 theme",
    "11 status.left",
    "17 hooks.pane-exit[0].action",
    "20 satellites[0].endpoint",
    "21 satellites[0].token-file",
    "15 keybindings.prefix-table.x",
  ]);
  await box.runOk("new");
  expect((await box.runJson("ls")).sessions[0].name).toMatch(/^w-[a-z]+-[a-z]+$/);
  expect((await box.runCli("config", "reload")).stderr).toContain(":6: sidebar.width: ignored");
  expect((await box.runJson("config", "show")).config.sidebar.position).toBe("right");

  const phux = await box.connect();
  expect(JSON.stringify(await phux.call("host.link", { start: true }))).toContain(
    "quic:// is not supported",
  );
});

it("reports typos and invalid bindings together", async () => {
  await using box = new Sandbox();
  box.writeFile(
    configPath,
    '[them]\n[sidebar]\nwidht = 3\n[keybindings.global]\nM-d = "detatch"\n',
  );
  const { problems } = JSON.parse((await box.runCli("config", "check", "--json")).stdout);
  expect(listLocations(problems)).toEqual([
    "1 them",
    "3 sidebar.widht",
    "5 keybindings.global.M-d",
  ]);
});

it("links the Rust phux's plugin, and keeps the config's unsupported settings", async () => {
  await using box = new Sandbox();
  box.writeFile(configPath, config);
  box.writeFile("kit/phux-plugin.toml", manifest);
  const { stdout, stderr } = await box.runCli("plugin", "link", "kit");
  expect(stdout).toContain("linked kit");
  expect(stderr.match(/(?<=toml:)\d+: [^:]+/g)).toEqual([
    "4: min_phux_version",
    "8: events[0].on",
    "10: themes",
    "13: panes",
    "17: links",
  ]);
  expect(box.readFile(configPath)).toContain(config);
});

it("restores an archive with unknown keys and unset values, and refuses a typo", async () => {
  await using box = new Sandbox();
  const phux = await box.connect({ start: true });
  const createArchive = (pane) => ({
    schema_version: 2,
    saved_by: "script",
    sessions: [{ name: "old", windows: [{ name: "", panes: [pane] }] }],
  });
  await expect(
    phux.call("workspace.restore", { archive: createArchive({ cdw: "/" }) }),
  ).rejects.toThrow("panes.0.cdw: unknown key; did you mean 'cwd'?");

  const archive = createArchive({ command: ["cat"], cols: 0, rows: 0, note: "x" });
  const file = box.writeFile("old.json", JSON.stringify(archive));
  expect(await box.runJson("workspace", "restore", file)).toMatchObject({
    restored: ["old"],
    ignored_keys: ["saved_by", "sessions[].windows[].panes[].note"],
  });
});
