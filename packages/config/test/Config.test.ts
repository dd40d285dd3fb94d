import { expect, it } from "vitest";
import { checkConfig } from "../src/ConfigCheck.ts";
import { defaultConfig, loadConfig } from "../src/Config.ts";
import { initConfig } from "../src/ConfigFile.ts";
import {
  formatConfigAsToml,
  getConfigReference,
  renderStarterConfig,
} from "../src/ConfigReference.ts";
import { asSaved, captureError, createSandbox } from "./support.ts";

const sample = `[defaults]
shell = "/opt/café/my shell"
history-limit = 7
[keybindings.prefix-table]
v = { action = "split-pane", direction = "right" }
[[hooks.pane-exit]]
when = { exit-code = 0 }
action = { kind = "run", command = """
one
two""" }
`;

it("gives the defaults when there is no file", () => {
  createSandbox();
  expect(loadConfig()).toEqual(defaultConfig);
  expect(defaultConfig.defaults).toMatchObject({ "shell-integration": true, mouse: true });
});

it.each(Object.keys(asSaved))("reads a file saved with %s", (form) => {
  createSandbox().writeConfig(asSaved[form](sample));
  expect(loadConfig()).toEqual({
    ...defaultConfig,
    defaults: { ...defaultConfig.defaults, shell: "/opt/café/my shell", "history-limit": 7 },
    keybindings: {
      ...defaultConfig.keybindings,
      "prefix-table": { v: { action: "split-pane", direction: "right" } },
    },
    hooks: {
      ...defaultConfig.hooks,
      "pane-exit": [{ when: { "exit-code": 0 }, action: { kind: "run", command: "one\ntwo" } }],
    },
  });
});

it.each([
  [
    "\uFEFF[defaults]\r\n\r\nhistroy-limit = 1",
    ":3: defaults.histroy-limit: unknown key; did you mean 'history-limit'?",
  ],
  ["defaults.mouse = 'yes'", ":1: defaults.mouse: expected boolean"],
  ["\n[defaults\n", ":2: invalid TOML"],
  ["\n[[remote]]\nname = 'a'", ":2: remote[0].endpoint: required"],
  ["[[remote]]\nname = 'a'\nendpoint = 'shh://a'", ":3: remote[0].endpoint: shh:// is not"],
  ["[[hooks.pane-exit]]\naction = 'run'", ':2: hooks.pane-exit[0].action: expected "noop" or'],
  [
    "[[hooks.pane-exit]]\naction = 'noop'\nwhen.to = 'x'",
    ":3: hooks.pane-exit[0].when.to: unknown key",
  ],
  ["a\u00A0= 1", ":1: invalid TOML document: illegal character in key (the line has a no-break"],
  ["__proto__.x = 1", ":1: __proto__: unknown key"],
  [Buffer.from("\uFEFF[defaults]", "utf16le"), ": not saved as UTF-8"],
  ["#".repeat(2 ** 20 + 1), ": over 1048576 bytes"],
])("names the file and place of fault %#", (text, message) => {
  const file = createSandbox().writeConfig(text);
  expect(() => loadConfig()).toThrow(captureError("invalid_config", file + message));
});

it("lists every problem, with those of plugins and their templates", () => {
  const box = createSandbox();
  box.writePlugin("a", "[[actions]]\nid = 'x'\ntitle = 'X'\ncommand = []\n");
  box.writePlugin("b");
  box.writeFile("b/integrations/t.toml", "id = 'no good'");
  box.linkPlugins("a", "b", "gone", "b");
  box.writeConfig(`${box.readFile()}[sidebar]\nenabled = 1\nside = 'left'\n`);
  expect(
    checkConfig().map(({ file, line, key }) => [file.slice(box.home.length), line, key]),
  ).toEqual([
    ["/phux/config.toml", 10, "sidebar.enabled"],
    ["/phux/config.toml", 11, "sidebar.side"],
    ["/a/phux-plugin.toml", 8, "actions[0].command"],
    ["/phux/config.toml", 6, "plugins[2].manifest"],
    ["/phux/config.toml", 8, "plugins[3].manifest"],
    ["/b/integrations/t.toml", 1, "id"],
  ]);
});

it("writes a starter file that changes nothing, and replaces a file only by force", async () => {
  const box = createSandbox();
  await initConfig();
  expect(loadConfig()).toEqual(defaultConfig);
  box.writeConfig("# mine");
  await expect(initConfig()).rejects.toThrow(captureError("io", "already exists"));
  expect(box.readFile()).toBe("# mine");
  await initConfig({ force: true });
  expect(box.readFile()).toBe(renderStarterConfig());
});

it("shows the true defaults in the starter file", () => {
  const [settings] = renderStarterConfig().split("# [[plugins]]");
  const uncommented = settings.replace(/^# (?!shell =)/gm, "");
  expect(uncommented).toContain('\nterm = "xterm-256color"\n');
  createSandbox().writeConfig(uncommented);
  expect(loadConfig()).toEqual(defaultConfig);
});

it("describes every table and key", () => {
  const all = getConfigReference().flatMap((table) => [table, ...table.keys]);
  expect(all.length).toBeGreaterThan(60);
  expect(all.filter(({ description }) => !description.endsWith("."))).toEqual([]);
});

it("prints a config that loads the same", () => {
  const box = createSandbox();
  const config = loadConfig(box.writeConfig(sample));
  expect(loadConfig(box.writeConfig(formatConfigAsToml(config)))).toEqual(config);
});
