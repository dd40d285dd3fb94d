// Separates an agent's options, which a restore repeats, from its prompt, which it must not.
import type { Template } from "./Template.ts";

/** A flag with its values, or one positional argument. */
export interface ArgumentGroup {
  /** Undefined for a positional argument. */
  readonly flag: string | undefined;
  readonly words: readonly string[];
  /** `unknown` is an undeclared flag with a word after it, which may be its value or a prompt. */
  readonly role: "option" | "session" | "prompt" | "unknown";
}

const getFlagName = (word: string): string | undefined =>
  /^--?[a-z][^\s=]*(?==|$)/i.exec(word)?.[0];

/** Returns undefined if `template` does not declare the agent's flags. */
export function groupArguments(
  { flags, session_identity }: Template,
  args: readonly string[],
): ArgumentGroup[] | undefined {
  if (!flags) return undefined;
  const { switches, values, lists, once, positional_prompt } = flags;
  const sessionFlags = session_identity?.session_flags ?? [];
  const positionalRole = positional_prompt ? "prompt" : "option";
  const isValue = (word: string | undefined): boolean =>
    word !== undefined && word !== "--" && !getFlagName(word);

  const groups: ArgumentGroup[] = [];
  for (let index = 0; index < args.length;) {
    const word = args[index]!;
    // A subcommand such as `resume` can also choose the session.
    const flag = getFlagName(word) ?? (sessionFlags.includes(word) ? word : undefined);
    let end = word === "--" ? args.length : index + 1;
    if (flag === word && !switches.includes(flag) && isValue(args[end])) end++;
    if (flag === word && lists.includes(flag)) while (isValue(args[end])) end++;
    const words = args.slice(index, end);
    index = end;

    let role: ArgumentGroup["role"] = "option";
    if (flag === undefined) role = positionalRole;
    else if (once.includes(flag)) role = "prompt";
    else if (sessionFlags.includes(flag)) role = "session";
    else if (words.length > 1 && positional_prompt && ![...values, ...lists].includes(flag)) {
      role = "unknown";
    }
    groups.push({ flag, words, role });
  }
  return groups;
}

export interface SelectedOptions {
  readonly options: string[];
  /** The flags that were left out although they may be options. */
  readonly omittedFlags: string[];
}

export const selectOptions = (groups: readonly ArgumentGroup[]): SelectedOptions => ({
  options: groups.flatMap(({ role, words }) => (role === "option" ? words : [])),
  omittedFlags: groups.flatMap(({ role, flag }) => (role === "unknown" ? flag! : [])),
});

/** Like `selectOptions`, for arguments that were read from the process table in order to be stored. */
export function selectObservedOptions(
  template: Template,
  args: readonly string[],
): SelectedOptions {
  const groups = groupArguments(template, args) ?? [];
  // `ps` loses the quoting, so the words of a prompt could be mistaken for flags.
  const promptIndex =
    process.platform === "linux" ? -1 : groups.findIndex(({ role }) => role === "prompt");
  return selectOptions(
    groups.map((group, index) => {
      const isSecret = /(key|token|secret|password)$/i.test(group.flag ?? "");
      const isAfterPrompt = promptIndex >= 0 && index > promptIndex;
      if (group.role !== "option" || !(isSecret || isAfterPrompt)) return group;
      return { ...group, role: group.flag ? "unknown" : "prompt" };
    }),
  );
}
