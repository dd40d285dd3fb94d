import { renderBox, getDialogRect } from "../chrome/Box.ts";
import { truncateText, createLine, type Span, justifySpans } from "../paint/Line.ts";
import type { Point, Rect } from "../view-model/Rect.ts";
import { defaultPen } from "../paint/Pen.ts";
import type { Theme } from "../paint/Theme.ts";
import { isCancelKey, type Overlay, type OverlayManager } from "./Overlay.ts";
import { TextField } from "./TextField.ts";

export interface PickerItem {
  readonly spans: readonly Span[];
  /** Right-aligned secondary text. The filter matches it too. */
  readonly detail: string;
  readonly isCurrent?: boolean;
  readonly onSelect: () => unknown;
}

const selectionDeltas: Readonly<Record<string, number>> = {
  Up: -1,
  "C-p": -1,
  "S-Tab": -1,
  Down: 1,
  "C-n": 1,
  Tab: 1,
  PageUp: -10,
  PageDown: 10,
};

/** A list of items with a text filter. */
export class Picker implements Overlay {
  readonly #overlays: OverlayManager;
  readonly #title: string;
  readonly #items: readonly PickerItem[];
  readonly #filter = new TextField();
  #filteredItems: readonly PickerItem[];
  #selectedIndex: number;
  #scrollOffset = 0;

  constructor(overlays: OverlayManager, title: string, items: readonly PickerItem[]) {
    this.#overlays = overlays;
    this.#title = title;
    this.#items = this.#filteredItems = items;
    this.#selectedIndex = Math.max(
      0,
      items.findIndex(({ isCurrent }) => isCurrent),
    );
  }

  handleKey(chord: string): unknown {
    const delta = selectionDeltas[chord];
    if (chord === "Enter") return this.#selectItem(this.#selectedIndex);
    if (isCancelKey(chord)) this.#overlays.closeOverlay();
    else if (delta)
      this.#selectedIndex = Math.max(
        0,
        Math.min(this.#filteredItems.length - 1, this.#selectedIndex + delta),
      );
    else {
      this.#filter.handleKey(chord);
      this.#applyFilter();
    }
    return undefined;
  }

  handlePaste(text: string): void {
    this.#filter.insertText(text);
    this.#applyFilter();
  }

  render(theme: Theme, screen: Rect): ReturnType<Overlay["render"]> {
    const rect = getDialogRect(screen, 72, Math.max(1, this.#filteredItems.length) + 1);
    const rowCount = Math.max(1, rect.rows - 1);
    this.#scrollOffset = Math.min(
      this.#selectedIndex,
      Math.max(this.#scrollOffset, this.#selectedIndex - rowCount + 1),
    );
    const itemLines = this.#filteredItems
      .slice(this.#scrollOffset, this.#scrollOffset + rowCount)
      .map(({ spans, detail }, row) => {
        const right: Span = [`  ${truncateText(detail, rect.cols >> 1)} `, theme.dim];
        return createLine(
          justifySpans([[" "], ...spans], [right], rect.cols),
          0,
          row + this.#scrollOffset === this.#selectedIndex ? theme.selected : defaultPen,
        );
      });
    if (itemLines.length === 0) itemLines.push(createLine([[" Nothing to show.", theme.dim]]));
    const { line, x } = this.#filter.render([" › ", theme.accent], rect.cols);
    const positionLabel = `${Math.min(this.#selectedIndex + 1, this.#filteredItems.length)}/${this.#filteredItems.length}`;
    const labels = {
      title: this.#title,
      footer: `${positionLabel} · type to filter · Enter chooses · Esc closes`,
    };
    const handleClick = ({ y }: Point): unknown =>
      y > rect.y && this.#selectItem(this.#scrollOffset + y - rect.y - 1);
    return {
      layers: renderBox(theme, rect, labels, [line, ...itemLines], handleClick),
      cursor: { x: rect.x + x, y: rect.y },
    };
  }

  #selectItem(index: number): unknown {
    this.#overlays.closeOverlay();
    return this.#filteredItems[index]?.onSelect();
  }

  #applyFilter(): void {
    const words = this.#filter.text.toLowerCase().split(" ");
    this.#filteredItems = this.#items.filter(({ spans, detail }) => {
      const searchText = `${spans.map(([text]) => text).join("")} ${detail}`.toLowerCase();
      return words.every((word) => searchText.includes(word));
    });
    this.#selectedIndex = 0;
  }
}
