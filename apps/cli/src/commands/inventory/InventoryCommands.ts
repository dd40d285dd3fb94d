import type { Output } from "@phux/client";
import type { Tree } from "@phux/protocol/Layout";
import type { PaneLeaf, PaneSummary } from "@phux/protocol/Inventory";
import { toPrintable } from "@phux/runtime/Printable";
import { formatTable } from "../../output/Table.ts";
import * as shared from "../../parser/SharedArguments.ts";
import { defineVerb } from "../Verb.ts";

const formatPaneSize = ({ cols, rows }: PaneSummary): string | null =>
  cols ? `${cols}x${rows}` : null;

function formatSatelliteTable(terminals: readonly string[]): string[] {
  const remote = terminals.filter((terminal) => terminal.includes("/"));
  if (remote.length === 0) return [];
  const hosts = [...Map.groupBy(remote, (terminal) => terminal.split("/")[0]!)];
  return [
    "",
    ...formatTable(hosts, { SATELLITE: ([host]) => host, PANES: ([, panes]) => panes.length }, ""),
  ];
}

const ls = defineVerb({
  path: "ls",
  aliases: ["list"],
  summary: "List sessions and, on a hub, satellites.",
  operations: ["ls"],
  examples: ["phux ls", "phux ls --json | jq -r '.terminals[]'"],
  json: { schemas: ["ls"], version: 3 },
  async run(_, cli) {
    const document = await cli.call("ls", {});
    document.unreachable.forEach(cli.printWarning);
    const formatText = (): string[] => [
      ...formatTable(
        document.sessions,
        {
          SESSION: ({ name }) => name,
          WINDOWS: ({ windows }) => windows,
          ATTACHED: ({ attached_clients }) => attached_clients,
          KEY: ({ key }) => `^${key}`,
        },
        "no sessions",
      ),
      ...formatSatelliteTable(document.terminals),
    ];
    return { document, formatText };
  },
});

const paneLs = defineVerb({
  path: "pane ls",
  aliases: ["pane list"],
  summary: "List panes with their location, size, program and working directory.",
  positionals: { session: shared.createSessionPositional("every session") },
  operations: ["pane.ls"],
  examples: ["phux pane ls", "phux pane ls work --json"],
  json: { schemas: ["pane.ls"] },
  async run({ session }, cli) {
    const document = await cli.call("pane.ls", { session });
    document.unreachable?.forEach(cli.printWarning);
    const formatText = (): string[] =>
      formatTable(
        document.panes,
        {
          PANE: (pane) => pane.terminal,
          PLACE: (pane) => pane.session && `${pane.session}:${pane.window}.${pane.index}`,
          STATE: (pane) => pane.state,
          SIZE: formatPaneSize,
          PROGRAM: (pane) => pane.foreground,
          DIRECTORY: (pane) => pane.cwd,
          TAGS: (pane) => pane.tags.join(",") || null,
          TITLE: (pane) => pane.title || pane.name,
        },
        "no panes",
      );
    return { document, formatText };
  },
});

interface TreeNode {
  readonly label: string;
  readonly children: readonly TreeNode[];
}

function createLayoutNode(node: Tree<PaneLeaf>): TreeNode {
  if (node.kind === "split") {
    const percent = Math.round(node.ratio * 100);
    const label = `${node.orientation.replaceAll("_", " ")} ${percent}:${100 - percent}`;
    return { label, children: [createLayoutNode(node.first), createLayoutNode(node.second)] };
  }
  const { terminal, state, foreground, cwd } = node.pane;
  const parts = [
    terminal,
    state === "running" ? foreground : state,
    formatPaneSize(node.pane),
    cwd,
  ];
  return { label: parts.filter(Boolean).join("  "), children: [] };
}

const createSessionNode = ({ name, windows }: Output<"tree">["sessions"][number]): TreeNode => ({
  label: windows.length > 0 ? name : `${name}  (empty)`,
  children: windows.map((window) => ({
    label: `window ${window.index}${window.name === null ? "" : `  ${window.name}`}`,
    children: [createLayoutNode(window.root)],
  })),
});

const formatTree = ({ label, children }: TreeNode): string[] => [
  toPrintable(label),
  ...children.flatMap((child, index) => {
    const [firstPrefix, restPrefix] =
      index === children.length - 1 ? ["└─ ", "   "] : ["├─ ", "│  "];
    return formatTree(child).map((line, row) => (row === 0 ? firstPrefix : restPrefix) + line);
  }),
];

const tree = defineVerb({
  path: "tree",
  summary: "Show sessions as windows, splits and panes.",
  positionals: { session: shared.createSessionPositional("every session") },
  operations: ["tree"],
  examples: ["phux tree work"],
  json: { schemas: ["tree"] },
  async run({ session }, cli) {
    const document = await cli.call("tree", { session });
    const { sessions } = document;
    return {
      document,
      formatText: () =>
        sessions.length > 0 ? sessions.map(createSessionNode).flatMap(formatTree) : "no sessions",
    };
  },
});

export const verbs = [ls, paneLs, tree];
