import { findIntegration, listIntegrations, loadIntegrations } from "@phux/config/Integrations";
import { describeLaunch, resolveLaunch } from "@phux/config/Launch";
import { catalog } from "@phux/protocol/Catalog";
import { launchDocuments } from "@phux/protocol/documents/launch";
import { optional, optionalFlag } from "@phux/protocol/Fields";
import * as Schema from "effect/Schema";
import { createArgumentError, defineTool, deriveToolTraits, getInputFields } from "../Tool.ts";

const launchFields = getInputFields("launch");

const launch = defineTool({
  ...deriveToolTraits("launch"),
  set: "agents",
  output: Schema.Union([catalog.launch.output, ...Object.values(launchDocuments)]),
  fields: {
    ...launchFields,
    integration: optional(launchFields.integration),
    list: optionalFlag("List the integrations instead."),
    print: optionalFlag("Show what would run instead."),
  },
  startsServer: ({ session, target }) => session === undefined && target === undefined,
  async invokeTool({ integration, list, print, ...input }, context) {
    if (Boolean(list) === (integration !== undefined))
      throw createArgumentError("give either integration or list");
    if ((list || print) && context.dependencies.remote)
      throw createArgumentError("another machine's integrations cannot be read");
    if (integration === undefined) return listIntegrations(loadIntegrations());
    if (print)
      return describeLaunch(resolveLaunch(findIntegration(loadIntegrations(), integration), input));
    const { onNotice } = context;
    return context.useServer((phux) =>
      phux.call("launch", { integration, ...input }, { onNotice }),
    );
  },
});

export const launchTools = [launch];
