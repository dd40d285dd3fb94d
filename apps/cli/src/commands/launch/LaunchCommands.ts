import { toPrintable } from "@phux/runtime/Printable";
import type { Reply } from "../../output/Reply.ts";
import { formatFields, formatTable } from "../../output/Table.ts";
import * as shared from "../../parser/SharedArguments.ts";
import * as values from "../../parser/Values.ts";
import type { Document } from "../Documents.ts";
import { defineVerb } from "../Verb.ts";

async function createIntegrationListReply(): Promise<Reply<Document<"launch.list">>> {
  const { listIntegrations, loadIntegrations } = await import("@phux/config/Integrations");
  const document = listIntegrations(loadIntegrations());
  return {
    document,
    formatText: () =>
      formatTable(
        document.integrations,
        {
          INTEGRATION: (entry) => entry.integration,
          NAME: (entry) => entry.display_name,
          KIND: (entry) => entry.agent_kind,
          PLUGIN: (entry) => entry.plugin,
        },
        "no integrations",
      ),
  };
}

const launch = defineVerb({
  path: "launch",
  summary: "Start an agent from its integration, and print the pane's id.",
  details: [
    "The agent runs as the pane's root process, and `relaunch`, `restore` and `workspace " +
      "restore` resume its conversation. A server and a session are created if needed.",
  ],
  positionals: {
    integration: {
      description: "The integration's id, such as claude, or PLUGIN/ID.",
      value: values.defineNonEmptyText("INTEGRATION"),
      optional: true,
    },
    extra: {
      ...shared.command,
      description: "Additional arguments for the agent.",
      value: values.defineText("ARGS"),
    },
  },
  flags: {
    list: { description: "List the integrations instead." },
    print: { description: "Print the resolved command without running it. No server is needed." },
    "dry-run": { description: "An alias of --print." },
    resume: {
      description: "Resume the conversation with this id.",
      value: values.defineNonEmptyText("ID"),
    },
    session: {
      short: "s",
      description:
        "The session for the new window. Default: the calling pane's, or else the focused one.",
      value: values.defineSelector("SESSION"),
    },
    target: {
      short: "t",
      description: "The pane to split.",
      value: values.defineSelector("TARGET"),
    },
    ...shared.splitFlags,
    cwd: shared.launchFlags.cwd,
  },
  exclusive: [
    ["list", "print", "dry-run"],
    ["list", "session", "target"],
  ],
  requires: { split: "target", ratio: "target" },
  operations: ["launch"],
  examples: [
    "phux launch claude -- --model opus",
    "phux launch codex --target @1 --split vertical",
    "phux launch --list",
  ],
  json: { schemas: ["launch", "launch.list", "launch.print"] },
  async run(args, cli) {
    const { integration, extra, resume, cwd, session, target, split, ratio } = args;
    if (Boolean(args.list) === (integration !== undefined)) {
      throw cli.createUsageError("expected either INTEGRATION or --list");
    }
    const isDryRun = args.print ?? args["dry-run"];
    if (isDryRun || args.list)
      cli.requireLocalMachine(isDryRun ? "launch --print" : "launch --list");
    if (integration === undefined) return createIntegrationListReply();
    if (isDryRun) {
      const { findIntegration, loadIntegrations } = await import("@phux/config/Integrations");
      const { describeLaunch, resolveLaunch } = await import("@phux/config/Launch");
      const definition = findIntegration(loadIntegrations(), integration);
      const document = describeLaunch(resolveLaunch(definition, { cwd, extra, resume }));
      const { plugin, argv } = document;
      return {
        document,
        formatText: () =>
          formatFields({
            integration: definition.id,
            plugin,
            cwd: document.cwd,
            argv: JSON.stringify(argv),
          }),
      };
    }
    await cli.connect({ start: session === undefined && target === undefined });
    const input = { integration, extra, resume, cwd, session, target, split, ratio };
    const document = await cli.call("launch", input);
    return { document, formatText: () => toPrintable(document.terminal) };
  },
});

export const verbs = [launch];
