import type { Plugin } from "@phux/config/Plugins";
import { describeProblem } from "@phux/config/Problem";
import { toPrintable } from "@phux/runtime/Printable";
import type { Context } from "../../Context.ts";
import { formatTable } from "../../output/Table.ts";
import { formatCount } from "../../output/Text.ts";
import * as values from "../../parser/Values.ts";
import { defineVerb, restrictToLocalMachine } from "../Verb.ts";

const importPluginLinks = () => import("@phux/config/PluginLinks");

const path = {
  description: "The plugin's phux-plugin.toml, or the directory that contains it.",
  value: values.defineNonEmptyText("PATH"),
} as const;
const plugin = {
  description: "The plugin's id, or the path of its manifest.",
  value: values.defineNonEmptyText("PLUGIN"),
} as const;

/**
 * Adds a reminder for a plugin with hooks, which a running server reads only on `config reload`.
 */
function createChangeFormatter(
  action: string,
  { id, manifest, events }: Partial<Omit<Plugin, "id">> & { id: string | null },
) {
  const hint = events?.length
    ? ["run `phux config reload` to update the hooks of a running server"]
    : [];
  return () => [toPrintable(`${action} ${id ?? manifest}`), ...hint];
}

async function printPluginWarnings(cli: Context, plugins: readonly Plugin[]): Promise<void> {
  const { listPluginWarnings } = await import("@phux/config/ConfigCheck");
  for (const warning of listPluginWarnings(plugins)) cli.printWarning(describeProblem(warning));
}

const list = defineVerb({
  path: "plugin list",
  aliases: ["plugin ls"],
  summary: "List the linked plugins.",
  operations: [],
  examples: ["phux plugin list"],
  json: { schemas: ["plugin.list"] },
  async run() {
    const document = (await import("@phux/config/Plugins")).listPlugins();
    return {
      document,
      formatText: () =>
        formatTable(
          document.plugins,
          {
            ID: ({ id }) => id,
            VERSION: ({ version }) => version,
            STATE: ({ enabled }) => (enabled ? "enabled" : "disabled"),
            ACTIONS: ({ actions }) => actions.map(({ id }) => id).join(",") || null,
            ROOT: ({ plugin_root }) => plugin_root,
          },
          "no plugins",
        ),
    };
  },
});

const link = defineVerb({
  path: "plugin link",
  summary: "Add a plugin to config.toml, without running any of its commands.",
  positionals: { path },
  flags: { disabled: { description: "Link the plugin without enabling it." } },
  operations: [],
  examples: ["phux plugin link ./my-plugin"],
  json: { schemas: ["plugin.link"] },
  async run({ path, disabled }, cli) {
    const document = await (await importPluginLinks()).linkPlugin(path, { enabled: !disabled });
    await printPluginWarnings(cli, [document.plugin]);
    return { document, formatText: createChangeFormatter("linked", document.plugin) };
  },
});

const unlink = defineVerb({
  path: "plugin unlink",
  aliases: ["plugin rm", "plugin remove"],
  summary: "Remove a plugin from config.toml, without deleting its files.",
  positionals: { plugin },
  operations: [],
  examples: ["phux plugin unlink example.tools"],
  json: { schemas: ["plugin.unlink"] },
  async run({ plugin }) {
    const document = await (await importPluginLinks()).unlinkPlugin(plugin);
    return { document, formatText: createChangeFormatter("unlinked", document.removed) };
  },
});

const defineToggleVerb = (action: "enable" | "disable", summary: string) =>
  defineVerb({
    path: `plugin ${action}`,
    summary,
    positionals: { plugin },
    operations: [],
    examples: [`phux plugin ${action} example.tools`],
    json: { schemas: ["plugin.toggle"] },
    async run({ plugin }) {
      const document = await (
        await importPluginLinks()
      ).setPluginEnabled(plugin, action === "enable");
      return { document, formatText: createChangeFormatter(`${action}d`, document.plugin) };
    },
  });

const validate = defineVerb({
  path: "plugin validate",
  summary: "Validate the manifest and integrations of one plugin, or of every linked plugin.",
  positionals: { path: { ...path, optional: true } },
  operations: [],
  examples: ["phux plugin validate ./my-plugin"],
  json: { schemas: ["plugin.validate"] },
  async run({ path }, cli) {
    const document = (await import("@phux/config/ConfigCheck")).validatePlugins(path);
    await printPluginWarnings(cli, document.plugins);
    return {
      document,
      formatText: () => `${formatCount(document.plugins.length, "plugin")} valid`,
    };
  },
});

export const verbs = [
  list,
  link,
  unlink,
  defineToggleVerb("enable", "Enable a linked plugin."),
  defineToggleVerb("disable", "Disable a plugin, and keep it linked."),
  validate,
].map(restrictToLocalMachine);
