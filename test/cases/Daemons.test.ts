import { describe, expect, it, onTestFinished } from "vitest";
import { openPane } from "../support/panes.ts";
import { isRunning } from "../support/Process.ts";
import { hasProgram } from "../support/programs.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";

const sandbox = createSharedSandbox();
const script = sandbox.writeFile("daemon", 'echo "pid=$$."; exec sleep 99 <&- >&- 2>&-\n');

/** Runs `launcher` on a script that prints its process id, in a new shell pane. */
async function startProcess(launcher: string) {
  const phux = await sandbox.connect();
  const pane = await openPane(phux, ["bash"]);
  await pane.sendKeys([`${launcher} sh ${script}`, "Enter"]);
  await pane.wait({ regex: String.raw`pid=\d+\.` });
  const pid = Number(/pid=(\d+)/.exec(await sandbox.runOk("snapshot", pane.terminal))![1]);
  onTestFinished(() => {
    if (isRunning(pid)) process.kill(pid, "SIGKILL");
  });
  return { phux, pane, pid };
}

describe.skipIf(!hasProgram("setsid")).for([
  ["whose parent has exited", "setsid --fork"],
  ["whose parent is running, with no pane variables", "env -i setsid --fork --wait"],
] as const)("a daemon %s", ([, launcher]) => {
  it("is left running, and listed by its own pane only", async () => {
    const { phux, pane, pid } = await startProcess(launcher);
    expect(await (await openPane(phux, ["bash"])).kill({ daemons: true })).not.toHaveProperty(
      "daemons",
    );
    expect(await pane.kill()).toMatchObject({ survivors: [], daemons: [{ pid, name: "sleep" }] });
    expect(isRunning(pid)).toBe(true);
  });

  it("is terminated with --daemons", async () => {
    const { pane, pid } = await startProcess(launcher);
    expect(await sandbox.runJson("kill", "--daemons", pane.terminal)).not.toHaveProperty("daemons");
    expect(isRunning(pid)).toBe(false);
  });

  it("is named in a warning", async () => {
    const { pane, pid } = await startProcess(launcher);
    const { code, stderr } = await sandbox.runCli("kill", pane.terminal);
    expect([code, stderr]).toEqual([0, expect.stringContaining(`sleep (pid ${pid})`)]);
  });
});

it.skipIf(!hasProgram("python3"))("terminates a process on a nested terminal", async () => {
  const spawnOnPty = "python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])'";
  const { pane, pid } = await startProcess(`${spawnOnPty} sh -c 'trap "" HUP; "$@"' -`);
  expect(await pane.kill()).not.toHaveProperty("daemons");
  expect(isRunning(pid)).toBe(false);
});
