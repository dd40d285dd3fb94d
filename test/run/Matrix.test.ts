// Runs one set of commands in each shell configuration.
import type { Phux } from "@phux/client";
import { beforeAll, expect, it } from "vitest";
import { createSharedSandbox } from "../support/Sandbox.ts";
import { isAvailable, openShell, setups } from "./Setups.ts";

const sandbox = createSharedSandbox();
const timeout_ms = 20_000;
let phux: Phux;

beforeAll(async () => {
  phux = await sandbox.connect();
});

it.for(setups.filter(isAvailable))("runs commands in $shell with $name", async (setup) => {
  const { pane, home } = await openShell(phux, sandbox, setup);
  await using _ = pane;
  const isFish = setup.shell === "fish";
  const isTraced = setup.rc === "set -eux";
  /** Returns the status and the output. A traced command's output starts with its trace. */
  const runCommand = async (command: string) => {
    const { exit_code, output } = await pane.run(command, { timeout_ms });
    expect(output).not.toMatch(/phux_|7770/);
    return [exit_code, isTraced ? output.replace(/^\+.*\n?/gm, "") : output];
  };

  // A failure inside `&&` does not end a shell that has `set -e`.
  expect(await runCommand("sh -c 'echo real; exit 3' && true")).toEqual([3, "real"]);
  expect(await runCommand(isFish ? "echo $status" : "echo $?")).toEqual([0, "3"]);
  const numbers = Array.from({ length: 500 }, (_, index) => index + 1).join("\n");
  expect(await runCommand("seq 500")).toEqual([0, numbers]);
  expect(await runCommand("printf '%s' 'no newline!'")).toEqual([0, "no newline!"]);
  expect(await runCommand("echo one\necho two # comment")).toEqual([0, "one\ntwo"]);

  await runCommand("mkdir project; echo 'export FROM_ENVRC=yes' > project/.envrc");
  if (setup.name === "direnv") await runCommand("direnv allow project");
  const [, cdOutput] = await runCommand(`cd project; ${isFish ? "set kept 7" : "kept=7"}`);
  // bash runs direnv's hook with the prompt. The other shells run it inside `cd`.
  if (setup.shell === "bash") expect(cdOutput).toBe("");
  expect(await runCommand("echo $kept $PWD")).toEqual([0, `7 ${home}/project`]);
  if (setup.name === "direnv") expect(await runCommand("echo $FROM_ENVRC")).toEqual([0, "yes"]);

  const { position } = await pane.snapshot();
  const slowCommand = "sh -c 'echo started-$((6 * 7)); exec sleep 60' && true";
  const interrupted = pane.run(slowCommand, { timeout_ms });
  await pane.wait({ until: "started-42", since: position, timeout_ms });
  await pane.sendKeys(["C-c"]);
  expect((await interrupted).exit_code).toBe(130);

  await pane.wait({ free: true, timeout_ms });
  const timeout = await pane.run(slowCommand, { timeout_ms: 1500 }).catch((error) => error);
  expect(timeout).toMatchObject({ code: "run_timed_out", document: { foreground: "sleep" } });
  expect(timeout.document.output).toMatch(/(^|\n)started-42$/);
  await pane.sendKeys(["C-c"]);
  await pane.wait({ free: true, timeout_ms });

  // The typed keys leave the line empty, and put a vi editor in command mode.
  await pane.sendKeys(setup.name === "vi mode" ? ["Escape"] : ["x", "Backspace"]);
  await pane.resize({ cols: 61, rows: 20 });
  await pane.wait({ idle_ms: 150, timeout_ms });
  expect(await runCommand("echo resized")).toEqual([0, "resized"]);

  const view = "c".repeat(32);
  await using attachment = phux.stream("view.attach", { view, session: pane.terminal });
  await attachment.ready;
  const room = { cols: 100, rows: 30 };
  await using frames = phux.stream("view.screen", { view, target: pane.terminal, room });
  for await (const { cols } of frames) if (cols === room.cols) break;
  await pane.wait({ idle_ms: 150, timeout_ms });
  expect(await runCommand("echo attached")).toEqual([0, "attached"]);
});
