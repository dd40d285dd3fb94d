// Calls every MCP tool through the official client, and decodes each result with the tool's Schema.
import * as Schema from "effect/Schema";
import { afterAll, beforeAll, expect, it } from "vitest";
import { resultEnvelopeFields } from "../../packages/mcp/src/OverflowStore.ts";
import { tools } from "../../packages/mcp/src/ToolList.ts";
import { installStandIns } from "../agents/StandIns.ts";
import { McpClient } from "../mcp/McpClient.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";
import { createRepository, expectToDecode } from "./support.ts";

const sandbox = installStandIns(createSharedSandbox());
const decodedTools = new Set<string>();
const confirm = true;
let model: McpClient;

beforeAll(async () => {
  model = await McpClient.open(sandbox);
});
afterAll(() => model[Symbol.asyncDispose]());

async function callAndDecode(name: string, args = {}) {
  const result = await model.client.callTool({ name: `phux_${name}`, arguments: args });
  const document = result.structuredContent;
  expect(result.isError, `${name} returned ${JSON.stringify(document)}`).toBeFalsy();
  const { envelope = [], output = [] } = Object.groupBy(Object.entries(document), ([key]) =>
    key in resultEnvelopeFields ? "envelope" : "output",
  );
  expectToDecode(Schema.Struct(resultEnvelopeFields), Object.fromEntries(envelope), name);
  expectToDecode(
    tools.find((tool) => tool.name === name)!.output,
    Object.fromEntries(output),
    name,
  );
  decodedTools.add(name);
  return document;
}

it("decodes the results of the pane tools", async () => {
  expect(await callAndDecode("status")).toMatchObject({ running: false });
  const { terminal: target } = await callAndDecode("new", { name: "io" });
  const { cursor } = await callAndDecode("watch", { target, timeout_secs: 0 });
  const { omitted } = await callAndDecode("run", { target, command: "seq 20000" });
  await callAndDecode("more", { id: omitted[0].id });
  await callAndDecode("watch", { target, after: cursor, until: ["command_finished"] });
  await callAndDecode("paste", { target, text: "echo pasted" });
  await callAndDecode("send_keys", { target, keys: ["Enter"] });
  await callAndDecode("wait", { target, regex: "^pasted$" });
  await callAndDecode("wait", { target, until: "never", timeout_secs: 0 });
  for (const format of [{}, { plain: true }, { png: true }, { scrollback: 0 }])
    await callAndDecode("snapshot", { target, ...format });
  await callAndDecode("exec", { command: ["sort"], stdin: "b\na\n" });
  await callAndDecode("procs", { target });
  await callAndDecode("resize", { target, cols: 90, rows: 20 });
  await callAndDecode("signal", { target, signal: "resume" });
  for (const name of ["ls", "pane_ls", "status", "doctor"]) await callAndDecode(name);
  const { operations } = await callAndDecode("operation_status");
  await callAndDecode("operation_status", { id: operations[0].id });
});

it("decodes the results of the layout tools", async () => {
  const { terminal: target } = await callAndDecode("new", { name: "old", command: ["cat"] });
  await callAndDecode("rename", { session: "old", new_name: "layout" });
  const second = (await callAndDecode("spawn", { session: "layout", command: ["cat"] })).terminal;
  await callAndDecode("insert_pane", { target, new_pane: second });
  await callAndDecode("swap_pane", { first: target, second });
  await callAndDecode("move_pane", { source: second, target });
  for (const action of ["add", "rm"]) await callAndDecode("tag", { action, target, tags: ["a"] });
  await callAndDecode("tag", { action: "ls", target });
  await callAndDecode("detach", { confirm });
  await callAndDecode("kill", { target: "layout", confirm });
});

it("decodes the results of the durable terminal tools", async () => {
  const { key: session } = await callAndDecode("new", { name: "durable", empty: true });
  const request = { session, idempotency_key: "a".repeat(32) };
  await callAndDecode("api_describe");
  const { resource } = await callAndDecode("terminal_create", { ...request, argv: ["true"] });
  await callAndDecode("terminal_operation", request);
  const target = `^${resource}`;
  await sandbox.runOk("resource", "wait", target);
  await callAndDecode("relaunch", { target });
  await sandbox.runOk("resource", "wait", target);
  await callAndDecode("resource_show", { target });
  await callAndDecode("rm", { target, confirm });
});

it("decodes the results of the agent tools", async () => {
  const { terminal: target } = await callAndDecode("new", { name: "agents" });
  await callAndDecode("agent_start", { target, name: "helper", kind: "claude" });
  const { turn, question } = await callAndDecode("agent_prompt", { target, text: "ask 0" });
  await callAndDecode("agent_list");
  for (const name of ["agent_show", "agent_explain"]) await callAndDecode(name, { target });
  await callAndDecode("agent_answer", { target, id: question.id, choice: 1 });
  for (const name of ["agent_wait", "agent_read"]) await callAndDecode(name, { turn });
  await callAndDecode("agent_interrupt", { target });
  await callAndDecode("agent_send_keys", { target, keys: ["Escape"] });
  await callAndDecode("agent_session_open", { target, provider: "claude" });
  await callAndDecode("agent_emit", { target, type: "tool_start" });
  for (const name of ["agent_log", "agent_session_close"]) await callAndDecode(name, { target });

  const declared = (await callAndDecode("spawn", { session: "agents", command: ["cat"] })).terminal;
  await callAndDecode("agent_set", { target: declared, name: "deploy" });
  await callAndDecode("ask", { target: declared, id: "q", question: "Deploy?" });
  await callAndDecode("agent_clear", { target: declared });
  await callAndDecode("launch", { list: true });
  await callAndDecode("launch", { integration: "claude", print: true });
  await callAndDecode("launch", { integration: "claude", session: "agents" });
});

it("decodes the results of the workspace, worktree and plugin tools", async () => {
  const repo = await createRepository(sandbox);
  await callAndDecode("worktree_new", { repo, branch: "topic" });
  await callAndDecode("worktree_open", { repo, worktree: "topic" });
  await callAndDecode("worktree_list", { repo });
  await callAndDecode("worktree_remove", { repo, worktree: "topic", confirm });
  await callAndDecode("workspace", { action: "inspect", path: repo });
  for (const action of ["save", "restore"])
    await callAndDecode("workspace", { action, archive: "~/a.json" });

  const manifest = `id = "tools"
name = "Tools"
version = "1.0"
min_phux_version = "0.0.1"
actions = [{ id = "greet", title = "Greet", command = ["echo", "hi"] }]
workspaces = [{ id = "desk", title = "Desk", actions = ["greet"] }]
`;
  await sandbox.runOk("plugin", "link", sandbox.writeFile("tools/phux-plugin.toml", manifest));
  await callAndDecode("plugin_action", { plugin_id: "tools", action_id: "greet" });
  expect((await callAndDecode("plugin_workspace")).count).toBe(1);
});

it("has decoded a result of every tool", () => {
  expect(tools.map(({ name }) => name).filter((name) => !decodedTools.has(name))).toEqual([]);
});
