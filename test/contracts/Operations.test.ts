// Calls every operation on a real server, and decodes each result with its output Schema.
import type { Phux } from "@phux/client";
import { catalog, type OperationName } from "@phux/protocol/Catalog";
import { beforeAll, expect, it } from "vitest";
import { installStandIns } from "../agents/StandIns.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";
import { createRepository, expectToDecode } from "./support.ts";

const sandbox = installStandIns(createSharedSandbox());
const decodedOperations = new Set<string>();
let phux: Phux;

beforeAll(async () => {
  phux = await sandbox.connect();
});

async function callAndDecode(op: OperationName, input = {}) {
  const result = await phux.call(op as never, input as never);
  expectToDecode(catalog[op].output, result, op);
  decodedOperations.add(op);
  return result;
}

/** Opens a stream, runs `action`, and decodes items until `isLast` accepts one. */
async function readStream(
  op: OperationName,
  input: object,
  action = async () => {},
  isLast = (_item) => true,
) {
  await using stream = phux.stream(op as never, input as never);
  await stream.ready;
  await action();
  for await (const item of stream) {
    expectToDecode(catalog[op].output, item, op);
    if (isLast(item)) return void decodedOperations.add(op);
  }
}

it("decodes the results of input, output and waits", async () => {
  const { terminal: target } = await callAndDecode("new", { name: "io" });
  await callAndDecode("run", { target, command: "printf '\\033[31mred\\033[m\\n'" });
  await callAndDecode("paste", { target, text: "echo pasted" });
  await callAndDecode("send-keys", { target, keys: ["Enter"] });
  await callAndDecode("wait", { target, regex: "^pasted$" });
  await callAndDecode("snapshot", { target, cells: true, scrollback: 0 });
  await callAndDecode("signal", { target, signal: "resume" });
  for (const op of ["capture", "procs", "pane.resolve", "resource.show"] as const)
    await callAndDecode(op, { target });

  const changePane = async () => {
    await callAndDecode("resize", { target, cols: 90, rows: 20 });
    await callAndDecode("run", { target, command: "printf '\\a\\033]2;title\\a'" });
  };
  await readStream("watch", { all: true }, changePane, ({ event }) => event === "command_finished");
  const exitShell = async () => {
    await callAndDecode("resize", { target, cols: 70, rows: 20 });
    await callAndDecode("send-keys", { target, keys: ["exit", "Enter"] });
  };
  await callAndDecode("window.new", { session: "io", command: ["cat"] });
  await readStream("record", { target }, exitShell, ({ event }) => event === "exit");

  const cast = '{"version":2,"width":20,"height":5}\n[0,"o","hi"]\n';
  await callAndDecode("play", { path: sandbox.writeFile("hi.cast", cast), target: "io" });
});

it("decodes the results of exec", async () => {
  const { terminal: target } = await callAndDecode("exec.start", {
    command: ["cat"],
    stdin: "pipe",
  });
  await callAndDecode("exec.write", { target, offset: 0, data: btoa("hi"), end: true });
  await callAndDecode("exec.read", { target, offset: 0 });
  expect((await callAndDecode("exec.read", { target, offset: 2 })).exit.status).toBe(0);
  await Promise.all([
    callAndDecode("exec.hold", { target }),
    callAndDecode("exec.release", { target }),
  ]);
});

it("decodes the results of layout, metadata, views and inventory", async () => {
  const command = ["cat"];
  const { terminal: target } = await callAndDecode("new", { name: "old", command });
  const session = (await callAndDecode("rename", { session: "old", new_name: "layout" })).session;
  const second = (await callAndDecode("spawn", { session, command })).terminal;
  const third = (await callAndDecode("split", { target, direction: "right", command })).terminal;
  await callAndDecode("insert-pane", { target, new_pane: second });
  await callAndDecode("swap-pane", { first: target, second: third });
  await callAndDecode("move-pane", { source: second, target });
  await callAndDecode("window.new", { session, command });
  await callAndDecode("window.rename", { target: "layout:1", name: "logs" });
  await callAndDecode("window.move", { target: "layout:logs", index: 0 });
  await callAndDecode("window.ls", { session });
  await callAndDecode("window.close", { target: "layout:logs" });

  await callAndDecode("tag.add", { target, tags: ["a", "b"] });
  await callAndDecode("tag.rm", { target, tags: ["b"] });
  await callAndDecode("meta.set", { target, key: "key", value: "value" });
  await readStream("meta.subscribe", { target, key: "key" });
  for (const op of ["tag.ls", "meta.list"] as const) await callAndDecode(op, { target });
  for (const op of ["meta.get", "meta.delete"] as const)
    await callAndDecode(op, { target, key: "key" });

  const view = "b".repeat(32);
  const useView = async () => {
    await callAndDecode("view.focus", { view, session, pane: target });
    await callAndDecode("view.colors", { foreground: "#ffffff", background: "#000000" });
    await readStream("view.screen", { view, target }, async () => {
      await callAndDecode("view.input", { view, target, gestures: [{ text: "a" }] });
      await callAndDecode("view.ack", { view, target });
    });
    await callAndDecode("view.history", { target, rows: 10 });
    await callAndDecode("view.divide", { target, path: [], ratio: 0.4 });
    await callAndDecode("detach", { session });
  };
  await readStream("view.attach", { view, session }, useView, ({ event }) => event === "detached");

  for (const op of [
    "ls",
    "pane.ls",
    "tree",
    "status",
    "host.ls",
    "host.link",
    "config.reload",
  ] as const)
    await callAndDecode(op);
  expect((await callAndDecode("kill", { target: session })).killed).toHaveLength(3);
});

it("decodes the results of durable terminals", async () => {
  const { key: session } = await callAndDecode("new", { name: "durable", empty: true });
  const request = { session, idempotency_key: "a".repeat(32) };
  await callAndDecode("terminal.describe");
  const { resource } = await callAndDecode("terminal.create", { ...request, argv: ["true"] });
  await callAndDecode("terminal.operation", request);
  for (const op of ["resource.wait", "relaunch", "resource.wait", "resource.show", "rm"] as const)
    await callAndDecode(op, { target: `^${String(resource)}` });
});

it("decodes the results of agents", async () => {
  const { terminal: target } = await callAndDecode("new", { name: "agents" });
  await callAndDecode("agent.start", { target, name: "helper", kind: "claude" });
  const { turn, question } = await callAndDecode("agent.prompt", {
    target,
    text: "ask 0",
    wait: true,
  });
  await callAndDecode("agent.list");
  for (const op of ["agent.show", "agent.explain"] as const) await callAndDecode(op, { target });
  await callAndDecode("agent.answer", { target, id: question.id, choice: 1 });
  for (const op of ["agent.wait", "agent.read"] as const) await callAndDecode(op, { turn });
  await callAndDecode("agent.interrupt", { target });
  await callAndDecode("agent.send-keys", { target, keys: ["Escape"] });
  await callAndDecode("agent.report-state", { target, state: "done" });
  const { resource } = await callAndDecode("agent.session.open", { target, provider: "claude" });
  await callAndDecode("agent.emit", { target, type: "tool_start", data: { tool: "Bash" } });
  await readStream("agent.follow", { target });
  await callAndDecode("resource.show", { target: resource });
  await callAndDecode("ls");
  for (const op of ["agent.log", "resource.show", "agent.session.close"] as const)
    await callAndDecode(op, { target });

  const declared = (await callAndDecode("spawn", { session: "agents", command: ["cat"] })).terminal;
  await callAndDecode("agent.set", { target: declared, name: "deploy" });
  await callAndDecode("ask", { target: declared, id: "q", question: "Deploy?" });
  await callAndDecode("agent.clear", { target: declared });
  await callAndDecode("launch", { integration: "claude", session: "agents" });
});

it("decodes the results of workspaces and worktrees", async () => {
  const repo = await createRepository(sandbox);
  await callAndDecode("worktree.new", { repo, branch: "topic" });
  await callAndDecode("worktree.open", { repo, worktree: "topic" });
  await callAndDecode("worktree.list", { repo });
  await callAndDecode("worktree.remove", { repo, worktree: "topic" });
  await callAndDecode("workspace.restore", { archive: await callAndDecode("workspace.save") });
});

it("decodes the results of restarting, stopping and restoring", async () => {
  await callAndDecode("server.restart");
  await sandbox.runOk("server", "restart", "--hard");
  phux = await sandbox.connect();
  expect((await callAndDecode("restore")).restored).not.toEqual([]);
  await callAndDecode("server.stop");
});

it("has decoded a result of every operation", () => {
  expect(Object.keys(catalog).filter((op) => !decodedOperations.has(op))).toEqual([]);
});
