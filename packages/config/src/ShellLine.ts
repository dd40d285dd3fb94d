// The line is typed into an interactive shell, whose editor acts on control characters even inside
// quotes, and in the C locale mangles other bytes too. Such characters are written as escapes.
import { basename } from "node:path";
import { PhuxError } from "@phux/protocol/PhuxError";

const escapeOctal = (text: string) =>
  [...Buffer.from(text)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");

const quoteWithSingleQuotes = (word: string) =>
  word.replace(/'|[^']+/g, (run) => (run === "'" ? "\\'" : `'${run}'`));

const quoters = {
  // A newline stays literal: a substitution would strip it, and the shell continues the quote.
  posix: (word: string) =>
    quoteWithSingleQuotes(word).replace(
      /[^\P{Cc}\n]+/gu,
      (run) => `'"$(printf '${escapeOctal(run)}')"'`,
    ),
  ansi: (word: string) =>
    /^[ -~]*$/.test(word)
      ? quoteWithSingleQuotes(word)
      : `$'${word.replace(/[^ -~]|['\\!]/gu, escapeOctal)}'`,
  fish: (word: string) =>
    `'${word.replace(/['\\]/g, "\\$&")}'`.replace(
      /\p{Cc}/gu,
      (control) => `'\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}'`,
    ),
};

function getQuoter(shell: string): (word: string) => string {
  // A login shell's name starts with a dash.
  const name = basename(shell).replace(/^-/, "");
  if (name === "fish") return quoters.fish;
  if (/^(bash|zsh|mksh|ksh93)$/.test(name)) return quoters.ansi;
  if (/^(sh|dash|ash|ksh|busybox)$/.test(name)) return quoters.posix;
  throw new PhuxError("invalid_launch_argv", `cannot quote a command for the shell '${name}'`, {
    remedy: "use `phux launch`, which needs no shell, or a pane with bash, zsh, fish or sh",
  });
}

export interface ShellLineOptions {
  readonly env?: Readonly<Record<string, string>>;
  /** Where the program runs. The shell's own directory does not change. */
  readonly cwd?: string;
}

/** Returns the line that runs exactly `argv` at the prompt of `shell`, a name or a path. */
export function formatShellLine(
  argv: readonly string[],
  shell: string,
  { env = {}, cwd }: ShellLineOptions = {},
): string {
  const quoter = getQuoter(shell);
  const quoteWord = (word: string) =>
    /^[\w@+:,./-]+$/.test(word) ? word : (word && quoter(word)) || "''";
  const cdPrefix = cwd ? ["/bin/sh", "-c", 'cd -- "$1" && shift && exec "$@"', "sh", cwd] : [];
  const words = [...cdPrefix, ...argv];
  const hasInvalidName = Object.keys(env).some((name) => !/^[A-Za-z_]\w*$/.test(name));
  if (hasInvalidName || [...words, ...Object.values(env)].some((word) => word.includes("\0"))) {
    throw new PhuxError("invalid_launch_argv", "an argument has NUL, or a variable has a bad name");
  }
  const assignments = Object.entries(env).map(([name, value]) => `${name}=${quoteWord(value)}`);
  return [...assignments, ...words.map(quoteWord)].join(" ");
}
