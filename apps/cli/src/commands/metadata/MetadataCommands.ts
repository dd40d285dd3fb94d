import type { Output } from "@phux/client";
import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";
import { toPrintable } from "@phux/runtime/Printable";
import type { Context } from "../../Context.ts";
import type { Reply } from "../../output/Reply.ts";
import { readStdinText } from "../../output/Stdio.ts";
import { formatColumns } from "../../output/Table.ts";
import { sanitizeForTerminal } from "../../output/Text.ts";
import * as shared from "../../parser/SharedArguments.ts";
import type { Arguments } from "../../parser/Syntax.ts";
import * as values from "../../parser/Values.ts";
import { createInterruptSignal } from "../../terminal/InterruptSignal.ts";
import { defineVerb } from "../Verb.ts";

const createTagReply = (document: Output<"tag.ls">): Reply<Output<"tag.ls">> => ({
  document,
  formatText: () =>
    formatColumns(
      document.terminals.map(({ terminal, tags }) => [terminal, tags.join(" ") || null]),
    ),
});

const tagPositionals = {
  target: { ...shared.target, description: "A selector. Every matching pane is updated." },
  tags: {
    description: "The tags. A leading # is optional.",
    value: values.defineNonEmptyText("TAG"),
    rest: "words",
  },
} as const;

const tagVerbs = [
  defineVerb({
    path: "tag ls",
    aliases: ["tag list"],
    summary: "List the tags of panes.",
    positionals: { target: shared.optionalTarget },
    operations: ["tag.ls"],
    examples: ["phux tag ls work"],
    json: { schemas: ["tag.ls"] },
    run: async ({ target }, cli) => createTagReply(await cli.call("tag.ls", { target })),
  }),
  defineVerb({
    path: "tag add",
    summary: "Tag panes, so that #TAG selects them.",
    positionals: tagPositionals,
    operations: ["tag.add"],
    examples: ["phux tag add @3 build scratch"],
    json: { schemas: ["tag.add"] },
    run: async ({ target, tags }, cli) =>
      createTagReply(await cli.call("tag.add", { target, tags })),
  }),
  defineVerb({
    path: "tag rm",
    aliases: ["tag remove"],
    summary: "Remove tags from panes.",
    positionals: tagPositionals,
    operations: ["tag.rm"],
    examples: ["phux tag rm '#build' scratch"],
    json: { schemas: ["tag.rm"] },
    run: async ({ target, tags }, cli) =>
      createTagReply(await cli.call("tag.rm", { target, tags })),
  }),
];

const scopeFlags = {
  scope: {
    description: "The scope of the keys: terminal (the default), session or global.",
    value: values.defineChoice("SCOPE", ["terminal", "session", "global"]),
  },
} as const;

const keyPositionals = {
  target: shared.optionalTarget,
  key: {
    description: "The key. Some keys with the prefix `phux.` are read-only.",
    value: values.defineNonEmptyText("KEY"),
  },
} as const;

function getKeyInput(
  { scope, target, key }: Arguments<typeof keyPositionals, typeof scopeFlags>,
  cli: Context,
) {
  // If an argument is missing, the parser assigns the target to `key`.
  if (target === undefined && /^@\d+$/.test(key)) {
    throw cli.createUsageError(`an argument is missing after ${key}`);
  }
  if (scope === "global" && target !== undefined)
    throw cli.createUsageError("global keys take no TARGET");
  return { scope, target, key };
}

const metaVerbs = [
  defineVerb({
    path: "meta get",
    summary: "Print the value of a metadata key.",
    details: ["An unset key fails with `no_such_key`. With --json, `value` is null instead."],
    positionals: keyPositionals,
    flags: scopeFlags,
    operations: ["meta.get"],
    examples: ["phux meta get @3 task", "phux meta get --scope global release"],
    json: { schemas: ["meta.get"] },
    async run(args, cli) {
      const document = await cli.call("meta.get", getKeyInput(args, cli));
      const { value } = document;
      if (value === null && !cli.isJson)
        throw new PhuxError("no_such_key", `no such key: ${args.key}`);
      return { document, formatText: () => [sanitizeForTerminal(value!)] };
    },
  }),
  defineVerb({
    path: "meta set",
    summary: "Set a metadata key of a pane, a session or the server.",
    positionals: {
      ...keyPositionals,
      value: {
        description: "Any text; - reads standard input.",
        value: values.defineText("VALUE"),
      },
    },
    flags: scopeFlags,
    operations: ["meta.set"],
    examples: [
      "phux meta set @3 task 'fix the build'",
      "phux meta set --scope session work owner ci",
    ],
    json: { schemas: ["meta.set"] },
    async run(args, cli) {
      const keyInput = getKeyInput(args, cli);
      const value =
        args.value === "-" ? await readStdinText(limits.metadataValueBytes) : args.value;
      return { document: await cli.call("meta.set", { ...keyInput, value }) };
    },
  }),
  defineVerb({
    path: "meta rm",
    aliases: ["meta delete", "meta remove"],
    summary: "Remove a metadata key.",
    positionals: keyPositionals,
    flags: scopeFlags,
    operations: ["meta.delete"],
    examples: ["phux meta rm @3 task"],
    json: { schemas: ["meta.delete"] },
    run: async (args, cli) => ({ document: await cli.call("meta.delete", getKeyInput(args, cli)) }),
  }),
  defineVerb({
    path: "meta ls",
    aliases: ["meta list"],
    summary: "List metadata keys.",
    positionals: { target: shared.optionalTarget },
    flags: {
      ...scopeFlags,
      prefix: {
        description: "List only the keys with this prefix.",
        value: values.defineText("TEXT"),
      },
    },
    operations: ["meta.list"],
    examples: ["phux meta ls @3"],
    json: { schemas: ["meta.list"] },
    async run({ scope, target, prefix }, cli) {
      const document = await cli.call("meta.list", { scope, target, prefix });
      return { document, formatText: () => document.keys.map(toPrintable) };
    },
  }),
  defineVerb({
    path: "meta watch",
    aliases: ["meta subscribe"],
    summary: "Print a key's value and each change, until its pane or session closes.",
    details: [
      "Each value is printed on one line, which is empty if the key is unset. Use --json for " +
        "exact values.",
    ],
    positionals: keyPositionals,
    flags: scopeFlags,
    operations: ["meta.subscribe"],
    examples: ["phux meta watch @3 task --json"],
    json: { schemas: ["meta.subscribe"], version: null, isStream: true },
    async run(args, cli) {
      const input = getKeyInput(args, cli);
      const phux = await cli.connect();
      const options = { signal: createInterruptSignal(), onNotice: cli.printWarning };
      for await (const document of phux.stream("meta.subscribe", input, options)) {
        if (document.skipped && !cli.isJson) cli.printWarning(`missed ${document.skipped} changes`);
        await cli.printReply({ document, formatText: () => [toPrintable(document.value ?? "")] });
      }
      return {};
    },
  }),
];

export const verbs = [...tagVerbs, ...metaVerbs];
