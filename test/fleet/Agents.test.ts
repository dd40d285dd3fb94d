import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { installStandIns } from "../agents/StandIns.ts";
import { McpClient } from "../mcp/McpClient.ts";
import { hasProgram } from "../support/programs.ts";
import { createCluster, stripHost } from "./Cluster.ts";
import { sshd } from "./Network.ts";

describe.skipIf(!hasProgram(sshd))("agents on satellites", () => {
  const { hub, east, west, running, waitForLinkState, spawnOnSatellite } = createCluster();
  for (const machine of [east, west]) installStandIns(machine);
  const panes = { east: "", west: "" };

  beforeAll(async () => {
    for (const host of ["east", "west"] as const) {
      const pane = await running.phux.pane((panes[host] = await spawnOnSatellite(host)));
      await pane.agent.start({ name: `${host}ern`, kind: "claude", args: ["--status"] });
    }
  });

  /** A turn that lasts until `finish` is called. */
  async function startHeldTurn(host: "east" | "west", file: string) {
    const prompt = `run until [ -e ${file} ]; do sleep .05; done`;
    const { turn } = await hub.runJson("agent", "prompt", panes[host], prompt);
    const machine = { east, west }[host];
    const finish = async (): Promise<void> => {
      machine.writeFile(file, "");
      await machine.runOk("agent", "wait", "--turn", stripHost(turn));
    };
    return { turn, finish };
  }

  it("lists them, to the CLI and to a model", async () => {
    const agents = [
      { terminal: panes.east, record: { name: "eastern" } },
      { terminal: panes.west, record: { name: "western" } },
    ];
    expect(await hub.runJson("agent", "list")).toMatchObject({ agents, unreachable: [] });
    await using model = await McpClient.open(hub);
    expect(await model.callOk("agent_list")).toMatchObject({ agents });
  });

  it("qualifies the id of an agent session in `resource show`", async () => {
    const pane = await spawnOnSatellite("east", "cat");
    const { resource } = await east.runJson(
      "agent",
      "session",
      "open",
      stripHost(pane),
      "--provider",
      "robo",
    );
    const { agent_session } = await hub.runJson("resource", "show", pane);
    expect(agent_session.resource).toBe(`east/${resource}`);
    expect(await hub.runJson("resource", "show", agent_session.resource)).toMatchObject({
      kind: "agent_session",
      parent: pane,
    });
    await hub.runOk("kill", pane);
  });

  it.each(["east", "west"] as const)("prompts, answers and reads the one on %s", async (host) => {
    const { turn, terminal } = await hub.runJson("agent", "prompt", `%${host}ern`, "ask 0");
    expect(terminal).toBe(panes[host]);
    expect(turn).toMatch(new RegExp(`^${host}/\\d+-\\d+$`));

    const { outcome, question } = await hub.runJson("agent", "wait", "--turn", turn);
    expect(outcome).toBe("blocked");
    await hub.runOk("agent", "answer", terminal, "--id", question.id, "--choice", 2);
    const ended = await hub.runJson("agent", "wait", terminal, "--turn", turn, "--until", "done");
    expect(ended).toMatchObject({ terminal, turn, outcome: "finished" });
    expect((await hub.runJson("agent", "read", "--turn", turn)).text).toContain("you chose 2");
    expect((await hub.runFailing("agent", "read", "--turn", stripHost(turn))).code).toBe(
      "no_such_turn",
    );
  });

  it("gives each change of any agent once, by following the cursor", async () => {
    const [first, second] = [await startHeldTurn("east", "a"), await startHeldTurn("west", "b")];
    const any = ["agent", "wait", "--any", "--until", "done", "--timeout"];
    let { cursor } = (await hub.runFailing(...any, 0)).document;
    await first.finish();
    await second.finish();

    const turns = [];
    while (turns.length < 2) {
      const found = await hub.runJson(...any, 0, "--since", cursor);
      turns.push(found.turn);
      cursor = found.cursor;
    }
    expect(new Set(turns)).toEqual(new Set([first.turn, second.turn]));
    expect((await hub.runFailing(...any, 0, "--since", cursor)).code).toBe("timed_out");
  });

  it("waits for the first of those named, on whichever machine", async () => {
    const [slow, quick] = [await startHeldTurn("east", "c"), await startHeldTurn("west", "d")];
    const waiting = running.phux.call("agent.wait", {
      any: true,
      targets: [panes.east, "%western"],
      or_current: true,
    });
    await quick.finish();
    expect(await waiting).toMatchObject({ terminal: panes.west, turn: quick.turn });
    await slow.finish();
  });

  it("learns of a turn that ended while the link was cut", async () => {
    const { phux, listeners } = running;
    const { turn, finish } = await startHeldTurn("east", "e");
    const { cursor } = (await hub.runFailing("agent", "wait", "--any", "--timeout", 0)).document;
    const waits = [phux.call("agent.wait", { turn }), phux.call("agent.wait", { any: true })];
    await hub.runOk("snapshot", panes.east);
    await listeners.east.disconnect();
    await waitForLinkState("east", "down");

    const onNotice = vi.fn<(notice: string) => void>();
    waits.push(phux.call("agent.wait", { any: true, since: cursor }, { onNotice }));
    expect(await hub.runJson("agent", "list")).toMatchObject({
      agents: [{ terminal: panes.west }],
      unreachable: [expect.stringContaining("east")],
    });
    expect((await hub.runFailing("agent", "show", "%eastern")).exit_code).toBe(3);
    await hub.runOk("agent", "prompt", "%western", "work 60000");

    await finish();
    listeners.east.reconnect();
    for (const wait of waits) expect(await wait).toMatchObject({ turn, outcome: "finished" });
    expect(onNotice).toHaveBeenCalledWith(expect.stringContaining("east"));
    await hub.runOk("agent", "interrupt", "%western");
  });

  it("does not call a prompt unsent when its reply was lost", async () => {
    const { phux, listeners } = running;
    const { agent } = await phux.pane(panes.east);
    const prompting = agent.prompt("work 60000", { wait: true }).catch((error) => error);
    await agent.wait({ until: ["working"], or_current: true });
    await listeners.east.disconnect();
    expect(await prompting).toMatchObject({ code: "delivery_unknown", outcome: "unknown" });
    listeners.east.reconnect();
    await waitForLinkState("east", "up");
    await agent.interrupt();
  });

  it("leaves their hooks to their own machine", async () => {
    const hook = 'action = { kind = "run", command = "touch ~/hook-$PHUX_AGENT_NAME" }';
    const config = hub.readFile(".config/phux/config.toml");
    hub.writeFile(
      ".config/phux/config.toml",
      `${config}\n[[hooks.agent-state-changed]]\n${hook}\n`,
    );
    await hub.runOk("config", "reload");
    await hub.runOk("agent", "prompt", panes.west, "hello", "--wait");
    await hub.runOk("agent", "set", await hub.createPane(), "--name", "own", "--state", "working");
    await vi.waitUntil(() => existsSync(join(hub.home, "hook-own")), 15_000);
    expect(existsSync(join(hub.home, "hook-western"))).toBe(false);
  });
});
