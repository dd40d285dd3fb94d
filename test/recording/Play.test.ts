import { rmSync } from "node:fs";
import { beforeAll, expect, it } from "vitest";
import { hasProgram } from "../support/programs.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";
import { formatCast } from "./RecordingFixtures.ts";

const box = createSharedSandbox();
let anchor: string;
beforeAll(async () => {
  anchor = await box.createPane("cat");
});

async function waitForScreen(pane: string, text: string) {
  await box.runOk("wait", pane, "--until", text);
  return box.runJson("snapshot", pane);
}

it("plays in an ordinary pane, which keeps the last screen after the file is deleted", async () => {
  const cast = formatCast(
    { idle_time_limit: 0.4 },
    [0, "o", "a\nb\x1b[6n"],
    [1, "i", "typed"],
    [99, "o", "\r\ndone"],
  );
  const path = box.writeFile("démo 1/a b.cast", cast);
  const document = await box.runJson("play", "démo 1/a b.cast", anchor, "--speed", 2);
  rmSync(path);
  expect(document).toEqual({
    schema_version: 1,
    terminal: expect.stringMatching(/^@\d+$/),
    terminal_id: expect.any(Number),
    path,
    cols: 20,
    rows: 4,
    events: 3,
    speed: 2,
    idle_limit: 0.4,
    duration_ms: 400,
    passes: 1,
  });
  const pane = `@${document.terminal_id}`;
  expect((await waitForScreen(pane, "done")).lines).toEqual(["a", " b", "done", ""]);
  expect((await box.runFailing("wait", pane, "--exit", "--timeout", 0.3)).code).toBe("timed_out");
  expect(await box.runOk("snapshot", anchor, "--plain")).toBe("");
});

it("applies a resize in order with the output, except with --no-fit", async () => {
  box.writeFile(
    "fit.cast",
    formatCast({}, [0, "o", "\x1b[99Ga\r\n"], [0, "r", "30x6"], [0, "o", "\x1b[99Gb\r\ndone"]),
  );
  const fitted = await waitForScreen(await box.runOk("play", "fit.cast", anchor), "done");
  expect(fitted).toMatchObject({ cols: 30, rows: 6 });
  expect(fitted.lines.slice(0, 2)).toEqual(["a".padStart(20), "b".padStart(30)]);
  const unfitted = await waitForScreen(
    await box.runOk("play", "fit.cast", anchor, "--no-fit"),
    "done",
  );
  expect(unfitted.lines[0]).toBe("a".padStart(unfitted.cols));
  expect(unfitted.cols).toBeGreaterThan(30);
});

it("loops on a cleared screen, and closes", async () => {
  const phux = await box.connect();
  const path = box.writeFile("loop.cast", formatCast({}, [0.5, "o", "pass"]));
  const { terminal_id, passes } = await phux.call("play", {
    path,
    target: anchor,
    passes: 3,
    close: true,
  });
  let output = "";
  for await (const item of phux.stream("record", { target: `@${terminal_id}` })) {
    output += item.event === "exit" ? `exit ${item.exit_code}` : (item.text ?? "");
  }
  expect([passes, output.match(/pass/g)!.length]).toEqual([3, 3]);
  expect(output).toContain("\x1bcpassexit 0");
  const looping = await box.runJson("play", "loop.cast", anchor, "--loop");
  expect(looping.passes).toBeNull();
  await box.runOk("kill", `@${looping.terminal_id}`);
});

it("creates no pane for an invalid cast or speed", async () => {
  const countPanes = async () => (await box.runOk("pane", "ls")).split("\n").length;
  const initialCount = await countPanes();
  const path = box.writeFile("bad.cast", `${formatCast({}, [0, "o", "a"])}oops\n`);
  const error = await box.runFailing("play", "bad.cast", anchor);
  expect(error).toMatchObject({
    code: "invalid_cast",
    message: expect.stringContaining(`${path}:3:`),
  });
  expect((await box.runFailing("play", "missing.cast", anchor)).code).toBe("io");
  expect((await box.runFailing("play", "bad.cast", "--speed", 101)).exit_code).toBe(2);
  expect(await countPanes()).toBe(initialCount);
});

it.skipIf(!hasProgram("asciinema"))("plays a cast recorded by asciinema", async () => {
  await box.runOk(
    "exec",
    "--size",
    "50x9",
    "--",
    "asciinema",
    "rec",
    "-q",
    "-c",
    "echo théirs 日本",
    "theirs.cast",
  );
  const screen = await waitForScreen(await box.runOk("play", "theirs.cast", anchor), "日本");
  expect([screen.cols, screen.rows, screen.lines[0]]).toEqual([50, 9, "théirs 日本"]);
});
