import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { createCorruptedText } from "../../../test/support/corruption.ts";
import { parseManifest, readRulesFolder, Rulebook } from "../src/index.ts";

const header = 'kind = "robo"\nbinaries = ["robo"]\n';
const formatRule = (id, match = '{ contains = "x" }', region = "viewport", state = "idle") =>
  `[[rules]]\nid = "${id}"\nstate = "${state}"\nregion = "${region}"\nmatch = ${match}\n`;
const createArray = (count, createItem) => Array.from({ length: count }, (_, i) => createItem(i));
const formatAnyPredicate = (count) =>
  `{ any = [${createArray(count, () => '{ contains = "x" }').join()}] }`;
const parseText = (text) => parseManifest({ file: "robo.toml", text });

describe("an invalid manifest", () => {
  it.each([
    ["syntax", `${header}\nname = `, 4, /TOML/],
    ["unknown key", `${header}colour = 1`, 3, /colour: unknown key/],
    ["missing key", 'kind = "robo"', 1, /binaries: required/],
    [
      "state",
      header + formatRule("a") + formatRule("b", undefined, undefined, "busy"),
      10,
      /rules.1.state/,
    ],
    ["region", header + formatRule("a", undefined, "middle"), 6, /unknown region 'middle'/],
    ["row count", header + formatRule("a", undefined, "bottom-lines(0)"), 6, /at least one row/],
    [
      "pattern",
      header + formatRule("a", "{ all = [\n{ regex = '(?=x)' },\n] }"),
      8,
      /regex: error/,
    ],
    ["predicate", header + formatRule("a", "{ has = 'x' }"), 7, /has: unknown key/],
    ["repeated id", header + formatRule("a") + formatRule("a"), 9, /used twice/],
    ["composer", `${header}[composer]\nbottom = 'x'\ntop = '('`, 5, /composer.top/],
    ["length", header + formatRule("a", `{ contains = "${"x".repeat(513)}" }`), 7, /over 512/],
    [
      "depth",
      header + formatRule("a", `${"{ not = ".repeat(8)}{ contains = "x" }${"}".repeat(8)}`),
      7,
      /8 deep/,
    ],
    ["matchers in a rule", header + formatRule("a", formatAnyPredicate(32)), 7, /over 32 matchers/],
    [
      "matchers in all",
      header + createArray(33, (i) => formatRule(i, formatAnyPredicate(31))).join(""),
      167,
      /over 1024/,
    ],
    ["rule count", header + createArray(129, (i) => formatRule(i)).join(""), 3, /128/],
    ["size", header + "#".repeat(256 * 1024), 1, /over 262144 bytes/],
  ])("is reported with the line of its %s", (_, text, line, message) => {
    expect(parseText(text)).toEqual({
      file: "robo.toml",
      line,
      message: expect.stringMatching(message),
    });
  });

  it("is parsed or reported with a valid line number, for any corruption", async () => {
    const validText =
      header +
      formatRule("a", formatAnyPredicate(2)) +
      formatRule("b", "{ regex = '^a+(b|c)$' }", "bottom-lines(3)");
    const property = fc.property(createCorruptedText(validText), (text) => {
      const result = parseText(text);
      if ("rules" in result) return;
      expect(result.line).toBeGreaterThan(0);
      expect(result.line).toBeLessThanOrEqual(text.split(/[\r\n]/).length);
    });
    await fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  it("does not replace the built-in manifest", () => {
    const rulebook = new Rulebook([{ file: "c.toml", text: 'kind = "claude"' }]);
    expect([rulebook.problems.length, rulebook.get("claude").file]).toEqual([1, "built-in"]);
    expect(() => rulebook.get("robo")).toThrow(/there are .*codex.*c\.toml:1: binaries/);
  });
});

it("reads a manifest saved with CRLF and a byte-order mark", () => {
  const text = `\uFEFF${header}${formatRule("a")}`.replaceAll("\n", "\r\n");
  expect(parseText(text).rules).toEqual(parseText(header + formatRule("a")).rules);
});

it("loads a directory whose manifests add kinds and replace built-ins", () => {
  const directory = mkdtempSync(join(tmpdir(), "rules-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  writeFileSync(join(directory, "a.toml"), header);
  writeFileSync(join(directory, "b.toml"), 'kind = "claude"\nbinaries = ["cc"]');
  writeFileSync(join(directory, "c.toml"), header);
  writeFileSync(join(directory, "notes.txt"), "?");
  mkdirSync(join(directory, "d.toml"));
  const rulebook = new Rulebook(readRulesFolder(directory));
  const kinds = ["robo", "cc", "claude"].map((name) => rulebook.identify([name])?.kind);
  expect(kinds).toEqual(["robo", "claude", undefined]);
  expect(rulebook.problems.map(({ file }) => file.slice(-6))).toEqual(["c.toml", "d.toml"]);
  expect(readRulesFolder(join(directory, "missing"))).toEqual([]);
});

it("loads 64 user manifests at most", () => {
  const files = createArray(65, (i) => ({ file: `${i}`, text: `kind = "k${i}"\nbinaries = []` }));
  expect(new Rulebook(files).problems.map(({ file }) => file)).toEqual(["64"]);
});

it.each([
  ["/usr/bin/Claude --resume", "claude"],
  ["/home/a/.local/share/claude/versions/2.1.0", "claude"],
  ["node --require /x/hook.js /usr/lib/node_modules/@anthropic-ai/claude-code/cli.js", "claude"],
  ["npx -y @openai/codex@latest", "codex"],
  ["env A=1 bun run /opt/bin/opencode.js", "opencode"],
  ["python3.12 -m aider", "aider"],
  ["uvx --from aider-chat aider", "aider"],
  ["node /opt/bin/gemini -m codex", "gemini"],
  ["bash /home/a/bin/claude", "claude"],
  ["sh -c claude", "claude"],
  ["vim claude", undefined],
  ["cat /srv/codex/main.py", undefined],
  ["node server.js claude /srv/codex/a.js", undefined],
  ["/home/pi/bin/top", undefined],
  ["python3 /home/pi/blink.py", undefined],
  ["node /srv/codex/node_modules/vite/cli.js", undefined],
  ["-zsh", undefined],
])("identifies `%s` as %s", (command, kind) => {
  expect(new Rulebook().identify(command.split(" "))?.kind).toBe(kind);
});

it("identifies the command line that npx rewrites", () => {
  expect(new Rulebook().identify(["npm exec @google/gemini-cli"])?.kind).toBe("gemini");
});
