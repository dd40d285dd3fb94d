import { runAction } from "@phux/config/Actions";
import { listPluginWorkspaces } from "@phux/config/Plugins";
import { Workspace } from "@phux/config/Manifest";
import { ActionResult } from "@phux/protocol/documents/plugin";
import { defineDocument, NulFree, optional } from "@phux/protocol/Fields";
import * as Schema from "effect/Schema";
import { createTimeoutField, defaultCommandSecs, defineTool } from "../Tool.ts";

const PluginWorkspaces = defineDocument({
  workspaces: Schema.Array(
    Schema.toType(
      Schema.Struct({ plugin_id: Schema.String, plugin_name: Schema.String, ...Workspace.fields }),
    ),
  ),
  count: Schema.Int,
});

const config = optional(NulFree, "Another config.toml.");

export const pluginTools = [
  defineTool({
    name: "plugin_action",
    description: "Run an enabled plugin's action, and return its status and output.",
    set: "plugins",
    operations: [],
    output: ActionResult,
    fields: {
      plugin_id: Schema.String,
      action_id: Schema.String,
      timeout_secs: createTimeoutField(`Default ${defaultCommandSecs}.`),
      cwd: optional(NulFree, "From the plugin's root."),
      config,
    },
    effect: "destroys",
    requirement: "machine",
    invokeTool({ config: file, ...request }, { dependencies, socket, signal }) {
      const env = { ...process.env, PHUX_SOCKET: dependencies.resolveSocketPath(socket) };
      return runAction({ timeout_secs: defaultCommandSecs, ...request, env, signal }, file);
    },
  }),
  defineTool({
    name: "plugin_workspace",
    description: "List the bundles of agents, actions and panes that plugins declare.",
    set: "plugins",
    operations: [],
    output: PluginWorkspaces,
    fields: { plugin_id: optional(Schema.String), workspace_id: optional(Schema.String), config },
    effect: "reads",
    requirement: "machine",
    isServerless: true,
    invokeTool: async ({ config: file, ...filter }) => listPluginWorkspaces(filter, file),
  }),
];
