import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { hasProgram } from "../support/programs.ts";
import { Sandbox, createSharedSandbox } from "../support/Sandbox.ts";
import { decodeImage, hasPillow, readCast, startRecorder } from "./RecordingFixtures.ts";

const box = createSharedSandbox();
const formatNumberLines = (count: number) =>
  Array.from({ length: count }, (_, index) => `${index + 1}é\r\n`).join("");

it("records the current screen, output, resizes and the exit, and no input", async () => {
  const pane = await box.createPane(
    "sh",
    "-c",
    "stty -echo; echo before; read a; echo 日本; exit 7",
  );
  await box.runOk("wait", pane, "--until", "before");
  const rec = await startRecorder(box, pane, "-o", "v3.cast", "--cast-version", 3);
  await box.runOk("resize", pane, "50x10");
  await box.runOk("send-keys", pane, "secret", "Enter");
  expect((await rec.finished).code).toBe(0);

  const { header, events, output } = readCast(box, "v3.cast");
  expect(header).toMatchObject({ version: 3, term: { cols: 80, rows: 24 } });
  expect(events[0]).toEqual([0, "o", expect.stringContaining("before")]);
  expect(events[1].slice(1)).toEqual(["r", "50x10"]);
  expect(events.at(-1).slice(1)).toEqual(["x", "7"]);
  expect(output).toMatch(/日本\r\n$/);
  expect(output).not.toContain("secret");
});

it("records a `run` command as the pane displays it", async () => {
  const pane = await box.createPane("bash", "--norc");
  await box.runOk("run", pane, "true");
  const rec = await startRecorder(box, pane, "-o", "run.cast");
  await box.runOk("run", pane, "echo $((6 * 7))");
  await rec.kill("SIGINT");
  const replay = await box.runOk("play", "run.cast", pane, "--speed", 100);
  await box.runOk("wait", replay, "--until", "42");
  const readTopRows = async (target: string) =>
    (await box.runJson("snapshot", target)).lines.slice(0, 3);
  expect(await readTopRows(replay)).toEqual(await readTopRows(pane));
});

it("stops after --duration, and shortens the pause", async () => {
  const pane = await box.createPane("cat");
  const document = await box.runJson(
    "rec",
    pane,
    "-o",
    "idle.cast",
    "--duration",
    0.3,
    "--idle-limit",
    0.1,
  );
  expect(document).toEqual({
    schema_version: 1,
    path: join(box.home, "idle.cast"),
    format: "cast",
    bytes: box.readFile("idle.cast").length,
    duration_ms: 100,
    frames: 2,
    cols: 80,
    rows: 24,
    truncated: false,
    lost_bytes: 0,
  });
});

it.skipIf(!hasPillow).each(["SIGINT", "SIGTERM"] as const)(
  "writes the animation on %s",
  async (signal) => {
    const pane = await box.createPane("cat");
    const rec = await startRecorder(box, pane, "-o", `at-${signal}`);
    await box.runOk("send-keys", pane, "█");
    await box.runOk("wait", pane, "--until", "█", "--include-input");
    rec.child.kill(signal);
    expect((await rec.kill(signal)).code).toBe(0);
    const last = decodeImage(join(box.home, `at-${signal}.gif`)).frames.at(-1)!;
    expect([last.getPixel(0, 0), last.getPixel(10, 0)]).toEqual([0xd8dce2, 0xd8dce2]);
    expect(readdirSync(box.home).filter((name) => name.includes(signal))).toHaveLength(1);
  },
);

it("stops a cast at --max-bytes", async () => {
  const pane = await box.createPane("sh", "-c", "while echo more; do sleep 0.01; done");
  const { truncated, bytes, frames } = await box.runJson(
    "rec",
    pane,
    "-o",
    "cut.cast",
    "--max-bytes",
    900,
  );
  await box.runOk("kill", pane);
  expect({ truncated, frames }).toEqual({
    truncated: true,
    frames: readCast(box, "cut.cast").events.length,
  });
  expect(bytes).toBeLessThanOrEqual(900);
});

it("keeps the cast when rendering fails", async () => {
  const pane = await box.createPane("sh", "-c", "echo precious; cat");
  await box.runOk("wait", pane, "--until", "precious");
  const error = await box.runFailing(
    "rec",
    pane,
    "-o",
    "failed.gif",
    "--duration",
    0,
    "--max-bytes",
    10,
  );
  expect(error).toMatchObject({ code: "render_failed", exit_code: 1 });
  expect(readCast(box, /failed-\w+\.cast$/.exec(error.message)![0]).output).toContain("precious");
  expect(existsSync(join(box.home, "failed.gif"))).toBe(false);
});

it("rejects an invalid target or destination immediately, and preserves an existing file", async () => {
  const pane = await box.createPane("cat");
  box.writeFile("old.cast", "old");
  expect((await box.runFailing("rec", "@9999", "-o", "old.cast")).code).toBe("no_such_target");
  expect(box.readFile("old.cast")).toBe("old");
  expect((await box.runFailing("rec", pane, "-o", "a.mp4")).exit_code).toBe(2);
  expect((await box.runFailing("rec", pane, "-o", "no/a.gif")).message).toContain("no/a.gif");
  expect((await box.runFailing("rec", pane, "-o", "a.gif", "--from", "old.cast")).code).toBe(
    "usage",
  );
  const denied = await box.runFailing("rec", pane, "-o", "a.cast", "--grant", "inventory@global");
  expect(denied.code).toBe("permission_denied");
});

it("records all output exactly once across a restart and a crash of the server", async () => {
  await using sandbox = new Sandbox();
  const formatPrintCommand = (from: number) => `read a; seq -f %gé ${from} ${from + 99_999}`;
  const pane = await sandbox.createPane(
    "sh",
    "-c",
    `stty -echo; echo ready; ${formatPrintCommand(1)}; ${formatPrintCommand(100_001)}; ${formatPrintCommand(200_001)}`,
  );
  await sandbox.runOk("wait", pane, "--until", "ready");
  const rec = await startRecorder(sandbox, pane, "-o", "long.cast");
  await sandbox.runOk("send-keys", pane, "Enter");
  await sandbox.runOk("server", "restart");
  await sandbox.runOk("resize", pane, "70x20");
  const { pid } = await sandbox.getPids();
  await sandbox.runOk("send-keys", pane, "Enter", "Enter");
  process.kill(pid, "SIGKILL");
  expect(await rec.finished).toMatchObject({ code: 0 });

  const { getEventData } = readCast(sandbox, "long.cast");
  expect(getEventData("o").slice(1).join("") === formatNumberLines(300_000)).toBe(true);
  expect(getEventData("r")).toEqual(["70x20"]);
});

it("does not block the pane for a stalled recorder, and reports the lost bytes", async () => {
  await using sandbox = new Sandbox();
  const pane = await sandbox.createPane(
    "sh",
    "-c",
    "read a; yes $(printf %079d 0) | head -c 130000000; echo; echo over; cat",
  );
  const rec = await startRecorder(sandbox, pane, "-o", "slow.cast");
  rec.child.kill("SIGSTOP");
  await sandbox.runOk("send-keys", pane, "Enter");
  await sandbox.runOk("wait", pane, "--until", "over");
  rec.child.kill("SIGCONT");
  const { code, stderr } = await rec.kill("SIGINT");
  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringMatching(/skipped \d+ bytes/) });
  const { getEventData, output } = readCast(sandbox, "slow.cast");
  expect(getEventData("m")).toEqual([expect.stringContaining("not recorded")]);
  expect(output.slice(-200)).toContain("over");
});

it("writes the partial recording, and fails, when the PTY host is killed", async () => {
  await using sandbox = new Sandbox();
  const pane = await sandbox.createPane("sh", "-c", "echo kept; cat");
  await sandbox.runOk("wait", pane, "--until", "kept");
  const rec = await startRecorder(sandbox, pane, "-o", "orphan.cast");
  process.kill((await sandbox.getPids()).host_pid, "SIGKILL");
  expect(await rec.finished).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("until then is in"),
  });
  expect(readCast(sandbox, "orphan.cast").output).toContain("kept");
});

it("starts in a pane whose output always ends inside an escape sequence", async () => {
  for (const script of [
    "printf '\\033[3'; cat",
    "while printf '1mx\\033[3'; do sleep 0.01; done",
  ]) {
    const pane = await box.createPane("sh", "-c", script);
    expect(
      (await box.runJson("rec", pane, "-o", "inside.cast", "--duration", 0)).frames,
    ).toBeGreaterThan(1);
    await box.runOk("kill", pane);
  }
});

it("streams to the SDK, without splitting UTF-8 characters", async () => {
  const phux = await box.connect();
  const target = await box.createPane(
    "sh",
    "-c",
    "stty -echo; echo go; read a; printf '\\346'; read a; printf '\\227\\245'",
  );
  const pane = await phux.pane(target);
  await pane.wait({ until: "go" });
  const received = [];
  for await (const item of phux.stream("record", { target })) {
    received.push(item.event === "output" ? item.text : item.event);
    if (received.length <= 2) await pane.sendKeys(["Enter"]);
  }
  expect(received).toEqual(["start", "", "日", "exit"]);
});

it.skipIf(!hasProgram("asciinema"))("writes a cast that asciinema plays", async () => {
  const pane = await box.createPane("sh", "-c", "read a; printf '\\033[31mrouge é\\033[0m\\n'");
  const rec = await startRecorder(box, pane, "-o", "ours.cast");
  await box.runOk("resize", pane, "60x20");
  await box.runOk("send-keys", pane, "Enter");
  await rec.finished;
  const played = await box.runOk("exec", "--", "asciinema", "play", "--speed", 20, "ours.cast");
  expect(played).toContain("\x1b[31mrouge é\x1b[0m");
});
