import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as Schema from "effect/Schema";
import { describe, expect, it } from "vitest";
import { checkpointFormat } from "../../src/pane/CheckpointFormat.ts";
import { observerPhases } from "../../src/pane/PaneObserver.ts";
import { readText, sendLine, startHost, waitForText } from "./InProcessHost.ts";

const checkpointKey = "pane/1/checkpoint/state";
/** Prints enough for an idle pane to be checkpointed. */
const printHistory = "seq 20000; echo printed";

async function startFirstServer() {
  const fixture = startHost();
  const server = await fixture.connectServer();
  server.panes.recoverPanes();
  return { ...fixture, ...server };
}

/** Resolves with the pane's checkpoint, once the pane is idle and no further checkpoint is due. */
async function waitForCheckpoint(stateStore, pane) {
  await waitForText(pane, "printed");
  await pane.waitUntil(() => pane.isQuiet, {});
  const slot = stateStore.openSlot(checkpointFormat, pane.id);
  const getBacklogBytes = () => pane.position - (slot.read()?.position ?? 0);
  await expect.poll(getBacklogBytes, { timeout: 10_000 }).toBeLessThanOrEqual(32 * 1024);
  return slot.read();
}

it("notifies pane listeners and observers by phase, even after one throws", async () => {
  const { panes, spawnScript, logLines } = await startFirstServer();
  const listenerPhases = ["state", "events", "lifecycle", "features"];
  const [listenerCalls, observerCalls] = [[], []];
  const recordAndThrow = (calls, phase) => {
    calls.push(phase);
    throw new Error(`thrown in ${phase}`);
  };
  for (const phase of listenerPhases.toReversed()) {
    panes.onPane(() => recordAndThrow(listenerCalls, phase), phase);
  }
  const pane = await spawnScript(1, "read line");
  for (const phase of observerPhases.toReversed()) {
    pane.addObserver({ onExit: () => recordAndThrow(observerCalls, phase) }, phase);
  }
  await sendLine(pane, "");
  await pane.waitUntil(() => pane.hasExited, {});

  expect(listenerCalls).toEqual(listenerPhases);
  expect(observerCalls).toEqual(["core", "state", "events", "requests", "cleanup"]);
  expect(logLines.filter((line) => line.includes("thrown in"))).toHaveLength(9);
});

describe("recovery", () => {
  it("migrates an older checkpoint part, and discards only an unreadable one", async () => {
    const { connectServer, stateStore, spawnScript } = await startFirstServer();
    const pane = await spawnScript(1, `read line; ${printHistory}; cat`);
    const countFormat = { name: "count", version: 1, schema: Schema.Int };
    pane.registerCheckpointPart(countFormat, () => 7);
    pane.registerCheckpointPart({ ...countFormat, name: "newer", version: 2 }, () => 8);
    await sendLine(pane, "");
    await waitForText(pane, "printed");
    const position = pane.capturePosition();
    const checkpoint = await waitForCheckpoint(stateStore, pane);
    const parts = { ...checkpoint.parts, prompt: { phase: "renamed" } };
    stateStore.openSlot(checkpointFormat, 1).set({ ...checkpoint, parts });

    const { panes, lostKeys } = await connectServer();
    panes.recoverPanes();
    const recovered = panes.get(1);
    const migratedFormat = {
      name: "count",
      version: 2,
      schema: Schema.String,
      migrations: { 1: String },
    };
    expect(recovered.registerCheckpointPart(migratedFormat, () => "")).toBe("7");
    expect(
      recovered.registerCheckpointPart({ ...countFormat, name: "newer" }, () => 0),
    ).toBeUndefined();
    expect(lostKeys).toEqual([`${checkpointKey}/prompt`, `${checkpointKey}/newer`]);
    expect(recovered.prompt.state.phase).toBe("unmarked");
    expect(recovered.baselines.getBaseline(position)).toBeDefined();
    expect(readText(recovered)).toBe(readText(pane));
  });

  it("resets an unreadable grid, and keeps the position and the other panes", async () => {
    const { connectServer, stateStore, spawnScript } = await startFirstServer();
    const [damaged, intact] = await Promise.all(
      [1, 2].map((id) => spawnScript(id, `${printHistory}; cat`)),
    );
    const checkpoint = await waitForCheckpoint(stateStore, damaged);
    await waitForCheckpoint(stateStore, intact);
    stateStore.openSlot(checkpointFormat, 1).set({ ...checkpoint, grid: Uint8Array.of(99) });

    const { panes, lostKeys } = await connectServer();
    const resetIds = [];
    panes.onPane(
      (pane) => pane.addObserver({ onReset: () => resetIds.push(pane.id) }, "events"),
      "events",
    );
    panes.recoverPanes();
    expect([lostKeys, resetIds]).toEqual([[`${checkpointKey}/grid`], [1]]);
    expect(panes.get(1).position).toBe(damaged.position);
    expect(readText(panes.get(2))).toBe(readText(intact));
  });

  it.for([
    { host: "this host", hasBacklogOffset: true },
    { host: "the 0.1.0 host", hasBacklogOffset: false },
  ])("keeps a pane running on $host after its checkpoint is lost", async ({ hasBacklogOffset }) => {
    const { home, connectServer, disconnectServer, host, stateStore, spawnScript } =
      await startFirstServer();
    // Both floods are larger than the host's flow control window.
    const floodUnseen = "until [ -e go ]; do sleep 0.02; done; seq 100000; : >flooded";
    const pane = await spawnScript(
      1,
      `seq 100000; echo printed; ${floodUnseen}; read line; seq 200000; echo finished; cat`,
    );
    await waitForCheckpoint(stateStore, pane);
    host.sendStateChanges([[checkpointKey, [Buffer.from("corrupt")]]]);
    await new Promise(setImmediate);
    disconnectServer();
    writeFileSync(join(home, "go"), "");
    await expect.poll(() => existsSync(join(home, "flooded")), { timeout: 20_000 }).toBe(true);

    const second = await connectServer();
    if (!hasBacklogOffset) delete second.host.hello.panes[0].backlogOffset;
    second.panes.recoverPanes();
    expect(second.lostKeys).toEqual([checkpointKey]);
    await sendLine(second.panes.get(1), "");
    await waitForText(second.panes.get(1), "finished");

    const third = await connectServer();
    third.panes.recoverPanes();
    await sendLine(third.panes.get(1), "still running");
    await waitForText(third.panes.get(1), "still running");
    expect(third.lostKeys).toEqual([]);
  });

  it("reports the exit of a pane whose checkpoint is lost", async () => {
    const { connectServer, host, stateStore, spawnScript } = await startFirstServer();
    const pane = await spawnScript(1, `${printHistory}; exit 3`);
    await waitForCheckpoint(stateStore, pane);
    await pane.waitUntil(() => pane.hasExited, {});
    host.sendStateChanges([[checkpointKey, [Buffer.from("corrupt")]]]);

    const { panes } = await connectServer();
    panes.recoverPanes();
    expect(panes.get(1).exit).toMatchObject({ status: 3 });
  });

  it("keeps the screen of a pane with an unreadable label and annotation", async () => {
    const { connectServer, host, spawnScript } = await startFirstServer();
    const pane = await spawnScript(1, "echo printed; cat", { exec: "unknown" });
    await waitForText(pane, "printed");
    host.send({ type: "memo", pane: 1, offset: 0, afterNote: 0, memo: { kind: "paint" } });

    const { panes, lostKeys } = await connectServer();
    panes.recoverPanes();
    expect(lostKeys).toEqual(["pane/1/label", "pane/1/annotation"]);
    expect(readText(panes.get(1))).toBe(readText(pane));
  });
});

it("never shows an inline image as text, however long it delays a checkpoint", async () => {
  const { stateStore, spawnScript, connectServer } = await startFirstServer();
  const payload = String.raw`head -c 36000000 /dev/zero | tr '\0' A`;
  const script = String.raw`stty -echo; printf '\033]1337;File=:'; ${payload}; read _; printf 'AAAA\aprinted'; cat`;
  const pane = await spawnScript(1, script);
  await pane.waitUntil(() => pane.position > 36_000_000, {});
  expect(readText(pane).trim()).toBe("");
  expect(stateStore.openSlot(checkpointFormat, 1).read().position).toBeGreaterThan(32_000_000);

  const { panes } = await connectServer();
  panes.recoverPanes();
  await sendLine(panes.get(1), "");
  await waitForText(panes.get(1), "printed");
  expect(readText(panes.get(1)).trim()).toBe("printed");
});
