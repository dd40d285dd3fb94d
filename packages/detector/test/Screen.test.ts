import { ExplainReport } from "@phux/protocol/Detection";
import * as Schema from "effect/Schema";
import { describe, expect, it } from "vitest";
import {
  explain,
  explainCapture,
  parseManifest,
  readCapture,
  readComposer,
  readDialog,
  readReply,
  Rulebook,
  screenFromAnsi,
} from "../src/index.ts";
import { screens } from "./TrackerFixture.ts";

const rulebook = new Rulebook();
const claude = rulebook.get("claude");
const createManifest = (...rules) =>
  parseManifest({ file: "", text: `kind = "a"\nbinaries = []\nrules = [${rules.join()}]` });
const formatRule = (id, region, overrides, match = '{ contains = "X" }') =>
  `{ id = "${id}", region = "${region}", match = ${match}, ${overrides} }`;
const line = "────────";

it.each([
  ["bottom-lines(2)", ["a", "b", "", "c  ", ""], ["b", "c"]],
  ["top-non-empty-lines", ["", "a", "b"], ["a"]],
  ["after-last-rule", [line, "a", "________", "b", "-------"], ["b", "-------"]],
  ["after-last-rule", ["a"], []],
  ["prompt-box", ["│ old │", "a", "╭──╮", "│ > hi │", "╰──╯", "1"], ["", "> hi", ""]],
  ["prompt-box", [line, "> hi", line, "1", "2", "3", "4"], ["> hi"]],
  ["prompt-box", [line, "> hi", line, "1", "2", "3", "4", "5"], []],
  ["osc-progress", [], ["4;3;"]],
])("resolves %s on %j", (region, rows, lines) => {
  const manifest = createManifest(formatRule("a", region, "priority = 0"));
  const { regions } = explain(manifest, { rows, progress: "4;3;" });
  expect(regions.find((found) => found.region === region).lines).toEqual(lines);
});

it.each(["contains", "regex", "line-regex"])("%s ignores how accents are composed", (op) => {
  const findRule = (pattern, row) => {
    const match = `{ ${op} = "${pattern}" }`;
    const rule = formatRule("a", "bottom-lines(2)", 'priority = 0, state = "blocked"', match);
    return explain(createManifest(rule), { rows: [row] }).matched_rule;
  };
  expect(findRule("d\u00e9j\u00e0", "de\u0301ja\u0300")).toBe("a");
  expect(findRule("de\u0301ja\u0300", "d\u00e9j\u00e0")).toBe("a");
  expect(findRule("d\u00e9j\u00e0", "deja")).toBeNull();
});

describe("explain", () => {
  it("prefers the title, then priority, then file order", () => {
    const manifest = createManifest(
      formatRule("low", "viewport", 'state = "idle"'),
      formatRule("first", "viewport", 'state = "blocked", priority = 5'),
      formatRule("second", "viewport", 'state = "done", priority = 5'),
      formatRule("title", "title", 'state = "working", priority = -1'),
      formatRule("pager", "viewport", "skip-state-update = true", '{ regex = "x\\\\ny" }'),
    );
    expect(explain(manifest, { rows: ["x"] }).matched_rule).toBe("first");
    expect(explain(manifest, { rows: ["x"], title: "x" }).matched_rule).toBe("title");
    expect(explain(manifest, { rows: ["x", "y"] }).detector_state).toBe("frozen");
    expect(explain(manifest, { rows: [] })).toMatchObject({
      detector_state: "idle",
      fallback_reason: "no rule matched",
    });
  });

  it("evaluates every node of a rule that does not match", () => {
    const match = `{ all = [{ contains = "no" }, { not = { line-regex = '^b$' } }] }`;
    const manifest = createManifest(formatRule("a", "viewport", 'state = "idle"', match));
    expect(explain(manifest, { rows: ["a", "b"] }).evaluated_rules[0].evidence.children).toEqual([
      { op: "contains", pattern: "no", matched: false },
      {
        op: "not",
        matched: false,
        children: [{ op: "line-regex", pattern: "^b$", matched: true }],
      },
    ]);
  });
});

describe("a capture", () => {
  const createReport = (text, overrides) =>
    explainCapture(rulebook, { kind: "claude-code", path: "-", text, ...overrides });

  it("reads the same with CRLF and a byte-order mark", () => {
    const clean = createReport(`${screens.dialog().join("\n")}\n`);
    expect(clean.explain.state).toBe("blocked");
    expect(Schema.is(ExplainReport)(clean)).toBe(true);
    expect(createReport(`\uFEFF${screens.dialog().join("\r\n")}\r\n`)).toEqual(clean);
  });

  it("in JSON supplies its own title, unless one is given", () => {
    const json = `\uFEFF ${JSON.stringify({ lines: ["a"], cols: 80, title: "◐ Task" })}`;
    expect(createReport(json)).toMatchObject({
      capture: { cols: 80 },
      explain: { state: "working" },
    });
    expect(createReport(json, { title: "Task" }).explain.matched_rule).toBeNull();
    expect(createReport(json, { format: "text" }).capture).toMatchObject({ cols: null, title: "" });
  });

  it.each(["```json", "```", "~~~"])("is read as JSON inside the Markdown fence %s", (fence) => {
    const text = `${fence}\r\n{"lines":["a"]}\r\n${fence.slice(0, 3)}\r\n`;
    expect(readCapture(text)).toMatchObject({ format: "json", screen: { rows: ["a"] } });
  });

  it("is read as JSON after a comment, but as text after a root shell's prompt", () => {
    expect(readCapture('// saved today\n{"lines":["a"]}').screen.rows).toEqual(["a"]);
    expect(readCapture('# cat a.json\n{"name":"a"}').format).toBe("text");
  });

  it("is refused with the name of its invalid field", () => {
    expect(() => readCapture('{"lines":[],"cols":"80"}')).toThrow("(cols: ");
  });

  it.each(["", "{", '{"lines":[1]}', "a\0b\0"])("of %j is refused", (text) => {
    expect(() => readCapture(text)).toThrow(expect.objectContaining({ code: "capture_invalid" }));
  });
});

it("fingerprints a dialog by its content, and counts keys from the selection", () => {
  const [first, moved, other] = [["rm a"], ["rm a", 3], ["rm b"]].map((shown) =>
    readDialog(claude, { rows: screens.dialog(...shown) }),
  );
  expect(moved.fingerprint).toBe(first.fingerprint);
  expect(other.fingerprint).not.toBe(first.fingerprint);
  expect(moved.choices[0].keys).toEqual(["Up", "Up", "Enter"]);
});

it.each([
  ["\x1b[2mTry the tests\x1b[0m", ""],
  ["\x1b[7mT\x1b[27;2mry 日本語\x1b[22m", ""],
  ["\x1b[38;2;128;128;128mTry it\x1b[39m", ""],
  ["\x1b[38:5:244mTry it\x1b[m", ""],
  ["\x1b[48;2;2;2;2mDRAFT\x1b[0m", "DRAFT"],
  ["\x1b[38;2;238;238;238mDRAFT\x1b[0m", "DRAFT"],
  ["D\x1b[2mRAFT\x1b[0m", "DRAFT"],
])("reads the composer text %j as the draft %j", (styled, draft) => {
  const screen = screenFromAnsi(screens.idle([], styled));
  expect(readComposer(claude, screen)).toEqual({ ready: true, draft });
});

it("extracts the reply to the requested prompt", () => {
  const transcript = ["Claude", "❯ one", "  two", "", "● A", "  B", "", "❯ three", "", "● C"];
  const screen = { rows: screens.idle(transcript) };
  expect(readReply(claude, screen, "one two")).toEqual({ text: "A\nB", partial: false });
  expect(readReply(claude, screen)).toEqual({ text: "C", partial: false });
  expect(readReply(claude, screen, "gone").partial).toBe(true);
});
