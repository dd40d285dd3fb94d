// Progress displays move the cursor up and draw their rows again. What remains of them depends on
// how lines wrap, so that part of an output is replayed in a terminal.
import { Grid } from "../grid/Grid.ts";
import { silentListener } from "../grid/SilentListener.ts";

export interface ScreenSize {
  readonly cols: number;
  readonly rows: number;
}

const cursorUpPattern = /\x1b(?:\[\d*[AF]|M)/g;
/** Relative cursor movement and erasing. Absolute positions refer to another screen's rows. */
const replayedSequencePattern = /^\x1b(?:\[(?:\d*[A-GKLMPX@]|0?J|[su])|[M78])$/;

/**
 * Splits `raw` around the lines that cursor movement can reach. Returns the raw text before them,
 * their final plain text, and the raw text after them. `sequencePattern` matches control sequences.
 */
export function splitRedrawnRows(
  raw: string,
  { cols, rows }: ScreenSize,
  sequencePattern: RegExp,
): [before: string, redrawnText: string, after: string] {
  const moveOffsets = Array.from(raw.matchAll(cursorUpPattern), ({ index }) => index);
  if (moveOffsets.length === 0) return [raw, "", ""];
  let start = moveOffsets[0]!;
  let end = moveOffsets.at(-1)!;
  for (let count = 0; count <= rows; count++) {
    start = start <= 0 ? -1 : raw.lastIndexOf("\n", start - 1);
    end = raw.indexOf("\n", end) + 1 || raw.length;
  }
  const redrawn = raw
    .slice(start + 1, end)
    .replace(sequencePattern, (sequence) =>
      replayedSequencePattern.test(sequence) ? sequence : "",
    );

  const grid = new Grid(
    { cols, rows, history: { rows: Infinity, bytes: Infinity } },
    silentListener,
  );
  grid.write(Buffer.from(redrawn));
  const lines = Array.from(grid.readLines(grid.firstLine), ({ text }) => text);
  const lineCount = Math.max(grid.cursor.line - grid.firstLine, lines.findLastIndex(Boolean)) + 1;
  grid.dispose();
  return [raw.slice(0, start + 1), lines.slice(0, lineCount).join("\n"), raw.slice(end)];
}
