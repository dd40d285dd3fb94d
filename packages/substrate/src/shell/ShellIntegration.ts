import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { bashScript } from "./BashScript.ts";
import { fishScript } from "./FishScript.ts";
import { parseShell, type ShellInvocation } from "./ShellKind.ts";
import { zshScript } from "./ZshScript.ts";

export interface ShellLaunch {
  readonly argv: readonly string[];
  readonly env: Readonly<Record<string, string>>;
}

export interface IntegrationOptions {
  /** The directory that was passed to `installShellScripts`. */
  readonly scriptDirectory: string;
  /** The `aid` of this shell's marks: letters, digits, "-" and "_". */
  readonly token: string;
}

const scriptPaths = { bash: "phux.bash", zsh: "zsh/.zshenv", fish: "phux.fish" };
const scripts = { bash: bashScript, zsh: zshScript, fish: fishScript };

/** Writes each script that is missing or out of date. */
export function installShellScripts(scriptDirectory: string): void {
  for (const kind of ["bash", "zsh", "fish"] as const) {
    const path = join(scriptDirectory, scriptPaths[kind]);
    if (existsSync(path) && readFileSync(path, "utf8") === scripts[kind]) continue;
    const temporaryPath = `${path}.${process.pid}`;
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(temporaryPath, scripts[kind], { mode: 0o600 });
    renameSync(temporaryPath, path);
  }
}

/**
 * Makes an interactive bash, zsh or fish print OSC 133 marks. Otherwise returns `launch` itself.
 */
export function addShellIntegration(
  launch: ShellLaunch,
  { scriptDirectory, token }: IntegrationOptions,
): ShellLaunch {
  const shell = parseShell(launch.argv);
  if (shell === undefined || shell.kind === "sh") return launch;
  const integrateShell = { bash: integrateBash, zsh: integrateZsh, fish: integrateFish }[
    shell.kind
  ];
  return integrateShell(launch, shell, join(scriptDirectory, scriptPaths[shell.kind]), token);
}

const hasOption = ({ options }: ShellInvocation, pattern: RegExp): boolean =>
  options.some(({ flag, value }) => pattern.test(value === undefined ? flag : `${flag} ${value}`));

function integrateBash(
  launch: ShellLaunch,
  shell: ShellInvocation,
  script: string,
  token: string,
): ShellLaunch {
  const [program = "", ...args] = launch.argv;
  // Apple's bash 3.2 has no PS0, and ignores ENV.
  const isAppleBash =
    process.platform === "darwin" && (program === "/bin/bash" || !isAbsolute(program));
  const isRestricted = hasOption(shell, /^(?:--posix|--restricted|-[pr]|-o (?:posix|privileged))$/);
  if (isAppleBash || isRestricted || "POSIXLY_CORRECT" in launch.env) return launch;

  const env: Record<string, string> = { ...launch.env, PHUX_SHELL_TOKEN: token };
  const isLogin = basename(program).startsWith("-") || hasOption(shell, /^(?:-l|--login)$/);
  if (!isLogin && !hasOption(shell, /^--norc$/)) {
    const index = args.findLastIndex((word) => word === "--rcfile" || word === "--init-file");
    env.PHUX_SHELL_RC = index < 0 ? "~/.bashrc" : (args[index + 1] ?? "");
    const newArgs =
      index < 0 ? ["--rcfile", script, ...args] : args.toSpliced(index + 1, 1, script);
    return { argv: [program, ...newArgs], env };
  }

  // Login and --norc shells ignore --rcfile. In POSIX mode bash reads only ENV, which is our
  // script.
  env.PHUX_SHELL_POSIX = isLogin && !hasOption(shell, /^--noprofile$/) ? "profile" : "bare";
  if (env.ENV !== undefined) env.PHUX_SHELL_ENV = env.ENV;
  env.ENV = script.replace(/[\\$`]/g, "\\$&");
  return { argv: [program, "--posix", ...args], env };
}

function integrateZsh(
  launch: ShellLaunch,
  shell: ShellInvocation,
  script: string,
  token: string,
): ShellLaunch {
  const noZshenvPattern = /^(?:-[fp]|(?:--|-o )(?:no[-_]?rcs|privileged)|\+o rcs|--emulate .*)$/i;
  if (hasOption(shell, noZshenvPattern)) return launch;
  const env: Record<string, string> = { ...launch.env, PHUX_SHELL_TOKEN: token };
  if (env.ZDOTDIR !== undefined) env.PHUX_SHELL_ZDOTDIR = env.ZDOTDIR;
  env.ZDOTDIR = dirname(script);
  // `-s` is the default. It makes the command line differ from that of a later `exec zsh`.
  return { argv: launch.argv.toSpliced(1, 0, "-s"), env };
}

const escapeFishWord = (text: string): string =>
  text.replace(
    /[^\w/.\x80-\uffff-]/g,
    (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );

function integrateFish(
  launch: ShellLaunch,
  _: ShellInvocation,
  script: string,
  token: string,
): ShellLaunch {
  // Brace expansion replaces spaces, so that the argument is still one word in the output of ps.
  const command = `--init-command=''{source,${escapeFishWord(script)},${escapeFishWord(token)}}`;
  return { argv: launch.argv.toSpliced(1, 0, command), env: launch.env };
}
