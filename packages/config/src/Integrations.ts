import { readdirSync } from "node:fs";
import { join } from "node:path";
import { getConfigPath } from "@phux/runtime/Paths";
import { getErrnoCode, getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";
import { bundledAliases, bundledTemplates } from "./BundledTemplates.ts";
import { bundledPluginId } from "./Manifest.ts";
import { loadActivePlugins, type Plugin } from "./Plugins.ts";
import { type Problem, createProblemError } from "./Problem.ts";
import { formatSuggestion } from "./Suggestion.ts";
import { Template } from "./Template.ts";
import { locateErrors, readText, readToml } from "./TomlFile.ts";

export interface Integration extends Template {
  readonly plugin: string;
  /** Null for a bundled integration. */
  readonly plugin_root: string | null;
}

export function readIntegrations({ id: plugin, plugin_root }: Plugin) {
  const directory = join(plugin_root, "integrations");
  const integrations: Integration[] = [];
  const problems: Problem[] = [];
  let names: string[] = [];
  try {
    // Skip hidden files, which editors and macOS create beside a file.
    names = readdirSync(directory).filter((name) => /^[^.].*\.toml$/.test(name));
  } catch (cause) {
    const problem = { file: directory, line: null, key: "", message: getErrorMessage(cause) };
    if (getErrnoCode(cause) !== "ENOENT") problems.push(problem);
  }
  for (const file of names.sort().map((name) => join(directory, name))) {
    const { value, problems: fileProblems } = readToml(Template, file, { unknownKeys: "ignore" });
    if (!value) problems.push(...fileProblems);
    else if (integrations.some(({ id }) => id === value.id)) {
      const keyError = { path: ["id"], message: `duplicate id '${value.id}'` };
      problems.push(...locateErrors(file, readText(file).value ?? "", [keyError]));
    } else integrations.push({ ...value, plugin, plugin_root });
  }
  return { integrations, problems };
}

/** Loads the active plugins' integrations, and the bundled ones that they do not replace. */
export function loadIntegrations(path = getConfigPath()): Integration[] {
  const read = loadActivePlugins(path).map(readIntegrations);
  const problems = read.flatMap((entry) => entry.problems);
  if (problems.length > 0) throw createProblemError(problems, "registry");
  const linked = read.flatMap((entry) => entry.integrations);
  const bundled = bundledTemplates
    .filter(({ id }) => !linked.some((other) => other.id === id && other.launch))
    .map((template) => ({ ...template, plugin: bundledPluginId, plugin_root: null }));
  return [...linked, ...bundled];
}

const filterLaunchable = (integrations: readonly Integration[]) =>
  integrations.filter(({ launch }) => launch);

/** The document of `phux launch --list`. */
export const listIntegrations = (integrations: readonly Integration[]) => ({
  schema_version: 1 as const,
  integrations: filterLaunchable(integrations).map((entry) => ({
    integration: entry.id,
    plugin: entry.plugin,
    display_name: entry.display_name ?? entry.id,
    kind: entry.kind ?? null,
    agent_kind: entry.agent_identity?.kind ?? null,
  })),
});

const formatFullName = ({ plugin, id }: Integration) => `${plugin}/${id}`;

/** Prefers a plugin's integration to a bundled one. Throws if several plugins match. */
function selectSingleMatch(
  matches: readonly Integration[],
  label: string,
): Integration | undefined {
  const linked = matches.filter(({ plugin }) => plugin !== bundledPluginId);
  if (linked.length < 2) return linked[0] ?? matches[0];
  const names = linked.map(formatFullName).join(" and ");
  throw new PhuxError("ambiguous_integration", `${label} could mean ${names}`, {
    remedy: "name one as PLUGIN/ID, or disable the other plugin",
  });
}

function findByName(integrations: readonly Integration[], name: string): Integration | undefined {
  const matches = filterLaunchable(integrations).filter(
    (candidate) => candidate.id === name || formatFullName(candidate) === name,
  );
  const alias = bundledAliases.get(name);
  return (
    selectSingleMatch(matches, `'${name}'`) ?? (alias ? findByName(integrations, alias) : undefined)
  );
}

/** `name` is an id, or PLUGIN/ID. */
export function findIntegration(integrations: readonly Integration[], name: string): Integration {
  const found = findByName(integrations, name);
  if (found) return found;
  const ids = filterLaunchable(integrations).map(({ id }) => id);
  const message = integrations.some(({ id }) => id === name)
    ? `integration '${name}' has no [launch] table`
    : `no integration is named '${name}'${formatSuggestion(name, ids)}`;
  throw new PhuxError("unknown_integration", message);
}

/** The integration that declares `kind`, or else the one with that id. */
export function findIntegrationForKind(
  integrations: readonly Integration[],
  kind: string,
): Integration {
  const candidates = filterLaunchable(integrations);
  const kindMatches = candidates.filter(({ agent_identity }) => agent_identity?.kind === kind);
  const found = selectSingleMatch(kindMatches, `kind '${kind}'`) ?? findByName(integrations, kind);
  if (found) return found;
  const kinds = candidates.map(({ id, agent_identity }) => agent_identity?.kind ?? id);
  const message = `no integration starts the kind '${kind}'${formatSuggestion(kind, [...new Set(kinds)])}`;
  throw new PhuxError("unsupported_agent_kind", message);
}
