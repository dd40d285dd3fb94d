import { describe, expect, it } from "vitest";
import { waitForExit, isRunning } from "../support/Process.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";

const sandbox = createSharedSandbox();
const getLifecycle = async (pane: string) =>
  (await sandbox.runJson("resource", "show", pane)).lifecycle;

describe("new and ls", () => {
  it("creates a session with the requested directory and environment", async () => {
    const created = await sandbox.runJson("new", "-s", "work", "-c", "/usr", "-e", "GIVEN=a=b", {
      env: { INHERITED: "c" },
    });
    expect(created).toMatchObject({
      schema_version: 1,
      session: "work",
      terminal: "@1",
      terminal_id: 1,
    });
    expect(
      await sandbox.runOk(
        "run",
        "work",
        "echo $PWD $GIVEN $INHERITED $PHUX_TERMINAL_ID $PHUX_SOCKET $TERM",
      ),
    ).toBe(`/usr a=b c 1 ${sandbox.socket} xterm-256color`);
  });

  it("lists sessions by name", async () => {
    const { key, terminal_id } = await sandbox.runJson("new", "-s", "空", "--empty");
    expect(terminal_id).toBeNull();
    const listing = await sandbox.runJson("ls");
    expect(listing).toEqual({
      schema_version: 3,
      sessions: [
        expect.objectContaining({ name: "work", windows: 1, empty: false }),
        {
          name: "空",
          key,
          windows: 0,
          attached: false,
          attached_clients: 0,
          keep_empty: true,
          empty: true,
        },
      ],
      terminals: ["@1"],
      resources: [{ id: "@1", kind: "terminal", parent: null, lifecycle: "running", exit: null }],
      unreachable: [],
    });
    expect((await sandbox.runOk("ls")).split("\n")).toEqual([
      "SESSION  WINDOWS  ATTACHED  KEY",
      `work     1        0         ^${listing.sessions[0].key}`,
      `空       0        0         ^${key}`,
    ]);
  });

  it("rejects a name in use, and generates a unique name by default", async () => {
    expect(await sandbox.runFailing("new", "-s", "work")).toMatchObject({
      code: "session_exists",
      exit_code: 1,
    });
    const names = [
      await sandbox.runOk("new", "--", "cat"),
      await sandbox.runOk("new", "--", "cat"),
    ].map((line) => /^created session (\S+) with pane @\d+$/.exec(line)![1]);
    expect(names[0]).not.toBe(names[1]);
  });

  it("creates no session when the launch fails", async () => {
    const before = await sandbox.runJson("ls");
    for (const words of [
      ["--", "/no/such"],
      ["-c", "/no/such"],
    ]) {
      expect(await sandbox.runFailing("new", "-s", "bad", ...words)).toMatchObject({
        code: "spawn_failed",
        exit_code: 1,
      });
    }
    expect((await sandbox.runFailing("new", "-s", "bad", "-e", "PHUX_SOCKET=x")).exit_code).toBe(2);
    expect(await sandbox.runJson("ls")).toEqual(before);
  });

  it("restricts the connection with --grant", async () => {
    const { key } = (await sandbox.runJson("ls")).sessions.find(({ name }) => name === "work");
    const grant = `--grant=inventory,observe@session:${key}`;
    expect((await sandbox.runJson(grant, "ls")).sessions).toMatchObject([{ name: "work" }]);
    expect(await sandbox.runFailing("send-keys", grant, "work", "x")).toMatchObject({
      code: "permission_denied",
      exit_code: 2,
    });
  });
});

it("resolves each form of selector", async () => {
  const first = await sandbox.createPane("cat");
  await sandbox.runOk("rename", first, "forms");
  const second = await sandbox.runOk("window", "new", "forms", "-n", "logs", "--", "cat");
  const third = await sandbox.runOk("split", second, "--down", "--", "cat");
  await sandbox.runOk("tag", "add", second, "chosen");
  const { key } = await sandbox.runJson("resource", "show", third);
  for (const [selector, pane] of [
    ["forms:0", first],
    ["forms:logs.0", second],
    ["forms:1.1", third],
    ["#chosen", second],
    [`^${key.slice(0, 8)}`, third],
    [".", third],
  ]) {
    expect([selector, `@${(await sandbox.runJson("snapshot", selector!)).pane}`]).toEqual([
      selector,
      pane,
    ]);
  }
  for (const selector of ["nowhere", "forms:7", "forms:1.2", "#none", "@999", "^aaaaaaaa"]) {
    expect(await sandbox.runFailing("snapshot", selector)).toMatchObject({
      code: "no_such_target",
      exit_code: 1,
    });
  }
});

it("renames a session, and exits 2 for an unknown session or a name in use", async () => {
  await sandbox.runJson("new", "-s", "old", "--empty");
  expect(await sandbox.runOk("rename", "old", "fresh")).toBe("renamed old to fresh");
  expect(await sandbox.runJson("rename", "fresh", "newer")).toMatchObject({
    session: "newer",
    previous: "fresh",
  });
  expect((await sandbox.runFailing("rename", "old", "x")).exit_code).toBe(2);
  expect((await sandbox.runFailing("rename", "newer", "work")).exit_code).toBe(2);
});

it("keeps an exited pane only with --retain", async () => {
  const { terminal_id, satellite } = await sandbox.runJson(
    "spawn",
    "-s",
    "work",
    "--retain=60",
    "--",
    "sh",
    "-c",
    "echo last; exit 4",
  );
  expect(satellite).toBeNull();
  await sandbox.runOk("resource", "wait", `@${terminal_id}`);
  expect(await sandbox.runOk("snapshot", "--plain", `@${terminal_id}`)).toBe("last");
  const { exit } = (await sandbox.runJson("ls")).resources.find(
    ({ id }) => id === `@${terminal_id}`,
  );
  expect(exit).toMatchObject({ status: 4, signal: null, reason: "exited" });
  expect(exit.retained_until_ms - exit.exited_at_ms).toBeCloseTo(60_000, -3);

  const shortLivedPane = await sandbox.runOk("spawn", "-s", "work", "--", "true");
  await sandbox.runCli("resource", "wait", shortLivedPane);
  await expect
    .poll(async () => (await sandbox.runJson("ls")).terminals, { timeout: 10_000 })
    .not.toContain(shortLivedPane);
});

describe("kill", () => {
  it("terminates every matching pane, and a session by name", async () => {
    await sandbox.runJson("new", "-s", "doomed", "--", "cat");
    const tagged = [
      await sandbox.runOk("spawn", "-s", "doomed", "--", "cat"),
      await sandbox.createPane("cat"),
    ];
    for (const pane of tagged) await sandbox.runOk("tag", "add", pane, "scratch");
    expect(await sandbox.runJson("kill", "#scratch")).toMatchObject({
      killed: tagged,
      survivors: [],
    });
    expect(await sandbox.runOk("kill", "doomed")).toMatch(/^killed @\d+$/);
    expect(await sandbox.runOk("ls")).not.toContain("doomed");
    expect(await sandbox.runFailing("kill", "doomed")).toMatchObject({
      code: "no_such_target",
      exit_code: 1,
    });
  });

  it("terminates a child that ignores SIGHUP", async () => {
    const pane = await sandbox.createPane();
    await sandbox.runOk("run", pane, "nohup sleep 999 >/dev/null 2>&1 & echo $! > child");
    const pid = Number(sandbox.readFile("child"));
    expect(isRunning(pid)).toBe(true);
    expect((await sandbox.runJson("kill", pane)).survivors).toEqual([]);
    await waitForExit(pid, 1000);
  });

  it("rejects an ambiguous target", async () => {
    expect((await sandbox.runFailing("kill", ".")).exit_code).toBe(2);
    expect((await sandbox.runFailing("signal", ".", "kill")).exit_code).toBe(2);
  });
});

describe("signal", () => {
  it("interrupts the foreground job without terminating the shell", async () => {
    const pane = await sandbox.createPane();
    await sandbox.runOk("send-keys", pane, "sh -c 'echo started; exec sleep 99'", "Enter");
    await sandbox.runOk("wait", pane, "--until=started");
    expect(await sandbox.runJson("signal", pane, "interrupt")).toMatchObject({
      terminal: pane,
      signal: "interrupt",
    });
    await sandbox.runOk("wait", pane, "--free", "--timeout=20");
    expect(await sandbox.runOk("run", pane, "echo alive")).toBe("alive");
  });

  it.each([
    ["terminate", 15],
    ["kill", 9],
  ])("freezes, resumes and sends %s", async (name, signal) => {
    const pane = await sandbox.runOk("spawn", "-s", "work", "--retain", "--", "sleep", "99");
    await sandbox.runOk("signal", pane, "freeze");
    expect(await getLifecycle(pane)).toBe("frozen");
    await sandbox.runOk("signal", pane, "resume");
    expect(await getLifecycle(pane)).toBe("running");
    await sandbox.runOk("signal", pane, name);
    expect((await sandbox.runJson("resource", "wait", pane)).exit).toMatchObject({
      status: null,
      signal,
    });
  });
});

it("lists a pane's processes and ports", async () => {
  sandbox.writeFile(
    "listen.cjs",
    `const s = require("net").createServer().listen(0, "127.0.0.1", () => console.log(s.address().port, process.pid))`,
  );
  const pane = await sandbox.createPane();
  await sandbox.runOk("send-keys", pane, `${process.execPath} listen.cjs`, "Enter");
  const [port, pid] = (await sandbox.runOk("wait", pane, "--regex", "^\\d+ \\d+$"))
    .split(" ")
    .map(Number);
  expect(await sandbox.runJson("procs", pane)).toMatchObject({
    procs: [
      { name: "bash", depth: 0, foreground: false },
      { pid, depth: 1, foreground: true },
    ],
    ports: [{ port, pid, addr: "127.0.0.1" }],
  });
  expect(await sandbox.runOk("procs", pane)).toMatch(
    new RegExp(`bash\\n${pid} +\\S+ \\*\\n\\nPORT.*\\n${port} +127.0.0.1`),
  );
});
