import { isCliDocument } from "../../apps/cli/src/commands/Documents.ts";
import { commonFlags } from "../../apps/cli/src/parser/SharedArguments.ts";
import { formatFlag, formatUsage } from "../../apps/cli/src/parser/Usage.ts";
import type { Flags, ValueType, VerbDeclaration } from "../../apps/cli/src/parser/Syntax.ts";
import { verbRegistry } from "../../apps/cli/src/commands/VerbGroups.ts";
import {
  formatCode,
  formatCodeList,
  renderContents,
  renderPage,
  escapeMarkdown,
  renderTable,
} from "./Markdown.ts";

function formatChoices(description: string, value: ValueType | undefined): string {
  const { choices = [] } = value ?? {};
  return choices.every((choice) => description.includes(choice))
    ? ""
    : ` One of ${formatCodeList(choices)}.`;
}

const formatFlagRows = (flags: Flags = {}): string[][] =>
  Object.entries(flags).map(([name, flag]) => [
    formatCodeList([...(flag.short ? [`-${flag.short}`] : []), formatFlag(name, flag)]),
    flag.description +
      formatChoices(flag.description, flag.value) +
      (flag.repeat ? " May be repeated." : ""),
  ]);

function formatSchemaLink(name: string): string {
  const directory = isCliDocument(name) ? "cli" : "operations";
  return `[${formatCode(name)}](../../spec/schemas/${directory}/${name}.json)`;
}

const formatJsonContract = ({ json }: VerbDeclaration): string =>
  "schemas" in json
    ? `JSON: ${json.schemas.map(formatSchemaLink).join(", ")}.`
    : `No JSON result. ${json.noDocumentReason}`;

function renderVerb(verb: VerbDeclaration): string[] {
  const { path, summary, aliases, details = [], positionals = {}, flags, examples } = verb;
  const rows = Object.values(positionals).map(({ value, description }) => [
    formatCode(value.placeholder),
    description + formatChoices(description, value),
  ]);
  return [
    `### ${path}`,
    formatCode(formatUsage(verb)) + (aliases ? ` (also ${formatCodeList(aliases)})` : ""),
    escapeMarkdown([summary, ...details].join(" ")),
    renderTable(["Argument", "Meaning"], [...rows, ...formatFlagRows(flags)]),
    formatJsonContract(verb),
    ["```sh", ...examples, "```"].join("\n"),
  ];
}

export async function renderCliPage(): Promise<string> {
  const all = await verbRegistry.loadHelpSections();
  return renderPage("Command line", [
    renderTable(
      ["Topic", "Verbs"],
      all.map(({ title, verbs }) => [title, renderContents(verbs.map(({ path }) => path))]),
    ),
    renderTable(["Flag of every verb", "Meaning"], formatFlagRows(commonFlags)),
    ...all.flatMap(({ title, verbs }) => [`## ${title}`, ...verbs.flatMap(renderVerb)]),
  ]);
}
