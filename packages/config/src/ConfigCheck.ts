import { getConfigPath } from "@phux/runtime/Paths";
import * as Schema from "effect/Schema";
import { Config, loadConfig, type PluginEntry, readConfig } from "./Config.ts";
import { readIntegrations } from "./Integrations.ts";
import { resolveManifestPath, type Plugin, readPlugin, readPlugins } from "./Plugins.ts";
import { type Problem, createProblemError, unwrapChecked } from "./Problem.ts";
import { adaptRustConfig } from "./RustConfig.ts";
import { adaptRustManifest } from "./RustManifest.ts";
import { listTomlWarnings, readToml } from "./TomlFile.ts";

const listTemplateProblems = (plugins: readonly Plugin[]) =>
  plugins.flatMap((plugin) => readIntegrations(plugin).problems);

/** Decodes `plugins` separately, so that an error elsewhere does not hide the plugins' errors. */
function readLinkedPlugins(path: string) {
  const linked = Schema.Struct({ plugins: Config.fields.plugins });
  return readPlugins(readToml(linked, path, { unknownKeys: "ignore" }).value?.plugins ?? [], path);
}

/** Every problem in the config, and in the manifests and templates of the plugins that it links. */
export function checkConfig(path = getConfigPath()): Problem[] {
  const configProblems = readConfig(path, path === getConfigPath() ? "" : undefined).problems;
  const { plugins, problems } = readLinkedPlugins(path);
  return [...configProblems, ...problems, ...listTemplateProblems(plugins)];
}

/** The parts of the manifests of `plugins` that have no effect. */
export const listPluginWarnings = (plugins: readonly Plugin[]): Problem[] =>
  plugins.flatMap(({ manifest_path }) => listTomlWarnings(manifest_path, adaptRustManifest));

/** The parts of the config and of its enabled plugins that have no effect. */
export const listConfigWarnings = (path = getConfigPath()): Problem[] => [
  ...listTomlWarnings(path, adaptRustConfig),
  ...listPluginWarnings(readLinkedPlugins(path).plugins.filter(({ enabled }) => enabled)),
];

/** Loads the plugin. Throws if its manifest or a template is invalid. */
export function loadValidPlugin(entry: PluginEntry, base: string): Plugin {
  const plugin = unwrapChecked(readPlugin(entry, base), "registry");
  const problems = listTemplateProblems([plugin]);
  if (problems.length > 0) throw createProblemError(problems, "registry");
  return plugin;
}

function loadValidPlugins(path: string): Plugin[] {
  const { plugins, problems } = readPlugins(loadConfig(path).plugins, path);
  problems.push(...listTemplateProblems(plugins));
  if (problems.length > 0) throw createProblemError(problems, "registry");
  return plugins;
}

/** Checks the plugin at `target`, a manifest or its directory, or else every linked one. */
export function validatePlugins(target?: string, path = getConfigPath()) {
  const plugins =
    target === undefined
      ? loadValidPlugins(path)
      : [loadValidPlugin({ manifest: resolveManifestPath(target, "."), enabled: true }, ".")];
  return { schema_version: 1 as const, valid: true as const, plugins };
}
