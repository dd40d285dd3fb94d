// Shell configurations that people use, each as the rc file of a private home directory.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { Pane, Phux } from "@phux/client";
import { hasProgram } from "../support/programs.ts";
import type { Sandbox } from "../support/Sandbox.ts";

export interface Setup {
  readonly name: string;
  readonly shell: "bash" | "zsh" | "fish" | "dash";
  readonly rc: string;
  /** A program, or a file, that the rc file needs. */
  readonly requirement?: string;
}

const rcFiles = {
  bash: ".bashrc",
  zsh: ".zshrc",
  fish: ".config/fish/config.fish",
  dash: ".dashrc",
};
const autosuggestions = "/usr/share/zsh-autosuggestions/zsh-autosuggestions.zsh";
const highlighting = "/usr/share/zsh-syntax-highlighting/zsh-syntax-highlighting.zsh";

/** Installs its DEBUG trap at the first prompt, and arms it after each prompt's hooks. */
const bashPreexecStyle = `
run_preexec() { [[ $is_armed && ! $COMP_LINE ]] || return 0; is_armed=; echo "$BASH_COMMAND" >> ~/preexec.log; }
run_precmd() { last_status=$?; echo "precmd $last_status"; }
arm_preexec() { is_armed=1; }
PROMPT_COMMAND='trap run_preexec DEBUG; PROMPT_COMMAND="run_precmd; arm_preexec"'`;

// prettier-ignore
export const setups: readonly Setup[] = [
  { name: "starship", shell: "bash", rc: 'eval "$(starship init bash)"', requirement: "starship" },
  { name: "starship", shell: "zsh", rc: 'eval "$(starship init zsh)"', requirement: "starship" },
  { name: "starship", shell: "fish", rc: "starship init fish | source", requirement: "starship" },
  { name: "a two-line prompt", shell: "bash", rc: "PS1='\\w\\n> '" },
  { name: "a two-line prompt", shell: "zsh", rc: "PS1=$'%~\\n> ' RPS1='%?'" },
  { name: "a two-line prompt", shell: "fish", rc: "function fish_prompt; echo $PWD; echo '> '; end" },
  { name: "title hooks", shell: "bash", rc: `PS0='\\e]0;$(history 1)\\a' PROMPT_COMMAND='printf "\\e]0;%s\\a" "$PWD"'` },
  { name: "title hooks", shell: "zsh", rc: 'preexec() { print -Pn "\\e]0;$1\\a" }; precmd() { print -Pn "\\e]0;%~\\a" }' },
  { name: "title hooks", shell: "fish", rc: "function fish_title; echo $argv[1] $PWD; end" },
  { name: "a DEBUG trap", shell: "bash", rc: `trap 'echo -ne "\\e]0;$BASH_COMMAND\\a" >&2' DEBUG` },
  { name: "bash-preexec style hooks", shell: "bash", rc: bashPreexecStyle },
  { name: "hooks that print", shell: "zsh", rc: "preexec() { echo before }; precmd() { echo after }; unsetopt prompt_sp; setopt correct" },
  { name: "vi mode", shell: "bash", rc: "set -o vi" },
  { name: "vi mode", shell: "zsh", rc: "bindkey -v" },
  { name: "vi mode", shell: "fish", rc: "fish_vi_key_bindings" },
  { name: "autosuggestions and highlighting", shell: "zsh", rc: `. ${autosuggestions}; . ${highlighting}`, requirement: highlighting },
  { name: "direnv", shell: "bash", rc: 'eval "$(direnv hook bash)"', requirement: "direnv" },
  { name: "direnv", shell: "zsh", rc: 'eval "$(direnv hook zsh)"', requirement: "direnv" },
  { name: "direnv", shell: "fish", rc: "direnv hook fish | source", requirement: "direnv" },
  { name: "set -eux", shell: "bash", rc: "set -eux" },
  { name: "set -eux", shell: "zsh", rc: "set -eux" },
];

export const isAvailable = ({ shell, requirement = shell }: Omit<Setup, "name" | "rc">): boolean =>
  hasProgram(shell) &&
  ((requirement.startsWith("/") && existsSync(requirement)) || hasProgram(requirement));

let homeCount = 0;

/** Creates a home directory with the rc file of `setup`, and returns the variables that select it. */
export function createShellHome(sandbox: Sandbox, { shell, rc }: Pick<Setup, "shell" | "rc">) {
  const name = `home${++homeCount}`;
  const HOME = dirname(sandbox.writeFile(`${name}/.zshrc`, ""));
  const ENV = sandbox.writeFile(`${name}/${rcFiles[shell]}`, `${rc}\n`);
  // Without this directory, fish starts a background job that outlives the test.
  sandbox.writeFile(`${name}/data/fish/generated_completions/x`, "");
  const env = { HOME, XDG_CONFIG_HOME: `${HOME}/.config`, XDG_DATA_HOME: `${HOME}/data` };
  return { home: HOME, env: shell === "dash" ? { ...env, ENV } : env };
}

export async function openShell(
  phux: Phux,
  sandbox: Sandbox,
  setup: Pick<Setup, "shell" | "rc">,
): Promise<{ pane: Pane; home: string }> {
  const { home, env } = createShellHome(sandbox, setup);
  return {
    pane: await phux.pane(await phux.new({ command: [setup.shell], cwd: home, env })),
    home,
  };
}
