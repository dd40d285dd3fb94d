import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { TuiFixture, waitUntil } from "../tui/TuiFixture.ts";

const shellSyntax = `-x '"$(touch ~/ran)\`touch ~/ran\`;\\`;
const hostile = "-x\x1b]2;owned\x07\x9b31m\r\n\u202e '\"$(touch ran)`touch ran`";
const controlCharacterPattern = /(?![\t\n])[\p{Cc}\u202e]/u;

it("keeps hostile text as text in listings, errors, the UI, hooks and logs", async () => {
  await using fixture = await TuiFixture.open(`[[hooks.agent-state-changed]]
action = { kind = "run", command = 'printf %s "$PHUX_AGENT_NAME" > ~/hooked' }`);
  const { box, phux } = fixture;
  const cwd = join(box.home, hostile);
  mkdirSync(cwd);
  const script = `printf '\\033]2;a\\302\\233b\\a'; echo "on-screen-$((6 * 7)) $KEY"; exec cat`;
  const command = ["sh", "-c", script, hostile];
  const pane = await phux.pane(
    await phux.new({ name: shellSyntax, cwd, command, env: { KEY: "hunter2" } }),
  );
  const target = pane.terminal;
  await pane.wait({ until: "on-screen-42" });
  await phux.window.new({ session: shellSyntax, name: hostile, command: ["cat"] });
  await pane.tag([shellSyntax]);
  await pane.meta.set(hostile, hostile);
  await fixture.createSession("calm", "cat");
  const outer = await fixture.openAttachedTerminal("attach calm", 120, 30);
  await pane.agent.set({ name: hostile, kind: hostile });
  await phux.call("ask", { target, id: hostile, question: hostile, suggestions: [hostile] });

  const listings = ["ls", "tree", "pane ls", "agent list"].map((verb) => verb.split(" "));
  for (const verb of ["window ls", "tag ls", "meta ls", "agent explain", "resource show"]) {
    listings.push([...verb.split(" "), target]);
  }
  listings.push(["--json", "agent", "list"], ["completions", "bash", "--", "kill", ""]);
  for (const words of listings)
    expect(await box.runOk(...words)).not.toMatch(controlCharacterPattern);
  for (const flags of [[], ["--json"]]) {
    const { stderr } = await box.runCli(...flags, "snapshot", "--", hostile);
    expect(stderr).toContain("owned");
    expect(stderr).not.toMatch(controlCharacterPattern);
  }
  expect((await box.runJson("meta", "get", "--", target, hostile)).value).toBe(hostile);

  await waitUntil(() => expect(outer.output).toContain("\x1b]9;phux: -x"));
  await outer.pressKeys("C-a", "q");
  await outer.waitForText("on-screen-42");
  await outer.pressKeys("C-a", "w");
  await outer.waitForText(/calm/);
  for (const part of ["\x1b]2;owned", "\x9b", "\u202e"]) expect(outer.output).not.toContain(part);

  await waitUntil(() => expect(box.readFile("hooked")).toBe(hostile));
  expect([...readdirSync(box.home), ...readdirSync(cwd)]).not.toContain("ran");
  const state = join(box.env.XDG_STATE_HOME!, "phux");
  const logs = readdirSync(state).filter((name) => name.endsWith(".log"));
  expect(logs).toContain("server.log");
  for (const name of logs) {
    expect(readFileSync(join(state, name), "utf8")).not.toMatch(/hunter2|on-screen-42/);
  }
});
