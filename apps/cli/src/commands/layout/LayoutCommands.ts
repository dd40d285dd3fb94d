import type { Output } from "@phux/client";
import { PhuxError } from "@phux/protocol/PhuxError";
import { toPrintable } from "@phux/runtime/Printable";
import { formatTable } from "../../output/Table.ts";
import * as shared from "../../parser/SharedArguments.ts";
import * as values from "../../parser/Values.ts";
import { defineVerb } from "../Verb.ts";

const createSelectorPositional = (placeholder: string, description: string) =>
  ({ description, value: values.defineSelector(placeholder) }) as const;

const window = createSelectorPositional(
  "WINDOW",
  "SESSION:INDEX, SESSION:NAME, or a pane in the window.",
);

const formatPlacement = ({
  direction,
  target_terminal_id,
}: Output<"insert-pane" | "move-pane">): string =>
  `${direction === "vertical" ? "to the right of" : "below"} @${target_terminal_id}`;

const sessionVerbs = [
  defineVerb({
    path: "rename",
    summary: "Rename a session.",
    positionals: {
      session: createSelectorPositional(
        "SESSION",
        "The session's name or ^KEY, or a pane in the session.",
      ),
      name: { description: "The new name, which must not be in use.", value: values.sessionName },
    },
    operations: ["rename"],
    examples: ["phux rename work api"],
    json: { schemas: ["rename"] },
    async run({ session, name }, cli) {
      const document = await cli.call("rename", { session, new_name: name });
      return {
        document,
        formatText: () => toPrintable(`renamed ${document.previous} to ${document.session}`),
      };
    },
  }),
  defineVerb({
    path: "insert-pane",
    summary: "Move a pane that is alone in its window next to another pane of the same session.",
    positionals: {
      target: createSelectorPositional("TARGET", "The pane to split."),
      new_pane: createSelectorPositional(
        "NEW_PANE",
        "The pane to insert, such as one created by `phux spawn`.",
      ),
    },
    flags: shared.splitFlags,
    operations: ["insert-pane"],
    examples: ["phux insert-pane @1 @2 --split vertical"],
    json: { schemas: ["insert-pane"] },
    async run({ target, new_pane, split, ratio }, cli) {
      const document = await cli.call("insert-pane", { target, new_pane, split, ratio });
      return {
        document,
        formatText: () => `put @${document.new_terminal_id} ${formatPlacement(document)}`,
      };
    },
  }),
  defineVerb({
    path: "move-pane",
    summary: "Move a pane next to another pane in any session, keeping its process and id.",
    positionals: {
      source: createSelectorPositional("SOURCE", "The pane to move."),
      target: createSelectorPositional("TARGET", "The pane to split."),
    },
    flags: shared.splitFlags,
    operations: ["move-pane"],
    examples: ["phux move-pane @4 api:0.0 --ratio 0.7"],
    json: { schemas: ["move-pane"] },
    async run({ source, target, split, ratio }, cli) {
      const document = await cli.call("move-pane", { source, target, split, ratio });
      return {
        document,
        formatText: () => `moved @${document.source_terminal_id} ${formatPlacement(document)}`,
      };
    },
  }),
  defineVerb({
    path: "swap-pane",
    summary: "Swap the positions of two panes in a session.",
    positionals: {
      first: createSelectorPositional("FIRST", "The first pane."),
      second: createSelectorPositional("SECOND", "The second pane."),
    },
    operations: ["swap-pane"],
    examples: ["phux swap-pane @1 @2"],
    json: { schemas: ["swap-pane"] },
    async run({ first, second }, cli) {
      const document = await cli.call("swap-pane", { first, second });
      const { first_terminal_id, second_terminal_id } = document;
      return {
        document,
        formatText: () => `swapped @${first_terminal_id} and @${second_terminal_id}`,
      };
    },
  }),
];

const sessionPositional = shared.createSessionPositional(
  "the calling pane's session, or else the focused session",
);

const windowVerbs = [
  defineVerb({
    path: "window ls",
    aliases: ["window list"],
    summary: "List a session's windows.",
    positionals: { session: sessionPositional },
    operations: ["window.ls"],
    examples: ["phux window ls work"],
    json: { schemas: ["window.ls"] },
    async run({ session }, cli) {
      const document = await cli.call("window.ls", { session });
      const formatText = (): string[] =>
        formatTable(
          document.windows,
          {
            WINDOW: ({ index }) => `${document.session}:${index}`,
            NAME: ({ name }) => name,
            PANES: ({ panes }) => panes.join(" "),
          },
          `no windows in ${document.session}`,
        );
      return { document, formatText };
    },
  }),
  defineVerb({
    path: "window new",
    summary: "Add a window with one pane to a session, and print the pane's id.",
    positionals: { session: sessionPositional, command: shared.command },
    flags: {
      name: {
        short: "n",
        description: "The window's name.",
        value: values.defineNonEmptyText("NAME"),
      },
      ...shared.launchFlags,
    },
    operations: ["window.new"],
    examples: ["phux window new work --name logs -- tail -f build.log"],
    json: { schemas: ["window.new"] },
    async run(args, cli) {
      const { session, name } = args;
      const document = await cli.call("window.new", {
        session,
        name,
        ...shared.getLaunchInput(args),
      });
      return { document, formatText: () => document.terminal };
    },
  }),
  defineVerb({
    path: "window close",
    summary: "Close a window, and terminate its panes.",
    positionals: { target: window },
    operations: ["window.close"],
    examples: ["phux window close work:logs"],
    json: { schemas: ["window.close"] },
    async run({ target }, cli) {
      const document = await cli.call("window.close", { target });
      return { document, formatText: () => `closed ${document.closed.join(" ")}` };
    },
  }),
  defineVerb({
    path: "window rename",
    summary: "Rename a window.",
    positionals: {
      target: window,
      name: { description: "The new name.", value: values.defineNonEmptyText("NAME") },
    },
    operations: ["window.rename"],
    examples: ["phux window rename work:1 logs"],
    json: { schemas: ["window.rename"] },
    async run({ target, name }, cli) {
      const document = await cli.call("window.rename", { target, name });
      const { session, window } = document;
      return {
        document,
        formatText: () => toPrintable(`named ${session}:${window.index} ${window.name}`),
      };
    },
  }),
  defineVerb({
    path: "window move",
    summary: "Move a window to another index in its session.",
    positionals: {
      target: window,
      index: { description: "The new zero-based index.", value: values.defineInteger("INDEX") },
    },
    operations: ["window.move"],
    examples: ["phux window move work:logs 0"],
    json: { schemas: ["window.move"] },
    async run({ target, index }, cli) {
      const document = await cli.call("window.move", { target, index });
      const { session, window } = document;
      return {
        document,
        formatText: () => toPrintable(`moved the window to ${session}:${window.index}`),
      };
    },
  }),
];

const resize = defineVerb({
  path: "resize",
  summary: "Resize a pane, and print the resulting size.",
  positionals: {
    target: shared.target,
    size: { description: "The size in cells.", value: values.size },
  },
  operations: ["resize"],
  examples: ["phux resize @3 120x40"],
  json: { schemas: ["resize"] },
  async run({ target, size }, cli) {
    const document = await cli.call("resize", { target, ...size });
    const applied = `${document.applied.cols}x${document.applied.rows}`;
    if (document.held) return { document, formatText: () => applied };
    await cli.printReply({ document, formatText: () => applied });
    throw new PhuxError("conflict", `the pane is ${applied}, not ${size.cols}x${size.rows}`, {
      remedy:
        size.cols === 1
          ? "a pane has at least 2 columns, to hold a wide character"
          : 'an attached client sets the size, unless `defaults.window-size` is "manual"',
    });
  },
});

export const verbs = [...sessionVerbs, ...windowVerbs, resize];
