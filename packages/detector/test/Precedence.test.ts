import { Detection } from "@phux/protocol/Detection";
import * as Schema from "effect/Schema";
import { describe, expect, it } from "vitest";
import { attentionOf, readAgentRecord } from "../src/index.ts";
import { TrackerFixture, screens } from "./TrackerFixture.ts";

const encodeBase64 = (text) => Buffer.from(text).toString("base64");
const createDeclaration = (state, overrides = {}) => ({
  type: "declare",
  record: { name: "deploy", state, ...overrides },
});
const getDecidingSource = (pane) => [pane.tracker.detection.sources[0].kind, pane.state];

it("ranks a declaration, a session, OSC 7501, a hook and the screen in that order", () => {
  const pane = TrackerFixture.createWithClaude();
  expect(getDecidingSource(pane)).toEqual(["screen", "idle"]);
  expect(getDecidingSource(pane.reportHook("blocked"))).toEqual(["hook", "blocked"]);
  expect(getDecidingSource(pane.reportStatus("state=idle").reportHook("working"))).toEqual([
    "program_status",
    "idle",
  ]);
  expect(getDecidingSource(pane.emitSessionEvent("prompt"))).toEqual(["stream", "working"]);
  expect(getDecidingSource(pane.sendObservation(createDeclaration("done")))).toEqual([
    "agent_record",
    "done",
  ]);
  expect(Schema.is(Detection)(pane.tracker.detection)).toBe(true);
  expect(getDecidingSource(pane.sendObservation({ type: "declare", record: null }))).toEqual([
    "stream",
    "working",
  ]);
  expect(getDecidingSource(pane.emitSessionEvent("session_end"))).toEqual([
    "program_status",
    "idle",
  ]);
});

it("ends a session's state, and its question, on a newer OSC 7501 report that disagrees", () => {
  const pane = TrackerFixture.createWithClaude()
    .emitSessionEvent("prompt")
    .emitSessionEvent("ask", { id: "a", question: "Run it?" });
  expect(pane.reportStatus("state=blocked").tracker.question).toMatchObject({ id: "a" });
  expect([pane.reportStatus("state=working").state, pane.tracker.question]).toEqual([
    "working",
    null,
  ]);
  expect(pane.emitSessionEvent("tool_start").reportStatus("state=idle").outcomes).toEqual([
    "interrupted",
  ]);
});

it("blocks on a permission notification but not on an idle one", () => {
  expect(
    TrackerFixture.createWithClaude().emitSessionEvent("notification", { kind: "idle" }).state,
  ).toBe("idle");
  expect(
    TrackerFixture.createWithClaude().emitSessionEvent("notification", { kind: "permission" })
      .state,
  ).toBe("blocked");
});

it("ignores hooks from an unrecognised program", () => {
  const { tracker } = new TrackerFixture()
    .runCommand("job", "make")
    .advanceTime(600)
    .reportHook("working")
    .emitSessionEvent("prompt");
  expect([tracker.manifest, tracker.record]).toEqual([undefined, null]);
});

describe("a declared record", () => {
  it("keeps its identity while the state is filled in", () => {
    const pane = TrackerFixture.createWithClaude().sendObservation(
      createDeclaration("unknown", { session: "fleet" }),
    );
    const record = { name: "deploy", kind: "claude", state: "idle", session: "fleet" };
    expect(pane.tracker.record).toEqual(record);
  });

  it("loses its state and attention when a recognised agent departs", () => {
    const pane = TrackerFixture.createWithClaude().sendObservation(
      createDeclaration("done", { attention: "high" }),
    );
    expect(pane.quitToShell().advanceTime(1000).tracker.record).toEqual({
      name: "deploy",
      state: "unknown",
    });
  });

  it.each([
    ["working", ["bash", "deploy.sh"], "unknown"],
    ["blocked", ["terraform"], "unknown"],
    ["done", ["terraform"], "done"],
    ["working", ["node", "/opt/phux/dist/phux.cjs", "agent", "set"], "working"],
    ["working", ["/bin/sh", "/usr/bin/phux", "agent", "set"], "working"],
  ])("with state %s from %j becomes %s when that job ends", (state, argv, expectedState) => {
    const pane = new TrackerFixture()
      .runCommand("job", ...argv)
      .advanceTime(600)
      .sendObservation(createDeclaration(state))
      .advanceTime(600);
    expect([pane.state, pane.quitToShell().advanceTime(1000).state]).toEqual([
      state,
      expectedState,
    ]);
  });

  it("outlives a job that did not write it", () => {
    const pane = new TrackerFixture().runCommand("job", "make").advanceTime(600);
    pane.sendObservation({ ...createDeclaration("working"), external: true });
    expect(pane.quitToShell().advanceTime(1000).state).toBe("working");
  });

  it("is read leniently", () => {
    expect([[], "x", null, { name: " " }].map(readAgentRecord)).toEqual([null, null, null, null]);
    const record = readAgentRecord({ name: "a", state: "odd", attention: "odd", kind: 1 });
    expect(record).toEqual({ name: "a", state: "unknown", attention: "normal" });
    expect(attentionOf({ name: "a", state: "blocked" })).toBe("high");
  });
});

describe("status records", () => {
  const listRecordIds = (pane) => pane.tracker.programStatus?.record_ids ?? [];

  it("project the most urgent one, with an inherited app", () => {
    const pane = new TrackerFixture()
      .reportStatus("state=working:app=ship")
      .reportStatus("state=error:id=db/migrate");
    const record = { name: "ship", kind: "ship", state: "done", attention: "high" };
    expect(pane.reportStatus("state=done:id=web").tracker.record).toEqual(record);
    expect([pane.tracker.detection.error, pane.outcomes]).toEqual([true, ["error"]]);
    expect(pane.tracker.programStatus.active).toEqual({
      id: "db/migrate",
      state: "error",
      app: "ship",
    });
  });

  it("keep hidden characters out of names and explanations", () => {
    const text = encodeBase64("a\u202eb");
    const { tracker } = new TrackerFixture().reportStatus(`state=idle:title=${text}:msg=${text}`);
    expect(tracker.record).toEqual({ name: "ab", kind: "program", state: "idle" });
    expect(tracker.detection.explanation).toBe("the program reports idle: ab");
    expect(tracker.programStatus.active.msg).toBe("a\u202eb");
  });

  it("are cleared by subtree, by a shell prompt if busy, and by a reset", () => {
    const pane = new TrackerFixture();
    for (const id of ["a", "a/b", "ab"]) pane.reportStatus(`state=done:id=${id}`);
    pane
      .reportStatus("state=working")
      .reportStatus("state=clear:id=a")
      .reportStatus("state=clear:id=b d");
    expect(listRecordIds(pane)).toEqual(["", "ab"]);
    expect(listRecordIds(pane.sendObservation({ type: "prompt_mark" }))).toEqual(["ab"]);
    expect([listRecordIds(pane.sendObservation({ type: "reset" })), pane.tracker.record]).toEqual([
      [],
      null,
    ]);
  });

  it("are limited to 256, evicting the least recently updated", () => {
    const pane = new TrackerFixture();
    for (const id of [...Array(256).keys(), 0, 256]) pane.reportStatus(`state=idle:id=${id}`);
    expect(listRecordIds(pane)).toHaveLength(256);
    expect(["0", "1"].map((id) => listRecordIds(pane).includes(id))).toEqual([true, false]);
  });

  it("never mask a later program", () => {
    const pane = new TrackerFixture()
      .runCommand("one", "deploy")
      .reportStatus("state=error:id=a")
      .advanceTime(600);
    expect(pane.quitToShell().advanceTime(1000).state).toBe("done");
    expect(
      pane.runCommand("two", "build").reportStatus("state=working:id=b").advanceTime(600).state,
    ).toBe("working");
    pane.reportStatus("state=done:id=b").quitToShell().advanceTime(1000);
    expect(
      pane.runCommand("agent", "claude").drawScreen(screens.dialog()).advanceTime(1000).state,
    ).toBe("blocked");
  });

  it("are removed when their agent is killed", () => {
    const pane = TrackerFixture.createWithClaude()
      .reportStatus("state=working:app=claude-code")
      .advanceTime(200);
    expect(pane.tracker.record).toEqual({ name: "claude", kind: "claude", state: "working" });
    pane.quitToShell().sendObservation({ type: "prompt_mark" }).advanceTime(1000);
    expect([pane.tracker.record, pane.outcomes]).toEqual([null, ["departed"]]);
  });
});

describe("a question", () => {
  const title = { type: "title", title: "phux-ask[t]:Ship??s=yes|no" };
  const ask = { type: "ask", question: { id: "a", question: "Sure?", suggestions: [] } };
  const getQuestionId = (pane) => pane.tracker.question?.id;

  it("in the title holds until another title", () => {
    const pane = new TrackerFixture().sendObservation(title);
    expect(pane.tracker.detection).toMatchObject({ state: "blocked", attention: "high" });
    expect(
      pane.sendObservation(title).events.filter(({ type }) => type === "question"),
    ).toHaveLength(1);
    expect(getQuestionId(pane.sendObservation({ type: "title", title: "sh" }))).toBeUndefined();
  });

  it("from ask outranks the title until it is withdrawn or answered", () => {
    const pane = new TrackerFixture().sendObservation(title).sendObservation(ask);
    expect([
      getQuestionId(pane),
      getQuestionId(pane.sendObservation({ type: "ask", question: null })),
    ]).toEqual(["a", "t"]);
    expect(getQuestionId(pane.sendObservation(ask).sendObservation({ type: "answered" }))).toBe(
      "t",
    );
    expect(
      getQuestionId(pane.sendObservation({ type: "answered" }).sendObservation(title)),
    ).toBeUndefined();
  });

  it("ends when its agent changes state or departs", () => {
    const createAskingPane = () =>
      TrackerFixture.createWithClaude().sendObservation(ask).advanceTime(5000);
    expect(getQuestionId(createAskingPane())).toBe("a");
    expect(
      getQuestionId(createAskingPane().drawScreen(screens.working()).advanceTime(200)),
    ).toBeUndefined();
    expect(getQuestionId(createAskingPane().quitToShell().advanceTime(1000))).toBeUndefined();
    expect(
      getQuestionId(
        new TrackerFixture()
          .runCommand("job", "make")
          .advanceTime(600)
          .sendObservation(ask)
          .quitToShell()
          .advanceTime(600),
      ),
    ).toBeUndefined();
  });

  it("is rejected if it exceeds its limits", () => {
    const question = { ...ask.question, suggestions: Array(17).fill("x") };
    expect(() => new TrackerFixture().sendObservation({ type: "ask", question })).toThrow(
      "over 16 suggestions",
    );
  });
});
