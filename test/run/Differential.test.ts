// Gives the same random commands to `run` and to a shell without integration that is typed into.
import { readFileSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import type { Phux } from "@phux/client";
import * as fc from "fast-check";
import { beforeAll, expect, it } from "vitest";
import { openTerminal } from "../../packages/substrate/test/shell/TestTerminal.ts";
import { hasProgram } from "../support/programs.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";
import { createShellHome, openShell } from "./Setups.ts";

const sandbox = createSharedSandbox();
const seed = Number(process.env.PHUX_TEST_SEED ?? 1);
const commandCount = 60;
let phux: Phux;

beforeAll(async () => {
  phux = await sandbox.connect();
});

// prettier-ignore
const commonCommands = [
  "true", "false", "sh -c 'exit 42'", "sh -c 'echo out; echo err >&2; exit 3'", "seq 3", "seq 60 | tail -2",
  "echo 'single  quoted' \"double $count\"", "printf '%s\\n' 中 é 'a\\b'", "mkdir -p a/b && cd a", "cd", "cd nope 2>/dev/null",
  "test -e nope && echo found", "false || echo fallback", "umask 027", "umask 022", "true | false", "echo $exported",
];
// prettier-ignore
const posixCommands = [
  "echo $?", "count=$((count + 1))", "export exported=x$count", "unset exported", "greet() { echo hi $1; return 4; }", "greet you",
  "alias ll='echo aliased'", "ll", "set -- one two", "echo $# $1", "shift 2>/dev/null", "(exit 9)", "set -f", "set +f",
  "for n in 1 2; do echo $n; done", "trap 'echo trapped' USR1; kill -USR1 $$",
];
// prettier-ignore
const shells = {
  bash: {
    rc: "PS1='<$?>PROMPT$ '; count=0; greet() { :; }; alias ll=true",
    commands: [...posixCommands, "echo $_", "echo ${PIPESTATUS[*]}", "declare -i total=count*2", "set -o pipefail", "shopt -s extglob"],
    state: "echo $? $count $total $# ${PWD#$HOME}; umask; alias; set +o; shopt -p; trap; declare -f greet; echo $histchars $HISTCONTROL",
  },
  zsh: {
    rc: "PS1='<%?>PROMPT$ '; count=0; greet() { : }; alias ll=true",
    commands: [...posixCommands, "echo $pipestatus", "typeset -i total=count*2", "setopt pipefail", "setopt extendedglob"],
    state: "echo $? $count $total $# ${PWD#$HOME}; umask; alias; setopt; trap; functions greet; echo ${PROMPT_EOL_MARK-unset}",
  },
  dash: {
    rc: "PS1='<$?>PROMPT$ '; count=0; greet() { :; }; alias ll=true",
    commands: posixCommands.filter((command) => !command.startsWith("shift")),
    state: "echo $? $count $# ${PWD#$HOME}; umask; alias; set +o; trap",
  },
  fish: {
    rc: "function fish_prompt; echo \"<$status>PROMPT\\$ \"; end; set fish_greeting; set fish_autosuggestion_enabled 0; set -g count 0",
    commands: ["echo $status", "echo $pipestatus", "set count (math $count + 1)", "set -gx exported x$count", "set -l here 5", "echo $here", "function greet; return 4; end; greet"],
    state: "echo $status $count $here (string replace $HOME '' $PWD); umask; functions -q greet; echo $status $fish_history",
  },
};

const promptPattern = /<(\d+)>PROMPT\$ /g;

it.for((["bash", "zsh", "dash", "fish"] as const).filter(hasProgram))(
  "gives the status, output and state of typing in %s",
  async (shell) => {
    const { rc, commands, state } = shells[shell];
    const { pane, home } = await openShell(phux, sandbox, { shell, rc });
    await using _ = pane;
    const direct = createShellHome(sandbox, { shell, rc });
    const env = { ...sandbox.env, ...direct.env, TERM: "xterm-256color" };
    const terminal = openTerminal({ argv: [shell], env });
    terminal.pty.resize(500, 50);
    await terminal.waitForOutput(/PROMPT\$ /);

    /** Types `command`, and returns the status in the next prompt and the output before it. */
    async function typeCommand(command: string) {
      terminal.pty.write(`${command}\r`);
      const raw = await terminal.waitForOutput(/\n[^]*<\d+>PROMPT\$ /);
      // zsh and fish print a marker, spaces and a carriage return before the prompt.
      const lines = stripVTControlCharacters(raw.replace(/\x1b\][^\x07]*\x07|\x1b[=>]/g, "")).split(
        /\r*\n/,
      );
      const output = lines.slice(1, -1).map((line) => line.replace(/^\r+/, ""));
      return {
        exit_code: Number([...lines.at(-1).matchAll(promptPattern)].at(-1)[1]),
        output: output.join("\n"),
      };
    }

    const sample = await fc.sample(fc.constantFrom(...commonCommands, ...commands), {
      seed,
      numRuns: commandCount,
    });
    for (const command of ["true", ...sample]) {
      const { exit_code, output } = await pane.run(command, { timeout_ms: 20_000 });
      expect({ command, exit_code, output }).toEqual({ command, ...(await typeCommand(command)) });
    }

    // Typed into both, so that the state is read as a person would find it.
    const environment = "env | grep -E '^exported|PAGER' | sort";
    const report =
      shell === "fish" ? `begin; ${state}; ${environment}; end` : `{ ${state}; ${environment}; }`;
    await pane.sendKeys([`${report} > ~/state; echo saved-$count`, "Enter"]);
    await pane.wait({ regex: "^saved-\\d+$", timeout_ms: 20_000 });
    await typeCommand(`${report} > ~/state`);
    expect(readFileSync(`${home}/state`, "utf8")).toBe(
      readFileSync(`${direct.home}/state`, "utf8"),
    );
  },
);
