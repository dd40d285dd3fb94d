import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { hasProgram } from "../../../../test/support/programs.ts";
import { installShellScripts, addShellIntegration } from "../../src/shell/ShellIntegration.ts";
import { createHome, openTerminal } from "./TestTerminal.ts";

const promptEnd = /\]133;B;aid=TOKEN\x07/;
const fishConfig = ".config/fish/config.fish";

const extractMarks = (output) =>
  [...output.matchAll(/\]133;([^\x07\x1b]*);aid=TOKEN\x07/g)].map(([, mark]) => mark).join(" ");

async function startShell(argv, files = {}, extraEnv = {}) {
  // Without this directory, fish starts a background job that outlives the test.
  const { home, env } = createHome({ ".local/share/fish/generated_completions/x": "", ...files });
  const scriptDirectory = join(home, "it's $a, {directory}");
  installShellScripts(scriptDirectory);
  const launch = addShellIntegration(
    { argv, env: { ...env, ...extraEnv } },
    { scriptDirectory, token: "TOKEN" },
  );
  const terminal = openTerminal(launch);
  const startup = await terminal.waitForOutput(promptEnd);
  const submitLine = (line, endPattern = /\]133;A;[^]*?\]133;B;aid=TOKEN\x07/) => {
    terminal.pty.write(`${line}\r`);
    return terminal.waitForOutput(endPattern);
  };
  const readHomeFile = (name) => readFileSync(join(home, name), "utf8");
  return { home, scriptDirectory, terminal, startup, submitLine, readHomeFile };
}

describe.for([
  {
    shell: "bash",
    rc: ".bashrc",
    history: ".bash_history",
    prompt: "set -u; export PS1; PROMPT_COMMAND='PS1=\"<$?>\"; history -a'",
    replace: "PROMPT_COMMAND='PS1=new'",
    status: "$?",
  },
  {
    shell: "zsh",
    rc: ".zshrc",
    history: "history",
    prompt: `setopt nounset inc_append_history; HISTFILE=~/history SAVEHIST=99; export PS1
      mine() { PS1="<$?>" }; precmd_functions=(mine)`,
    replace: "other() { PS1=new }; precmd_functions=(other)",
    status: "$?",
  },
  {
    shell: "fish",
    rc: fishConfig,
    history: ".local/share/fish/fish_history",
    prompt: 'function fish_prompt; echo "<$status>"; end',
    replace: "functions -c fish_prompt old; function fish_prompt; old >/dev/null; echo new; end",
    status: "$status",
  },
])("$shell", ({ shell, rc, history, prompt, replace, status }) => {
  const isMissing = !hasProgram(shell);

  it.skipIf(isMissing)("marks commands around a rebuilt prompt, and keeps the status", async () => {
    const { startup, submitLine } = await startShell([shell], { [rc]: prompt });
    expect(extractMarks(startup)).toBe("A B");
    const failed = await submitLine("sh -c 'exit 7'");
    expect(extractMarks(failed)).toMatch(/^(B )*C D;7 A B$/);
    expect(failed).toContain("<7>\x1b]133;B");
    expect(extractMarks(await submitLine(""))).toMatch(/^(B )*A B$/);
    expect(await submitLine(`echo was ${status}`)).toContain("was 7");
  });

  it.skipIf(isMissing)("keeps marking after the user replaces the prompt hook", async () => {
    const { submitLine } = await startShell([shell], { [rc]: prompt });
    const replaced = await submitLine(`${replace}; false`);
    expect(extractMarks(replaced)).toMatch(/^(B )*C D;1 A B$/);
    expect(replaced).toContain("new\x1b]133;B");
    expect(extractMarks(await submitLine("true"))).toMatch(/^(B )*C D;0 A B$/);
  });

  it.skipIf(isMissing)("passes no variable or mark to children", async () => {
    const { submitLine, readHomeFile } = await startShell([shell], {
      [rc]: `env >early\n${prompt}`,
    });
    await submitLine("env >late");
    expect(readHomeFile("late")).toContain("HOME=");
    expect(readHomeFile("early") + readHomeFile("late")).not.toMatch(
      /TOKEN|^(_*phux|ZDOTDIR|ENV=)/im,
    );
  });

  it.skipIf(isMissing)("excludes only `run` lines from history", async () => {
    const { terminal, submitLine, readHomeFile } = await startShell([shell], { [rc]: prompt });
    await submitLine("echo first");
    await submitLine(" printf '\\033]7770;N\\007';eval 'echo hidden'");
    await submitLine(" echo spaced");
    await submitLine("echo last");
    terminal.pty.write("exit\r");
    await terminal.exited;
    expect(readHomeFile(history).match(/first|hidden|spaced|last/g)).toEqual(
      shell === "fish" ? ["first", "last"] : ["first", "spaced", "last"],
    );
  });

  it.skipIf(isMissing || process.platform !== "linux")(
    "forks no process for a prompt",
    async () => {
      const { terminal, submitLine } = await startShell([shell], { [rc]: prompt });
      // Each child that the shell reaps increases its `cminflt` counter.
      const countChildFaults = () =>
        readFileSync(`/proc/${terminal.pty.pid}/stat`, "utf8").split(" ")[10];
      await submitLine("true");
      const before = countChildFaults();
      await submitLine("true");
      expect(countChildFaults()).toBe(before);
      await submitLine("env true");
      expect(countChildFaults()).not.toBe(before);
    },
  );
});

describe.for(["bash", "zsh"])("%s", (shell) => {
  it.skipIf(!hasProgram(shell))("marks a continuation prompt", async () => {
    const { submitLine } = await startShell([shell]);
    expect(extractMarks(await submitLine("echo 'a"))).toBe("A;k=s B");
    expect(extractMarks(await submitLine("b'"))).toBe("C D;0 A B");
  });

  it.skipIf(!hasProgram(shell))("keeps a pipeline's statuses and last argument", async () => {
    const { submitLine } = await startShell([shell]);
    await submitLine("(exit 3) | true");
    expect(await submitLine('echo "<${PIPESTATUS[*]}$pipestatus>"')).toContain("<3 0>");
    await submitLine("true word");
    expect(await submitLine('echo "<$_>"')).toContain("<word>");
  });

  it.skipIf(!hasProgram(shell))("marks no command end when a line is cancelled", async () => {
    const { terminal, submitLine } = await startShell([shell]);
    await submitLine("true");
    terminal.pty.write("unsent");
    await terminal.waitForOutput(/sent/);
    terminal.pty.write("\x03");
    expect(extractMarks(await terminal.waitForOutput(promptEnd))).toBe("A B");
  });
});

describe("start-up files", () => {
  const names = ".bashrc .bash_profile .profile other .zshenv .zprofile .zshrc .zlogin z/.zshrc";
  const files = Object.fromEntries(names.split(" ").map((name) => [name, `seen+=" ${name}"\n`]));
  const bashState = "shopt; set -o; echo $HISTFILE $0; env | grep -v ^_= | sort";

  it.for([
    ["bash", {}],
    ["bash -l", {}],
    ["bash -l", { ENV: "other" }],
    ["bash --noprofile --login", {}],
    ["bash --norc", {}],
    ["bash --rcfile other -i", {}],
    ["zsh", {}],
    ["zsh -l", {}],
    ["zsh", { ZDOTDIR: "z" }],
  ] as const)(
    "%s with %j starts as it does without integration",
    async ([line, extraEnv], { skip }) => {
      const argv = line.split(" ");
      skip(!hasProgram(argv[0]));
      const stateCommand = argv[0] === "bash" ? bashState : "setopt; echo $ZDOTDIR";
      const reportCommand = `{ echo "seen:$seen"; ${stateCommand}; } >report; exit\r`;
      const integrated = await startShell(argv, files, extraEnv);
      const { home, env } = createHome(files);
      for (const terminal of [
        integrated.terminal,
        openTerminal({ argv, env: { ...env, ...extraEnv } }),
      ]) {
        terminal.pty.write(reportCommand);
        await terminal.exited;
      }
      expect(integrated.readHomeFile("report").replaceAll(integrated.home, home)).toBe(
        readFileSync(join(home, "report"), "utf8"),
      );
    },
  );
});

it("calls bash's DEBUG trap first with the user's command after each prompt", async () => {
  const rc = `trap '[[ $armed ]] && echo "ran<$BASH_COMMAND>"; armed=' DEBUG; PROMPT_COMMAND=armed=1`;
  const { startup, submitLine } = await startShell(["bash"], { ".bashrc": rc });
  const output = startup + (await submitLine("true one")) + (await submitLine("echo $_"));
  expect(output.match(/ran<.*>/g)).toEqual(["ran<true one>", "ran<echo $_>"]);
});

it.each(["shopt -u promptvars", "set -a", "HISTIGNORE=ls; alias printf=false local=false"])(
  "marks bash after %s",
  async (rc) => {
    const { submitLine, readHomeFile } = await startShell(["bash"], { ".bashrc": rc });
    expect(extractMarks(await submitLine("env >late; false"))).toBe("C D;1 A B");
    expect(readHomeFile("late")).not.toMatch(/TOKEN|^__phux/m);
  },
);

it("installs scripts that only the user can read, and can overwrite them", () => {
  const scriptDirectory = join(createHome().home, "shell");
  installShellScripts(scriptDirectory);
  installShellScripts(scriptDirectory);
  const modes = [".", "zsh", "phux.bash"].map(
    (name) => statSync(join(scriptDirectory, name)).mode & 0o777,
  );
  expect(modes).toEqual([0o700, 0o700, 0o600]);
});
