import type { Pane, Phux } from "@phux/client";
import { beforeAll, expect, it } from "vitest";
import { killServer, createSeededRandom } from "../support/faults.ts";
import { captureAllText, openPane, openScript } from "../support/panes.ts";
import { waitForExit } from "../support/Process.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";

const box = createSharedSandbox();
const timeout_ms = 20_000;
let phux: Phux;

beforeAll(async () => {
  phux = await box.connect();
});

/** Opens a pane that prints exactly the given bytes, and saves the terminal's replies to a file. */
async function openScriptedPane(name: string) {
  await box.runScript(`mkfifo ${name}.in`);
  const pane = await openScript(
    phux,
    `stty raw -echo; printf .; cat <> ~/${name}.in & exec cat > ~/${name}.answers`,
    { cols: 30, rows: 8 },
  );
  await pane.wait({ until: ".", timeout_ms });
  let position = 1;
  return {
    pane,
    readReplies: () => box.readFile(`${name}.answers`),
    printBytes: async (bytes: Buffer) => {
      await box.runScript(`cat > ${name}.in`, { stdin: bytes });
      position += bytes.length;
      await expect
        .poll(async () => (await pane.snapshot()).position, { timeout: timeout_ms, interval: 5 })
        .toBe(position);
    },
  };
}

async function readPaneState(pane: Pane) {
  const { text } = await pane.capture({ scrollback: 0, ansi: true });
  return { ...(await pane.snapshot({ scrollback: 0, cells: true })), pane: 0, text };
}

const setupSequence = [
  "\x1b]2;a title\x07\x1b]8;;http://example.test\x1b\\link\x1b]8;;\x1b\\\r\n",
  "\x1b[?25l\x1b[?1002h\x1b[?1006h\x1b[5 q\x1b[?1h\x1b[?2004h\x1b[>1u",
  "\x1b[4:3mcurly 👨‍👩‍👧 中\x1b[2;3H\x1b7\x1b[2;6r\x1b(0lqk\x1b[c",
].join("");
/** Reveals the invisible state: scroll region, saved cursor, charset, attributes and modes. */
const probeSequence = `lqk\x1b8x\x1b[6H\n\n\x1bP$qr\x1b\\\x1bP$q q\x1b\\\x1b[?1006$p\x1b[?1002$p\x1b[?u`;

it("rebuilds a pane as if never interrupted, from any byte and across resizes", async () => {
  const [referencePane, restarted] = [
    await openScriptedPane("steady"),
    await openScriptedPane("restarted"),
  ];
  const random = createSeededRandom();
  const pickRandomInt = (limit: number) => Math.floor(random() * limit);
  // Large enough to trigger a checkpoint. Rounds without it recover from an earlier checkpoint.
  const log = `\x1bc${"\x1b[32ma green line that is long enough to wrap\x1b[m\r\n".repeat(800)}`;

  for (let round = 0; round < 6; round++) {
    const bytes = Buffer.from(setupSequence);
    const splitOffset = round === 0 ? bytes.length : pickRandomInt(bytes.length);
    const size = { cols: 10 + pickRandomInt(40), rows: 7 + pickRandomInt(10) };
    const runRound = async (
      { pane, printBytes }: typeof referencePane,
      interrupt?: () => Promise<unknown>,
    ) => {
      await pane.resize(size);
      if (round % 2 === 0) await printBytes(Buffer.from(log));
      await printBytes(bytes.subarray(0, splitOffset));
      await pane.wait({ idle_ms: 220 });
      await interrupt?.();
      await printBytes(Buffer.concat([bytes.subarray(splitOffset), Buffer.from(probeSequence)]));
      await pane.sendKeys(["Up", "S-Enter"]);
      await pane.paste(`round ${round}`);
      return readPaneState(pane);
    };
    const expected = await runRound(referencePane);
    const restart = round === 1 ? () => box.runOk("server", "restart") : () => killServer(phux);
    expect(await runRound(restarted, restart)).toEqual(expected);
    expect(expected).toMatchObject({ title: "a title", cursor: { visible: false } });
    await expect.poll(referencePane.readReplies).toContain(`\x1b[200~round ${round}`);
    await expect.poll(restarted.readReplies).toBe(referencePane.readReplies());
  }
  expect(referencePane.readReplies()).toContain(
    "\x1b[?62;22c\x1bP1$r2;6r\x1b\\\x1bP1$r5 q\x1b\\\x1b[?1006;1$y",
  );
});

it("keeps a shell's process, screen, metadata and positions", async () => {
  const pane = await openPane(phux, ["bash"]);
  const { output: pid } = await pane.run("seq 100 >&2; echo $$");
  await pane.tag(["kept"]);
  await pane.meta.set("note", "of the pane");
  await phux.meta.set("note", "of the server");
  await pane.wait({ free: true });
  const before = await readPaneState(pane);

  await killServer(phux);
  expect(await readPaneState(pane)).toEqual(before);
  expect((await pane.run("seq 100 >&2; echo $$")).output).toBe(pid);
  expect((await pane.meta.get("note")).value).toBe("of the pane");
  expect((await phux.meta.get("note")).value).toBe("of the server");
  expect((await phux.pane("#kept")).terminal).toBe(pane.terminal);
  await pane.wait({ regex: "^100$", since: before.position, timeout_ms: 0 });
});

it("reports the status and final output of children that exited while there was no server", async () => {
  await box.runScript("mkfifo exits dies");
  const exits = await openScript(phux, "cat ~/exits; exit 7");
  const dies = await openScript(phux, "cat ~/dies; kill -9 $$");
  const children = await Promise.all([exits.procs(), dies.procs()]);
  const { pid } = await box.getPids();
  process.kill(pid, "SIGSTOP");
  await box.runScript("echo last > exits; echo words > dies");
  await Promise.all(children.map(({ procs }) => waitForExit(procs[0]!.pid)));
  process.kill(pid, "SIGKILL");

  expect((await exits.exited()).exit).toMatchObject({ status: 7, signal: null });
  expect((await dies.exited()).exit).toMatchObject({ status: null, signal: 9 });
  expect([await captureAllText(exits), await captureAllText(dies)]).toEqual(["last\n", "words\n"]);
});
