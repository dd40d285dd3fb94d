import { getDialogRect, renderBox } from "../chrome/Box.ts";
import { createLine, wrapText } from "../paint/Line.ts";
import { isCancelKey, type OverlayManager } from "./Overlay.ts";
import { TextField } from "./TextField.ts";

const dialogCols = 50;

export function openTextPrompt(
  overlays: OverlayManager,
  title: string,
  initialText: string,
  onSubmit: (text: string) => unknown,
): void {
  const field = new TextField(initialText);
  overlays.openOverlay({
    render(theme, screen) {
      const rect = getDialogRect(screen, dialogCols, 1);
      const { line, x } = field.render([" "], rect.cols);
      const labels = { title, footer: "Enter accepts · Esc cancels" };
      return {
        layers: renderBox(theme, rect, labels, [line]),
        cursor: { x: rect.x + x, y: rect.y },
      };
    },
    handleKey(chord) {
      if (chord !== "Enter" && !isCancelKey(chord)) return field.handleKey(chord);
      overlays.closeOverlay();
      return chord === "Enter" && onSubmit(field.text);
    },
    handlePaste: (text) => field.insertText(text),
  });
}

/** Calls `onConfirm` if the next key is `y`. Any other key cancels. */
export function openConfirmation(
  overlays: OverlayManager,
  title: string,
  question: string,
  onConfirm: () => unknown,
): void {
  overlays.openOverlay({
    render(theme, screen) {
      const rows = wrapText(question, getDialogRect(screen, dialogCols, 1).cols - 2, 4);
      const lines = rows.map((row) => createLine([[` ${row}`]]));
      const rect = getDialogRect(screen, dialogCols, rows.length);
      return { layers: renderBox(theme, rect, { title, footer: "y yes · n no" }, lines) };
    },
    handleKey(chord) {
      overlays.closeOverlay();
      return chord === "y" && onConfirm();
    },
  });
}
