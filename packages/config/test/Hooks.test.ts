import { readdirSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { loadConfig } from "../src/Config.ts";
import { HookRunner, matchHooks } from "../src/Hooks.ts";
import { createSandbox } from "./support.ts";

const formatExitHook = (command, when = "{}") =>
  `[[hooks.pane-exit]]\nwhen = ${when}\naction = { kind = "run", command = ${JSON.stringify(command)} }\n`;

function createRunner(box, config, options = {}) {
  const log = [];
  const runner = new HookRunner({
    socket: box.resolvePath("s"),
    log: (line) => log.push(line),
    ...options,
  });
  runner.applyConfig(loadConfig(box.writeConfig(config)));
  onTestFinished(() => runner.close(0));
  return { runner, log };
}

it.each([
  [{ "terminal-id": 12, "exit-code": 0 }, []],
  [{ "terminal-id": 12, "exit-code": 1 }, ["prefix"]],
  [{ "terminal-id": 21, "exit-code": 1 }, ["any"]],
  [{ "terminal-id": 12, "exit-code": null }, ["rest"]],
])("takes the first entry whose clauses all hold for %j", (context, expected) => {
  const file = createSandbox().writeConfig(
    '[[hooks.pane-exit]]\nwhen.exit-code = 0\naction = "noop"\n' +
      formatExitHook(["prefix"], '{ terminal-id-startswith = "1", exit-code = "1" }') +
      formatExitHook(["any"], '{ exit-code = "*" }') +
      formatExitHook(["rest"]),
  );
  const hooks = matchHooks(loadConfig(file).hooks, [], "pane-exit", context);
  expect(hooks.flatMap(({ argv }) => argv)).toEqual(expected);
});

it("runs config and plugin hooks, with the context in variables alone", async () => {
  const box = createSandbox();
  const script = 'printf %s "$PHUX_EVENT|$PHUX_SESSION|$PHUX_TERMINAL_ID|$PHUX_SOCKET" > seen';
  const event = `[[events]]\nid='e'\ntitle='E'\non='client-attached'\ncommand=['sh','-c','${script}']`;
  box.writePlugin("p", event);
  box.linkPlugins("gone", "p");
  const config = box.readFile() + formatExitHook(script).replace("pane-exit", "client-attached");
  const { runner, log } = createRunner(box, config, {
    env: { ...process.env, PHUX_TERMINAL_ID: "9" },
  });
  runner.fireEvent("client-attached", { "client-id": 1, session: "$(touch x); 'é" });
  await runner.waitUntilIdle();
  const seen = `client-attached|$(touch x); 'é||${box.resolvePath("s")}`;
  expect([box.readFile("seen"), box.readFile("p/seen")]).toEqual([seen, seen]);
  expect(log).toEqual([expect.stringMatching(/^plugin skipped: .*gone.*no such file/)]);
});

it("runs eight at once, queues more, and logs each one that it drops", async () => {
  const box = createSandbox();
  const script = "touch started/$PHUX_TERMINAL_ID; until [ -e go ]; do sleep 0.05; done";
  box.writeFile("started/0", "");
  const { runner, log } = createRunner(box, formatExitHook(script), { queueLength: 2 });
  const listStarted = () => readdirSync(box.resolvePath("started")).length - 1;
  for (let id = 1; id <= 11; id++) runner.fireEvent("pane-exit", { "terminal-id": id });
  await expect.poll(listStarted, { timeout: 20_000 }).toBe(8);
  box.writeFile("go", "");
  await runner.waitUntilIdle();
  expect(listStarted()).toBe(10);
  expect(log).toEqual(["hook hooks.pane-exit[0] for pane 11 dropped: 2 hooks are already waiting"]);
});

it.each([
  ["echo secret >&2; exit 4", {}, "exited 4"],
  ["sleep 100", { timeoutMs: 50 }, "timed out after 50 ms"],
  [["no-such-program"], {}, "failed: cannot run no-such-program"],
])("logs the failure of %j", async (command, options, message) => {
  const { runner, log } = createRunner(createSandbox(), formatExitHook(command), options);
  runner.fireEvent("pane-exit", {});
  await runner.waitUntilIdle();
  expect(log).toEqual([expect.stringContaining(message)]);
  expect(log[0]).not.toContain("secret");
});

it("accounts for every hook when it closes", async () => {
  const { runner, log } = createRunner(createSandbox(), formatExitHook("sleep 100"));
  for (let id = 1; id <= 9; id++) runner.fireEvent("pane-exit", { "terminal-id": id });
  await runner.close(0);
  runner.fireEvent("pane-exit", {});
  expect(log.filter((line) => line.includes("was ended"))).toHaveLength(8);
  expect(log.filter((line) => line.includes("dropped"))).toHaveLength(2);
});
