// The echo of a line taller than the screen would scroll a wrapper, or the fragments that zsh and
// fish draw, into history, where it cannot be rewritten. A scroll region prevents that, since rows that leave a region are discarded.
import type { GridReader } from "../grid/GridTypes.ts";
import type { WrapperLine } from "./WrapperLine.ts";
import { renderRowsAfterEcho, renderSubmittedCommand } from "./EchoRewrite.ts";

/** Resets the scroll region, and preserves the cursor position. */
export const resetScrollRegion = "\x1b7\x1b[r\x1b8";
/** Makes the shell reset the region too, in case this server exits first. */
export const resetScrollRegionCommand = ` printf '\\0337\\033[r\\0338';`;

/** Allowance for a continuation prompt, and for the rows that a line editor adds. */
const margin = { cols: 16, rows: 3 };

export class TallEcho {
  /** Sets the scroll region. Paint it before the line is typed. */
  readonly scrollRegionSequence: string;
  readonly #row: number;
  readonly #column: number;
  readonly #prompt: string;

  /** Returns undefined if the echo of `line` fits on the screen. */
  static createIfNeeded(grid: GridReader, line: string): TallEcho | undefined {
    const { cols, rows } = grid;
    const countRows = (part: string): number => Math.ceil((part.length + margin.cols) / cols);
    const height = line.split("\n").reduce((sum, part) => sum + countRows(part), margin.rows);
    // A scroll region needs two rows, and must exclude the top row to bypass history.
    return height > rows && rows > 2 ? new TallEcho(grid) : undefined;
  }

  private constructor(grid: GridReader) {
    const { x, y } = grid.cursor;
    this.#prompt = grid.readViewport("ansi")[y]!.text;
    this.#row = Math.min(y, grid.rows - 2) + 1;
    this.#column = x + 1;
    const lineFeed = y === grid.rows - 1 ? "\n" : "";
    this.scrollRegionSequence = `${lineFeed}\x1b[${Math.max(2, this.#row)}r\x1b[${this.#row};${this.#column}H`;
  }

  /** Returns the sequences that replace the echo with the prompt and `command` alone. */
  rewriteEcho(grid: GridReader, line: WrapperLine | undefined, command: string): string {
    const prompt = `\x1b[${this.#row}H\x1b[J\x1b]133;A\x07${this.#prompt}\x1b[m`;
    const typed = renderSubmittedCommand(this.#row, this.#column, command);
    return prompt + typed + (line ? renderRowsAfterEcho(grid, line) : "");
  }
}
