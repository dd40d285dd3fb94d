import type { Output } from "@phux/protocol/Catalog";
import { getErrorMessage } from "@phux/protocol/PhuxError";
import { parseSelector } from "@phux/protocol/Selector";
import { toPrintable } from "@phux/runtime/Printable";
import type { Context } from "../../Context.ts";
import * as shared from "../../parser/SharedArguments.ts";
import { defineVerb } from "../Verb.ts";

/** Replaces selectors such as `work:0.1` with pane ids, since each kill shifts the indices. */
async function resolveIndexedTargets(cli: Context, targets: readonly string[]): Promise<string[]> {
  const resolveTarget = async (target: string) => {
    const selector = parseSelector(target);
    const isIndexed = selector.kind === "session" && selector.window !== undefined;
    if (!isIndexed && selector.kind !== "current") return [target];
    return (await cli.call("tag.ls", { target })).terminals.map(({ terminal }) => terminal);
  };
  return [...new Set((await Promise.all(targets.map(resolveTarget))).flat())];
}

/** Continues after a target that fails, and warns of it. Throws if every target fails. */
async function killTargets(cli: Context, targets: readonly string[], daemons?: true) {
  const results: Output<"kill">[] = [];
  const errors: unknown[] = [];
  for (const target of targets.length > 1 ? await resolveIndexedTargets(cli, targets) : targets) {
    if (results.some(({ killed }) => killed.includes(target))) continue;
    try {
      results.push(await cli.call("kill", { target, ...(daemons && { daemons }) }));
    } catch (cause) {
      errors.push(cause);
    }
  }
  if (results.length === 0) throw errors[0];
  for (const error of errors) cli.printWarning(getErrorMessage(error));
  const document = {
    schema_version: 1 as const,
    killed: results.flatMap(({ killed }) => killed),
    target: results.map(({ target }) => target).join(" "),
    survivors: results.flatMap(({ survivors }) => survivors),
    ...(results.some((result) => result.daemons) && {
      daemons: results.flatMap((result) => result.daemons ?? []),
    }),
  };
  return { document, exitCode: errors.length > 0 ? 1 : 0 };
}

const kill = defineVerb({
  path: "kill",
  summary: "Terminate panes with their processes, or a whole session.",
  details: [
    "If one of several targets fails, the others are still killed, and the exit code is 1.",
  ],
  positionals: {
    targets: {
      ...shared.target,
      description: "One or more selectors. Every matching pane is terminated.",
      optional: true,
      rest: "words",
    },
  },
  flags: {
    daemons: {
      description: "Also terminate the daemons started in the panes, which are otherwise listed.",
    },
    server: { description: "Stop the server instead, as `phux server stop` does." },
  },
  operations: ["kill", "server.stop"],
  examples: ["phux kill @3 @4", "phux kill '#scratch'", "phux kill --server"],
  json: { schemas: ["kill", "server.stop"] },
  async run({ targets, server, daemons }, cli) {
    if (Boolean(server) === targets.length > 0) {
      throw cli.createUsageError("expected either TARGET or --server");
    }
    if (server && daemons) throw cli.createUsageError("--daemons requires TARGET, not --server");
    if (server) return (await import("../../connection/ServerStop.ts")).stopServer(cli);
    const { document, exitCode } = await killTargets(cli, targets, daemons);
    for (const { pid, name } of document.survivors)
      cli.printWarning(`${name} (pid ${pid}) is still running`);
    for (const { pid, name } of document.daemons ?? [])
      cli.printWarning(`the daemon ${name} (pid ${pid}) was left running; \`kill ${pid}\` ends it`);
    return {
      document,
      exitCode,
      formatText: () => toPrintable(`killed ${document.killed.join(" ") || document.target}`),
    };
  },
});

export const verbs = [kill];
