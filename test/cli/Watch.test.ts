import { expect, it } from "vitest";
import { parseJsonLines, getLastLine, Sandbox, createSharedSandbox } from "../support/Sandbox.ts";

const sandbox = createSharedSandbox();

/** Returns `--after` with the current cursor, so that a watch that starts later misses no event. */
async function getCurrentCursorFlag(target = sandbox) {
  await using events = (await target.connect()).watch();
  await events.ready;
  return `--after=${events.cursor}`;
}

it("prints a pane's events up to the first --until event, then the cursor", async () => {
  const [pane, other] = [await sandbox.createPane(), await sandbox.createPane()];
  await sandbox.runOk("run", pane, "true");
  const watch = sandbox.startCli(
    "watch",
    pane,
    "--json",
    await getCurrentCursorFlag(),
    "--until=command_finished",
    "--until=asked",
  );
  await sandbox.runOk("run", other, "printf '\\a'");
  await sandbox.runOk("send-keys", pane, "printf '\\a\\033]2;new title\\a'; (exit 5)", "Enter");

  const { code, stdout, stderr } = await watch.finished;
  const events = parseJsonLines(stdout);
  expect(code).toBe(0);
  expect(new Set(events.map(({ terminal }) => terminal))).toEqual(new Set([pane]));
  expect(events.filter(({ event }) => !["dirty", "idle"].includes(event)).slice(-4)).toMatchObject([
    { event: "command_started" },
    { event: "bell" },
    { event: "title_changed", title: "new title" },
    { event: "command_finished", exit_code: 5 },
  ]);
  expect(JSON.parse(stderr)).toEqual({
    cursor: expect.stringMatching(new RegExp(`:${events.at(-1).seq}$`)),
    cursor_void: false,
  });
});

it("resumes after its cursor with nothing missed or repeated", async () => {
  const after = await getCurrentCursorFlag();
  const pane = await sandbox.createPane(
    "sh",
    "-c",
    "printf '\\033]2;one\\a'; read _; printf '\\033]2;two\\a'; cat",
  );
  const first = await sandbox.runCli("watch", pane, after, "--until=title_changed");
  expect(getLastLine(first.stdout)).toBe(`title_changed\t${pane}\ttitle="one"`);
  await sandbox.runOk("send-keys", pane, "Enter");
  const second = await sandbox.runOk(
    "watch",
    pane,
    "--after",
    JSON.parse(first.stderr).cursor,
    "--until=title_changed",
  );
  expect(getLastLine(second)).toBe(`title_changed\t${pane}\ttitle="two"`);
});

it("shows sessions, panes and layouts with --all, and exits 0 on Ctrl-C", async () => {
  const watch = sandbox.startCli("watch", "--all", "--json", await getCurrentCursorFlag());
  const pane = await sandbox.createPane("cat");
  await sandbox.runOk("split", pane, "--right", "--", "cat");
  await sandbox.runOk("rename", pane, "renamed");
  await watch.waitForOutput("session_renamed");
  const { code, stdout, stderr } = await watch.kill("SIGINT");
  expect(code).toBe(0);
  expect(parseJsonLines(stdout).map(({ event }) => event)).toEqual(
    expect.arrayContaining(["session_created", "pane_spawned", "arrangement_changed"]),
  );
  expect(JSON.parse(stderr).cursor_void).toBe(false);
});

it("exits 124 on a timeout, with the cursor in the error", async () => {
  const { code, stdout, stderr } = await sandbox.runCli(
    "watch",
    await sandbox.createPane("cat"),
    "--json",
    "--timeout=0.5",
  );
  expect({ code, stdout }).toEqual({ code: 124, stdout: "" });
  expect(JSON.parse(stderr)).toMatchObject({
    error: { code: "timed_out" },
    cursor: expect.any(String),
  });
});

it("exits when its pane closes: 0 without --until, and 1 if --until was not met", async () => {
  const after = await getCurrentCursorFlag();
  const pane = await sandbox.createPane("sh", "-c", "read _; exit 6");
  const [stream, untilWatch] = [
    sandbox.startCli("watch", pane, "--json", after),
    sandbox.startCli("watch", pane, after, "--until=bell"),
  ];
  await Promise.all([
    stream.waitForOutput("pane_spawned"),
    untilWatch.waitForOutput("pane_spawned"),
  ]);
  await sandbox.runOk("send-keys", pane, "Enter");
  expect([(await stream.finished).code, (await untilWatch.finished).code]).toEqual([0, 1]);
  expect(parseJsonLines(stream.stdout)).toContainEqual(
    expect.objectContaining({ event: "pane_closed", exit_status: 6 }),
  );
});

it("exits 141 when stdout is closed", async () => {
  const pane = await sandbox.createPane("sh", "-c", "while printf '\\a'; do sleep 0.1; done");
  const { stdout } = await sandbox.runScript(
    `phux watch ${pane} | grep -m1 -c bell; echo \${PIPESTATUS[0]}`,
  );
  expect(stdout).toBe("1\n141\n");
  await sandbox.runOk("kill", pane);
});

it("exits 1 when the server stops, and marks that server's cursor as void afterwards", async () => {
  await using isolated = new Sandbox();
  const after = await getCurrentCursorFlag(isolated);
  const watch = isolated.startCli("watch", "--all", after);
  await isolated.createPane("cat");
  await watch.waitForOutput("pane_spawned");
  await isolated.runOk("server", "stop");
  expect((await watch.finished).code).toBe(1);

  await isolated.createPane("cat");
  const { stderr } = await isolated.runCli("watch", "--all", after, "--timeout=0.5");
  expect(JSON.parse(getLastLine(stderr)).cursor_void).toBe(true);
});
