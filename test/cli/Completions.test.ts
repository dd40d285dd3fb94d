import { describe, expect, it } from "vitest";
import { hasProgram } from "../support/programs.ts";
import { Sandbox, createSharedSandbox } from "../support/Sandbox.ts";

describe("candidates", () => {
  const sandbox = createSharedSandbox();

  it.each([
    ["snaps", ["snapshot"]],
    ["--json window re", ["rename"]],
    ["help window m", ["move"]],
    ["--sk", ["--skill"]],
    ["wait @1 --t", ["--tail", "--timeout"]],
    ["signal @1 f", ["freeze"]],
    ["spawn --split ", ["horizontal", "vertical"]],
    ["spawn --split=v", ["--split=vertical"]],
    ["run @1 ls --f", []],
    ["snapshot ", []],
    ["nonsense ", []],
  ])("for '%s', with no server", async (line, expected) => {
    const { code, stdout, stderr } = await sandbox.runCli(
      "completions",
      "bash",
      "--",
      ...line.split(" "),
    );
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    expect(stdout.match(/^[^\t\n]+/gm) ?? []).toEqual(expected);
  });
});

const rcFiles = {
  bash: [".bashrc", 'eval "$(phux completions bash)"'],
  zsh: [".zshrc", 'autoload -U compinit; compinit -u; eval "$(phux completions zsh)"'],
  fish: [".config/fish/config.fish", "phux completions fish | source"],
} as const;

for (const [shell, [file, line]] of Object.entries(rcFiles)) {
  it.skipIf(!hasProgram(shell))(`completes on Tab in ${shell}`, async () => {
    await using sandbox = new Sandbox();
    // A shell function named phux prints the arguments that completion produced.
    const printArguments = "printf '<%s>'";
    const stub =
      shell === "fish"
        ? `function phux; ${printArguments} $argv; echo .; end`
        : `phux() { ${printArguments} "$@"; echo .; }`;
    sandbox.writeFile(file, `${line}\n${stub}\n`);
    sandbox.writeFile("unique-file", "");
    const phux = await sandbox.connect();
    const name = "odd $(name); here";
    const pane = await phux.pane(await phux.new({ name, command: [shell], cwd: sandbox.home }));

    for (const [typed, words] of [
      ["snaps", "<snapshot>"],
      ["window ren", "<window><rename>"],
      ["wait --include", "<wait><--include-input>"],
      ["spawn --split=v", "<spawn><--split=vertical>"],
      ["snapshot odd", `<snapshot><${name}>`],
      ["procs @", `<procs><${pane.terminal}>`],
      ["ls --socket uniq", "<ls><--socket><unique-file>"],
    ]) {
      await pane.wait({ free: true, timeout_ms: 20_000 });
      const { position } = await pane.sendKeys([`phux ${typed}`, "Tab", "Enter"]);
      const { match } = await pane.wait({
        regex: "^<.*>\\.$",
        since: position,
        timeout_ms: 20_000,
      });
      expect(match).toBe(`${words}.`);
    }
  });
}
