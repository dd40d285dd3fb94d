// Formats aligned tables, and replaces the control characters in every cell.
import { toPrintable } from "@phux/runtime/Printable";
import { measureTextWidth } from "@phux/runtime/TextWidth";

export type Cell = string | number | null | undefined;

// ASCII takes a fast path, because classifying other characters compiles Unicode regular expressions.
const measureWidth = (text: string): number =>
  /^[ -~]*$/.test(text) ? text.length : measureTextWidth(text);

export const padToWidth = (text: string, width: number, fill = " "): string =>
  text + fill.repeat(Math.max(0, width - measureWidth(text)));

/** Formats `rows` as aligned lines. A null or undefined cell is printed as a dash. */
export function formatColumns(rows: readonly (readonly Cell[])[]): string[] {
  const cells = rows.map((row) => row.map((cell) => toPrintable(String(cell ?? "-"))));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [index, cell] of row.entries())
      widths[index] = Math.max(widths[index] ?? 0, measureWidth(cell));
  }
  return cells.map((row) =>
    row
      .map((cell, index) => padToWidth(cell, widths[index]!))
      .join("  ")
      .trimEnd(),
  );
}

/** Formats one row per item and one column per heading, or `emptyMessage` if `items` is empty. */
export function formatTable<Item>(
  items: readonly Item[],
  headings: Readonly<Record<string, (item: Item) => Cell>>,
  emptyMessage: string,
): string[] {
  if (items.length === 0) return [toPrintable(emptyMessage)];
  const cellGetters = Object.values(headings);
  return formatColumns([
    Object.keys(headings),
    ...items.map((item) => cellGetters.map((getCell) => getCell(item))),
  ]);
}

/** Formats one label and value per line, and omits empty values. */
export const formatFields = (values: Readonly<Record<string, Cell>>): string[] =>
  formatColumns(Object.entries(values).filter(([, value]) => (value ?? "") !== ""));
