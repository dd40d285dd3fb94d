import type { VerbDeclaration } from "../../parser/Syntax.ts";
import { formatPositional } from "../../parser/Usage.ts";
import type { VerbRegistry } from "../../parser/VerbRegistry.ts";
import type { SkillScope } from "./SkillScopes.ts";
import { frontMatter, sections } from "./SkillText.ts";

/** The sections of `phux --help` whose verbs each partial scope lists. */
const titlesByScope: Record<Exclude<SkillScope, "full">, readonly string[]> = {
  quick: [],
  terminal: ["Start and stop panes", "Input and output", "Inventory", "Layout"],
  agent: ["Agents"],
};

function formatVerbLine({ path, positionals = {}, flags = {}, summary }: VerbDeclaration): string {
  const words = [path, ...Object.values(positionals).map(formatPositional)].join(" ");
  const names = Object.keys(flags).map((name) => ` --${name}`);
  return `- \`phux ${words}\`: ${summary}${names.join("")}`;
}

export async function renderSkill(registry: VerbRegistry, scope: SkillScope): Promise<string> {
  const includedSections = sections.filter(
    (section) => scope === "full" || ["quick", scope].includes(section.scope),
  );
  const verbLists = (await registry.loadHelpSections())
    .filter(({ title }) => scope === "full" || titlesByScope[scope].includes(title))
    .map(({ title, verbs }) => `### ${title}\n\n${verbs.map(formatVerbLine).join("\n")}`);
  return [
    frontMatter,
    ...includedSections.map(({ text }) => text),
    ...(verbLists.length > 0 ? ["## Verbs and their flags", ...verbLists] : []),
    ...(scope === "full" ? [] : ["Run `phux --skill` for the full guide."]),
  ].join("\n\n");
}
