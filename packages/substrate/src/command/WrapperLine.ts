// For a shell without our integration, `run` types a wrapper: one line that prints a begin mark,
// evaluates the command, and prints an end mark with the exit status.
import { pagerVariables } from "../shell/RunProtocol.ts";
import type { ShellKind } from "../shell/ShellKind.ts";

/** Keeps each escaped line under the canonical mode limit, which is 1,023 bytes on macOS. */
const maxChunkLength = 110;

const formatOctal = (character: string): string =>
  character.charCodeAt(0).toString(8).padStart(3, "0");

/** Quotes `command` in printable ASCII, so that no line editor interprets a byte as a key. */
function quotePosixCommand(command: string): string {
  const bytes = Buffer.from(command).toString("latin1");
  const chunks = bytes
    .match(new RegExp(`.{1,${maxChunkLength}}`, "gs"))!
    .map(
      (chunk) => `'${chunk.replace(/[^\x20-\x7e]|['\\!]/g, (byte) => `\\0${formatOctal(byte)}`)}'`,
    );
  return `"$(printf %b ${chunks.join(" \\\n")})"`;
}

function quoteFishCommand(command: string): string {
  const escapeCharacter = (character: string): string =>
    `'\\U${character.codePointAt(0)!.toString(16).padStart(8, "0")}'`;
  return `'${command.replace(/['\\]/g, "\\$&").replace(/[^\x20-\x7e]/gu, escapeCharacter)}'`;
}

export interface WrapperLine {
  readonly text: string;
  /** The first and last part of `text`, by which its echo is found on the screen. */
  readonly head: string;
  readonly tail: string;
}

const pagerAssignments = pagerVariables.map((name) => `${name}=cat`).join(" ");

/**
 * The nonce is an argument of `printf`, so a hook that expands the line's escapes prints no mark.
 * Marks go to descriptor 0, which is still the terminal after `exec >log`.
 */
export function buildWrapperLine(
  command: string,
  shell: ShellKind | undefined,
  nonce: string,
): WrapperLine {
  const printBegin = `printf '\\33]7770;%s\\a' ${nonce}`;
  const printEnd = `printf '\\33]7770;%s;%d\\a' ${nonce} $__phux_s`;
  if (shell === "fish") {
    const head = `set -g __phux_s $status;${printBegin}`;
    const source = quoteFishCommand(command.startsWith("-") ? ` ${command}` : command);
    const tail = `${printEnd};__phux_r`;
    const forgetLine = "builtin history delete -Ce -- (status current-commandline 2>&1)";
    const body = `function __phux_r;return $__phux_s;end;__phux_r;${pagerAssignments} eval ${source}`;
    return { text: ` ${head};${body};set __phux_s $status;${forgetLine};${tail}`, head, tail };
  }

  // `(exit N)&&:` sets `$?` without triggering `set -e`. The status leaves `eval` in a variable,
  // because `set -e` would end the shell if `eval` itself failed. An empty one means a syntax error.
  const head = `__phux_p=$? __phux_s=;${printBegin} >&0`;
  // zsh does not export the assignments before a builtin.
  const mayBeZsh = shell === "zsh" || shell === undefined;
  const exportPagers = mayBeZsh
    ? `[ "\${ZSH_VERSION-}" ]&&export ${pagerVariables.join(" ")};`
    : "";
  const source = `{ { ${exportPagers}(exit $__phux_p)&&:;} 2>&-;${command}\n};{ __phux_s=$?;} 2>&-`;
  // Without `command`, a syntax error makes a POSIX shell skip the rest of the line.
  const evalCommand = shell === "sh" ? "command eval" : "eval";
  const forgetLine = shell === "bash" ? `[[ $(history 1) = *${nonce}* ]]&&history -d -1;` : "";
  const tail = `${printEnd}>&0;(exit $__phux_s)&&:;} 2>&-`;
  const body = `${pagerAssignments} ${evalCommand} ${quotePosixCommand(source)}`;
  return { text: ` ${head};${body};{ : \${__phux_s:=2};${forgetLine}${tail}`, head, tail };
}
