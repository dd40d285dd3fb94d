import { PhuxError } from "@phux/protocol/PhuxError";
import { defineHandlers } from "../../request/Request.ts";
import { describeScreen, getRowTexts, readScreenRows } from "../../services/ScreenDocuments.ts";

export const snapshotHandlers = defineHandlers({
  snapshot(input, { targets }) {
    if (input.cells && input.unwrap) {
      const message = "`cells` and `unwrap` are mutually exclusive: cells are addressed by row";
      throw new PhuxError("invalid_argument", message);
    }
    return describeScreen(targets.resolvePane(input.target), input);
  },

  capture(input, { targets }) {
    const pane = targets.resolvePane(input.target);
    const format = input.ansi ? "ansi" : "text";
    const { history, viewport, isTruncated } = readScreenRows(pane.grid, input, format);
    const rows = history.concat(viewport);
    const lines = getRowTexts(rows.slice(0, rows.findLastIndex(({ text }) => text !== "") + 1));
    return {
      schema_version: 1,
      pane: pane.id,
      text: lines.length > 0 ? `${lines.join("\n")}\n` : "",
      truncated: isTruncated,
      position: pane.capturePosition(),
    };
  },
});
