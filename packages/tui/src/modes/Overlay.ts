import { Emitter } from "@phux/runtime/Emitter";
import type { Layer } from "../paint/Painter.ts";
import type { Theme } from "../paint/Theme.ts";
import type { Point, Rect } from "../view-model/Rect.ts";

/** A dialog or picker above the panes. It receives all keys until it closes. */
export interface Overlay {
  render(theme: Theme, screen: Rect): { layers: Layer[]; cursor?: Point };
  /** `chord` is a chord or a single character. */
  handleKey(chord: string): unknown;
  handlePaste?(text: string): void;
}

/** Holds the open overlay. Opening one replaces the current one. */
export class OverlayManager {
  readonly #changed = new Emitter();
  #current: Overlay | undefined;

  readonly onChange = this.#changed.subscribe;

  get current(): Overlay | undefined {
    return this.#current;
  }

  openOverlay(overlay: Overlay): void {
    this.#current = overlay;
    this.#changed.emit();
  }

  closeOverlay(): void {
    this.#current = undefined;
    this.#changed.emit();
  }
}

export const isCancelKey = (chord: string): boolean => ["Escape", "C-c", "C-g"].includes(chord);
