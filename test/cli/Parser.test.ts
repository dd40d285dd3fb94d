import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { formatHelp } from "../../apps/cli/src/parser/Help.ts";
import { parseArguments } from "../../apps/cli/src/parser/ArgumentParser.ts";
import { resolveRoute } from "../../apps/cli/src/parser/Router.ts";
import { getVerbPaths } from "../../apps/cli/src/parser/Syntax.ts";
import { loadVerbs, verbRegistry } from "../../apps/cli/src/commands/VerbGroups.ts";
import manifest from "../../package.json" with { type: "json" };
import { createSharedSandbox } from "../support/Sandbox.ts";

const sandbox = createSharedSandbox();
const verbs = await loadVerbs();

async function parseCommandLine(words: string[]) {
  const found = await resolveRoute(verbRegistry, words);
  return { verb: found.verb?.path, ...parseArguments(found.verb!, found.words) };
}

describe("the verb table", () => {
  it("lists exactly the first words of each group", async () => {
    for (const group of verbRegistry.groups) {
      const paths = (await group.loadModule()).verbs.flatMap(getVerbPaths);
      expect(new Set(paths.map((path) => path.split(" ")[0]))).toEqual(new Set(group.firstWords));
    }
  });

  it("has unique verb paths, and unique short flags in each verb", () => {
    const paths = verbs.flatMap(getVerbPaths);
    expect(new Set(paths).size).toBe(paths.length);
    for (const { flags = {} } of verbs) {
      const shorts = [...Object.values(flags).flatMap(({ short }) => short ?? []), "q", "h"];
      expect(new Set(shorts).size).toBe(shorts.length);
    }
  });

  it("has only examples that parse, each for its own verb", async () => {
    // The shell splits each example into words, and a function named phux prints them.
    const prelude = `phux() { printf '%s\\0' "$@" >&3; echo >&3; }; jq() { :; }; git() { :; }`;
    for (const { path, examples } of verbs) {
      const script = examples.join("\n").replace(/ < \S+/g, "");
      const { stdout } = await sandbox.runScript(`${prelude}; exec 3>&1 >/dev/null\n${script}`);
      const calls = stdout.split("\0\n").slice(0, -1);
      const found = await Promise.all(calls.map((call) => parseCommandLine(call.split("\0"))));
      expect(found.map((each) => each.verb)).toContain(path);
    }
  });
});

describe("flags", () => {
  it.each([
    ["wait --until a @1", { target: "@1", until: "a" }],
    ["wait @1 --until=a=b --timeout .5", { until: "a=b", timeout: 500 }],
    ["wait --until -x", { until: "-x" }],
    ["--json --socket /s -q ls", { verb: "ls", json: true, socket: "/s", quiet: true }],
    ["server --socket /s start", { verb: "server start", socket: "/s" }],
    ["server --session start", { verb: "server", session: "start" }],
    ["meta --scope global get k", { verb: "meta get", scope: "global", key: "k" }],
    ["meta set @1 k -5", { target: "@1", key: "k", value: "-5" }],
    ["meta set k v", { target: undefined, key: "k", value: "v" }],
    ["snapshot --tail build", { tail: 80, target: "build" }],
    ["snapshot --tail 5 build", { tail: 5, target: "build" }],
    ["snapshot --scrollback", { scrollback: 0 }],
    ["snapshot --scrollback=7", { scrollback: 7 }],
    ["spawn --retain -- sleep 1", { retain: 600, command: ["sleep", "1"] }],
    ["spawn -t @1 --split v --ratio .25", { split: "vertical", ratio: 0.25 }],
    [
      "new -swork -e A=1=2 -e B=",
      {
        session: "work",
        env: [
          ["A", "1=2"],
          ["B", ""],
        ],
      },
    ],
    [
      "run @1 --force ls --json -- x",
      { force: true, json: undefined, command: ["ls", "--json", "--", "x"] },
    ],
    ["send-keys @1 -- -l --help", { literal: undefined, keys: ["-l", "--help"] }],
    ["exec ls -la", { command: ["ls", "-la"] }],
    ["tag add @1 a --json b", { json: true, tags: ["a", "b"] }],
    ["logs -fn5", { follow: true, lines: 5 }],
    ["watch --until bell --until idle", { until: ["bell", "idle"] }],
    ["upgrade --hard", { verb: "server restart", hard: true }],
  ])("parses %s", async (line, expected) => {
    expect(await parseCommandLine(line.split(" "))).toMatchObject(expected);
  });
});

describe("help", () => {
  it("lists every verb", async () => {
    const overview = await sandbox.runOk("--help");
    const rows = overview.replace(/\n {5,}/g, " ");
    for (const { path } of verbs) {
      const [first, second] = path.split(" ");
      const inFamily = `${first} \\.{3} .* ${second}(,|$)`;
      expect(rows).toMatch(new RegExp(`^  (${path}  |${inFamily})`, "m"));
    }
    expect(await sandbox.runOk("help")).toBe(overview);
  });

  it("shows the flags and an example of each verb", async () => {
    for (const { path, flags = {}, examples } of verbs) {
      const text = (
        await formatHelp(verbRegistry, await resolveRoute(verbRegistry, path.split(" ")))
      ).join("\n");
      for (const part of [`Usage: phux ${path}`, examples[0], ...Object.keys(flags)]) {
        expect(text).toContain(part);
      }
    }
    expect(await sandbox.runOk("window", "new", "--help")).toContain("Usage: phux window new");
    expect(await sandbox.runOk("help", "window", "new")).toBe(
      await sandbox.runOk("-h", "window", "new"),
    );
    expect(await sandbox.runOk("window", "--help")).toContain("window rename");
  });

  it("prints the version", async () => {
    expect(await sandbox.runOk("--version")).toBe(`phux ${manifest.version}`);
  });
});

describe("invalid input is rejected without starting a server", () => {
  it.each([
    ["snapshto", "usage", "did you mean 'snapshot'?"],
    ["server strat", "usage", "did you mean 'start'?"],
    ["window", "usage", "needs a verb"],
    ["snapshot --tial", "usage", "did you mean '--tail'?"],
    ["--sockett x ls", "usage", "did you mean '--socket'?"],
    ["send-keys @1 -x", "usage", "after `--`"],
    ["ls extra", "usage", "unexpected argument 'extra'"],
    ["new vim", "usage", "unexpected argument 'vim'"],
    ["new", "usage", "--json needs -s"],
    ["new -s a --empty -- sh", "usage", "--empty takes no command"],
    ["new -s a -e novalue", "usage", "expected KEY=VALUE"],
    ["new -s a:b", "invalid_session_name", "a:b"],
    ["run @1", "usage", "COMMAND is missing"],
    ["exec", "usage", "COMMAND is missing"],
    ["kill", "usage", "TARGET or --server"],
    ["kill @1 --server", "usage", "TARGET or --server"],
    ["split @1", "usage", "--right or --down"],
    ["spawn --ratio 0.3", "usage", "--ratio needs --target"],
    ["spawn -t @1 --ratio 1", "invalid_ratio", "'1'"],
    ["move-pane @1 @2 --ratio NaN", "invalid_ratio", "NaN"],
    ["insert-pane @1 @2 --split constructor", "usage", "expected one of horizontal, vertical"],
    ["snapshot @x", "invalid_selector", "@x"],
    ["snapshot =", "invalid_selector", "="],
    ["snapshot --cells --unwrap", "usage", "cannot be combined"],
    ["snapshot --tail -1", "usage", "whole number"],
    ["snapshot --plain=yes", "usage", "takes no value"],
    ["resize @1 0x5", "usage", "120x40"],
    ["resize @1 80", "usage", "120x40"],
    ["resize @1 99999x5", "usage", "1 to 1000"],
    ["signal @1 interupt", "usage", "did you mean 'interrupt'?"],
    ["wait --until", "usage", "needs a value"],
    ["wait --until --free", "usage", "needs a value"],
    ["wait --until a --until b", "usage", "given twice"],
    ["wait --until a --regex b", "usage", "cannot be combined"],
    ["wait --timeout soon", "usage", "seconds"],
    ["wait --regex (", "invalid_pattern", "missing closing )"],
    ["wait --regex (?=a)", "invalid_pattern", "(?="],
    ["watch --until bel", "unknown_event_name", "did you mean 'bell'?"],
    ["watch --after nonsense", "invalid_cursor", "nonsense"],
    ["server --listen 7", "usage", "unknown flag '--listen'"],
    ["--skill=quik", "usage", "'quik'"],
    ["watch --all @1", "usage", "no TARGET"],
    ["meta set @1 key", "usage", "missing after @1"],
    ["ls --grant observe", "invalid_grant", "scope"],
  ])("%s", async (line, code, message) => {
    const error = await sandbox.runFailing(...line.split(" "));
    expect(error).toMatchObject({ code, exit_code: 2, document: undefined });
    expect(error.message).toContain(message);
    expect(existsSync(sandbox.socket)).toBe(false);
  });

  it("prints a message and an indented remedy, with no escape sequence of the input", async () => {
    const { code, stdout, stderr } = await sandbox.runCli("snapshot", "@\x1b[2J\n");
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
    expect(stderr).toMatch(/^phux: invalid selector [^\x1b\n]+\n {2}\S.*\n$/);
  });

  it("accepts --env only with --json", async () => {
    expect((await sandbox.runCli("new", "-s", "a", "-e", "A=1")).code).toBe(2);
  });

  it.each([
    [Buffer.from([0x61, 0xff]), "invalid_argument"],
    [Buffer.alloc(16 * 1024 * 1024 + 1, "a"), "input_too_large"],
  ])("rejects invalid standard input for paste (%#)", async (stdin, code) => {
    expect(await sandbox.runFailing("paste", "@1", { stdin })).toMatchObject({
      code,
      exit_code: 2,
    });
  });
});
