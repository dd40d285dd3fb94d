// Programs that execute an argument. A session identity must never be that argument.
import { basename } from "node:path";

const posixShells = /^(a|ba|da|k|mk|z)?sh$/;
const interpreters =
  /^((a|ba|da|k|mk|z|c|tc|fi|pw)?sh|nu|node(js)?|deno|bun|python|pypy|perl|ruby|php|lua|osascript|g?awk)[\d.]*$/;
const launchers =
  /^(env|exec|command|nice|nohup|setsid|stdbuf|time|timeout|sudo|doas|xargs|busybox|npx|bunx|uvx)$/;
/** These join their arguments into a line of shell. */
const joiners = /^(eval|ssh|su|watch)$/;
const sourceFlag = /^(-[a-z]*[cep]|-[ES]|-Command|eval|--(command|eval|print|split-string)(=.*)?)$/;

const matchesProgram = (pattern: RegExp, word: string) => pattern.test(basename(word));
const isOperand = (word: string) => !/^[-+]|^\w+=|^\d+\w?$/.test(word);

/** Whether a word added after `argv` would be a program, source, or an argument to inline source. */
export function wouldEvaluateNext([program, ...rest]: readonly string[]): boolean {
  if (program === undefined || matchesProgram(joiners, program)) return true;
  if (matchesProgram(launchers, program)) {
    const next = rest.findIndex((word) =>
      [interpreters, launchers, joiners].some((pattern) => matchesProgram(pattern, word)),
    );
    return next < 0 ? !rest.some(isOperand) : wouldEvaluateNext(rest.slice(next));
  }
  if (!matchesProgram(interpreters, program)) return false;
  // Flags after a script's path are the script's own.
  const script = rest.findIndex((word) => isOperand(word) && /[./]/.test(word));
  const interpreterArguments = script < 0 ? rest : rest.slice(0, script);
  const isShellOption = (word: string) =>
    matchesProgram(posixShells, program) && !word.includes("c");
  return (
    !rest.some(isOperand) ||
    interpreterArguments.some((word) => sourceFlag.test(word) && !isShellOption(word))
  );
}

/** Whether `argv[index]` is the script of `sh -c` or its like. */
export const isShellSource = (argv: readonly string[], index: number): boolean =>
  /^-[a-z]*c$/.test(argv[index - 1] ?? "") &&
  argv.slice(0, index).some((word) => matchesProgram(posixShells, word));
