import { afterAll, expect, it } from "vitest";
import { launcherPath, createSharedSandbox } from "../support/Sandbox.ts";
import { McpClient } from "./McpClient.ts";

const box = createSharedSandbox();
const model = await McpClient.open(box);
afterAll(() => model[Symbol.asyncDispose]());

it("destroys nothing without confirm: true", async () => {
  const target = await model.createPane("sleep", "600");
  for (const [name, args] of [
    ["kill", { target }],
    ["kill", { target, confirm: false }],
    ["kill", { target, confirm: "true" }],
    ["rm", { target }],
    ["detach", {}],
    ["signal", { target, signal: "interrupt" }],
    ["signal", { target, signal: "terminate" }],
    ["signal", { target, signal: "kill" }],
  ] as const) {
    expect((await model.callFailing(name, args)).code).toBe("confirmation_required");
  }
  await model.callOk("signal", { target, signal: "freeze" });
  await model.callOk("signal", { target, signal: "resume" });
  expect((await model.callOk("resource_show", { target })).lifecycle).toBe("running");
  expect(await model.callOk("detach", { confirm: true })).toMatchObject({ detached: 0 });
});

it.each([
  ["run", { target: "@1" }, "command: required"],
  ["run", { target: "@1", command: "x", timeout: 5 }, "timeout: unknown key"],
  ["run", { target: "@1", command: "x", timeout_secs: 0 }, "timeout_secs"],
  ["wait", { timeout_secs: 3601 }, "timeout_secs"],
  ["wait", { from_line: 0 }, "from_line: unknown key"],
  ["send_keys", { target: "@1", keys: "Enter" }, "keys"],
  ["snapshot", { plain: true, cells: true }, "only one"],
  ["tag", { action: "add", target: "@1" }, "needs tags"],
  ["watch", { until: ["bel"] }, "did you mean 'bell'?"],
  ["operation_status", { extra: 1 }, "extra: unknown key"],
])("refuses %s with %j", async (name, args, message) => {
  expect((await model.callFailing(name, args)).message).toContain(message);
});

it("refuses an unknown tool, an unsafe paste and a paste that is too large", async () => {
  await expect(model.callTool("snapshto")).rejects.toThrow("did you mean 'phux_snapshot'?");
  const target = await model.createPane("cat");
  const formatPasteRequest = (text: string) =>
    model.callFailing("paste", { target, text, untrusted: true });
  expect((await formatPasteRequest("one\ntwo")).code).toBe("unsafe_paste");
  expect((await formatPasteRequest("a".repeat(17 * 1024 * 1024))).code).toBe("input_too_large");
  expect((await model.callOk("snapshot", { target, plain: true })).text.trim()).toBe("");
});

it("offers and does only what --grant allows", async () => {
  const [mine, other] = [await model.callOk("new", { name: "mine" }), await model.createPane()];
  const grant = `inventory,observe,input@session:${mine.key}`;
  await using narrow = await McpClient.open(box, "--grant", grant);
  const names = (await narrow.client.listTools()).tools.map(({ name }) => name);
  expect(names).toContain("phux_run");
  for (const name of ["kill", "exec", "new", "doctor"]) expect(names).not.toContain(`phux_${name}`);

  expect((await narrow.callOk("run", { target: "mine", command: "echo hi" })).output).toBe("hi");
  expect((await narrow.callOk("ls")).terminals).toEqual([`@${mine.terminal_id}`]);
  expect((await narrow.callFailing("run", { target: other, command: "true" })).code).toBe(
    "no_such_target",
  );
  for (const [name, args] of [
    ["kill", { target: "mine", confirm: true }],
    ["tag", { action: "add", target: "mine", tags: ["a"] }],
    ["doctor", {}],
  ] as const) {
    expect((await narrow.callFailing(name, args)).code).toBe("permission_denied");
  }
  expect((await narrow.callFailing("ls", { socket: box.socket })).message).toBe(
    "socket: unknown key",
  );
});

it("serves the oldest revision through phux-mcp, past a line that is not JSON", async () => {
  const adapter = box.spawn(`${launcherPath}-mcp`);
  const sendMessage = (message: object) =>
    adapter.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\r\n`);
  const hello = {
    protocolVersion: "2024-11-05",
    capabilities: {},
    clientInfo: { name: "a", version: "0" },
  };
  sendMessage({ id: 1, method: "initialize", params: hello });
  await adapter.waitForOutput('"protocolVersion":"2024-11-05"');
  adapter.child.stdin.write("not JSON\n");
  sendMessage({ id: 2, method: "ping" });
  await adapter.waitForOutput('"id":2');
  adapter.child.stdin.end();
  expect(await adapter.finished).toMatchObject({ code: 0 });
});
