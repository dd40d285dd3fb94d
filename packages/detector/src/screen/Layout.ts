// Locates an agent's controls. A dialog is recognised by the last rows of the screen, and a
// composer by its frame just above the footer. The transcript is above both, so a quotation of
// either does not match.
import type { ComposerShape, DialogShape, Manifest } from "../manifest/Manifest.ts";
import { normalizeRows, type Screen } from "./Screen.ts";

const trailingRowCount = 24;

/** Joins the last non-blank rows, for patterns that are anchored to the end. */
export const joinTrailingRows = (rows: readonly string[]): string =>
  rows
    .filter((row) => row !== "")
    .slice(-trailingRowCount)
    .join("\n");

export interface ComposerBounds {
  /** The index of the first row, including the top border. */
  readonly top: number;
  /** The rows of text, as a half-open range. */
  readonly start: number;
  readonly end: number;
  /** The index of the first row under the bottom border. */
  readonly footer: number;
}

export interface Layout {
  readonly screen: Screen;
  readonly rows: readonly string[];
  readonly dialog?: DialogShape;
  readonly composer?: ComposerBounds;
}

function findComposerAbove(shape: ComposerShape, rows: readonly string[], bottom: number) {
  const end = bottom - shape.statusRows;
  for (let start = end - 1; start >= 0; start--) {
    const row = rows[start] as string;
    const hasTopBorder = shape.top?.test(rows[start - 1] ?? "\0") ?? true;
    if (hasTopBorder && (shape.first?.test(row) ?? true)) {
      return { top: shape.top ? start - 1 : start, start, end, footer: bottom + 1 };
    }
    if ((shape.top && hasTopBorder) || shape.continuation?.test(row) === false) break;
  }
  return undefined;
}

function findComposer(shape: ComposerShape, rows: readonly string[]): ComposerBounds | undefined {
  let footerRowCount = 0;
  const last = rows.findLastIndex((row) => row !== "");
  for (let rowIndex = last; rowIndex >= 0 && footerRowCount <= shape.footerRows; rowIndex--) {
    const row = rows[rowIndex] as string;
    const bounds = shape.bottom.test(row) ? findComposerAbove(shape, rows, rowIndex) : undefined;
    if (bounds) return bounds;
    if (row !== "") footerRowCount++;
  }
  return undefined;
}

export function analyzeLayout(manifest: Manifest, screen: Screen): Layout {
  const rows = normalizeRows(manifest, screen);
  const trailingText = joinTrailingRows(rows);
  const dialog = manifest.dialogs.find(({ ends }) => ends.test(trailingText));
  if (dialog || !manifest.composer) return { screen, rows, dialog };
  return { screen, rows, composer: findComposer(manifest.composer, rows) };
}

export const getTranscriptRows = ({ rows, composer }: Layout): readonly string[] =>
  composer ? rows.slice(0, composer.top) : rows;
