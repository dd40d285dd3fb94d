import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import type { Phux } from "@phux/client";
import { beforeAll, describe, expect, it } from "vitest";
import { McpClient } from "../mcp/McpClient.ts";
import { hasProgram } from "../support/programs.ts";
import { createSharedSandbox, Sandbox } from "../support/Sandbox.ts";
import { openShell, type Setup } from "./Setups.ts";

const sandbox = createSharedSandbox();
const options = { timeout_ms: 20_000 };
let phux: Phux;

beforeAll(async () => {
  phux = await sandbox.connect();
});

/** Opens a shell. With `isNested`, commands go to a second shell that has no integration. */
async function startShell(shell: Setup["shell"], { rc = "", isNested = false } = {}) {
  const { pane, home } = await openShell(phux, sandbox, { shell, rc });
  if (isNested) {
    const { position } = await pane.sendKeys([shell, "Enter"]);
    await pane.wait({ regex: "[$#%>] ?$", since: position, ...options });
  }
  const runCommand = async (command: string) => {
    const { exit_code, output } = await pane.run(command, options);
    return [exit_code, output];
  };
  const getError = (command: string, timeout_ms = options.timeout_ms) =>
    pane.run(command, { timeout_ms }).then(
      (result) => expect.unreachable(`run returned ${JSON.stringify(result)}`),
      (error) => error,
    );
  return {
    pane,
    home,
    runCommand,
    getError,
    [Symbol.asyncDispose]: () => pane[Symbol.asyncDispose](),
  };
}

const shells = [
  { shell: "bash", isNested: false },
  { shell: "bash", isNested: true },
  { shell: "zsh", isNested: false },
  { shell: "zsh", isNested: true },
  { shell: "fish", isNested: false },
  { shell: "fish", isNested: true },
  { shell: "dash", isNested: false },
] as const;

describe.for(shells.filter(({ shell }) => hasProgram(shell)))(
  "$shell, nested: $isNested",
  ({ shell, isNested }) => {
    const isFish = shell === "fish";

    it("leaves the command's status for the next command", async () => {
      await using opened = await startShell(shell, { isNested });
      expect(await opened.runCommand("sh -c 'exit 7'")).toEqual([7, ""]);
      expect(await opened.runCommand(isFish ? "echo $status" : "echo $?")).toEqual([0, "7"]);
      await opened.runCommand("false");
      expect(await opened.runCommand("# only a comment")).toEqual([0, ""]);
    });

    it("fails on a syntax error, and runs the next command", async () => {
      await using opened = await startShell(shell, { isNested });
      for (const command of ["echo )", "echo 'open", "if true; then", "echo a |"]) {
        await opened.runCommand("true");
        const [status] = await opened.runCommand(command);
        expect({ command, status }).not.toEqual({ command, status: 0 });
      }
      expect(await opened.runCommand("echo usable")).toEqual([0, "usable"]);
    });

    it.skipIf(isFish)("survives a failed `&&` under `set -e`", async () => {
      await using opened = await startShell(shell, { isNested });
      await opened.runCommand(shell === "dash" ? "set -eu" : "set -euo pipefail");
      expect(await opened.runCommand("test -e nope && echo found")).toEqual([1, ""]);
      expect(await opened.runCommand("echo alive")).toEqual([0, "alive"]);
    });

    it.skipIf(isFish)("still reports statuses after `exec >log`", async () => {
      await using opened = await startShell(shell, { isNested });
      expect(await opened.runCommand("exec >log")).toEqual([0, ""]);
      expect(await opened.runCommand("echo logged; echo shown >&2; false")).toEqual([1, "shown"]);
      expect(readFileSync(`${opened.home}/log`, "utf8")).toContain("logged\n");
    });

    it.skipIf(!hasProgram("less"))("starts no pager, and leaves the user's pager set", async () => {
      const rc = isFish ? "set -gx PAGER less" : "export PAGER=less";
      await using opened = await startShell(shell, { rc, isNested });
      const git = "git -c user.name=n -c user.email=n@example.com";
      await opened.runCommand(
        `git init -q; git config core.pager less; seq 40 | xargs -n1 ${git} commit -q --allow-empty -m`,
      );
      const [status, output] = await opened.runCommand("git log --format=%s");
      expect([status, output.split("\n").length]).toEqual([0, 40]);
      await opened.pane.sendKeys(["sh -c 'echo pagers:$PAGER:$GIT_PAGER:'", "Enter"]);
      expect((await opened.pane.wait({ regex: "^pagers:", ...options })).match).toBe(
        "pagers:less::",
      );
    });

    it("reports no success for a command whose pane is killed", async () => {
      await using opened = await startShell(shell, { isNested });
      const error = opened.getError("sh -c 'echo started-$((6 * 7)); exec sleep 60'; exit");
      await opened.pane.wait({ until: "started-42", ...options });
      await opened.pane.kill();
      expect(await error).toMatchObject({ code: "run_status_unknown" });
    });

    it("reports no success for a command whose shell is hung up", async () => {
      await using opened = await startShell(shell, { isNested });
      const [, pid] = await opened.runCommand(isFish ? "echo $fish_pid" : "echo $$");
      const result = opened.pane.run(
        "sh -c 'echo started-$((6 * 7)); exec sleep 2'; false",
        options,
      );
      await opened.pane.wait({ until: "started-42", ...options });
      process.kill(Number(pid), "SIGHUP");
      expect(
        await result.then(
          ({ exit_code }) => exit_code,
          ({ code }) => code,
        ),
      ).not.toBe(0);
    });
  },
);

describe.for((["bash", "zsh", "fish"] as const).filter(hasProgram))("integrated %s", (shell) => {
  it("keeps the command out of history, so Up recalls the last typed line", async () => {
    const rc = shell === "zsh" ? "HISTFILE=~/history SAVEHIST=99; setopt share_history" : "";
    const { pane, home, runCommand } = await startShell(shell, { rc });
    await pane.sendKeys(["echo typed-$HOME", "Enter"]);
    await runCommand("env TOKEN=made-up true");
    await runCommand("env TOKEN=made-up true\ntrue made-up");
    await pane.wait({ free: true, ...options });
    const { position } = await pane.sendKeys(["Up", "Enter"]);
    await pane.wait({ until: `typed-${home}`, since: position, ...options });
    await pane.wait({ free: true, ...options });
    const exited = pane.exited();
    await pane.sendKeys(["exit", "Enter"]);
    await exited;
    const file = { bash: ".bash_history", zsh: "history", fish: "data/fish/fish_history" }[shell];
    const history = readFileSync(`${home}/${file}`, "utf8");
    expect(history).toContain("typed-");
    expect(history).not.toContain("made-up");
  });

  it("leaves no file with the command's text, and survives the file's deletion", async () => {
    await using opened = await startShell(shell);
    await opened.runCommand("true secret");
    const directory = dirname(sandbox.socket);
    const names = readdirSync(directory, { recursive: true, encoding: "utf8" }).filter((name) =>
      name.endsWith(".run"),
    );
    const texts = names.map((name) => readFileSync(`${directory}/${name}`, "utf8"));
    expect(new Set(texts.map((text) => text.replaceAll("\0", "")))).toEqual(new Set([""]));

    for (const name of names) rmSync(`${directory}/${name}`, { force: true });
    expect(await opened.runCommand("echo recreated")).toEqual([0, "recreated"]);
  });

  it("refuses to run over a draft, and leaves it intact", async () => {
    await using opened = await startShell(shell);
    // With the cursor at the start, after a space, only the shell can tell that there is a draft.
    await opened.pane.sendKeys(["  echo draft-$HOME", "Home"]);
    await opened.pane.wait({ idle_ms: 150, ...options });
    expect(await opened.getError("touch ran")).toMatchObject({ code: "agent_pane_not_available" });
    await opened.pane.sendKeys(["Enter"]);
    await opened.pane.wait({ until: `draft-${opened.home}`, ...options });
    expect(existsSync(`${opened.home}/ran`)).toBe(false);
    expect(await opened.runCommand("echo usable")).toEqual([0, "usable"]);
  });

  it("treats the command's own line editor as still running", async () => {
    await using opened = await startShell(shell);
    const command = {
      bash: "read -e -p 'Name: ' name",
      zsh: "vared -cp 'Name: ' name",
      fish: "read -P 'Name: ' name",
    }[shell];
    await opened.runCommand("true");
    const timeout = await opened.getError(command, 1200);
    expect(timeout).toMatchObject({ code: "run_timed_out", document: { foreground: shell } });
    expect(timeout.document.output).toContain("Name:");
    expect(await opened.getError("echo answer")).toMatchObject({
      code: "agent_pane_not_available",
    });
    await opened.pane.sendKeys(["typed", "Enter"]);
    expect(await opened.runCommand("echo $name")).toEqual([0, "typed"]);
  });

  it("runs commands after the shell replaces itself", async () => {
    await using opened = await startShell(shell);
    expect(await opened.getError(`exec ${shell}`)).toMatchObject({ code: "run_status_unknown" });
    expect(await opened.runCommand("echo replaced; false")).toEqual([1, "replaced"]);
  });
});

describe.skipIf(!hasProgram("zsh"))("zsh hooks", () => {
  it.for([false, true])("cannot fake a mark from a title, nested: %s", async (isNested) => {
    await using opened = await startShell("zsh", {
      rc: 'preexec() { print -Pn "\\e]0;$1\\a" }',
      isNested,
    });
    expect(await opened.runCommand("sleep 0.3; echo real; false")).toEqual([1, "real"]);
  });

  it("waits for a slow hook, and never says that the command did not start", async () => {
    const rc = "preexec() { [[ -e slow ]] && sleep 5.5 }";
    await using integrated = await startShell("zsh", { rc });
    await using nested = await startShell("zsh", { rc, isNested: true });
    for (const opened of [integrated, nested]) await opened.runCommand("touch slow");
    const [result, error] = await Promise.all([
      integrated.runCommand("echo late; false"),
      nested.getError("true"),
    ]);
    expect(result).toEqual([1, "late"]);
    expect(error).toMatchObject({ code: "outcome_unknown", outcome: "unknown" });
  });
});

describe("bash", () => {
  it.for([
    "PROMPT_COMMAND='PS1=\"new$ \"'",
    "unset PROMPT_COMMAND",
    "unset PROMPT_COMMAND; PS1='new$ '",
    "shopt -u promptvars",
    "exec >log 2>&1",
  ])("reports the status of %j, and restores history afterwards", async (command) => {
    await using opened = await startShell("bash");
    expect((await opened.runCommand(`${command}; (exit 5)`))[0]).toBe(5);
    await opened.pane.sendKeys(["true typed", "Enter"]);
    expect(await opened.runCommand("history >&0; (exit 6)")).toEqual([
      6,
      expect.stringMatching(/^ +1 +true typed$/),
    ]);
  });

  it("keeps `$_`, PIPESTATUS and the command's own exports", async () => {
    await using opened = await startShell("bash");
    await opened.runCommand("(exit 3) | true");
    expect(await opened.runCommand('echo "${PIPESTATUS[*]}" word')).toEqual([0, "3 0 word"]);
    expect(await opened.runCommand('echo "$_ a!b"; export GIT_PAGER=cat')).toEqual([0, "word a!b"]);
    await opened.pane.sendKeys(["echo pager:$GIT_PAGER", "Enter"]);
    expect((await opened.pane.wait({ regex: "^pager:", ...options })).match).toBe("pager:cat");
  });

  it("runs in the vi command mode of a shell without integration", async () => {
    await using opened = await startShell("bash", { rc: "set -o vi", isNested: true });
    await opened.pane.sendKeys(["Escape"]);
    await opened.pane.wait({ idle_ms: 700, ...options });
    expect(await opened.runCommand("echo ran")).toEqual([0, "ran"]);
  });

  it("keeps a wrapper out of the history of a shell without integration", async () => {
    await using opened = await startShell("bash", { isNested: true });
    await opened.runCommand("true made-up");
    await opened.pane.sendKeys(["history | wc -l", "Enter"]);
    expect((await opened.pane.wait({ regex: "^ *\\d+$", ...options })).match.trim()).toBe("1");
  });

  it("starts an agent after a resize has redrawn a two-line prompt", async () => {
    await using opened = await startShell("bash", { rc: "PS1='\\w\\n> '" });
    await opened.pane.sendKeys(["true", "Enter"]);
    await opened.pane.resize({ cols: 61, rows: 20 });
    await opened.pane.wait({ idle_ms: 200, ...options });
    const start = { name: "helper", kind: "claude", no_wait: true, args: ["--version"] };
    await opened.pane.run("claude() { :; }");
    await opened.pane.sendKeys(["x", "Backspace"]);
    await opened.pane.resize({ cols: 70, rows: 20 });
    await opened.pane.wait({ idle_ms: 200, ...options });
    expect(await opened.pane.agent.start(start)).toMatchObject({ shell_check: "at_prompt" });
  });
});

describe("output", () => {
  it.for([
    ["printf '\\e]8;;http://exa\\nsecond\\nthird\\a\\n'", "\nsecond\nthird"],
    ["printf 'a\\e]52;c;YQ\\n==\\ab\\n'", "ab"],
    [
      "printf 'top\\na 0\\nb 0\\n'; for n in 1 2; do printf '\\e[2Aa %s\\nb %s\\n' $n $n; done; echo end",
      "top\na 2\nb 2\nend",
    ],
    ["printf 'long\\nrows\\n\\e[2F\\e[Jx\\n'", "x"],
    [`printf '${"x".repeat(100)}\\n\\e[2A\\e[Jshort\\n'; seq 30 | tail -1`, "short\n30"],
  ])("of %j is what a terminal would keep", async ([command, output]) => {
    await using opened = await startShell("bash");
    expect(await opened.runCommand(command)).toEqual([0, output]);
  });

  it("ignores marks that a command prints without the nonce", async () => {
    await using opened = await startShell("bash");
    const command =
      "printf '\\e]133;D;0;%s\\a\\e]7770;%s;\\a' $__phux_aid $__phux_run; sleep 0.2; echo real; false";
    expect(await opened.runCommand(command)).toEqual([1, "real"]);
  });
});

it("gives a timed-out command's output and foreground program to the CLI and MCP", async () => {
  const command = "echo so far; read -p 'Overwrite? '";
  const document = { output: "so far\nOverwrite? ", foreground: "bash" };
  const [text, json, mcp] = await Promise.all([1, 2, 3].map(() => startShell("bash")));
  for (const opened of [text, json, mcp]) await opened.runCommand("true");
  await using client = await McpClient.open(sandbox);
  const [textResult, jsonResult, mcpError] = await Promise.all([
    sandbox.runCli("run", "--timeout=3", text.pane.terminal, command),
    sandbox.runCli("run", "--json", "--timeout=3", json.pane.terminal, command),
    client.callFailing("run", { target: mcp.pane.terminal, command, timeout_secs: 2 }),
  ]);
  expect(textResult).toMatchObject({
    code: 125,
    stdout: "so far\nOverwrite? \n",
    stderr: expect.stringContaining("with bash in the foreground"),
  });
  expect([jsonResult.code, jsonResult.stdout]).toEqual([125, ""]);
  expect(JSON.parse(jsonResult.stderr)).toMatchObject({ document });
  expect(mcpError).toMatchObject({ code: "run_timed_out", document });
});

it.skipIf(!hasProgram("fish"))(
  "reports no success when the server stops during a run",
  async () => {
    await using stopping = new Sandbox();
    const client = await stopping.connect();
    const { pane } = await openShell(client, stopping, { shell: "fish", rc: "" });
    const result = pane
      .run("sh -c 'echo started-$((6 * 7)); exec sleep 60'")
      .catch((error) => error);
    await pane.wait({ until: "started-42", ...options });
    await stopping.runOk("server", "stop");
    expect(await result).toMatchObject({ code: expect.stringMatching(/unknown$/) });
  },
);

it.skipIf(!hasProgram("python3"))(
  "does not suggest --force for a program that is no shell",
  async () => {
    await using pane = await phux.pane(await phux.new({ command: ["python3", "-q"] }));
    await pane.wait({ until: ">>>", ...options });
    const error = await pane.run("ls").catch((cause) => cause);
    expect(error).toMatchObject({
      code: "agent_pane_not_available",
      remedy: expect.stringContaining("send-keys"),
    });
    expect(error.remedy).not.toContain("--force");
  },
);
