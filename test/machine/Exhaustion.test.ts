import { expect, it } from "vitest";
import { killServer } from "../support/faults.ts";
import { canUnshareMounts, unshareCommand } from "../support/namespaces.ts";
import { isRunning } from "../support/Process.ts";
import { Sandbox } from "../support/Sandbox.ts";
import { expectPaneToEcho } from "./expectations.ts";

it("serves clients after panes have used up the limit on open files", async () => {
  await using box = new Sandbox();
  await box.runScript("ulimit -n 100; phux server start --exit-after-idle 120");
  const phux = await box.connect();
  let refusal;
  for (let count = 0; !refusal && count < 100; count++)
    await phux.new({ command: ["cat"] }).catch((error) => (refusal = error));
  expect(refusal).toMatchObject({
    code: "spawn_failed",
    message: expect.stringContaining("ulimit -n"),
  });

  await killServer(phux);
  await expectPaneToEcho(await box.connect(), "@1");
  expect((await box.runJson("ls")).terminals.length).toBeGreaterThan(5);
  await box.runOk("kill", "@1");
  await phux.new({ command: ["cat"] });
  const { host_pid } = await box.getPids();
  await box.runOk("server", "stop");
  expect(isRunning(host_pid)).toBe(false);
});

it.skipIf(!canUnshareMounts())(
  "restarts and starts shells with the socket's disk full",
  async () => {
    await using box = new Sandbox();
    box.writeFile(".bashrc", "FROM_RC=loaded");
    const script = `set -e
    mount -t tmpfs -o mode=700,size=256k none "$XDG_RUNTIME_DIR"
    trap 'phux server stop' EXIT
    phux new --json -s before -- cat
    cat /dev/zero >"$XDG_RUNTIME_DIR/filler" || true
    phux server restart
    phux new --json -s after
    phux run after 'echo rc-$FROM_RC'
    phux doctor`;
    const { code, stdout } = await box.spawn(...unshareCommand, "bash", "-c", script).finished;
    expect(stdout).toContain("rc-loaded");
    expect(stdout).toMatch(/warn +socket +the file system of \S+ is full/);
    expect(code).toBe(0);
  },
);
