import { expect, it } from "vitest";
import { isRunning } from "../support/Process.ts";
import { Sandbox } from "../support/Sandbox.ts";
import { McpClient } from "./McpClient.ts";

const devServer = `
const server = require("http").createServer((_, reply) =>
  reply.end(require("fs").readFileSync("greeting")));
server.listen(0, "127.0.0.1", () => console.log("listening on " + server.address().port));`;

const suite = `
fetch("http://127.0.0.1:" + process.argv[2]).then((reply) => reply.text()).then((text) => {
  console.log(text === "hello" ? "1 passed" : "1 failed: " + text);
  process.exit(text === "hello" ? 0 : 1);
});`;

it("starts a dev server, runs the tests until they pass, and cleans up", async () => {
  await using box = new Sandbox({ NODE: process.execPath });
  box.writeFile("server.cjs", devServer);
  box.writeFile("test.cjs", suite);
  box.writeFile("greeting", "helo");
  await using model = await McpClient.open(box);

  expect(await model.callOk("status")).toEqual((await box.runFailing("status")).document);
  const dev = `@${(await model.callOk("new", { name: "app" })).terminal_id}`;
  const keys = ['"$NODE" server.cjs', "Enter"];
  const typed = await model.callOk("send_keys", { target: dev, keys });
  expect(typed).toMatchObject({ sent: true, pane: dev });
  const ready = await model.callOk("wait", {
    target: dev,
    until: "listening",
    since: typed.position,
  });
  const port = Number(/\d+/.exec(ready.match)![0]);
  const { ports } = await model.callOk("procs", { target: dev });
  expect(ports).toMatchObject([{ port }]);

  const busy = await model.callFailing("run", { target: dev, command: "true" });
  expect(busy.code).toBe("agent_pane_not_available");
  const target = `@${(await model.callOk("spawn", { target: dev, split: "vertical" })).terminal_id}`;
  const command = `"$NODE" test.cjs ${port}`;
  const failing = await model.callOk("run", { target, command });
  expect(failing).toMatchObject({ exit_code: 1, output: "1 failed: helo" });
  await model.callOk("exec", { command: ["sh", "-c", "cat > greeting"], stdin: "hello" });
  expect(await model.callOk("run", { target, command })).toMatchObject({
    exit_code: 0,
    output: "1 passed",
  });

  await model.callOk("signal", { target: dev, signal: "interrupt", confirm: true });
  expect(await model.callOk("wait", { target: dev, free: true })).toMatchObject({ outcome: "met" });
  expect(isRunning(ports[0].pid)).toBe(false);
  expect((await model.callOk("kill", { target: "app", confirm: true })).killed).toEqual([
    dev,
    target,
  ]);
  expect(await model.callOk("ls")).toMatchObject({ sessions: [], terminals: [] });
  expect(await model.callOk("status")).toMatchObject({ running: true, clients: 1 });
});

it("gives the documents that the CLI prints", async () => {
  await using box = new Sandbox();
  await using model = await McpClient.open(box);
  const target = await model.createPane("sh", "-c", "echo one; exec sleep 600");
  await model.callOk("wait", { target, until: "one" });
  await model.callOk("wait", { target, idle_ms: 100 });
  await model.callOk("tag", { action: "add", target, tags: ["build"] });
  for (const [name, args, line] of [
    ["ls", {}, "ls"],
    ["pane_ls", {}, "pane ls"],
    ["snapshot", { target, cells: true }, `snapshot ${target} --cells`],
    ["snapshot", { target, plain: true, tail: 5 }, `snapshot ${target} --plain --tail 5`],
    ["resource_show", { target }, `resource show ${target}`],
    ["tag", { action: "ls", target: "#build" }, "tag ls #build"],
    ["exec", { command: ["echo", "hi"] }, "exec echo hi"],
    ["doctor", {}, "doctor"],
  ] as const) {
    const differing =
      name === "exec" ? { terminal: expect.any(String), terminal_id: expect.any(Number) } : {};
    const printed = await box.runJson(...line.split(" "));
    expect(await model.callOk(name, args)).toEqual({ ...printed, ...differing });
  }
});

it("arranges panes, and creates a terminal once for a key", async () => {
  await using box = new Sandbox();
  await using model = await McpClient.open(box);
  const unsent = { session: "a".repeat(26), idempotency_key: "cd".repeat(16) };
  for (const early of [unsent, { ...unsent, session: "bad" }]) {
    expect((await model.callFailing("terminal_create", early)).outcome).toBe("not_sent");
  }
  const { key: session, terminal_id } = await model.callOk("new", { name: "a", cwd: null });
  const request = { session, idempotency_key: "ab".repeat(16) };
  const receipt = await model.callOk("terminal_create", request);
  expect(await model.callOk("terminal_create", request)).toMatchObject({ replayed: true });
  expect((await model.callOk("terminal_operation", request)).resource).toBe(receipt.resource);
  expect(await model.callFailing("terminal_create", { ...request, name: "other" })).toMatchObject({
    outcome: "refused",
    idempotency_key: request.idempotency_key,
  });
  expect((await model.callOk("api_describe")).operations.length).toBeGreaterThan(0);

  const [target, new_pane] = [`@${terminal_id}`, `@${receipt.terminal_id}`];
  const placed = await model.callOk("insert_pane", { target, new_pane, direction: "vertical" });
  expect(placed.direction).toBe("vertical");
  await model.callOk("swap_pane", { first: target, second: new_pane });
  await model.callOk("rename", { session: "a", new_name: "b" });
  expect((await model.callOk("pane_ls")).panes).toMatchObject([
    { terminal: new_pane, session: "b", window: 0 },
    { terminal: target, session: "b", window: 0 },
  ]);
  expect((await model.callOk("resize", { target, cols: 50, rows: 9 })).held).toBe(true);
});

it("carries on across a restart, a stop, and to another server", async () => {
  await using box = new Sandbox();
  await using other = new Sandbox();
  await using model = await McpClient.open(box);
  expect((await model.callFailing("ls")).code).toBe("no_server");
  const [target] = await Promise.all([model.createPane(), model.createPane()]);
  expect(await model.callOk("status")).toMatchObject({ clients: 1, panes: 2 });

  const waiting = model.callOk("wait", { target, until: "after" });
  await box.runOk("server", "restart");
  await model.callOk("run", { target, command: "echo after" });
  expect((await waiting).outcome).toBe("met");

  await box.runOk("server", "stop");
  expect((await model.callOk("status")).running).toBe(false);
  expect((await model.callOk("exec", { command: ["echo", "back"] })).output).toBe("back\n");
  await other.createPane();
  const { sessions } = await model.callOk("ls", { socket: other.socket });
  expect(sessions).toMatchObject([{ name: "session1" }]);
});
