import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { PhuxError } from "@phux/client";
import { expect, it } from "vitest";
import { killServer, createSeededRandom } from "../support/faults.ts";
import { captureAllText, openScript } from "../support/panes.ts";
import { Sandbox } from "../support/Sandbox.ts";

const killCount = Number(process.env.PHUX_TEST_KILLS ?? 10);

/** Prints bursts of numbered lines until `~/stop` exists, and then the line count. */
const createCounterScript = (linesPerBurst: number) => `n=0
until [ -e ~/stop ]; do
  seq -f '%.0f ................................................' $((n + 1)) $((n += ${linesPerBurst}))
  sleep 0.05
done
echo "total $n"`;

/** Describes the first line that breaks the numeric sequence, if any. */
function findSequenceBreak(text: string): string | undefined {
  const lines = text.trimEnd().split("\n");
  const getExpectedLine = (index: number) =>
    index === lines.length - 1 ? `total ${index}` : `${index + 1} .`;
  const index = lines.findIndex(
    (line, index) => line.replace(/\.{48}$/, ".") !== getExpectedLine(index),
  );
  return index < 0 ? undefined : `line ${index + 1} is '${lines[index]}'`;
}

it(
  `loses and duplicates nothing in ${killCount} kills`,
  { timeout: 60_000 + killCount * 10_000 },
  async () => {
    await using box = new Sandbox();
    const largeHistoryConfig = "[defaults]\nhistory-limit = 5000000\nhistory-bytes = 500000000\n";
    box.writeFile(".config/phux/config.toml", largeHistoryConfig);
    box.writeFile("started", "");
    const phux = await box.connect();
    const { host_pid } = await phux.status();
    const session = (await phux.new({ name: "work", empty: true })).key;
    const panes = await Promise.all(
      [1, 40, 400].map((linesPerBurst) => openScript(phux, createCounterScript(linesPerBurst))),
    );
    const execution = phux.exec(["sh", "-c", createCounterScript(100)]);

    const keys: string[] = [];
    const createStartLoggingCommand = (word: string) => [
      "sh",
      "-c",
      `echo ${word} $PHUX_TERMINAL_ID >> ~/started`,
    ];
    const expectUnknownOutcome = (error: PhuxError) => {
      expect(error).toMatchObject({ outcome: "unknown" });
    };
    const createDurablePane = async () => {
      const idempotency_key = randomBytes(16).toString("hex");
      keys.push(idempotency_key);
      const request = {
        session,
        idempotency_key,
        argv: createStartLoggingCommand(idempotency_key),
      };
      while (!(await phux.terminal.create(request).catch(expectUnknownOutcome)));
    };
    const spawnPane = () =>
      phux
        .spawn({ session: "work", command: createStartLoggingCommand("plain"), retain_secs: 3000 })
        .catch(expectUnknownOutcome);

    const random = createSeededRandom();
    for (let kill = 0; kill < killCount; kill++) {
      await panes[kill % 3]!.resize({
        cols: 20 + Math.floor(random() * 80),
        rows: 5 + (kill % 30),
      });
      const { pid } = await phux.status();
      await sleep(random() * 200);
      const creations = [createDurablePane, spawnPane, createDurablePane, createDurablePane].map(
        async (create) => {
          await sleep(random() * 30);
          await create();
        },
      );
      await sleep(random() * 40);
      await killServer(phux, pid);
      await Promise.all(creations);
    }
    box.writeFile("stop", "");

    for (const pane of panes) {
      expect((await pane.exited()).exit).toMatchObject({ status: 0 });
      expect(findSequenceBreak(await captureAllText(pane))).toBeUndefined();
    }
    expect(findSequenceBreak((await execution).output)).toBeUndefined();
    expect((await phux.status()).host_pid).toBe(host_pid);

    const listPanes = async () => (await phux.panes({ session: "work" })).panes;
    await expect
      .poll(async () => (await listPanes()).filter(({ state }) => !/completed|failed/.test(state)))
      .toEqual([]);
    const started = box.readFile("started").split("\n").filter(Boolean);
    const launched = (await listPanes()).filter(({ state }) => state === "completed");
    expect(started.map((line) => `@${line.split(" ")[1]}`).sort()).toEqual(
      launched.map(({ terminal }) => terminal).sort(),
    );
    for (const idempotency_key of keys) {
      const { execution } = await phux.terminal.operation({ session, idempotency_key });
      const starts = started.filter((line) => line.startsWith(idempotency_key));
      expect(starts).toHaveLength(execution!.state === "failed" ? 0 : 1);
    }
    expect(launched.length).toBeGreaterThan(0);
  },
);
