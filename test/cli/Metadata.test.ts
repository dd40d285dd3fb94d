import { expect, it } from "vitest";
import { parseJsonLines, createSharedSandbox } from "../support/Sandbox.ts";

const sandbox = createSharedSandbox();

it("adds, lists and removes the tags of every matched pane", async () => {
  const first = await sandbox.createPane("cat");
  const second = await sandbox.runOk("split", first, "--down", "--", "cat");
  await sandbox.runOk("tag", "add", "session1", "#build", "ci", "build");
  expect(await sandbox.runJson("tag", "remove", second, "#ci")).toEqual({
    schema_version: 1,
    terminals: [{ terminal: second, tags: ["build"] }],
  });
  expect(await sandbox.runOk("tag", "list", "#build")).toBe(`${first}  build ci\n${second}  build`);
  expect(JSON.parse(await sandbox.runOk("meta", "get", first, "phux.tags/v1"))).toEqual([
    "build",
    "ci",
  ]);
});

it("stores a key separately in each of the three scopes", async () => {
  const pane = await sandbox.createPane("cat");
  const scopes = [[pane], [pane, "--scope=session"], ["--scope=global"]];
  for (const [index, scope] of scopes.entries())
    await sandbox.runOk("meta", "set", ...scope, "k", `v${index}`);
  for (const [index, scope] of scopes.entries())
    expect(await sandbox.runOk("meta", "get", ...scope, "k")).toBe(`v${index}`);
});

it("sets, lists and deletes keys", async () => {
  const pane = await sandbox.createPane("cat");
  const value = "line\n\t\x1b[31m中";
  expect(await sandbox.runJson("meta", "set", pane, "my/a", "-", { stdin: value })).toMatchObject({
    changed: true,
  });
  expect(await sandbox.runJson("meta", "set", pane, "my/a", value)).toMatchObject({
    changed: false,
  });
  await sandbox.runOk("meta", "set", pane, "my/b", "");
  await sandbox.runOk("meta", "set", pane, "other", "x");
  expect(await sandbox.runOk("meta", "get", pane, "my/a")).toBe(value);
  expect(await sandbox.runOk("meta", "ls", pane, "--prefix=my/")).toBe("my/a\nmy/b");

  await sandbox.runOk("meta", "delete", pane, "my/a");
  expect(await sandbox.runJson("meta", "get", pane, "my/a")).toEqual({
    schema_version: 1,
    key: "my/a",
    value: null,
  });
  expect(await sandbox.runCli("meta", "get", pane, "my/a")).toMatchObject({ code: 1, stdout: "" });
});

it("prints no escape sequence of a value to a terminal", async () => {
  const pane = await sandbox.createPane();
  await sandbox.runOk("meta", "set", pane, "k", "a\x1b]2;planted\x07b");
  expect(await sandbox.runOk("run", pane, "phux meta get k")).toBe("a ]2;planted b");
});

it("refuses a server-owned key and an oversized value", async () => {
  const pane = await sandbox.createPane("cat");
  expect(
    await sandbox.runFailing("meta", "set", pane, "phux.pane-occupant/v1", "{}"),
  ).toMatchObject({
    code: "server_owned_key",
    exit_code: 2,
  });
  const stdin = "x".repeat(256 * 1024 + 1);
  expect((await sandbox.runFailing("meta", "set", pane, "big", "-", { stdin })).exit_code).toBe(2);
});

it("streams a key's changes until its pane ends", async () => {
  const pane = await sandbox.createPane("cat");
  const watch = sandbox.startCli("meta", "subscribe", pane, "k", "--json");
  await watch.waitForOutput("null");
  for (const value of ["one", "one", "two"]) await sandbox.runOk("meta", "set", pane, "k", value);
  await sandbox.runOk("meta", "rm", pane, "k");
  await sandbox.runOk("kill", pane);
  const { code, stdout } = await watch.finished;
  expect(code).toBe(0);
  expect(parseJsonLines(stdout).map(({ value }) => value)).toEqual([null, "one", "two", null]);
});
