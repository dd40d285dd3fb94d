import { limits } from "@phux/protocol/Limits";
import { toPrintable } from "@phux/runtime/Printable";
import { formatRestoreWarnings } from "../../output/RestoreWarnings.ts";
import { readStdinText } from "../../output/Stdio.ts";
import { formatTable } from "../../output/Table.ts";
import { sanitizeForTerminal } from "../../output/Text.ts";
import { worktreeColumns } from "../../output/WorktreeColumns.ts";
import * as values from "../../parser/Values.ts";
import { defineVerb } from "../Verb.ts";

const importArchiveFile = () => import("@phux/workspace/ArchiveFile");
const importRepository = () => import("@phux/workspace/Repository");

const inspect = defineVerb({
  path: "workspace inspect",
  summary: "Show a git repository and its worktrees. No server is needed.",
  positionals: {
    path: {
      description: "A path in the repository. Default: the current directory.",
      value: values.defineNonEmptyText("PATH"),
      optional: true,
    },
  },
  operations: [],
  examples: ["phux workspace inspect --json"],
  json: { schemas: ["workspace.inspect"] },
  async run({ path }, cli) {
    cli.requireLocalMachine();
    const document = await (await importRepository()).inspectWorkspace(path);
    return {
      document,
      formatText: () => formatTable(document.worktrees, worktreeColumns, "no worktrees"),
    };
  },
});

const save = defineVerb({
  path: "workspace save",
  summary: "Write every session's windows, splits, directories and agents as a JSON archive.",
  flags: {
    output: {
      short: "o",
      description: "The output file. Default: standard output.",
      value: values.defineNonEmptyText("PATH"),
    },
  },
  operations: ["workspace.save"],
  examples: ["phux workspace save --output workspace.json"],
  json: { schemas: ["workspace.save"], version: 2 },
  async run({ output }, cli) {
    const document = await cli.call("workspace.save", {});
    if (output === undefined)
      return { document, formatText: () => sanitizeForTerminal(JSON.stringify(document, null, 2)) };
    await (await importArchiveFile()).writeArchive(output, document);
    return { document };
  },
});

const restore = defineVerb({
  path: "workspace restore",
  summary: "Recreate the sessions of an archive, and resume their agents.",
  details: [
    "A session with a running pane is skipped. An archive contains commands to run, so " +
      "trust it only as you would a script. The exit code is 1 if a pane failed to start.",
  ],
  positionals: {
    file: {
      description: "A file written by `phux workspace save`, or - for standard input.",
      value: values.defineNonEmptyText("ARCHIVE"),
    },
  },
  operations: ["workspace.restore"],
  examples: ["phux workspace restore workspace.json"],
  json: { schemas: ["workspace.restore"], version: 2 },
  async run({ file }, cli) {
    const { parseArchive, readArchive } = await importArchiveFile();
    const archive =
      file === "-"
        ? parseArchive(await readStdinText(limits.archiveBytes), "standard input")
        : readArchive(file);
    await cli.connect({ start: true });
    const document = await cli.call("workspace.restore", { archive });
    for (const warning of formatRestoreWarnings(document)) cli.printWarning(warning);
    for (const key of document.ignored_keys ?? [])
      cli.printWarning(`ignored the unknown key ${key}`);
    const { restored, skipped_existing, failed } = document;
    for (const { session, terminal, message } of failed)
      cli.printWarning(`${terminal} in ${session}: ${message}`);
    return {
      document,
      exitCode: failed.length > 0 ? 1 : 0,
      formatText: () =>
        [
          ...restored.map((name) => `restored ${name}`),
          ...skipped_existing.map((name) => `skipped ${name}, which exists`),
        ].map(toPrintable),
    };
  },
});

export const verbs = [inspect, save, restore];
