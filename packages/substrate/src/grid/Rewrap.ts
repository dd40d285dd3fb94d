import { BLANK, forEachRun, type RowRecord, formatStyleChange } from "./Records.ts";
import { forEachCluster } from "@phux/runtime/TextWidth";

const PRINTABLE_ASCII_PATTERN = /^[ -~]*$/;

/** Rewraps the records of one `line` at `cols` columns. */
export function rewrapLine(line: readonly RowRecord[], cols: number): RowRecord[] {
  const rows: RowRecord[] = [];
  let data = "";
  let style = "";
  let x = 0;
  const appendText = (text: string, token: string) => {
    if (text === "") return;
    if (token !== style) data += formatStyleChange((style = token));
    data += text;
  };
  const endRow = (wraps: boolean) => {
    rows.push({ data: style === "" ? data : data + formatStyleChange(""), wraps });
    data = style = "";
    x = 0;
  };
  const wrapRun = (text: string, token: string) => {
    let runStart = 0;
    if (PRINTABLE_ASCII_PATTERN.test(text)) {
      while (text.length - runStart > cols - x) {
        appendText(text.slice(runStart, (runStart += cols - x)), token);
        endRow(true);
      }
      x += text.length - runStart;
      return appendText(text.slice(runStart), token);
    }
    let runEnd = 0;
    forEachCluster(text, (start, end, width) => {
      if (x + width > cols) {
        // An erased cell holds only a background colour, so it never starts a row.
        if (text.charCodeAt(start) === BLANK) return;
        appendText(text.slice(runStart, start), token);
        endRow(true);
        runStart = start;
      }
      x += width;
      runEnd = end;
    });
    appendText(text.slice(runStart, runEnd), token);
  };
  for (const record of line) forEachRun(record.data, wrapRun);
  endRow(line.at(-1)?.wraps ?? false);
  return rows;
}

/** Groups `records` (newest first) into lines: newest line first, each with its rows in order. */
export function* groupLinesBackward(
  records: Iterable<RowRecord>,
  maxRecords = Infinity,
): Generator<RowRecord[], undefined> {
  let line: RowRecord[] = [];
  for (const record of records) {
    if (line.length >= maxRecords || (line.length > 0 && !record.wraps)) {
      yield line.reverse();
      line = [];
    }
    line.push(record);
  }
  if (line.length > 0) yield line.reverse();
}
