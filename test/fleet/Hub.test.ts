import { describe, expect, it } from "vitest";
import { hasProgram } from "../support/programs.ts";
import { Sandbox } from "../support/Sandbox.ts";
import { createCluster, stripHost } from "./Cluster.ts";
import { sshd } from "./Network.ts";

it("keeps a registry of hosts without a server, and refuses satellites until it is a hub", async () => {
  await using box = new Sandbox();
  await box.runOk("host", "add", "dev", "ssh://me@devbox:2200", "--session", "work");
  await box.runOk("host", "add", "gpu", "ssh://gpu", "--role", "satellite", "--disabled");
  expect((await box.runJson("host", "ls")).hosts).toMatchObject([
    { name: "dev", role: "remote", enabled: null, session: "work", link: null },
    { name: "gpu", role: "satellite", enabled: false, session: null, link: null },
  ]);
  expect((await box.runJson("host", "rm", "dev")).removed).toEqual({ name: "dev", role: "remote" });
  expect((await box.runFailing("host", "add", "web", "wss://web")).message).toContain(
    "not supported",
  );
  expect((await box.runFailing("-m", "gpu", "host", "ls")).code).toBe("usage");

  await box.createPane();
  expect((await box.runFailing("spawn", "--satellite", "gpu")).code).toBe("unknown_host");
});

describe.skipIf(!hasProgram(sshd))("a hub", () => {
  const { hub, east, west, running, waitForLinkState, spawnOnSatellite } = createCluster();

  it("drives a satellite's pane, which gets none of the caller's environment", async () => {
    const { terminal: pane, terminal_id } = await hub.runJson("spawn", "--satellite", "east");
    expect(pane).toBe(`east/@${terminal_id}`);
    const { output } = await hub.runJson("run", pane, 'echo "$PWD [$ONLY_HERE]"');
    expect(output).toBe(`${east.home} []`);

    const sent = await hub.runJson("send-keys", pane, "echo $((6 * 7))", "Enter");
    expect(sent.terminal).toBe(pane);
    await hub.runOk("wait", pane, "--until", "42", "--since", sent.position);
    expect(await hub.runOk("snapshot", pane, "--plain")).toContain("42");
    await hub.runOk("resize", pane, "100x30");
    expect((await east.runJson("snapshot", stripHost(pane))).cols).toBe(100);
    expect(await hub.runFailing("wait", pane, "--until", "never", "--timeout", 0)).toMatchObject({
      exit_code: 124,
      document: { outcome: "timed_out" },
    });
    expect((await hub.runJson("signal", pane, "resume")).terminal).toBe(pane);
    expect(await hub.runJson("kill", pane)).toMatchObject({ killed: [pane], target: pane });
    expect(await hub.runFailing("snapshot", pane)).toMatchObject({
      code: "no_such_target",
      message: expect.stringMatching(/^east: /),
    });
  });

  it("lists the fleet's panes, but only its own sessions", async () => {
    const panes = [
      await hub.createPane(),
      await spawnOnSatellite("east"),
      await spawnOnSatellite("west"),
    ];
    const listed = await hub.runJson("ls");
    expect(listed).toMatchObject({ terminals: panes, unreachable: [] });
    expect(listed.sessions).toHaveLength(1);
    expect(await hub.runOk("ls")).toMatch(/^west +1$/m);
    expect((await hub.runJson("pane", "ls")).panes[1]).toMatchObject({
      terminal: panes[1],
      session: null,
    });
    expect(await hub.runJson("status")).toMatchObject({ hub: true, satellite_terminals: 2 });
    expect(await hub.runOk("host", "ls")).toMatch(/^east .* up$/m);
  });

  it("streams one pane's events, or the fleet's under one cursor", async () => {
    const [one, other] = [await spawnOnSatellite("east"), await spawnOnSatellite("west")];
    const { phux } = running;
    await using all = phux.watch();
    await using single = phux.stream("watch", { target: one });
    await Promise.all([all.ready, single.ready]);
    const after = all.cursor;
    for (const pane of [other, one]) await hub.runOk("run", pane, "printf '\\a'");
    await hub.runOk("kill", one);

    expect((await Array.fromAsync(single)).at(-1)).toMatchObject({
      event: "pane_closed",
      terminal: one,
    });
    const bells = [];
    for await (const event of phux.watch({ after })) {
      if (event.event === "bell" && bells.push(event.terminal) === 2) break;
    }
    expect(bells).toEqual([other, one]);
  });

  it("passes on more items than one window holds", async () => {
    const pane = await running.phux.pane(await spawnOnSatellite("east"));
    const values = running.phux.stream("meta.subscribe", { target: pane.terminal, key: "n" });
    await values.ready;
    let count = 0;
    for await (const { value } of values) {
      expect(value).toBe(count === 0 ? null : String(count));
      if (++count > 600) break;
      await running.phux.call("meta.set", {
        target: pane.terminal,
        key: "n",
        value: String(count),
      });
    }
  });

  it("refuses layout edits across machines, and feeding an agent session", async () => {
    const [own, far] = [await hub.createPane(), await spawnOnSatellite("east")];
    for (const verb of [
      ["move-pane", far, own],
      ["swap-pane", own, far],
      ["split", far, "--right"],
      ["spawn", "--target", far],
      ["spawn", "--satellite", "east", "--target", own],
      ["window", "close", far],
    ]) {
      expect(await hub.runFailing(...verb)).toMatchObject({
        code: "satellite_target",
        exit_code: 2,
      });
    }
    const open = running.phux.call("agent.session.open", { target: far, provider: "claude" });
    await expect(open).rejects.toMatchObject({ code: "satellite_target" });
    expect((await hub.runFailing("snapshot", "north/@1")).code).toBe("unknown_host");
  });

  it("holds a client to its grant on each machine", async () => {
    const [near, far] = [await spawnOnSatellite("east"), await spawnOnSatellite("west")];
    const grant = ["--grant", "inventory,observe@host:east"];
    const { terminals } = await hub.runJson(...grant, "ls");
    expect(terminals).toContain(near);
    expect(terminals.filter((terminal: string) => !terminal.startsWith("east/"))).toEqual([]);
    await hub.runOk(...grant, "snapshot", near);
    expect((await hub.runFailing(...grant, "kill", near)).code).toBe("permission_denied");
    expect((await hub.runFailing(...grant, "snapshot", far)).code).toBe("unknown_host");
    expect((await hub.runFailing("--grant", "*@host", "snapshot", near)).code).toBe("unknown_host");

    const room = { view: "1".repeat(32), target: near, room: { cols: 20, rows: 5 } };
    const watcher = await hub.connect({ grants: [grant[1]!] });
    // Only the satellite's handler knows that `room` takes a further right.
    await expect(watcher.stream("view.screen", room).ready).rejects.toMatchObject({
      code: "permission_denied",
    });
  });

  it("takes up a satellite as it is added, within the grant of its key", async () => {
    const pane = `peek/${stripHost(await spawnOnSatellite("west"))}`;
    const forced = "phux bridge --grant inventory,observe@host";
    await running.network.addMachine("peek", west.env, { forced });
    await hub.runOk("host", "add", "peek", "ssh://peek", "--role", "satellite");
    await hub.runOk("snapshot", pane);
    expect((await hub.runFailing("send-keys", pane, "x")).code).toBe("permission_denied");
    await hub.runOk("host", "rm", "peek");
    expect((await hub.runFailing("snapshot", pane)).code).toBe("unknown_host");
  });

  it("does not chain routes", async () => {
    await east.runOk("host", "add", "west", "ssh://west", "--role", "satellite");
    await east.runOk("server", "start", "--hub");
    const pane = await spawnOnSatellite("west");
    expect((await east.runJson("ls")).terminals).toContain(pane);
    expect((await hub.runJson("ls")).terminals).not.toContain(`east/${pane}`);
    expect((await hub.runFailing("snapshot", `east/${pane}`)).code).toBe("unknown_host");
  });

  it("stays a hub over a restart, and its clients' waits go on", async () => {
    const pane = await running.phux.pane(await spawnOnSatellite("west"));
    const waiting = pane.wait({ until: "line-7-" });
    await pane.snapshot();
    await hub.runOk("server", "restart");
    await west.runOk("run", stripHost(pane.terminal), "seq -f line-%g- 200");
    expect((await waiting).match).toBe("line-7-");
    await waitForLinkState("east", "up");
  });
});
