import type { Route } from "./Router.ts";
import { commonFlags } from "./SharedArguments.ts";
import type { Flags, VerbDeclaration } from "./Syntax.ts";
import { formatFlag, formatUsage } from "./Usage.ts";
import type { VerbRegistry } from "./VerbRegistry.ts";

type Row = readonly [term: string, description: string];

const pageWidth = 100;

const selectors: Row[] = [
  ["@N", "The pane with that id"],
  ["NAME[:WINDOW[.PANE]]", "A session, a window of that session, or a pane of that window"],
  ["#TAG", "Every pane with that tag"],
  ["%AGENT", "The pane whose agent has that name"],
  ["HOST/@N", "A pane of a satellite"],
  ["^KEY", "A session or pane by its durable key, or a prefix of at least 6 characters"],
  [".", "The calling pane, or else the focused pane"],
];

function wrapText(text: string, width: number): string[] {
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, "g")) ?? [];
}

const getMaxTermWidth = (rows: readonly Row[]): number =>
  Math.max(...rows.map(([term]) => term.length));

function formatSection(
  title: string,
  rows: readonly Row[],
  width = getMaxTermWidth(rows),
): string[] {
  if (rows.length === 0) return [];
  const lines = rows.flatMap(([term, description]) =>
    wrapText(description, pageWidth - width - 4).map(
      (line, index) => `  ${(index === 0 ? term : "").padEnd(width)}  ${line}`,
    ),
  );
  return ["", `${title}:`, ...lines];
}

const getFlagRows = (flags: Flags = {}): Row[] =>
  Object.entries(flags).map(([name, flag]) => [
    `${flag.short ? `-${flag.short},` : "   "} ${formatFlag(name, flag)}`,
    flag.repeat ? `${flag.description} May be repeated.` : flag.description,
  ]);

const getVerbRows = (verbs: readonly VerbDeclaration[]): Row[] =>
  verbs.map(({ path, summary }) => [path, summary]);

const formatExamples = (lines: readonly string[]): string[] => [
  "",
  "Examples:",
  ...lines.map((line) => `  ${line}`),
];

/** Returns a row for each one-word verb, and a row for each family of verbs such as `window`. */
function getOverviewRows(verbs: readonly VerbDeclaration[]): Row[] {
  const families = Map.groupBy(verbs, ({ path }) => path.split(" ")[0]!);
  return [...families].flatMap(([word, members]): Row[] => {
    if (members.length === 1) return getVerbRows(members);
    const ownRows = members.filter(({ path }) => path === word);
    const subcommands = members.flatMap(({ path }) => path.split(" ")[1] ?? []);
    return [...getVerbRows(ownRows), [`${word} ...`, [...new Set(subcommands)].join(", ")]];
  });
}

async function formatOverview(registry: VerbRegistry): Promise<string[]> {
  const sections = (await registry.loadHelpSections()).map(({ title, verbs }) => ({
    title,
    rows: getOverviewRows(verbs),
  }));
  const width = getMaxTermWidth(sections.flatMap(({ rows }) => rows));
  return [
    "phux runs terminals in a background server, shared by people, scripts and coding agents.",
    "",
    "Usage: phux VERB [FLAGS] [ARGUMENTS]",
    ...sections.flatMap(({ title, rows }) => formatSection(title, rows, width)),
    ...formatSection("Selectors", selectors),
    ...formatSection("Common flags", getFlagRows(commonFlags)),
    ...formatExamples([
      "phux                          # attach",
      "phux new -s work --json       # create a session without attaching",
      "phux run work 'git status'",
      "phux agent --help             # list subcommands, or the flags of a verb",
      "phux --skill                  # the guide for coding agents",
    ]),
  ];
}

function formatVerbHelp(verb: VerbDeclaration, subcommands: readonly VerbDeclaration[]): string[] {
  const positionals = Object.values(verb.positionals ?? {}).map(({ value, description }): Row => [
    value.placeholder,
    description,
  ]);
  const [ownRows, common] = [getFlagRows(verb.flags), getFlagRows(commonFlags)];
  const width = getMaxTermWidth([...positionals, ...ownRows, ...common]);
  return [
    verb.summary,
    "",
    `Usage: ${formatUsage(verb)}`,
    ...(verb.aliases ?? []).map((alias) => `Alias: phux ${alias}`),
    ...(verb.details ?? []).flatMap((paragraph) => ["", ...wrapText(paragraph, pageWidth)]),
    ...formatSection("Verbs", getVerbRows(subcommands), width),
    ...formatSection("Arguments", positionals, width),
    ...formatSection("Flags", ownRows, width),
    ...formatSection("Common flags", common, width),
    ...formatExamples(verb.examples),
  ];
}

export async function formatHelp(
  registry: VerbRegistry,
  { path, verb, subcommands }: Route,
): Promise<string[]> {
  if (verb) return formatVerbHelp(verb, subcommands);
  if (path === "") return formatOverview(registry);
  return [
    `Usage: phux ${path} VERB [FLAGS] [ARGUMENTS]`,
    ...formatSection("Verbs", getVerbRows(subcommands)),
    ...formatExamples(subcommands.map((subcommand) => subcommand.examples[0])),
  ];
}
