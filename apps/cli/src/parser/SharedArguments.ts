// Flags and positionals shared by several verbs.
import { parseGrants } from "@phux/protocol/Grant";
import type { Arguments, Flags } from "./Syntax.ts";
import * as values from "./Values.ts";

/** The flags that every verb accepts, before or after its name. */
export const commonFlags = {
  socket: {
    description: "The server's socket path. Default: $PHUX_SOCKET, or else the per-user socket.",
    value: values.defineNonEmptyText("PATH"),
  },
  machine: {
    short: "m",
    description:
      "Connect over ssh to the server on this machine: a registered name, or ssh://HOST.",
    value: values.defineNonEmptyText("HOST"),
  },
  json: { description: "Print results and errors as JSON." },
  quiet: { short: "q", description: "Suppress the result. Errors are still printed to stderr." },
  grant: {
    description: "Restrict the connection to these rights, such as inventory,observe@session:KEY.",
    value: values.defineValidatedText("GRANT", (word) => parseGrants([word])),
    repeat: true,
  },
  help: { short: "h", description: "Show help." },
} as const satisfies Flags;

export type CommonArguments = Arguments<{}, typeof commonFlags>;

export const target = {
  description: "A pane selector.",
  value: values.defineSelector("TARGET"),
} as const;

export const optionalTarget = {
  ...target,
  description: "A pane selector. Default: the calling pane, or else the focused pane.",
  optional: true,
} as const;

export const createSessionPositional = (fallback: string) =>
  ({
    description: `A session's name or ^KEY, or a pane in it. Default: ${fallback}.`,
    value: values.defineSelector("SESSION"),
    optional: true,
  }) as const;

export const createTimeoutFlag = (description: string) =>
  ({ description, value: values.secondsAsMs }) as const;

export const splitFlags = {
  split: {
    description:
      "The divider's orientation: vertical (v) for side by side, or horizontal (h, the default) for stacked.",
    value: values.divider,
  },
  ratio: {
    description: "The fraction of the space that the target keeps. Default: 0.5.",
    value: values.ratio,
  },
} as const satisfies Flags;

export const command = {
  description: "The program and its arguments, run without a shell. Default: your shell.",
  value: values.defineText("COMMAND"),
  rest: "after-dashes",
  optional: true,
} as const;

export const launchFlags = {
  cwd: {
    short: "c",
    description: "The working directory.",
    value: values.defineNonEmptyText("DIR"),
  },
  env: {
    short: "e",
    description: "Set an environment variable, in addition to the inherited ones.",
    value: values.assignment,
    repeat: true,
  },
  size: { description: "The pane's size. Default: 80x24.", value: values.size },
} as const satisfies Flags;

export const themeFlag = {
  description: "The image's colour theme: dark (the default) or light.",
  value: values.defineChoice("THEME", ["dark", "light"]),
} as const;

export const omitIfEmpty = <Item>(items: Item[]): Item[] | undefined =>
  items.length > 0 ? items : undefined;

/** Returns the input fields shared by every operation that starts a process. */
export const getLaunchInput = (
  args: Arguments<{ command: typeof command }, typeof launchFlags>,
) => ({
  command: omitIfEmpty(args.command),
  cwd: args.cwd,
  env: args.env.length > 0 ? Object.fromEntries(args.env) : undefined,
  ...args.size,
});
