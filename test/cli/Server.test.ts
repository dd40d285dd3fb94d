import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { waitForExit, isRunning } from "../support/Process.ts";
import { Sandbox } from "../support/Sandbox.ts";

it("does not start a server for verbs that require a running one", async () => {
  await using sandbox = new Sandbox();
  for (const words of [["ls"], ["spawn"], ["snapshot"], ["server", "stop"], ["upgrade"]]) {
    expect(await sandbox.runFailing(...words)).toMatchObject({
      code: "no_server",
      exit_code: 1,
      document: undefined,
    });
  }
  expect(await sandbox.runFailing("status")).toMatchObject({
    exit_code: 1,
    document: { running: false, pid: null, socket: sandbox.socket, error: { code: "no_server" } },
  });
  expect(existsSync(sandbox.socket)).toBe(false);
});

it("starts, describes, restarts and stops a server", async () => {
  await using sandbox = new Sandbox();
  const first = await sandbox.runJson("server", "start");
  expect(first).toMatchObject({ started: true, socket: sandbox.socket });
  expect(await sandbox.runJson("server", "start")).toEqual({ ...first, started: false });

  const pane = await sandbox.createPane();
  const shell = await sandbox.runOk("run", pane, "echo $$");
  expect(await sandbox.runJson("server", "status")).toMatchObject({
    schema_version: 1,
    running: true,
    pid: first.pid,
    host_pid: first.host_pid,
    protocol: { major: 1 },
    features: expect.arrayContaining(["organization"]),
    sessions: [{ name: "session1", windows: 1, attached_clients: 0 }],
  });
  expect(await sandbox.runOk("status")).toMatch(
    new RegExp(`^pid +${first.pid} \\(host ${first.host_pid}\\)$`, "m"),
  );

  let { pid } = first;
  for (const words of [["server", "restart"], ["upgrade"]]) {
    const restarted = await sandbox.runJson(...words);
    expect(restarted).toMatchObject({ previous_pid: pid, host_pid: first.host_pid });
    expect(restarted.pid).not.toBe(pid);
    ({ pid } = restarted);
    expect(await sandbox.runOk("run", pane, "echo $$")).toBe(shell);
  }

  const hard = await sandbox.runJson("server", "restart", "--hard");
  expect([first.host_pid, Number(shell)].map(isRunning)).toEqual([false, false]);
  await sandbox.runOk("kill", "--server");
  expect([hard.pid, hard.host_pid].map(isRunning)).toEqual([false, false]);
  expect((await sandbox.runFailing("ls")).code).toBe("no_server");
});

it("prefers --socket to PHUX_SOCKET to the default, with a store for each", async () => {
  await using sandbox = new Sandbox();
  await using other = new Sandbox();
  await sandbox.runJson("new", "-s", "default-socket", "--empty");
  await sandbox.runJson("new", "-s", "other-socket", "--empty", "--socket", other.socket);
  const listSessionNames = async (...words) =>
    (await sandbox.runJson("ls", ...words)).sessions.map(({ name }) => name);
  const env = { PHUX_SOCKET: other.socket };
  expect(await listSessionNames()).toEqual(["default-socket"]);
  expect(await listSessionNames({ env })).toEqual(["other-socket"]);
  expect(await listSessionNames("--socket", sandbox.socket, { env })).toEqual(["default-socket"]);
  await other.runOk("server", "stop");
});

describe("in the foreground", () => {
  it.each(["SIGINT", "SIGHUP"] as const)("serves a session until %s", async (signal) => {
    await using sandbox = new Sandbox();
    const server = sandbox.startCli("server");
    await server.waitForOutput("serving");
    const { pid, host_pid } = await sandbox.getPids();
    expect(await sandbox.runOk("run", "default", "echo up")).toBe("up");
    expect((await sandbox.runFailing("server")).message).toContain("already running");
    expect((await server.kill(signal)).code).toBe(0);
    expect([pid, host_pid].map(isRunning)).toEqual([false, false]);
  });

  it("exits once it has been idle, and reuses its session next time", async () => {
    await using sandbox = new Sandbox();
    for (let run = 0; run < 2; run++)
      await sandbox.runOk("server", "--session=mine", "--exit-after-idle=1");
    await sandbox.runOk("server", "start");
    expect((await sandbox.runJson("ls")).sessions).toMatchObject([{ name: "mine" }]);
  });
});

it("stops an on-demand server after PHUX_AUTO_SPAWN_EXIT_AFTER_IDLE", async () => {
  await using sandbox = new Sandbox({ PHUX_AUTO_SPAWN_EXIT_AFTER_IDLE: "1" });
  const env = { PHUX_AUTO_SPAWN_EXIT_AFTER_IDLE: "soon" };
  expect((await sandbox.runFailing("exec", "true", { env })).code).toBe("invalid_argument");
  const { host_pid } = JSON.parse(await sandbox.runOk("exec", "phux", "status", "--json"));
  await waitForExit(host_pid);
});

it("reports a bad config file, and starts nothing", async () => {
  await using sandbox = new Sandbox();
  sandbox.writeFile(".config/phux/config.toml", "[defaults\n");
  const error = await sandbox.runFailing("new", "-s", "a");
  expect(error).toMatchObject({ code: "invalid_config", exit_code: 2 });
  expect(error.message).toContain("config.toml");
  await expect
    .poll(async () => (await sandbox.runFailing("ls")).code, { timeout: 10_000 })
    .toBe("no_server");
});

it("lists, tails and follows logs", async () => {
  await using sandbox = new Sandbox();
  expect((await sandbox.runJson("logs")).server_log).toMatchObject({ exists: false });
  expect((await sandbox.runFailing("server", "logs")).exit_code).toBe(1);
  await sandbox.runOk("server", "start");
  const { logs } = await sandbox.runJson("status");
  await sandbox.runOk("server", "stop");
  expect(await sandbox.runOk("server", "logs")).not.toBe("");

  const env = { LOG: logs.server, CLIENTS: logs.client_dir };
  await sandbox.runScript(`seq 300 >> "$LOG"; printf 'a\\033[2Jb\\n' > "$CLIENTS/client-42.log"`, {
    env,
  });
  expect(await sandbox.runJson("logs")).toMatchObject({
    server_log: { path: logs.server, exists: true, size_bytes: expect.any(Number) },
    client_logs: [{ pid: 42, size_bytes: 7 }],
  });
  expect((await sandbox.runJson("logs", "--server")).lines).toHaveLength(200);
  expect(await sandbox.runOk("logs", "--client", "--pid", 42)).toBe("a [2Jb");
  expect((await sandbox.runFailing("logs", "--client", "--pid", 43)).exit_code).toBe(1);

  const follow = sandbox.startCli("server", "logs", "-f", "-n", 2);
  await follow.waitForOutput("300");
  await sandbox.runScript(`echo old >> "$LOG"; mv "$LOG" "$LOG.1"; echo new > "$LOG"`, { env });
  await follow.waitForOutput("new");
  expect(await follow.kill("SIGINT")).toMatchObject({ code: 0, stdout: "299\n300\nold\nnew\n" });
});
