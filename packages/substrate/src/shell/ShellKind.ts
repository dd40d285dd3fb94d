import { getProgramName } from "../process/ProcessTable.ts";

export type ShellKind = "bash" | "zsh" | "fish" | "sh";

export interface ShellInvocation {
  readonly kind: ShellKind;
  /** The options in order, with clusters such as `-il` split into single flags. */
  readonly options: readonly { readonly flag: string; readonly value?: string | undefined }[];
}

const posixShells = /^(?:sh|ash|dash|ksh(?:93)?|[lmo]ksh|loksh|pdksh|posh|yash)$/;

const valueFlagPatterns: Record<ShellKind, RegExp> = {
  bash: /^(?:[-+][oO]|--rcfile|--init-file)$/,
  zsh: /^(?:[-+]o|--emulate)$/,
  fish: /^(?:-[CdDfop]|--(?:init-command|debug|debug-output|features|profile|profile-startup))$/,
  sh: /^[-+]o$/,
};
const nonInteractiveFlags = /^(?:-c|--command|--version|--help)$/;

function getShellKind(name: string): ShellKind | undefined {
  if (name === "bash" || name === "zsh" || name === "fish") return name;
  return posixShells.test(name) ? "sh" : undefined;
}

/** Returns undefined unless `argv` starts a shell that reads commands from its terminal. */
export function parseShell(argv: readonly string[]): ShellInvocation | undefined {
  if (getProgramName(argv) === "busybox") return parseShell(argv.slice(1));
  const kind = getShellKind(getProgramName(argv));
  if (kind === undefined) return undefined;

  const options: ShellInvocation["options"][number][] = [];
  const words = argv.slice(1);
  while (/^[-+]/.test(words[0] ?? "")) {
    const word = words.shift()!;
    if (word === "--" || word === "-") break;
    if (word.startsWith("--")) {
      const [, flag = word, inlineValue] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
      const value = inlineValue ?? (valueFlagPatterns[kind].test(flag) ? words.shift() : undefined);
      options.push({ flag, value });
      continue;
    }
    for (let index = 1; index < word.length; index++) {
      const flag = word.charAt(0) + word.charAt(index);
      if (!valueFlagPatterns[kind].test(flag)) {
        options.push({ flag });
        continue;
      }
      const inlineValue = kind === "zsh" || kind === "fish" ? word.slice(index + 1) : "";
      options.push({ flag, value: inlineValue || words.shift() });
      if (inlineValue) break;
    }
  }

  if (options.some(({ flag }) => nonInteractiveFlags.test(flag))) return undefined;
  const hasScript = words.length > 0 && !options.some(({ flag }) => flag === "-s");
  return hasScript ? undefined : { kind, options };
}

/** Returns "sh" for dash, ash, ksh and the other POSIX shells. */
export const getInteractiveShellKind = (argv: readonly string[]): ShellKind | undefined =>
  parseShell(argv)?.kind;

/** Whether the program `name` relays to another terminal, which echoes and may run a shell. */
export const isTerminalRelay = (name: string): boolean =>
  /^(ssh|mosh-client|docker|podman|kubectl|sudo|su|script)$/.test(name);
