import type { ScreenState } from "@phux/client";
import { toPrintable } from "@phux/runtime/Printable";
import { padToWidth } from "../../output/Table.ts";
import { sanitizeForTerminal } from "../../output/Text.ts";
import * as shared from "../../parser/SharedArguments.ts";
import * as values from "../../parser/Values.ts";
import { defineVerb } from "../Verb.ts";

function formatScreenBox({
  pane,
  cols,
  rows,
  title,
  cursor,
  lines,
  scrollback,
}: ScreenState): string[] {
  const formatRow = (line: string): string => `│${padToWidth(toPrintable(line), cols)}│`;
  const formatBorder = (left: string, label: string | undefined, right: string): string =>
    left + padToWidth(label ? `─ ${toPrintable(label)} ` : "", cols, "─") + right;
  const heading = [`@${pane}`, `${cols}x${rows}`, title].filter(Boolean).join("  ");
  return [
    formatBorder("┌", heading, "┐"),
    ...scrollback.map(formatRow),
    ...(scrollback.length > 0 ? [formatBorder("├", "screen", "┤")] : []),
    ...lines.map(formatRow),
    formatBorder("└", cursor?.visible ? `cursor ${cursor.x},${cursor.y}` : undefined, "┘"),
  ];
}

const snapshot = defineVerb({
  path: "snapshot",
  summary: "Print a pane's screen, and optionally its scrollback.",
  details: [
    "With --plain or --ansi, the JSON is {pane, text, truncated, position}, version 1.",
    "With --png, the JSON is {pane, path, bytes, cols, rows, width, height, position}, version 1.",
  ],
  positionals: { target: shared.optionalTarget },
  flags: {
    scrollback: {
      description: "Include the last N rows of scrollback. With 0 or no value, include all rows.",
      value: values.defineInteger("N"),
      implicitValue: "0",
    },
    tail: {
      description:
        "Print the last N rows, and at least the screen. No value means 80; 0 means 10,000.",
      value: values.defineInteger("N"),
      implicitValue: "80",
    },
    unwrap: { description: "Join soft-wrapped rows into logical lines." },
    cells: { description: "With --json: include each styled or marked cell." },
    plain: { description: "Print plain text, without the border." },
    ansi: { description: "Print text with escape sequences for colours, styles and links." },
    png: {
      description: "Render the screen to this PNG file.",
      value: values.defineNonEmptyText("FILE"),
    },
    theme: shared.themeFlag,
  },
  exclusive: [
    ["cells", "plain", "ansi", "png"],
    ["cells", "unwrap", "png"],
    ["scrollback", "png"],
    ["tail", "png"],
  ],
  requires: { theme: "png" },
  operations: ["snapshot", "capture"],
  examples: [
    "phux snapshot work",
    "phux snapshot @3 --plain --unwrap --tail 200",
    "phux snapshot work --png work.png",
  ],
  json: { schemas: ["snapshot", "capture", "snapshot.png"], version: 3 },
  async run({ target, scrollback, tail, unwrap, cells, plain, ansi, png, theme }, cli) {
    if (png) {
      const screen = await cli.call("snapshot", { target, cells: true });
      const { writeScreenshot } = await import("@phux/recording/Screenshot");
      const document = await writeScreenshot(screen, png, theme);
      return { document, formatText: () => toPrintable(document.path) };
    }
    const range = { target, scrollback, tail, unwrap };
    if (!plain && !ansi) {
      const document = await cli.call("snapshot", { ...range, cells });
      return { document, formatText: () => formatScreenBox(document) };
    }
    const document = await cli.call("capture", { ...range, ansi });
    const text = document.text.replace(/\n$/, "");
    return { document, formatText: () => (ansi ? text : sanitizeForTerminal(text)) };
  },
});

export const verbs = [snapshot];
