import { describe, expect, it } from "vitest";
import { hasProgram } from "../support/programs.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";

const sandbox = createSharedSandbox();
const waitForPane = (pane: string, ...flags: (string | number)[]) =>
  sandbox.runJson("wait", pane, "--timeout=20", ...flags);
const checkOnce = async (pane: string, ...flags: (string | number)[]) =>
  (await sandbox.runCli("wait", pane, "--timeout=0", ...flags)).code;
const submitLine = async (pane: string, line: string): Promise<number> =>
  (await sandbox.runJson("send-keys", pane, line, "Enter")).position;

describe("--since matches neither the echo nor an earlier run", () => {
  const getShellCommand = (file: string) => `sleep 1; touch ${file}; echo DONE`;
  const getPythonCommand = (file: string) =>
    `import time; time.sleep(1); open('${file}', 'w').close(); print('DONE')`;

  for (const [name, program, getCommand, setupCommand] of [
    ["bash", "bash", getShellCommand],
    ["zsh", "zsh", getShellCommand],
    ["fish", "fish", getShellCommand],
    ["dash", "dash", getShellCommand],
    ["nested", "bash", getShellCommand, "bash --norc"],
    ["python", "python3", getPythonCommand],
  ] as const) {
    it.skipIf(!hasProgram(program)).concurrent(name, async () => {
      const pane = await sandbox.createPane(program);
      if (setupCommand) await submitLine(pane, setupCommand);
      for (const file of [`${name}1`, `${name}2`]) {
        const position = await submitLine(pane, getCommand(file));
        expect((await waitForPane(pane, "--until=DONE", "--since", position)).match).toMatch(
          /DONE$/,
        );
        expect(sandbox.readFile(file)).toBe("");
      }
    });
  }
});

it("finds text across a soft wrap, and anchors a regex to the line", async () => {
  const pane = await sandbox.createPane("sh", "-c", "printf '%075dneedle here\\n' 0; cat");
  expect(await waitForPane(pane, "--until", "needle here")).toMatchObject({
    schema_version: 3,
    outcome: "met",
  });
  expect(await sandbox.runOk("wait", pane, "--regex", "^0+needle here$")).toBe(
    `${"0".repeat(75)}needle here`,
  );
  expect(await checkOnce(pane, "--regex", "^e here")).toBe(124);
});

it("matches a line that has scrolled off the screen", async () => {
  const pane = await sandbox.createPane("sh", "-c", "read _; seq 50000; cat");
  const position = await submitLine(pane, "go");
  expect((await waitForPane(pane, "--regex", "^25000$", "--since", position)).match).toBe("25000");
});

it("searches only the last lines with --tail", async () => {
  const pane = await sandbox.createPane("sh", "-c", "seq -f 'n%g.' 100; cat");
  await waitForPane(pane, "--until", "n100.");
  expect(await checkOnce(pane, "--until", "n30.")).toBe(124);
  expect(await checkOnce(pane, "--until", "n30.", "--tail")).toBe(0);
  expect(await checkOnce(pane, "--until", "n98.", "--tail", 3)).toBe(0);
  expect(await checkOnce(pane, "--until", "n97.", "--tail", 3)).toBe(124);
});

it("skips typed input without --include-input", async () => {
  const pane = await sandbox.createPane();
  await submitLine(pane, ": typed-word; echo finished");
  await waitForPane(pane, "--regex", "^finished");
  expect(await checkOnce(pane, "--until", "typed-word")).toBe(124);
  expect(await checkOnce(pane, "--until", "typed-word", "--output-only")).toBe(124);
  expect(await checkOnce(pane, "--until", "typed-word", "--include-input")).toBe(0);
});

it("warns when --output-only finds no shell marks", async () => {
  const pane = await sandbox.createPane("sh", "-c", "echo hello; cat");
  const { code, stderr } = await sandbox.runCli("wait", pane, "--until=hello", "--output-only");
  expect(code).toBe(0);
  expect(stderr).toMatch(/^phux: .*(mark|133|integration)/);
});

it("waits until the pane is idle", async () => {
  const pane = await sandbox.createPane(
    "sh",
    "-c",
    "for i in 1 2 3 4 5 6; do echo $i; sleep 0.1; done; cat",
  );
  expect((await waitForPane(pane, "--idle", 1000)).lines).toContain("6");
  expect(await sandbox.runOk("wait", pane)).toBe("");
});

it("waits until the shell is at its prompt", async () => {
  const pane = await sandbox.createPane();
  await submitLine(pane, "sleep 0.7; touch freed");
  await waitForPane(pane, "--free");
  expect(sandbox.readFile("freed")).toBe("");
});

it("waits for the exit, and reports the status", async () => {
  await sandbox.createPane();
  const pane = await sandbox.runOk("spawn", "--retain", "--", "sh", "-c", "sleep 0.5; exit 7");
  expect((await waitForPane(pane, "--exit")).exit).toMatchObject({ status: 7, signal: null });
  expect(await sandbox.runOk("wait", pane, "--exit")).toBe("exited with status 7");
});

it("exits 124 on a timeout, with the screen under --json", async () => {
  const pane = await sandbox.createPane("sh", "-c", "echo here; cat");
  await waitForPane(pane, "--until=here");
  const error = await sandbox.runFailing("wait", pane, "--until=never", "--timeout=0.3");
  expect(error).toMatchObject({ code: "timed_out", exit_code: 124 });
  expect(error.document.lines[0]).toBe("here");
  expect(await sandbox.runCli("wait", pane, "--until=never", "--timeout=0")).toMatchObject({
    stdout: "",
  });
});

it("exits 1 when the pane closes first", async () => {
  const pane = await sandbox.createPane("sleep", "2");
  expect(await sandbox.runFailing("wait", pane, "--until=never")).toMatchObject({
    code: "pane_closed",
    exit_code: 1,
  });
});

it("refuses a position that the pane has not reached", async () => {
  const error = await sandbox.runFailing(
    "wait",
    await sandbox.createPane("cat"),
    "--until=a",
    "--since=999999",
  );
  expect(error).toMatchObject({ code: "invalid_position", exit_code: 2 });
});
