import type { Region } from "../manifest/Region.ts";
import { getDialogRows } from "./Dialog.ts";
import type { Layout } from "./Layout.ts";

const maxRowsUnderBox = 4;
const isHorizontalRule = (row: string) => /^[\u2500-\u257f\p{Pd}_]{8,}$/u.test(row.trim());
const isBoxRow = (row: string) => /^\s*[│┃╭╰┌└┏┗]/.test(row);
const removeBlankRows = (rows: readonly string[]) => rows.filter((row) => row !== "");

const stripBoxBorder = (row: string) =>
  /^\s*[╭╰┌└┏┗]/.test(row) ? "" : row.replace(/^\s*[│┃]|[│┃]$/g, "").trim();

function getPromptBoxRows(rows: readonly string[]): readonly string[] {
  let footerRowCount = 0;
  for (
    let rowIndex = rows.length - 1;
    rowIndex >= 0 && footerRowCount <= maxRowsUnderBox;
    rowIndex--
  ) {
    const row = rows[rowIndex] as string;
    if (isBoxRow(row)) {
      const above = rows.slice(0, rowIndex).findLastIndex((other) => !isBoxRow(other));
      return rows.slice(above + 1, rowIndex + 1).map(stripBoxBorder);
    }
    const opening = isHorizontalRule(row)
      ? rows.slice(0, rowIndex).findLastIndex(isHorizontalRule)
      : -1;
    if (opening >= 0) return rows.slice(opening + 1, rowIndex);
    if (row !== "") footerRowCount++;
  }
  return [];
}

export function getRegionRows({ name, count }: Region, layout: Layout): readonly string[] {
  const { screen, rows, composer } = layout;
  switch (name) {
    case "title":
      return screen.title ? [screen.title] : [];
    case "osc-progress":
      return screen.progress ? [screen.progress] : [];
    case "viewport":
      return rows;
    case "bottom-lines":
      return removeBlankRows(rows).slice(-count);
    case "top-non-empty-lines":
      return removeBlankRows(rows).slice(0, count);
    case "after-last-rule": {
      const rule = rows.findLastIndex(isHorizontalRule);
      return rule < 0 ? [] : rows.slice(rule + 1);
    }
    case "prompt-box":
      return getPromptBoxRows(rows);
    case "dialog":
      return getDialogRows(layout);
    case "composer":
      return composer ? rows.slice(composer.top, composer.footer) : [];
    case "above-composer":
      return composer ? removeBlankRows(rows.slice(0, composer.top)).slice(-count) : [];
    case "below-composer":
      return composer ? removeBlankRows(rows.slice(composer.footer)) : [];
  }
}
