import { agentStates, attentionLevels } from "@phux/protocol/AgentNames";
import { optional, Strings } from "@phux/protocol/Fields";
import { version } from "@phux/protocol/Version";
import * as Schema from "effect/Schema";
import { hookEvents } from "./HookEvents.ts";
import type { Checked } from "./Problem.ts";
import {
  adaptRustManifest,
  dottedEventPattern,
  isNewerThanBuild,
  isRustVersion,
} from "./RustManifest.ts";
import {
  Argv,
  Id,
  defineList,
  PluginId,
  defineSetting,
  Text,
  defineUniqueList,
} from "./TomlFields.ts";
import { formatSuggestion } from "./Suggestion.ts";
import { readToml } from "./TomlFile.ts";

export const manifestName = "phux-plugin.toml";

/** The plugin id of the bundled integrations. */
export const bundledPluginId = "phux";

const MinimumVersion = Schema.String.check(
  Schema.makeFilter((required: string) => {
    if (!/^\d+(\.\d+){0,2}([-+][\w.+-]+)?$/.test(required)) return "expected a version, like 0.1.0";
    return (
      isRustVersion(required) ||
      !isNewerThanBuild(required) ||
      `needs phux ${required}, but this is ${version}`
    );
  }),
).annotate({ description: "The oldest phux that it works with." });

const EventName = Schema.String.check(
  Schema.makeFilter((name: string) => {
    if (Object.hasOwn(hookEvents, name) || dottedEventPattern.test(name)) return true;
    return `unknown event '${name}'${formatSuggestion(name, Object.keys(hookEvents))}`;
  }),
);

const Platforms = Schema.Array(Schema.Literals(["linux", "macos", "windows"]));
const platforms = optional(Platforms, "Where it works. Default: everywhere.");
const description = optional(Schema.String, "What it is for.");
const contexts = defineSetting(Strings, [], "Labels that say where it applies.");
const titleFields = { id: Id, title: Text, description };
const commandFields = { ...titleFields, command: Argv, platforms };

const Agent = Schema.Struct({
  id: Id,
  label: Text,
  description,
  state: defineSetting(Schema.Literals(agentStates), "unknown", "Its state when no pane runs it."),
  attention: defineSetting(
    Schema.Literals(attentionLevels),
    "normal",
    "Its attention when no pane runs it.",
  ),
  contexts,
});

export const Workspace = Schema.Struct({
  ...titleFields,
  contexts,
  agents: defineList(Id, "Ids from [[agents]]."),
  actions: defineList(Id, "Ids from [[actions]]."),
  events: defineList(Id, "Ids from [[events]]."),
  panes: defineUniqueList(
    Schema.Struct({ id: Id, pane: Id, role: Text, description }),
    "id",
    "Roles for entries of [[panes]].",
  ),
});

const Widget = Schema.StructWithRest(
  Schema.Struct({
    id: Id,
    kind: Text,
    slot: optional(Schema.Literals(["left", "center", "right"])),
  }),
  [Schema.Record(Schema.String, Schema.Unknown)],
);

const Fields = Schema.Struct({
  id: PluginId.check(
    Schema.makeFilter((id: string) => id !== bundledPluginId || `'${id}' is reserved`),
  ),
  name: Text,
  version: Text,
  min_phux_version: MinimumVersion,
  description,
  platforms,
  actions: defineUniqueList(
    Schema.Struct({
      ...commandFields,
      contexts,
      keys: optional(Text, "A key to follow the prefix."),
    }),
    "id",
    "Commands for `phux config run`.",
  ),
  agents: defineUniqueList(Agent, "id", "Agents for `phux config agents`."),
  events: defineUniqueList(Schema.Struct({ ...commandFields, on: EventName }), "id", "Hooks."),
  panes: defineUniqueList(
    Schema.Struct({
      ...commandFields,
      placement: defineSetting(
        Schema.Literals(["split", "tab", "zoomed", "overlay"]),
        "overlay",
        "Where it opens.",
      ),
    }),
    "id",
    "Programs meant to run in a pane.",
  ),
  workspaces: defineUniqueList(Workspace, "id", "Named bundles of the above. They create nothing."),
  profiles: defineUniqueList(Workspace, "id", "Another name for [[workspaces]]."),
  links: defineUniqueList(
    Schema.Struct({
      ...commandFields,
      patterns: defineSetting(Strings, [], "URL patterns."),
      schemes: optional(Strings, "URL schemes."),
      contexts,
    }),
    "id",
    "URL handlers. They are listed, never run.",
  ),
  widgets: defineUniqueList(Widget, "id", "Status bar items. They are listed, never shown."),
  build: defineList(Schema.Struct({ command: Argv, platforms }), "Build steps. Listed, never run."),
});
export type Manifest = typeof Fields.Type;

function findDanglingReferences(manifest: Manifest, listName: "workspaces" | "profiles") {
  return (["agents", "actions", "events", "panes"] as const).flatMap((table) => {
    const known = new Set(manifest[table].map(({ id }) => id));
    return manifest[listName].flatMap((workspace, index) => {
      const ids = table === "panes" ? workspace.panes.map(({ pane }) => pane) : workspace[table];
      return ids
        .map((id, itemIndex) => ({ id, path: [listName, index, table, itemIndex] }))
        .filter(({ id }) => !known.has(id))
        .map(({ id, path }) => ({ path, issue: `no entry of [[${table}]] has the id '${id}'` }));
    });
  });
}

export const Manifest = Fields.check(
  Schema.makeFilter((manifest: Manifest) => [
    ...findDanglingReferences(manifest, "workspaces"),
    ...findDanglingReferences(manifest, "profiles"),
  ]),
);

export const readManifest = (file: string): Checked<Manifest> =>
  readToml(Manifest, file, { adapt: adaptRustManifest });

/** Reads only the `id` of a manifest, which may be otherwise invalid. */
export const readManifestId = (file: string): string | undefined =>
  readToml(Schema.Struct({ id: Schema.String }), file, { unknownKeys: "ignore" }).value?.id;

export const supportsPlatform = (item: {
  readonly platforms?: readonly string[] | null;
}): boolean =>
  item.platforms?.includes(process.platform === "darwin" ? "macos" : process.platform) ?? true;
