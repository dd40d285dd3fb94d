import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expandHome } from "@phux/runtime/Paths";
import { getConfigPath } from "@phux/runtime/Paths";
import { PhuxError } from "@phux/protocol/PhuxError";
import { loadConfig, type PluginEntry } from "./Config.ts";
import { type Manifest, manifestName, readManifest, supportsPlatform } from "./Manifest.ts";
import { type Checked, type Problem, createProblemError } from "./Problem.ts";
import { formatSuggestion } from "./Suggestion.ts";
import { type KeyError, locateErrors, readText } from "./TomlFile.ts";

export interface Plugin extends Omit<Manifest, "description" | "platforms"> {
  readonly description: string | null;
  readonly platforms: readonly string[] | null;
  /** The path as written in the config. */
  readonly manifest: string;
  readonly manifest_path: string;
  readonly plugin_root: string;
  readonly enabled: boolean;
}

function isDirectory(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // Reading the manifest reports the actual error.
    return false;
  }
}

/** Returns the absolute manifest path for `path`, which is a manifest or its directory. */
export function resolveManifestPath(path: string, base: string): string {
  const absolute = resolve(base, expandHome(path));
  return isDirectory(absolute) ? join(absolute, manifestName) : absolute;
}

export function readPlugin(entry: PluginEntry, base: string): Checked<Plugin> {
  const manifest_path = resolveManifestPath(entry.manifest, base);
  const { value, problems } = readManifest(manifest_path);
  if (!value) return { problems };
  const nullableFields = {
    description: value.description ?? null,
    platforms: value.platforms ?? null,
  };
  const pathFields = { manifest_path, plugin_root: dirname(manifest_path) };
  return { value: { ...value, ...nullableFields, ...entry, ...pathFields }, problems: [] };
}

/** Loads the `entries` that match `filter`, and returns the problems of those that fail. */
export function readPlugins(
  entries: readonly PluginEntry[],
  path: string = getConfigPath(),
  filter: "all" | "enabled" = "all",
): { plugins: Plugin[]; problems: Problem[] } {
  const plugins: Plugin[] = [];
  const problems: Problem[] = [];
  const entryErrors: KeyError[] = [];
  for (const [index, entry] of entries.entries()) {
    if (filter === "enabled" && !entry.enabled) continue;
    const { value: plugin, problems: pluginProblems } = readPlugin(entry, dirname(path));
    const duplicate = plugins.find(({ id }) => id === plugin?.id);
    const unreadable = pluginProblems.find(({ line, key }) => line === null && key === "");
    const message = duplicate
      ? `duplicate plugin id '${duplicate.id}', also in ${duplicate.manifest_path}`
      : unreadable && `${unreadable.file}: ${unreadable.message}`;
    if (message) entryErrors.push({ path: ["plugins", index, "manifest"], message });
    else if (plugin) plugins.push(plugin);
    else problems.push(...pluginProblems);
  }
  if (entryErrors.length > 0)
    problems.push(...locateErrors(path, readText(path).value ?? "", entryErrors));
  return { plugins, problems };
}

function loadMatchingPlugins(path: string, filter: "all" | "enabled"): Plugin[] {
  const { plugins, problems } = readPlugins(loadConfig(path).plugins, path, filter);
  if (problems.length > 0) throw createProblemError(problems, "registry");
  return plugins;
}

/** Loads every linked plugin. Throws if any is invalid. */
export const loadPlugins = (path = getConfigPath()): Plugin[] => loadMatchingPlugins(path, "all");

/** Loads the enabled plugins that support this platform. Disabled plugins are not read. */
export const loadActivePlugins = (path = getConfigPath()): Plugin[] =>
  loadMatchingPlugins(path, "enabled").filter(supportsPlatform);

export const listPlugins = (path = getConfigPath()) => ({
  schema_version: 1 as const,
  plugins: loadPlugins(path),
});

export function findById<Item extends { readonly id: string }>(
  items: readonly Item[],
  id: string,
  label: string,
): Item {
  const found = items.find((item) => item.id === id);
  if (found) return found;
  const ids = items.map((item) => item.id);
  throw new PhuxError("registry", `no ${label} has the id '${id}'${formatSuggestion(id, ids)}`, {
    remedy: "see plugins and what they offer with `phux plugin list`",
  });
}

/** The workspace bundles of active plugins. An id that matches nothing is an error. */
export function listPluginWorkspaces(
  { plugin_id, workspace_id }: { readonly plugin_id?: string; readonly workspace_id?: string } = {},
  path = getConfigPath(),
) {
  const active = loadActivePlugins(path);
  const plugins = plugin_id ? [findById(active, plugin_id, "enabled plugin")] : active;
  const all = plugins.flatMap(({ id, name, workspaces, profiles }) =>
    [...workspaces, ...profiles].map((workspace) => ({
      plugin_id: id,
      plugin_name: name,
      ...workspace,
    })),
  );
  if (workspace_id) findById(all, workspace_id, "workspace");
  const workspaces = all.filter(({ id }) => !workspace_id || id === workspace_id);
  return { schema_version: 1 as const, workspaces, count: workspaces.length };
}
