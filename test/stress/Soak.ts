// A soak test that `npm test` does not run. It reads /proc, so it needs Linux.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Pane, Phux, PhuxError } from "@phux/client";
import { limits } from "@phux/protocol/Limits";
import { expect, it, vi } from "vitest";
import { killServer, preloadScript, createSeededRandom, readServerLog } from "../support/faults.ts";
import { captureAllText, openPane, openScript } from "../support/panes.ts";
import { Sandbox } from "../support/Sandbox.ts";

const workload = { panes: 200, floods: 2, clients: 50, created: 5000, kills: 5 };
const random = createSeededRandom();
const pickRandomInt = (limit: number) => Math.floor(random() * limit);

/** Reports memory use after a garbage collection, since the resident size need not decrease. */
const memoryReporterSource = `
  require("node:v8").setFlagsFromString("--expose-gc");
  const collectGarbage = require("node:vm").runInNewContext("gc");
  process.on("SIGUSR2", () => {
    collectGarbage();
    setTimeout(() => {
      collectGarbage();
      const file = process.env.HOME + "/memory" + process.pid;
      require("node:fs").writeFileSync(file + ".new", JSON.stringify(process.memoryUsage()));
      require("node:fs").renameSync(file + ".new", file);
    }, 200);
  });`;

async function measureProcess(box: Sandbox, pid: number) {
  const file = join(box.home, `memory${pid}`);
  process.kill(pid, "SIGUSR2");
  await vi.waitUntil(() => existsSync(file), { timeout: 30_000 });
  const { heapUsed, external, rss } = JSON.parse(readFileSync(file, "utf8"));
  rmSync(file);
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").length - 1;
  const descriptors = readdirSync(`/proc/${pid}/fd`).length;
  const toMegabytes = (bytes: number) => Math.round(bytes / 1e5) / 10;
  return {
    usedMB: toMegabytes(heapUsed + external),
    residentMB: toMegabytes(rss),
    descriptors,
    children,
  };
}

async function measureProcesses(box: Sandbox, phux: Phux) {
  // An exited pane is retained for 10 s, and an `exec` whose client disconnected for 15 s.
  await sleep(16_000);
  const { pid, host_pid } = await phux.status();
  return { host: await measureProcess(box, host_pid), server: await measureProcess(box, pid) };
}

function ignoreUnknownOutcome(error: PhuxError): undefined {
  if (error.outcome !== "unknown") throw error;
}

/** Creates `count` panes, which end in three ways: as an `exec`, by exiting, and by `kill`. */
async function churnPanes(phux: Phux, count: number): Promise<void> {
  const spawnPane = (...command: string[]) => phux.spawn({ session: "churn", command });
  const lifecycles = [
    async () => expect((await phux.exec(["echo", "hello"])).output).toBe("hello\n"),
    () => spawnPane("seq", "100"),
    async () => (await phux.pane(await spawnPane("cat"))).kill(),
  ];
  const runWorker = async () => {
    while (count-- > 0) await lifecycles[count % lifecycles.length]!().catch(ignoreUnknownOutcome);
  };
  await Promise.all([runWorker(), runWorker(), runWorker(), runWorker()]);
}

/** Types numbers into `terminals` until `done`, then checks that each arrived once and in order. */
async function typeAndVerifyInput(phux: Phux, terminals: readonly string[], done: AbortSignal) {
  const panes = await Promise.all(terminals.map((terminal) => phux.pane(terminal)));
  const sent = new Map<Pane, string[]>(panes.map((pane) => [pane, []]));
  const unknownOutcomeWords = new Set<string>();
  for (let number = 0; !done.aborted; number++) {
    const pane = panes[pickRandomInt(panes.length)]!;
    const word = `n${number}.`;
    sent.get(pane)!.push(word);
    if (await pane.sendKeys([word, "Enter"]).catch(ignoreUnknownOutcome)) {
      await pane.wait({ until: word, tail: 0, include_input: true, timeout_ms: 60_000 });
    } else unknownOutcomeWords.add(word);
    await pane.resize({ cols: 20 + pickRandomInt(180), rows: 5 + pickRandomInt(50) });
    await sleep(pickRandomInt(1000));
  }
  for (const [pane, words] of sent) {
    const shown: string[] = (await captureAllText(pane)).match(/n\d+\./g) ?? [];
    expect(shown).toEqual(
      words.filter((word) => !unknownOutcomeWords.has(word) || shown.includes(word)),
    );
  }
  await phux.close();
}

it("loses nothing under load, and returns to its initial resource use", async () => {
  await using box = new Sandbox();
  preloadScript(box, ["host", "server"], memoryReporterSource);
  const phux = await box.connect();
  await phux.new({ name: "churn", empty: true });
  await churnPanes(phux, 100);
  const before = await measureProcesses(box, phux);

  const panes: Pane[] = [];
  while (panes.length < workload.panes - workload.floods) {
    panes.push(await openScript(phux, "stty -echo; seq 2000; exec cat"));
    await panes.at(-1)!.wait({ until: "2000" });
  }
  const done = new AbortController();
  const typingClients = Array.from({ length: workload.clients }, async (_, client) => {
    const clientTerminals = panes
      .filter((_, index) => index % workload.clients === client)
      .map(({ terminal }) => terminal);
    return typeAndVerifyInput(
      await box.connect({ timeout_ms: 60_000 }),
      clientTerminals,
      done.signal,
    );
  });
  const floods = Array.from({ length: workload.floods }, () =>
    openScript(phux, "while :; do seq 300000; sleep 0.5; done"),
  );
  const runWorkload = async () => {
    // The second half runs without kills, so that a leak in the last server can accumulate.
    const panesPerKill = workload.created / 2 / workload.kills;
    for (let kill = 0; kill < workload.kills; kill++) {
      await Promise.all([
        churnPanes(phux, panesPerKill),
        sleep(pickRandomInt(2000)).then(() => killServer(phux)),
      ]);
    }
    await churnPanes(phux, workload.created / 2);
    done.abort();
  };
  await Promise.all([runWorkload(), ...typingClients]);

  for (const flood of await Promise.all(floods)) {
    const numbers = (await captureAllText(flood)).split("\n").slice(0, -2).map(Number);
    expect(numbers.length).toBeGreaterThan(40_000);
    expect(
      numbers.findIndex((n, index) => index > 0 && n !== (numbers[index - 1]! % 300_000) + 1),
    ).toBe(-1);
  }
  for (const { key } of (await phux.ls()).sessions) await phux.kill(`^${key}`);
  const after = await measureProcesses(box, phux);
  console.table({
    "host before": before.host,
    "host after": after.host,
    "server before": before.server,
    "server after": after.server,
  });
  for (const name of ["host", "server"] as const) {
    const { descriptors, children, usedMB } = before[name];
    expect(after[name]).toMatchObject({ descriptors, children });
    expect(after[name].usedMB).toBeLessThan(usedMB + 10);
  }
  expect(readServerLog(box)).not.toMatch(/ error /);
});

it("runs as many panes as the limit allows, and refuses one more", async () => {
  await using box = new Sandbox();
  const phux = await box.connect();
  for (let count = 0; count < limits.panes; count++) await openPane(phux, ["cat"]);
  await expect(openPane(phux, ["cat"])).rejects.toMatchObject({ code: "limit_exceeded" });
  await killServer(phux);
  expect((await phux.status()).panes).toBe(limits.panes);
  await phux.kill("@1");
  expect((await phux.exec(["echo", "room"])).output).toBe("room\n");
});
