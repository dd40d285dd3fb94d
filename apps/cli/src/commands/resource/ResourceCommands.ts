import type { Output } from "@phux/client";
import type { Execution } from "@phux/protocol/Durable";
import { PhuxError } from "@phux/protocol/PhuxError";
import { toPrintable } from "@phux/runtime/Printable";
import { formatFields } from "../../output/Table.ts";
import { formatRestoreWarnings } from "../../output/RestoreWarnings.ts";
import { formatCount, formatExit } from "../../output/Text.ts";
import * as shared from "../../parser/SharedArguments.ts";
import { defineVerb } from "../Verb.ts";

function formatExecution({ state, outcome, diagnostic, activation }: Execution): string {
  return [
    state,
    outcome?.type === "exited" && formatExit({ status: outcome.code, signal: null }),
    outcome?.type === "signaled" && formatExit({ status: null, signal: outcome.signal }),
    diagnostic && `at ${diagnostic.stage}${diagnostic.errno ? ` (errno ${diagnostic.errno})` : ""}`,
    `activation ${activation}`,
  ]
    .filter(Boolean)
    .join(", ");
}

function formatResource(resource: Output<"resource.show">): string[] {
  const execution = resource.execution && formatExecution(resource.execution);
  if (resource.schema_version === 2) {
    return formatFields({
      key: `^${resource.resource}`,
      name: resource.name,
      session: `^${resource.session}`,
      pane: resource.terminal_id === null ? null : `@${resource.terminal_id}`,
      execution,
    });
  }
  const { child, foreground, prompt } = resource.process;
  return formatFields({
    pane: resource.resource,
    key: resource.key && `^${resource.key}`,
    session: resource.session,
    state: resource.exit ? formatExit(resource.exit) : resource.lifecycle,
    execution,
    title: resource.title,
    directory: resource.cwd,
    pid: child?.pid,
    foreground: foreground && `${foreground.name} (group ${foreground.pgid})`,
    shell: prompt.state === "unknown" ? null : prompt.state.replace("_", " "),
    "last status": prompt.last_exit_code,
    viewers: resource.viewers,
    tags: resource.tags.join(" "),
  });
}

export const verbs = [
  defineVerb({
    path: "resource show",
    summary: "Show a pane's state, process and tags.",
    details: ["A full ^KEY selects the durable record, whose JSON has `schema_version` 2."],
    positionals: { target: shared.optionalTarget },
    operations: ["resource.show"],
    examples: ["phux resource show @3 --json"],
    json: { schemas: ["resource.show"] },
    async run({ target }, cli) {
      const document = await cli.call("resource.show", { target });
      return { document, formatText: () => formatResource(document) };
    },
  }),
  defineVerb({
    path: "resource wait",
    summary: "Wait until a pane's program exits, and print its status.",
    details: [
      "The exit code is 0 for any program status, 1 if the pane no longer exists, and 124 on " +
        "a timeout.",
    ],
    positionals: { target: shared.target },
    flags: {
      timeout: shared.createTimeoutFlag("The timeout. 0 checks once. Default: no timeout."),
    },
    operations: ["resource.wait"],
    examples: ["phux resource wait @3 --timeout 60 --json | jq .exit.status"],
    json: { schemas: ["resource.wait"] },
    async run({ target, timeout }, cli) {
      const timeout_ms = await cli.connectWithTimeout(timeout);
      const document = await cli.call("resource.wait", { target, timeout_ms });
      const { resource, exit } = document;
      return { document, formatText: () => `${resource} ${exit ? formatExit(exit) : "has ended"}` };
    },
  }),
  defineVerb({
    path: "relaunch",
    summary: "Restart an exited pane's command at the same location, and print the pane's id.",
    positionals: { target: shared.target },
    operations: ["relaunch"],
    examples: ["phux relaunch @3"],
    json: { schemas: ["relaunch"] },
    async run({ target }, cli) {
      const document = await cli.call("relaunch", { target });
      for (const warning of formatRestoreWarnings(document)) cli.printWarning(warning);
      return { document, formatText: () => document.terminal_id ?? document.key };
    },
  }),
  defineVerb({
    path: "rm",
    aliases: ["remove"],
    summary: "Remove an exited pane or an empty session.",
    positionals: { target: { ...shared.target, description: "A pane or a session." } },
    operations: ["rm"],
    examples: ["phux rm @3"],
    json: { schemas: ["rm"] },
    async run({ target }, cli) {
      const document = await cli.call("rm", { target });
      return { document, formatText: () => toPrintable(`removed ${document.target}`) };
    },
  }),
  defineVerb({
    path: "restore",
    summary: "Relaunch the panes that a server shutdown terminated, starting a server if needed.",
    positionals: { session: shared.createSessionPositional("every session") },
    operations: ["restore"],
    examples: ["phux restore"],
    json: { schemas: ["restore"] },
    async run({ session }, cli) {
      await cli.connect({ start: true });
      const document = await cli.call("restore", { session });
      for (const warning of formatRestoreWarnings(document)) cli.printWarning(warning);
      const panes = document.restored.map(({ terminal }) => terminal).join(" ");
      const reply = {
        document,
        formatText: () => (panes ? `restored ${panes}` : "restored nothing"),
      };
      if (document.failed.length === 0) return reply;

      await cli.printReply(reply);
      for (const { key, message } of document.failed) cli.printWarning(`${key}: ${message}`);
      throw new PhuxError(
        "spawn_failed",
        `${formatCount(document.failed.length, "pane")} did not start`,
        {
          remedy: "fix the cause and run `phux relaunch`, or remove the pane with `phux rm`",
        },
      );
    },
  }),
];
