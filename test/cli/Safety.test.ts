import { chownSync, existsSync, mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { waitForExit } from "../support/Process.ts";
import { Sandbox } from "../support/Sandbox.ts";

it("removes the variables of an outer agent or multiplexer from panes", async () => {
  await using sandbox = new Sandbox({
    CLAUDECODE: "1",
    CLAUDE_CODE_CHILD_SESSION: "1",
    TMUX: "/tmp/t,1,0",
    XTERM_VERSION: "XTerm(390)",
    KEPT: "1",
  });
  const pane = await sandbox.createPane();
  for (const listing of [
    await sandbox.runOk("run", pane, "env"),
    await sandbox.runOk("exec", "env"),
  ]) {
    expect(listing).toMatch(/^KEPT=1$/m);
    expect(listing).not.toMatch(/^(CLAUDE|TMUX|XTERM)/m);
  }
});

it("writes no inherited secret to disk, and keeps its files private", async () => {
  await using sandbox = new Sandbox();
  const env = { API_KEY: "hunter2-0f9c1b7e" };
  await sandbox.runJson("new", "-s", "a", { env });
  await sandbox.runOk("exec", "--keep", "true", { env });
  expect(await sandbox.runOk("run", "a:0", "echo ${#API_KEY}")).toBe("16");
  const { store } = await sandbox.runJson("status");
  expect([dirname(sandbox.socket), store].map((path) => statSync(path).mode & 0o077)).toEqual([
    0, 0,
  ]);

  const searchForSecret = () =>
    sandbox.spawn("grep", "-rlF", "-D", "skip", env.API_KEY, sandbox.root).finished;
  expect(await searchForSecret()).toMatchObject({ code: 1, stdout: "" });
  await sandbox.runOk("server", "stop");
  expect(await searchForSecret()).toMatchObject({ code: 1, stdout: "" });
});

it("never reuses a pane id", async () => {
  await using sandbox = new Sandbox();
  const oldPane = await sandbox.createPane("cat");
  await sandbox.runOk("kill", oldPane);
  await sandbox.runOk("server", "restart", "--hard");
  expect(await sandbox.createPane("cat")).not.toBe(oldPane);
  expect((await sandbox.runFailing("send-keys", oldPane, "x")).code).toBe("no_such_target");
});

it("times out on a stopped server, and starts no second one", async () => {
  await using sandbox = new Sandbox();
  await sandbox.createPane();
  const before = await sandbox.getPids();
  process.kill(before.pid, "SIGSTOP");
  const errors = await Promise.all([
    sandbox.runFailing("new", "-s", "second"),
    sandbox.runFailing("wait", "--timeout=0.5"),
    sandbox.runFailing("run", "--timeout=0.5", "@1", "true"),
  ]).finally(() => process.kill(before.pid, "SIGCONT"));
  expect(errors).toMatchObject(
    [1, 124, 125].map((exit_code) => ({ code: "server_unresponsive", exit_code })),
  );
  expect(await sandbox.getPids()).toEqual(before);
  expect((await sandbox.runJson("ls")).sessions).toHaveLength(1);
});

it("starts exactly one server when 20 clients find a stale socket", async () => {
  await using sandbox = new Sandbox();
  await sandbox.runOk("server", "start");
  const dead = await sandbox.getPids();
  for (const pid of [dead.host_pid, dead.pid]) process.kill(pid, "SIGKILL");
  await Promise.all([waitForExit(dead.host_pid), waitForExit(dead.pid)]);
  expect(existsSync(sandbox.socket)).toBe(true);

  const results = await Promise.all(
    Array.from({ length: 20 }, () => sandbox.runJson("server", "start")),
  );
  expect(new Set(results.map(({ pid }) => pid)).size).toBe(1);
  expect(results.filter(({ started }) => started)).toHaveLength(1);
});

it("rejects a socket directory that is a symbolic link", async () => {
  await using sandbox = new Sandbox();
  const linkTarget = join(sandbox.root, "elsewhere");
  mkdirSync(linkTarget, { mode: 0o700 });
  symlinkSync(linkTarget, dirname(sandbox.socket));
  expect(await sandbox.runFailing("new", "-s", "a")).toMatchObject({
    code: "unsafe_socket",
    exit_code: 1,
  });
  expect(readdirSync(linkTarget)).toEqual([]);
});

// Only root can change the owner of a directory.
it.runIf(process.getuid!() === 0)("rejects a socket directory that another user owns", async () => {
  await using sandbox = new Sandbox();
  mkdirSync(dirname(sandbox.socket), { mode: 0o700 });
  chownSync(dirname(sandbox.socket), 65_534, 65_534);
  expect(await sandbox.runFailing("new", "-s", "a")).toMatchObject({
    code: "unsafe_socket",
    exit_code: 1,
  });
  expect(readdirSync(dirname(sandbox.socket))).toEqual([]);
});
