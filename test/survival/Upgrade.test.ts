// Starts this build on what each release left in its host and store. See `generateFixture.ts`.
import { copyFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { connect } from "@phux/client";
import { beforeAll, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { checkpointPartFormats, stateFormats } from "../../apps/server/src/StateFormats.ts";
import {
  compileKeyPattern,
  serializeEntry,
} from "../../packages/substrate/src/host-connection/StateFormat.ts";
import { readServerLog } from "../support/faults.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";
import { createStateReaders, readState, scenarioPanes } from "./Scenario.ts";

const releasesDirectory = join(import.meta.dirname, "releases");
const box = createSharedSandbox();
let storePath: string;

beforeAll(async () => {
  await box.runOk("server", "start");
  storePath = (await box.runJson("status")).store;
  await box.runOk("server", "stop");
});

function readFixture(release: string) {
  const readText = (name: string) => readFileSync(join(releasesDirectory, release, name), "utf8");
  const frames = readText("host.jsonl")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  return { release, frames, ...JSON.parse(readText("expected.json")) };
}

async function startFromFixture({ release, frames, agentPid }) {
  rmSync(join(dirname(storePath), "server.log"), { force: true });
  copyFileSync(join(releasesDirectory, release, "store.sqlite"), storePath);
  const framesPath = box.writeFile("frames.json", JSON.stringify(frames));
  const program = ["--conditions=phux-source", join(import.meta.dirname, "ReplayHost.ts")];
  const host = box.spawn(process.execPath, ...program, box.socket, framesPath, agentPid);
  onTestFinished(async () => {
    await host.kill();
  });
  await host.waitForOutput("ready");
  const phux = await connect({ socket: box.socket });
  onTestFinished(() => phux.close());
  return phux;
}

/** Returns the sorted keys of the `state_lost` events since the server's start. */
async function readLostKeys(phux): Promise<string[]> {
  await phux.new({ name: "marker", empty: true });
  const keys: string[] = [];
  // A cursor from another server replays the journal from its first event.
  for await (const event of phux.watch({ after: `${"0".repeat(32)}:0` })) {
    if (event.event === "state_lost") keys.push(event.key);
    if (event.name === "marker") break;
  }
  return keys.sort();
}

async function expectPanesToEcho(phux): Promise<void> {
  for (const target of [scenarioPanes.shell, scenarioPanes.agent, scenarioPanes.question]) {
    await phux.call("send-keys", { target, keys: ["still running", "Enter"] });
    await phux.call("wait", { target, until: "still running", include_input: true });
  }
  expect(readServerLog(box)).not.toContain("ended with");
}

it.for(readdirSync(releasesDirectory))("recovers all the state of release %s", async (release) => {
  const fixture = readFixture(release);
  const phux = await startFromFixture(fixture);
  const state = await readState(phux);
  expect(state).toEqual(fixture.state);
  expect(state).toMatchObject({
    tags: { terminals: [{ tags: ["build", "ci"] }] },
    agent: { record: { name: "reviewer" } },
    firstTurn: { text: "you said hello" },
  });
  const { text } = await phux.call("capture", { target: scenarioPanes.shell, scrollback: 0 });
  expect(text.match(/^line \d+ héllo$/gm)).toHaveLength(2500);
  expect(await readLostKeys(phux)).toEqual([]);
  await expectPanesToEcho(phux);
});

describe("an unreadable entry", () => {
  const screen = ["shellScreen", "shellTitle"];
  /** An entry of each format, with the parts of the state that may change if it is lost. */
  const entries: Record<string, string[]> = {
    "abandoned-execs": [],
    config: [],
    hub: ["isHub"],
    "recent-focus": ["recentFocus"],
    "views/colors": [],
    "meta/terminal:1/note": ["paneMetadata"],
    "suspect/1": [],
    "pane/1/checkpoint/state": screen,
    "pane/1/checkpoint/1": screen,
    "pane/1/recorded": [],
    "pane/2/agent/state": ["agent"],
    "pane/2/agent/session": ["sessionLog"],
    "pane/2/log/5/1": ["sessionLog"],
    "turn/2-1": ["firstTurn"],
    [`prompt/${"c".repeat(32)}`]: ["firstTurn"],
  };

  /** Starts a server, checks that only `affectedParts` have changed, and returns the lost keys. */
  async function recoverAndListLosses(fixture, affectedParts: string[] = []): Promise<string[]> {
    const phux = await startFromFixture(fixture);
    for (const [name, readPart] of Object.entries(createStateReaders(phux))) {
      if (affectedParts.includes(name)) continue;
      expect({ [name]: await readPart() }).toEqual({ [name]: fixture.state[name] });
    }
    const lostKeys = await readLostKeys(phux);
    for (const key of lostKeys) expect(readServerLog(box)).toContain(`entry '${key}'`);
    await expectPanesToEcho(phux);
    return lostKeys;
  }

  function replaceEntry(key: string, transformBytes: (bytes: Buffer) => Buffer) {
    const fixture = readFixture("0.1.0");
    if (!fixture.frames.some(({ message }) => message.key === key)) {
      fixture.frames.unshift({ message: { type: "stored", key }, base64: "" });
    }
    const frame = fixture.frames.find(({ message }) => message.key === key);
    frame.base64 = transformBytes(Buffer.from(frame.base64, "base64")).toString("base64");
    return fixture;
  }

  it("is tested for every format", () => {
    const untestedFormats = stateFormats.filter(
      (format) => !Object.keys(entries).some((key) => compileKeyPattern(format.key).test(key)),
    );
    expect(untestedFormats).toEqual([]);
  });

  describe.for(Object.entries(entries))("%s", ([key, affectedParts]) => {
    // A grid cannot be restored without one of its history blocks.
    const gridKeys = key === "pane/1/checkpoint/1" ? ["pane/1/checkpoint/state/grid"] : [];

    // The saved configuration is read only when config.toml is invalid.
    beforeEach(() => {
      const path = box.writeFile(".config/phux/config.toml", key === "config" ? "not toml" : "");
      return () => rmSync(path);
    });

    it.for([
      ["too new", (payload) => Buffer.concat(serializeEntry({ version: 999, payload }))],
      [
        "corrupt",
        (payload) => Buffer.concat([...serializeEntry({ version: 1, payload }), Buffer.of(0)]),
      ],
    ] as const)("is lost alone if it is %s", async ([, transformBytes]) => {
      const fixture = replaceEntry(key, transformBytes);
      expect(await recoverAndListLosses(fixture, affectedParts)).toEqual([key, ...gridKeys]);
    });
  });

  it("is lost alone if it is a tracker of a later version", async () => {
    const key = "pane/2/agent/state";
    const fixture = replaceEntry(key, (bytes) =>
      Buffer.from(bytes.toString().replace('"version":1', '"version":2')),
    );
    expect(await recoverAndListLosses(fixture, entries[key])).toEqual([key]);
  });

  it("is not reported for a released configuration that replaces an invalid file", async () => {
    const path = box.writeFile(".config/phux/config.toml", "not toml");
    onTestFinished(() => rmSync(path));
    expect(await recoverAndListLosses(readFixture("0.1.0"))).toEqual([]);
    expect(readServerLog(box)).toContain("keeping the previous settings");
  });

  it.for([
    ["corrupt", (names) => ({ parts: Object.fromEntries(names.map((name) => [name, "corrupt"])) })],
    [
      "too new",
      (names) => ({ partVersions: Object.fromEntries(names.map((name) => [name, 999])) }),
    ],
  ] as const)(
    "does not cost the screen if it is a %s checkpoint part",
    async ([, createFields]) => {
      const fixture = readFixture("0.1.0");
      const partKeys: string[] = [];
      for (const frame of fixture.frames) {
        if (!frame.message.key?.endsWith("/checkpoint/state")) continue;
        const checkpoint = deserialize(Buffer.from(frame.base64, "base64"));
        // Every pane now has these parts, which the release lacked.
        Object.assign(checkpoint.parts, { erased: null, "open-line": null });
        const names = Object.keys(checkpoint.parts);
        partKeys.push(...names.map((name) => `${frame.message.key}/${name}`));
        frame.base64 = serialize({ ...checkpoint, ...createFields(names) }).toString("base64");
      }
      expect(new Set(partKeys.map((key) => key.split("/").at(-1)))).toEqual(
        new Set(checkpointPartFormats.map(({ name }) => name)),
      );
      expect(await recoverAndListLosses(fixture)).toEqual(partKeys.sort());
    },
  );

  it.for([
    ["corrupt", { argv: 0, kind: 0 }],
    ["too new", { version: 999 }],
  ] as const)("does not cost the pane if it is a %s label or annotation", async ([, fields]) => {
    const fixture = readFixture("0.1.0");
    const messages = fixture.frames.map(({ message }) => message);
    Object.assign(messages.find(({ type }) => type === "hello").panes[0].label, fields);
    Object.assign(
      messages.findLast(({ pane, note }) => pane === 1 && note?.memo).note.memo,
      fields,
    );
    expect(await recoverAndListLosses(fixture)).toEqual(["pane/1/annotation", "pane/1/label"]);
  });
});
