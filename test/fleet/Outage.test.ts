import { describe, expect, it, vi } from "vitest";
import { hasProgram } from "../support/programs.ts";
import { createCluster, stripHost } from "./Cluster.ts";
import { sshd } from "./Network.ts";

describe.skipIf(!hasProgram(sshd))("a hub that loses a satellite", () => {
  const { hub, east, running, waitForLinkState, spawnOnSatellite } = createCluster();

  it("carries a wait and the events over a cut link, and says what it cannot see", async () => {
    const { phux, listeners } = running;
    const [pane, other] = [
      await phux.pane(await spawnOnSatellite("east")),
      await spawnOnSatellite("west"),
    ];
    await using events = phux.watch();
    const waiting = pane.wait({ until: "line-7-" });
    await pane.snapshot();
    await listeners.east.disconnect();
    await waitForLinkState("east", "down");

    const listed = await hub.runCli("ls", "--json");
    expect(listed).toMatchObject({ code: 0, stderr: expect.stringContaining("east") });
    expect(JSON.parse(listed.stdout)).toMatchObject({
      terminals: [other],
      unreachable: [expect.stringContaining("east")],
    });
    expect((await hub.runJson("host", "ls")).hosts[0].link.state).toBe("down");
    const partial = { code: "partial_view", outcome: "not_sent" };
    expect(await hub.runFailing("kill", pane.terminal)).toMatchObject({ ...partial, exit_code: 3 });
    expect(await hub.runFailing("kill", "#tag")).toMatchObject({ ...partial, exit_code: 3 });
    expect(await hub.runFailing("snapshot", "%name")).toMatchObject({ ...partial, exit_code: 1 });
    expect(await hub.runFailing("send-keys", pane.terminal, "x")).toMatchObject({
      ...partial,
      exit_code: 1,
    });
    expect((await hub.runFailing("snapshot", "@999")).code).toBe("no_such_target");

    await east.runOk("run", stripHost(pane.terminal), "seq -f line-%g- 200; printf '\\a'");
    listeners.east.reconnect();
    expect((await waiting).match).toBe("line-7-");
    const seen = [];
    for await (const event of events) {
      if (event.event === "link_changed") seen.push(event.state);
      if (event.event === "bell" && seen.push(event.terminal)) break;
    }
    expect(seen).toEqual(["down", "up", pane.terminal]);
  });

  it("goes on beside a frozen satellite, and never repeats input that was in flight", async () => {
    const { phux } = running;
    const [pane, other] = [
      await phux.pane(await spawnOnSatellite("east")),
      await spawnOnSatellite("west"),
    ];
    await pane.run("true");
    const { pid } = await east.getPids();
    process.kill(pid, "SIGSTOP");
    try {
      const typing = pane.sendKeys(["echo once >> typed", "Enter"]).catch((error) => error);
      const reading = pane.snapshot().catch((error) => error);
      expect((await hub.runJson("run", other, "echo fine")).output).toBe("fine");
      expect((await phux.ls()).unreachable).toEqual(["east does not answer"]);
      await vi.waitUntil(
        async () => (await phux.call("host.ls", {})).links[0]!.state !== "up",
        10_000,
      );
      await expect(pane.snapshot()).rejects.toMatchObject({ code: "partial_view" });

      expect(await typing).toMatchObject({ code: "delivery_unknown", outcome: "unknown" });
      expect(await reading).toMatchObject({ code: "host_unreachable" });
    } finally {
      process.kill(pid, "SIGCONT");
    }
    await waitForLinkState("east", "up");
    // Whether it arrived is unknown, but it cannot have arrived twice.
    expect((await pane.run("touch typed; grep -c once typed")).output).toMatch(/^[01]$/);
  });

  it("reports a run whose link is cut as unknown, while the command goes on", async () => {
    const { phux, listeners } = running;
    const pane = await phux.pane(await spawnOnSatellite("east"));
    const run = pane.run("echo started; read line; echo got-$line").catch((error) => error);
    await pane.wait({ regex: "^started" });
    await listeners.east.disconnect();
    expect(await run).toMatchObject({ code: "outcome_unknown", outcome: "unknown" });
    listeners.east.reconnect();
    await waitForLinkState("east", "up");
    await pane.sendKeys(["it", "Enter"]);
    await pane.wait({ until: "got-it" });
  });

  it("stops waiting for a satellite that never finishes connecting", async () => {
    await running.network.addMachine("mute", east.env, { forced: "cat >/dev/null" });
    const { stderr } = await hub.runCli("host", "add", "mute", "ssh://mute", "--role", "satellite");
    expect(stderr).toContain("mute does not answer");
    expect((await hub.runJson("host", "ls")).hosts.at(-1).link.state).toBe("connecting");
    expect((await hub.runFailing("snapshot", "mute/@1")).code).toBe("partial_view");
    await hub.runOk("host", "rm", "mute");
  });

  it("says what to do about a satellite without phux", async () => {
    await running.network.addMachine("bare", { PATH: east.home });
    const { stderr } = await hub.runCli("host", "add", "bare", "ssh://bare", "--role", "satellite");
    expect(stderr).toMatch(/phux is not installed on bare.*install phux there/);
    expect((await hub.runFailing("spawn", "--satellite", "bare")).code).toBe("remote_phux_missing");
  });
});
