import { rmSync } from "node:fs";
import { expect, it } from "vitest";
import { validatePlugins } from "../src/ConfigCheck.ts";
import { listConfiguredAgents } from "../src/ConfiguredAgents.ts";
import { linkPlugin, setPluginEnabled, unlinkPlugin } from "../src/PluginLinks.ts";
import {
  loadActivePlugins,
  listPlugins,
  loadPlugins,
  listPluginWorkspaces,
} from "../src/Plugins.ts";
import { asSaved, captureError, formatManifest, createSandbox } from "./support.ts";

const action = "[[actions]]\nid = 'go'\ntitle = 'Go'\ncommand = ['true']\n";
const everything = `${action}[[agents]]
id = "robo"
label = "Robo"
state = "idle"
[[panes]]
id = "board"
title = "Board"
placement = "split"
command = ["top"]
[[links]]
id = "ticket"
title = "Ticket"
patterns = ["https://*"]
command = ["open", "{url}"]
[[widgets]]
id = "clock"
kind = "time"
format = "%H"
[[build]]
command = ["make"]
[[workspaces]]
id = "bench"
title = "Bench"
agents = ["robo"]
actions = ["go"]
[[workspaces.panes]]
id = "left"
pane = "board"
role = "monitor"
`;

it.each(Object.keys(asSaved))("links a manifest saved with %s", async (form) => {
  const box = createSandbox();
  const file = box.writeFile(
    "p/phux-plugin.toml",
    asSaved[form](formatManifest("a.b") + everything),
  );
  const { plugin } = await linkPlugin(box.resolvePath("p"));
  expect(plugin).toMatchObject({
    id: "a.b",
    description: null,
    platforms: null,
    manifest: file,
    manifest_path: file,
    plugin_root: box.resolvePath("p"),
    enabled: true,
    actions: [{ id: "go", command: ["true"] }],
    widgets: [{ format: "%H" }],
    events: [],
  });
  expect(listPlugins()).toEqual({ schema_version: 1, plugins: [plugin] });
  expect(validatePlugins()).toEqual({ schema_version: 1, valid: true, plugins: [plugin] });
});

it.each([
  [formatManifest("a") + action + action, ":10: actions[1].id: duplicate id 'go'"],
  [formatManifest("a").replace("0.0.1", "100.0.0"), ":4: min_phux_version: needs phux 100.0.0"],
  [formatManifest("phux"), ":1: id: 'phux' is reserved"],
  [formatManifest("a") + action.replace("actions", "action"), "did you mean 'actions'?"],
  [`${formatManifest("a") + action.replace("actions", "events")}on = 'x'`, ":9: events[0].on"],
  [
    formatManifest("a") + everything.replace('["go"]', '["og"]'),
    "workspaces[0].actions[0]: no entry",
  ],
])("refuses bad manifest %#, and changes nothing", async (text, message) => {
  const box = createSandbox();
  box.writeConfig("# mine\n");
  const file = box.writeFile("p/phux-plugin.toml", text);
  await expect(linkPlugin(file)).rejects.toThrow(captureError("registry", message));
  expect(() => validatePlugins(file)).toThrow(captureError("registry", file));
  expect(box.readFile()).toBe("# mine\n");
});

it("disables, links again and unlinks an entry that the user wrote", async () => {
  const box = createSandbox();
  const root = box.writePlugin("a");
  box.writeConfig("# mine\n[[plugins]]\nmanifest = '~/a'\n");
  expect((await setPluginEnabled("a", false)).plugin.enabled).toBe(false);
  expect(loadActivePlugins()).toEqual([]);
  expect((await linkPlugin(root)).plugin.manifest).toBe("~/a");
  expect(box.readFile()).toBe("# mine\n[[plugins]]\nmanifest = '~/a'\nenabled = true\n");
  const twin = box.writeFile("twin/phux-plugin.toml", formatManifest("a"));
  await expect(linkPlugin(twin)).rejects.toThrow(captureError("registry", "already linked"));
  await expect(unlinkPlugin("b")).rejects.toThrow(captureError("registry", "'b'"));
  expect((await unlinkPlugin("a")).removed.plugin_root).toBe(root);
  expect(box.readFile()).toBe("# mine\n");
});

it("can disable and unlink a plugin that is broken or gone", async () => {
  const box = createSandbox();
  box.writePlugin("broken", "oops = 1");
  const gone = box.writePlugin("gone");
  box.linkPlugins("broken", "gone");
  rmSync(gone, { recursive: true });
  expect(() => listPlugins()).toThrow(captureError("registry", "oops"));
  await setPluginEnabled("broken", false);
  await expect(setPluginEnabled("broken", true)).rejects.toThrow(captureError("registry", "oops"));
  expect((await unlinkPlugin(gone)).removed.id).toBeNull();
  expect(loadActivePlugins()).toEqual([]);
  await unlinkPlugin("broken");
  expect(listPlugins().plugins).toEqual([]);
});

it("lists the workspace bundles of plugins that work here", () => {
  const box = createSandbox();
  box.writePlugin("a", everything);
  box.writePlugin("b", `platforms = ["windows"]\n${everything}`);
  box.linkPlugins("a", "b");
  expect(listPluginWorkspaces()).toMatchObject({
    count: 1,
    workspaces: [{ plugin_id: "a", id: "bench", panes: [{ pane: "board", role: "monitor" }] }],
  });
  expect(() => listPluginWorkspaces({ workspace_id: "bnech" })).toThrow(
    captureError("registry", "'bench'?"),
  );
});

it("pairs a declared agent with the live one that most needs attention", () => {
  const box = createSandbox();
  box.writePlugin("a", everything);
  box.linkPlugins("a");
  const mergeAgents = (live) => listConfiguredAgents(loadPlugins(), live);
  expect(mergeAgents(null)).toMatchObject({
    live: false,
    agents: [{ state: "idle", source: "manifest", runtime: null }],
  });
  const busy = { terminal: "@1", name: "x", kind: "robo", state: "working", attention: "normal" };
  const asking = { terminal: "@2", name: "Robo", kind: null, state: "unknown", attention: "low" };
  const other = { terminal: "@3", name: "robo", kind: "pi", state: "blocked", attention: "high" };
  const live = [other, busy, asking].map((agent) => ({ ...agent, asked: agent !== busy }));
  expect(mergeAgents(live).agents).toMatchObject([
    {
      state: "blocked",
      source: "runtime",
      declared: { state: "idle" },
      runtime: { terminal: "@2" },
    },
  ]);
});
