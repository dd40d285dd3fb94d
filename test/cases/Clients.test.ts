import type { Phux, WatchEvent } from "@phux/client";
import { encodeJsonFrame } from "@phux/protocol/Framing";
import { limits } from "@phux/protocol/Limits";
import * as fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { readServerLog } from "../support/faults.ts";
import { openPane, openScript } from "../support/panes.ts";
import { helloFrame, RawClient } from "../support/RawClient.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";

const box = createSharedSandbox();
const createRunOptions = (numRuns: number) => ({
  seed: Number(process.env.PHUX_TEST_SEED ?? 1),
  numRuns: Number(process.env.PHUX_TEST_RUNS ?? numRuns),
});
let phux: Phux;

beforeAll(async () => {
  phux = await box.connect();
});

afterAll(() => {
  // The server logs every defect, and the host logs every server crash.
  if (/ (error|warn) /.test(readServerLog(box))) throw new Error(readServerLog(box));
});

describe("a client that stops reading", () => {
  it("has its requests paused, and then receives every response", async () => {
    const pane = await openScript(phux, "yes $(printf %080d 0) | head -24; echo full; cat");
    await pane.wait({ until: "full" });
    const target = pane.terminal;
    const snapshots = Array.from({ length: 10_000 }, (_, id) =>
      encodeJsonFrame({ id, op: "snapshot", input: { target } }),
    );
    const last = { id: 10_000, op: "meta.set", input: { target, key: "reached", value: "yes" } };
    using client = new RawClient(box.socket, helloFrame, ...snapshots, encodeJsonFrame(last));
    await pane.wait({ idle_ms: 1000 });
    expect((await pane.meta.get("reached")).value).toBeNull();

    let responseCount = 0;
    for await (const { id, result } of client.readMessages()) {
      if (result && ++responseCount && id === last.id) break;
    }
    expect(responseCount).toBe(10_001);
  });

  it("receives a gap for the events that it missed, while others are served", async () => {
    const titles = `seq 6000 | while read n; do printf '\\033]2;%s\\a' $n; done`;
    const pane = await openScript(phux, `read _; ${titles}; echo finished`);
    const stalled = pane.watch();
    await pane.sendKeys(["Enter"]);
    await pane.wait({ until: "finished" });

    const events: WatchEvent[] = await Array.fromAsync(stalled);
    const receivedCount = events.filter(({ event }) => event === "title_changed").length;
    const missedCount = events.reduce(
      (sum, event) =>
        sum + ("first_missing" in event ? event.last_missing - event.first_missing + 1 : 0),
      0,
    );
    expect(receivedCount).toBeLessThan(6000);
    expect(receivedCount + missedCount).toBeGreaterThanOrEqual(6000);
    expect(events.at(-1)).toMatchObject({ event: "pane_closed" });
  });
});

describe("random input", () => {
  it("in frames gets a response or a refusal, never a server error", async () => {
    const frameBody = (body: Uint8Array) => Buffer.concat([Buffer.of(0, 0, 0, body.length), body]);
    const op = fc.constantFrom("ls", "snapshot", "watch", "meta.get", "__proto__", "constructor");
    const field = fc.constantFrom("target", "tail", "key", "scope", "after", "__proto__");
    const input = fc.oneof(fc.jsonValue(), fc.dictionary(field, fc.jsonValue()));
    const bytes = fc.oneof(
      fc.uint8Array(),
      fc.uint8Array().map(frameBody),
      fc.jsonValue().map(encodeJsonFrame),
      fc.record({ id: fc.oneof(fc.nat(3), fc.double()), op, input }).map(encodeJsonFrame),
      fc.record({ id: fc.nat(3), credit: fc.integer() }).map(encodeJsonFrame),
      fc.record({ hello: fc.jsonValue(), grants: fc.array(fc.string()) }).map(encodeJsonFrame),
    );
    await fc.assert(
      fc.asyncProperty(
        fc.boolean(),
        fc.array(bytes, { maxLength: 4 }),
        async (sendsHello, parts) => {
          using client = new RawClient(box.socket, ...(sendsHello ? [helloFrame] : []), ...parts);
          client.socket.end();
          for await (const { refused, error } of client.readMessages()) {
            expect((refused ?? error)?.error.code).not.toBe("server_error");
          }
        },
      ),
      createRunOptions(200),
    );
  });

  it("as a selector resolves to a pane or fails with a selector error", async () => {
    await phux.new({ name: "s", command: ["cat"] });
    const parts = ["@", "#", "%", "^", ":", ".", "/", "=", "s", "0", "1", "-1", "1e9", "abcdef"];
    const part = fc.oneof(fc.constantFrom(...parts), fc.string({ unit: "binary", maxLength: 2 }));
    await fc.assert(
      fc.asyncProperty(fc.array(part, { maxLength: 6 }), async (words) => {
        const resolved = await phux.pane(words.join("")).then(
          ({ terminal }) => terminal,
          ({ code }) => code,
        );
        expect(resolved).toMatch(/^(@\d+|invalid_selector|no_such_target|unknown_host)$/);
      }),
      createRunOptions(500),
    );
  });

  it.for(["", "\\033[>31u", "\\033[?1h\\033[>4;2m"])(
    "as keys is delivered in full, after %j",
    async (modes) => {
      const file = `keys${modes.length}`;
      const pane = await openScript(phux, `stty raw -echo; printf '${modes}ok'; cat > ~/${file}`);
      await pane.wait({ until: "ok" });
      const modifiers = fc.array(fc.constantFrom("C-", "M-", "S-", "c-", "-"), { maxLength: 4 });
      const name = fc.oneof(
        fc.constantFrom("Enter", "Tab", "Up", "F1", "F13", "Space", "BSpace", "Escape", "@", "?"),
        fc.string({ unit: "binary", maxLength: 2 }),
      );
      const word = fc.tuple(modifiers, name).map(([before, key]) => before.join("") + key);
      let sentBytes = 0;
      await fc.assert(
        fc.asyncProperty(fc.array(word, { minLength: 1, maxLength: 4 }), async (keys) => {
          sentBytes += (await pane.sendKeys(keys)).bytes;
        }),
        createRunOptions(200),
      );
      await expect
        .poll(() => Buffer.byteLength(box.readFile(file)), { timeout: 10_000 })
        .toBe(sentBytes);
    },
  );
});

describe("past a limit", () => {
  const createText = (length: number) => "x".repeat(length);
  const createWords = (length: number) => Array.from({ length }, (_, index) => `w${index}`);

  it("a request is refused, and changes nothing", async () => {
    const pane = await openPane(phux, ["sh"]);
    await pane.tag(createWords(limits.tagsPerPane));
    await pane.wait({ free: true });
    // The server sets this key asynchronously, after the pane starts.
    await expect
      .poll(async () => (await pane.meta.list()).keys, { timeout: 10_000 })
      .toContain("phux.pane-occupant/v1");
    const readState = async () => [
      await phux.tree(),
      await pane.snapshot(),
      await pane.meta.list(),
    ];
    const before = await readState();

    const attempts = {
      requestBytes: [pane.paste(createText(limits.requestBytes)), "input_too_large"],
      inputBytes: [pane.paste(createText(limits.inputBytes + 13)), "input_too_large"],
      commandBytes: [pane.run(createText(limits.commandBytes + 1)), "input_too_large"],
      gridSide: [pane.resize({ cols: limits.gridSide + 1, rows: 1 }), "invalid_argument"],
      patternLength: [
        pane.wait({ regex: createText(limits.patternLength + 1) }),
        "invalid_argument",
      ],
      nameBytes: [phux.new({ name: createText(limits.nameBytes + 1) }), "invalid_session_name"],
      argvItems: [phux.spawn({ command: createWords(limits.argvItems + 1) }), "invalid_argument"],
      retainSeconds: [phux.spawn({ retain_secs: limits.retainSeconds + 1 }), "invalid_argument"],
      tagsPerPane: [pane.tag(["another"]), "limit_exceeded"],
      metadataValueBytes: [
        pane.meta.set("k", createText(limits.metadataValueBytes + 1)),
        "limit_exceeded",
      ],
      promptBytes: [pane.agent.prompt(createText(limits.promptBytes + 1)), "input_too_large"],
      archiveSessions: [
        phux.workspace.restore({
          archive: {
            schema_version: 2,
            sessions: createWords(limits.archiveSessions + 1).map((name) => ({ name })),
          },
        }),
        "invalid_archive",
      ],
      grants: [
        box.connect({ grants: createWords(limits.grants + 1).fill("*@global") }),
        "invalid_grant",
      ],
      helloBytes: [box.connect({ grants: [createText(limits.helloBytes)] }), "invalid_frame"],
      socketPathBytes: [
        box.connect({ socket: `${box.root}/${createText(limits.socketPathBytes)}` }),
        "invalid_argument",
      ],
    } as const;
    const outcomes = Object.entries(attempts).map(async ([limit, [attempt, expected]]) => {
      const code = await attempt.then(
        () => "accepted",
        (error) => error.code,
      );
      expect({ limit, code }).toEqual({ limit, code: expected });
    });
    await Promise.all(outcomes);
    expect(await readState()).toEqual(before);
  });

  it("an answer or an agent's record is refused", async () => {
    await using pane = await openPane(phux, ["cat"]);
    const target = pane.terminal;
    await phux.call("ask", { target, id: "q", question: "Why?" });
    await expect(
      pane.agent.answer({ id: "q", text: createText(limits.answerBytes + 1) }),
    ).rejects.toThrow(`at most ${limits.answerBytes} bytes`);
    await phux.call("agent.session.open", { target, provider: "robo" });
    const data = { text: createText(limits.agentRecordBytes) };
    await expect(phux.call("agent.emit", { target, type: "provider_raw", data })).rejects.toThrow(
      `at most ${limits.agentRecordBytes} bytes`,
    );
  });

  it("a recorder that does not read skips to the current screen", async () => {
    const bytes = limits.recordingBacklogBytes * 1.6;
    const pane = await openScript(
      phux,
      `read _; yes ${createText(79)} | head -c ${Math.round(bytes)}`,
    );
    const stalled = pane.record();
    await pane.sendKeys(["Enter"]);
    await pane.exited();
    const events = await Array.fromAsync(stalled, ({ event }) => event);
    expect(events.filter((event) => event !== "output")).toEqual(["start", "gap", "exit"]);
  });

  it("a frame is refused by its length, before it is sent", async () => {
    const header = Buffer.alloc(4);
    header.writeUInt32BE(limits.requestBytes + 1);
    using client = new RawClient(box.socket, helloFrame, header);
    const messages = await Array.fromAsync(client.readMessages());
    expect(messages.at(-1)).toMatchObject({ refused: { error: { code: "invalid_frame" } } });
  });

  it("another concurrent request is refused, and the others complete", async () => {
    const client = await box.connect();
    const pane = await client.pane((await openPane(phux, ["cat"])).terminal);
    const open = Array.from({ length: limits.concurrentRequests }, () => pane.exited());
    await expect(client.ls()).rejects.toMatchObject({ code: "limit_exceeded" });
    await phux.call("signal", { target: pane.terminal, signal: "kill" });
    expect((await Promise.all(open)).at(-1)!.exit).toMatchObject({ signal: 9 });
  });

  it("a run returns the end of its output, with `truncated` set", async () => {
    await using pane = await openPane(phux, ["sh"]);
    const bytes = limits.runOutputBytes + 1e6;
    const { output, truncated } = await pane.run(
      `yes ${createText(99)} | head -c ${bytes}; echo; echo end`,
    );
    expect([truncated, output.slice(0, 100), output.slice(-4)]).toEqual([
      true,
      `${createText(99)}\n`,
      "\nend",
    ]);
    expect(output.length).toBeLessThanOrEqual(limits.runOutputBytes);
  });

  it("a tail stops at `limits.tailRows`", async () => {
    const pane = await openScript(phux, `seq ${limits.tailRows + 100}`);
    await pane.exited();
    const { lines, scrollback, truncated } = await pane.snapshot({ tail: 0 });
    expect([lines.length + scrollback.length, truncated]).toEqual([limits.tailRows, true]);
  });
});
