import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  ClipboardReader,
  parseAskTitle,
  parseProgress,
  parseStatusReport,
  statusQueryReply,
} from "../src/index.ts";

const encodeBase64 = (text) => Buffer.from(text).toString("base64");
const assertProperty = (property) => fc.assert(property, { seed: 7501, numRuns: 500 });
const text = fc.string({ unit: "grapheme", minLength: 1, maxLength: 8 });

describe("OSC 7501", () => {
  const segment = fc.stringMatching(/^[A-Za-z0-9_.+-]{1,15}$/);
  const record = fc.record(
    {
      id: fc.array(segment, { minLength: 1, maxLength: 8 }).map((parts) => parts.join("/")),
      state: fc.constant("blocked"),
      kind: fc.constantFrom("permission", "question", "auth"),
      progress: fc.integer({ min: 0, max: 100 }),
      app: segment,
      title: text,
      msg: text,
    },
    { requiredKeys: ["id", "state"], noNullPrototype: true },
  );

  it("round-trips any record, among invalid pairs, with or without padding", async () => {
    const junk = fc.constantFrom("", "bare", "other=1", "STATE=idle", "msg=a b", "app=é");
    await assertProperty(
      fc.property(record, junk, fc.boolean(), (sent, extra, isPadded) => {
        const encodeValue = (value) =>
          isPadded ? encodeBase64(value) : encodeBase64(value).replace(/=+$/, "");
        const pairs = Object.entries(sent).map(
          ([key, value]) =>
            ` ${key} = ${key === "title" || key === "msg" ? encodeValue(value) : value}`,
        );
        expect(parseStatusReport(["state=idle", ...pairs, extra].join(":"))).toEqual(sent);
      }),
    );
  });

  it("rejects control characters, and never applies an invalid id to the root record", async () => {
    const bytes = fc.uint8Array({ maxLength: 4 });
    const id = fc.string({ maxLength: 6 }).filter((value) => !value.includes(":"));
    await assertProperty(
      fc.property(bytes, id, (msg, path) => {
        const report = parseStatusReport(`state=done:msg=${encodeBase64(msg)}`);
        if (report?.msg) expect(encodeBase64(report.msg)).toBe(encodeBase64(msg));
        expect(report?.msg ?? "").not.toMatch(/\p{Cc}/u);
        expect(parseStatusReport(`state=clear:id=${path}`)?.id).not.toBe("");
      }),
    );
  });

  it.each([
    ["msg", (n) => `msg=${encodeBase64("x".repeat(n))}:msg=`, 2048],
    ["title", (n) => `title=${encodeBase64("x".repeat(n))}`, 192],
    ["app", (n) => `app=${"x".repeat(n)}:app=a`, 32],
    ["key", (n) => `${"x".repeat(n)}=1`, 16],
    ["segment", (n) => `id=${"x".repeat(n)}`, 32],
    ["depth", (n) => `id=${Array(n).fill("x").join("/")}`, 8],
    ["id", (n) => `id=${`${"x".repeat(24)}/`.repeat(4).padEnd(n, "x")}`, 128],
    ["sequence", (n) => "x=".padEnd(n - "\x1b]7501;state=idle:\x1b\\".length, "x"), 4096],
  ])("enforces the %s limit exactly", (_, pair, maxSize) => {
    expect(parseStatusReport(`state=idle:${pair(maxSize)}`)).not.toBeNull();
    expect(parseStatusReport(`state=idle:${pair(maxSize + 1)}`)).toBeNull();
  });

  it("drops invalid optional values, and discards a report with an invalid required one", () => {
    const report = parseStatusReport("state=working:kind=auth:progress=101:app=a/b:title=");
    expect(report).toEqual({ id: "", state: "working" });
    expect(parseStatusReport("state=working:progress=007").progress).toBe(7);
    expect(parseStatusReport("state=done:progress=7").progress).toBeUndefined();
    for (const bad of ["?", "app=a", "state=Idle", "state=idle:id=a//b", "state=idle:msg=A"]) {
      expect(parseStatusReport(bad)).toBeNull();
    }
  });

  it("answers only the query, with its terminator", () => {
    const reply = "?:states=idle,working,done,blocked,error:kinds=permission,question,auth";
    expect(statusQueryReply("?", "\x07")).toBe(`\x1b]7501;${reply}\x07`);
    expect(statusQueryReply(reply, "\x07")).toBeNull();
  });
});

describe("phux-ask titles", () => {
  it("round-trip any question", async () => {
    const word = text.filter((value) => value.trim() !== "" && !/\]|\||\?s=/.test(value));
    await assertProperty(
      fc.property(word, word, fc.array(word, { maxLength: 16 }), (id, question, suggestions) => {
        const title = `phux-ask[${id}]:${question}?s=|${suggestions.join("||")}`;
        expect(parseAskTitle(title)).toEqual({ id, question, suggestions });
      }),
    );
  });

  it("parse to a valid question or null, for any text after the prefix", async () => {
    const pieces = fc.array(fc.constantFrom("[", "]", ":", "?s=", "|", " ", "a", "é"));
    await assertProperty(
      fc.property(pieces, (parts) => {
        const title = `phux-ask${parts.join("")}`;
        const parsedQuestion = parseAskTitle(title);
        if (parsedQuestion) expect(parsedQuestion.question).toMatch(/^(?!.*\?s=).*\S/);
        if (!title.includes(":")) expect(parsedQuestion).toBeNull();
        expect(parseAskTitle(` ${title}`)).toBeNull();
      }),
    );
  });

  it("may omit the id, and must not exceed the limits", () => {
    expect(parseAskTitle("phux-ask:Go?")).toEqual({ id: "", question: "Go?", suggestions: [] });
    expect(parseAskTitle(`phux-ask:${"x".repeat(4097)}`)).toBeNull();
  });
});

it("reads OSC 9;4 and no other OSC 9", () => {
  expect(parseProgress("4;1;40")).toEqual({ state: "set", percent: 40 });
  expect(parseProgress("4;3;")).toEqual({ state: "indeterminate", percent: null });
  expect(["4;5", "4 tests passed", "9;/tmp"].map(parseProgress)).toEqual([null, null, null]);
});

describe("clipboard writes", () => {
  it("are UTF-8 of 1 MiB at most, and never reads or clears", () => {
    const reader = new ClipboardReader();
    const maxSize = "x".repeat(1 << 20);
    expect(reader.read(52, `p;${encodeBase64("é")}`)).toBe("é");
    expect(reader.read(1337, `Copy=:${encodeBase64("a")}`)).toBe("a");
    expect(reader.read(52, `;${encodeBase64(maxSize)}`)).toHaveLength(maxSize.length);
    for (const data of ["?", "", "!", "/w==", encodeBase64(`${maxSize}x`)]) {
      expect(reader.read(52, `c;${data}`)).toBeNull();
    }
  });

  it("are assembled from kitty's chunks", () => {
    const reader = new ClipboardReader();
    const formatChunk = (mime, data) =>
      `type=wdata:mime=${encodeBase64(mime)};${encodeBase64(data)}`;
    const sendChunks = (...chunks) =>
      ["type=write", ...chunks, "type=wdata"].map((p) => reader.read(5522, p)).at(-1);
    const [first, second] = [[0xc3], [0xa9]].map((bytes) => formatChunk("text/plain", bytes));
    expect(sendChunks(first, formatChunk("image/png", "x"), second)).toBe("é");
    expect(sendChunks(...Array(2).fill(formatChunk("text/plain", "x".repeat(600_000))))).toBeNull();
    expect(sendChunks(formatChunk("text/html", "x"))).toBeNull();
  });
});
