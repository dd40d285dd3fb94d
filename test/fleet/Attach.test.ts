import { describe, expect, it, onTestFinished } from "vitest";
import { hasProgram } from "../support/programs.ts";
import { waitUntil, TmuxTerminal } from "../tui/TuiFixture.ts";
import { createCluster, stripHost } from "./Cluster.ts";
import { sshd } from "./Network.ts";

describe.skipIf(!hasProgram(sshd) || !hasProgram("tmux"))("a person", () => {
  const { hub, east, west, running, waitForLinkState, spawnOnSatellite } = createCluster();

  async function attachTerminal(name: string, words: string): Promise<TmuxTerminal> {
    const outer = new TmuxTerminal(hub, name);
    onTestFinished(() => outer.close());
    await outer.open(120, 30);
    await outer.attachClient(words);
    return outer;
  }

  it("attaches to another machine, and stays attached over a cut link", async () => {
    await hub.runOk("host", "add", "dev", "ssh://west", "--session", "work");
    await west.runOk("new", "-s", "work", "--json");
    await west.createPane();
    const outer = await attachTerminal("remote", "-m dev attach");
    await outer.enterLine("echo [$ONLY_HERE] $((6 * 7))");
    await outer.waitForText("[] 42");
    await outer.waitForPaneContent(await west.connect(), "work");

    expect((await west.runJson("status")).sessions).toContainEqual({
      name: "work",
      windows: 1,
      attached_clients: 1,
    });

    await running.listeners.west.disconnect();
    await west.runOk("run", "work", "echo while-$((1 + 1))-away");
    running.listeners.west.reconnect();
    await outer.waitForText("while-2-away");
    await outer.pressKeys("C-a", "d");
    await outer.waitForText("[detached from work]\nstatus=0");
  });

  it("sees a satellite's agent in the hub's sidebar, and types into its pane", async () => {
    await hub.createPane();
    const pane = await spawnOnSatellite("east");
    await hub.runOk("agent", "set", pane, "--name", "faraway");
    const outer = await attachTerminal("hub", "attach");
    await outer.waitForText("faraway");
    const rows = await outer.captureRows();
    await outer.dragMouse([4, rows.findIndex((row) => row.includes("faraway"))]);
    await outer.enterLine("echo $((6 * 7)) > typed");
    await waitUntil(() => expect(east.readFile("typed")).toBe("42\n"));

    await running.listeners.east.disconnect();
    await waitForLinkState("east", "down");
    await outer.enterLine("echo lost");
    await outer.waitForText(/east.*(lost|reach)|reach.*east/);
    await east.runOk("agent", "set", stripHost(pane), "--name", "renamed");
    running.listeners.east.reconnect();
    await outer.waitForText("renamed");
    expect(await hub.runOk("snapshot", pane, "--plain")).not.toContain("lost");
  });
});
