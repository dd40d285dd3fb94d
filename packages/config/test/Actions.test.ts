import { chmodSync, existsSync } from "node:fs";
import { limits } from "@phux/protocol/Limits";
import { expect, it } from "vitest";
import { isRunning } from "../../../test/support/Process.ts";
import { getActionExitCode, runAction } from "../src/Actions.ts";
import { setPluginEnabled } from "../src/PluginLinks.ts";
import { captureError, createSandbox } from "./support.ts";

function createPluginWithAction(...command) {
  const box = createSandbox();
  const root = box.writePlugin(
    "p",
    `[[actions]]\nid='go'\ntitle='Go'\ncommand=${JSON.stringify(command)}`,
  );
  box.linkPlugins("p");
  return { ...box, root, run: (more) => runAction({ plugin_id: "p", action_id: "go", ...more }) };
}

it("runs the plugin's own program unexpanded, in the directory asked for", async () => {
  const { run, root, writeFile } = createPluginWithAction("./tool", "$HOME *");
  const script =
    'echo "$1|$PHUX_PLUGIN_ID|$PHUX_PLUGIN_ACTION_ID|$PHUX_PLUGIN_ROOT"; pwd >&2; exit 3';
  chmodSync(writeFile("p/tool", `#!/bin/sh\n${script}`), 0o755);
  writeFile("p/sub/file", "");
  const result = await run({ cwd: "sub" });
  expect(result).toMatchObject({
    command: ["./tool", "$HOME *"],
    outcome: "completed",
    stdout: `$HOME *|p|go|${root}\n`,
    stderr: `${root}/sub\n`,
    truncated: false,
  });
  expect(getActionExitCode(result)).toBe(3);
});

it("tells a signal from an exit status", async () => {
  const result = await createPluginWithAction("sh", "-c", "kill -9 $$").run();
  expect([result.exit_code, result.signal, getActionExitCode(result)]).toEqual([
    null,
    "SIGKILL",
    137,
  ]);
});

it("ends the whole group on a timeout, even what ignores SIGTERM", async () => {
  const { run } = createPluginWithAction("sh", "-c", "trap '' TERM; sleep 100 & echo $!; wait");
  const result = await run({ timeout_secs: 1 });
  expect([result.outcome, result.exit_code, getActionExitCode(result)]).toEqual([
    "timed_out",
    null,
    125,
  ]);
  expect(result.stdout).toMatch(/^\d+\n$/);
  await expect.poll(() => isRunning(Number(result.stdout))).toBe(false);
});

it("does not hang on a background job that holds its output", async () => {
  const result = await createPluginWithAction("sh", "-c", "sleep 100 & echo $!").run();
  expect(result).toMatchObject({ outcome: "completed", exit_code: 0 });
  await expect.poll(() => isRunning(Number(result.stdout))).toBe(false);
});

it("ends the group when cancelled", async () => {
  const { run, resolvePath, readFile } = createPluginWithAction(
    "sh",
    "-c",
    "sleep 100 & echo $! > t; mv t pid; wait",
  );
  const controller = new AbortController();
  const running = run({ signal: controller.signal });
  await expect.poll(() => existsSync(resolvePath("p/pid")), { timeout: 20_000 }).toBe(true);
  expect(isRunning(Number(readFile("p/pid")))).toBe(true);
  controller.abort();
  await expect(running).rejects.toThrow(captureError("cancelled", "go"));
  await expect.poll(() => isRunning(Number(readFile("p/pid")))).toBe(false);
});

it("cuts output at the limit, on a whole character, and says so", async () => {
  const result = await createPluginWithAction("sh", "-c", "yes é | head -c 20000000").run();
  expect([result.exit_code, result.truncated, result.stdout.at(-1)]).toEqual([0, true, "\n"]);
  expect(Buffer.byteLength(result.stdout)).toBe(limits.actionOutputBytes - 1);
});

it("refuses what it cannot run", async () => {
  const { run } = createPluginWithAction("no-such-program");
  await expect(run()).rejects.toThrow(captureError("spawn_failed", "no-such-program"));
  await expect(run({ action_id: "og" })).rejects.toThrow(captureError("registry", "'go'?"));
  await expect(run({ timeout_secs: -1 })).rejects.toThrow(
    captureError("invalid_argument", "timeout"),
  );
  await setPluginEnabled("p", false);
  await expect(run()).rejects.toThrow(captureError("registry", "no enabled plugin"));
});
