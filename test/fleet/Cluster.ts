import { afterAll, beforeAll } from "vitest";
import type { Phux } from "@phux/client";
import { Sandbox } from "../support/Sandbox.ts";
import { type SshListener, Network } from "./Network.ts";

/** A hub with the satellites `east` and `west`, for all the tests of a `describe`. */
export function createCluster() {
  const machines = {
    hub: new Sandbox({ ONLY_HERE: "secret" }),
    east: new Sandbox(),
    west: new Sandbox(),
  };
  const running = {} as {
    phux: Phux;
    network: Network;
    listeners: Record<"east" | "west", SshListener>;
  };

  beforeAll(async () => {
    const { hub, east, west } = machines;
    const network = (running.network = new Network());
    hub.env.PHUX_SSH = east.env.PHUX_SSH = network.ssh;
    running.listeners = {
      east: await network.addMachine("east", east.env),
      west: await network.addMachine("west", west.env),
    };
    for (const name of ["east", "west"]) {
      await hub.runOk("host", "add", name, `ssh://${name}`, "--role", "satellite");
    }
    await hub.runOk("server", "start", "--hub", "--exit-after-idle", 120);
    running.phux = await hub.connect();
    await Promise.all(["east", "west"].map((name) => waitForLinkState(name, "up")));
  });
  afterAll(async () => {
    // The hub first, since it would start the satellites' servers again.
    for (const machine of Object.values(machines)) await machine[Symbol.asyncDispose]();
    running.network[Symbol.dispose]();
  });

  async function waitForLinkState(name: string, state: "up" | "down"): Promise<void> {
    await using events = running.phux.watch();
    const { links } = await running.phux.call("host.ls", {});
    if (links.some((link) => link.name === name && link.state === state)) return;
    for await (const event of events) {
      if (event.event === "link_changed" && event.host === name && event.state === state) return;
    }
  }

  /** Starts a pane on a satellite, and returns its id as `HOST/@N`. */
  const spawnOnSatellite = (satellite: string, ...command: string[]): Promise<string> =>
    machines.hub.runOk("spawn", "--satellite", satellite, "--", ...command);

  return { ...machines, running, waitForLinkState, spawnOnSatellite };
}

/** Converts `HOST/@N` to `@N`. */
export const stripHost = (terminal: string): string => terminal.split("/")[1]!;
