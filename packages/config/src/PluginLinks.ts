import { existsSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { getConfigPath } from "@phux/runtime/Paths";
import { PhuxError } from "@phux/protocol/PhuxError";
import { loadValidPlugin } from "./ConfigCheck.ts";
import type { Config } from "./Config.ts";
import { editConfig } from "./ConfigFile.ts";
import { readManifestId } from "./Manifest.ts";
import { findById, resolveManifestPath, type Plugin, readPlugin } from "./Plugins.ts";
import { appendEntry, removeEntry, updateEntry } from "./TomlEdit.ts";

/** A linked plugin whose manifest is invalid or missing. */
export interface BrokenPlugin {
  readonly id: string | null;
  readonly manifest: string;
  readonly manifest_path: string;
  readonly enabled: boolean;
}

const canonicalizePath = (file: string) => (existsSync(file) ? realpathSync(file) : file);

const listLinks = (config: Config, path: string): BrokenPlugin[] =>
  config.plugins.map((entry) => {
    const manifest_path = resolveManifestPath(entry.manifest, dirname(path));
    return { id: readManifestId(manifest_path) ?? null, ...entry, manifest_path };
  });

/** Finds a link by id, or by path, since a missing manifest has no id. */
function findLink(links: readonly BrokenPlugin[], name: string): BrokenPlugin {
  const file = canonicalizePath(resolve(name));
  const hasPath = ({ manifest, manifest_path }: BrokenPlugin) =>
    manifest === name ||
    [manifest_path, dirname(manifest_path)].map(canonicalizePath).includes(file);
  const link = links.find(({ id }) => id === name) ?? links.find(hasPath);
  if (link) return link;
  const named = links.map((candidate) => ({
    ...candidate,
    id: candidate.id ?? candidate.manifest,
  }));
  return findById(named, name, "linked plugin");
}

function describeLink(link: BrokenPlugin, path: string): Plugin | BrokenPlugin {
  return readPlugin(link, dirname(path)).value ?? link;
}

const setEnabledInText = (text: string, index: number, link: BrokenPlugin, enabled: boolean) =>
  link.enabled === enabled ? text : updateEntry(text, "plugins", index, { enabled });

function checkIdUnused(others: readonly BrokenPlugin[], id: string): void {
  const duplicate = others.find((link) => link.id === id);
  if (!duplicate) return;
  throw new PhuxError(
    "registry",
    `plugin '${id}' is already linked from ${duplicate.manifest_path}`,
    {
      remedy: `run \`phux plugin unlink ${id}\` first`,
    },
  );
}

/** `target` is a manifest or its directory. Linking it again only updates `enabled`. */
export async function linkPlugin(target: string, { enabled = true } = {}, path = getConfigPath()) {
  const plugin = loadValidPlugin({ manifest: resolveManifestPath(target, "."), enabled }, ".");
  return editConfig(path, (text, config) => {
    const links = listLinks(config, path);
    const file = canonicalizePath(plugin.manifest_path);
    const link = links.find(({ manifest_path }) => canonicalizePath(manifest_path) === file);
    if (!link) checkIdUnused(links, plugin.id);
    const { manifest } = link ?? plugin;
    return {
      text: link
        ? setEnabledInText(text, links.indexOf(link), link, enabled)
        : appendEntry(text, "plugins", { manifest, enabled }),
      result: { schema_version: 1 as const, plugin: { ...plugin, manifest } },
    };
  });
}

export const unlinkPlugin = (name: string, path = getConfigPath()) =>
  editConfig(path, (text, config) => {
    const links = listLinks(config, path);
    const link = findLink(links, name);
    return {
      text: removeEntry(text, "plugins", links.indexOf(link)),
      result: { schema_version: 1 as const, removed: describeLink(link, path) },
    };
  });

/** A broken plugin can be disabled, but not enabled. */
export const setPluginEnabled = (name: string, enabled: boolean, path = getConfigPath()) =>
  editConfig(path, (text, config) => {
    const links = listLinks(config, path);
    const link = findLink(links, name);
    const changed = { ...link, enabled };
    const plugin = enabled ? loadValidPlugin(changed, dirname(path)) : describeLink(changed, path);
    return {
      text: setEnabledInText(text, links.indexOf(link), link, enabled),
      result: { schema_version: 1 as const, plugin },
    };
  });
