import { expect, it } from "vitest";
import { Sandbox } from "../support/Sandbox.ts";
import { formatManifest } from "./Robo.ts";

const formatReportCommand = (value: string) =>
  `phux meta set --scope global "$PHUX_EVENT" "${value}"`;
const formatHook = (event: string, value: string, when = "{}") =>
  `[[hooks.${event}]]\nwhen = ${when}\naction = { kind = "run", command = '${formatReportCommand(value)}' }\n`;

/** What the hook of `event` has told the server. */
async function readHookReport(box: Sandbox, event: string) {
  const phux = await box.connect();
  for await (const { value } of phux.stream("meta.subscribe", { scope: "global", key: event })) {
    if (value !== null) return value;
  }
  throw new Error("the server has gone");
}

it("runs the first config hook that matches a pane's start and exit", async () => {
  await using box = new Sandbox();
  box.writeFile(
    ".config/phux/config.toml",
    formatHook("after-new-pane", "$PHUX_TERMINAL_ID in $PHUX_SESSION") +
      formatHook("pane-exit", "wrong", "{ exit-code = 0 }") +
      formatHook("pane-exit", "$PHUX_TERMINAL_ID gave $PHUX_EXIT_CODE"),
  );
  await box.runOk("new", "-s", "a $(b)", "--json", "--", "sh", "-c", "exit 7");
  expect(await readHookReport(box, "after-new-pane")).toBe("1 in a $(b)");
  expect(await readHookReport(box, "pane-exit")).toBe("1 gave 7");
});

it("runs a plugin's hook once the server has reloaded", async () => {
  await using box = new Sandbox();
  await box.createPane("cat");
  const command = formatReportCommand("$PHUX_PLUGIN_ID $PHUX_TERMINAL_ID $PWD");
  const event = `[[events]]\nid = "e"\ntitle = "t"\non = "after-new-pane"\ncommand = ["sh", "-c", '${command}']\n`;
  const file = box.writeFile("tools/phux-plugin.toml", formatManifest("tools") + event);
  expect(await box.runOk("plugin", "link", file)).toContain("phux config reload");
  await box.runOk("config", "reload");
  await box.createPane("cat");
  expect(await readHookReport(box, "after-new-pane")).toBe(`tools 2 ${box.home}/tools`);
});

it("runs the hooks of clients and agents", async () => {
  await using box = new Sandbox();
  box.writeFile(
    ".config/phux/config.toml",
    formatHook("client-attached", "$PHUX_SESSION") +
      formatHook("client-detached", "$PHUX_SESSION") +
      formatHook("focus-changed", "$PHUX_TERMINAL_ID") +
      formatHook("agent-state-changed", "$PHUX_AGENT_NAME $PHUX_TO", '{ to = "blocked" }'),
  );
  const pane = await box.createPane("cat");
  const phux = await box.connect();
  const view = "1".repeat(32);
  for await (const { event } of phux.stream("view.attach", { view, session: "session1" })) {
    expect([event, await readHookReport(box, "client-attached")]).toEqual(["attached", "session1"]);
    await phux.call("view.focus", { view, session: "session1", pane });
    expect(await readHookReport(box, "focus-changed")).toBe("1");
    break;
  }
  expect(await readHookReport(box, "client-detached")).toBe("session1");
  await phux.call("agent.set", { target: pane, name: "robbie", state: "blocked" });
  expect(await readHookReport(box, "agent-state-changed")).toBe("robbie blocked");
});
