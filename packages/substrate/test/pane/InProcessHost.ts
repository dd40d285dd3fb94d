import { duplexPair } from "node:stream";
import { systemClock } from "@phux/runtime/Clock";
import { onTestFinished } from "vitest";
import { HostConnection } from "../../src/host-connection/HostConnection.ts";
import { HostStateStore } from "../../src/host-connection/HostStateStore.ts";
import { PaneTable } from "../../src/pane/PaneTable.ts";
import { systemInspector } from "../../src/process/ProcessInspector.ts";
import { terminateProcessTrees } from "../../src/process/Termination.ts";
import { Channel } from "../../src/pty-host/HostProtocol.ts";
import { PtyHost } from "../../src/pty-host/PtyHost.ts";
import { createHome } from "../shell/TestTerminal.ts";

const processDependencies = { clock: systemClock, inspector: systemInspector };

/** A real PTY host in the test's process, to which pane tables connect one after another. */
export function startHost() {
  const { home, env } = createHome();
  const ptyHost = new PtyHost(() => home);
  const pids = [];
  let disconnect = () => {};
  onTestFinished(async () => {
    disconnect();
    await terminateProcessTrees(processDependencies, pids);
  });

  /** Replaces the previous server. The caller adds listeners, and then calls `recoverPanes`. */
  async function connectServer() {
    // Let the host receive what the previous server has sent.
    await new Promise(setImmediate);
    disconnect();
    const [hostEnd, serverEnd] = duplexPair();
    const host = new HostConnection(serverEnd, systemClock, () => {});
    ptyHost.attach(new Channel(hostEnd, (...frame) => ptyHost.handleMessage(...frame)), 0);
    disconnect = () => {
      ptyHost.detach();
      hostEnd.removeAllListeners("data");
    };
    await host.synced;

    const logLines = [];
    const logger = { log: (_level, message) => logLines.push(message) };
    const stateStore = new HostStateStore(host, logger);
    const lostKeys = [];
    stateStore.onEntryLost(({ key }) => lostKeys.push(key));
    const panes = new PaneTable({ ...processDependencies, host, stateStore, logger });

    async function spawnScript(id, script, labelOverrides = {}) {
      const argv = ["sh", "-c", script];
      const launch = { argv, cwd: home, env, cols: 80, rows: 24, piped: false };
      const label = { argv, history: { rows: 50_000, bytes: 10_000_000 }, ...labelOverrides };
      const pane = await panes.spawnPane(id, launch, label);
      pids.push(pane.pid);
      return pane;
    }
    return { host, stateStore, panes, logLines, lostKeys, spawnScript };
  }
  return { home, connectServer, disconnectServer: () => disconnect() };
}

export const readText = (pane) => Array.from(pane.grid.readLines(0), ({ text }) => text).join("\n");

export const waitForText = (pane, text) =>
  pane.waitUntil(() => pane.grid.readViewport().some((row) => row.text.includes(text)), {});

export const sendLine = (pane, line) =>
  pane.input.sendInput(() => ({ data: `${line}\r`, typed: `${line}\n`, interrupts: false }), {});
