import { mkdirSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { getAgentEntry, StandIns, waitForState } from "../agents/StandIns.ts";
import { canPreloadLibrary } from "../support/closeOnExec.ts";
import { buildMacosPreload } from "../support/macos.ts";
import { hasProgram } from "../support/programs.ts";
import { probeOptions, readServerCounters } from "../support/serverCounters.ts";

describe.skipIf(!canPreloadLibrary() || !hasProgram("lsof"))("with macOS simulated", () => {
  const standIns = new StandIns();
  const { sandbox } = standIns;
  const readCounters = async () => readServerCounters((await sandbox.getPids()).pid, sandbox.home);
  beforeAll(() => {
    sandbox.env.LD_PRELOAD = buildMacosPreload(sandbox.root);
    sandbox.env.NODE_OPTIONS = probeOptions;
  });

  it("lists the current directory and program of each pane, without a blocking fork", async () => {
    const phux = await standIns.phux;
    const [shell, job] = [await standIns.createPane(), await standIns.createPane()];
    mkdirSync(`${sandbox.home}/é dir`);
    await shell.run("cd 'é dir'");
    await job.sendKeys(["(cd /; printf 'x%sy' 1; exec sleep 99)", "Enter"]);
    await job.wait({ until: "x1y" });
    await expect
      .poll(async () => (await phux.call("pane.ls", {})).panes)
      .toMatchObject([
        { cwd: `${sandbox.home}/é dir`, foreground: "bash" },
        { cwd: "/", foreground: "sleep" },
      ]);
    await shell.run("cd ..");
    expect((await phux.call("pane.ls", {})).panes[0]!.cwd).toBe(sandbox.home);
    const { forkCount, blockingForkCount } = await readCounters();
    expect(forkCount).toBeGreaterThan(0);
    expect(blockingForkCount).toBe(0);
  });

  it("shares scans between concurrent listings of many panes", async () => {
    const phux = await standIns.phux;
    for (let index = 0; index < 20; index++) await standIns.createPane("sleep", "99");
    const before = await readCounters();
    await Promise.all(Array.from({ length: 20 }, () => phux.call("pane.ls", {})));
    // Two runs each of `ps` and `lsof`, and the background scans for the new panes.
    expect((await readCounters()).forkCount - before.forkCount).toBeLessThan(10);
  });

  it("detects an agent under a path with spaces", async () => {
    const program = sandbox.writeFile(
      "Jane  Doe - x/claude",
      sandbox.readFile("bin/claude"),
      0o755,
    );
    const pane = await standIns.createPane(program);
    await waitForState(pane, "idle");
    expect(await pane.agent.prompt("hello", { wait: true })).toMatchObject({ outcome: "finished" });
    expect((await getAgentEntry(pane)).record).toMatchObject({ kind: "claude" });
  });

  it("finds a transcript through the agent's own environment", async () => {
    const home = `${sandbox.home}/other home`;
    mkdirSync(home);
    const pane = await standIns.createPane("env", `HOME=${home}`, "claude", "--transcript");
    await waitForState(pane, "idle");
    await pane.agent.prompt("hello", { wait: true });
    expect(await pane.agent.read()).toMatchObject({ source: "transcript" });
  });

  it("delivers a canonical-mode line of 1,023 bytes, and refuses a longer one", async () => {
    const pane = await standIns.createPane("sh", "-c", "head -n 1 | wc -c; sleep 99");
    await expect(pane.sendKeys(["x".repeat(1024)])).rejects.toMatchObject({
      code: "canonical_limit_exceeded",
    });
    await pane.sendKeys(["x".repeat(1023), "Enter"]);
    await pane.wait({ until: "1024", timeout_ms: 10_000 });
  });
});
