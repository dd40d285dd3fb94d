import { Emitter } from "@phux/runtime/Emitter";

/** Whether the prefix was the last key pressed, and whether the key hints are visible. */
export class PrefixState {
  readonly #hintsShown = new Emitter();
  #isActive = false;
  #hasVisibleHints = false;
  #hintTimer: NodeJS.Timeout | undefined;

  readonly onHintsShown = this.#hintsShown.subscribe;

  get isActive(): boolean {
    return this.#isActive;
  }

  get hasVisibleHints(): boolean {
    return this.#hasVisibleHints;
  }

  /** The hints appear after `hintDelayMs`, or never if it is undefined. */
  activatePrefix(hintDelayMs: number | undefined): void {
    this.#isActive = true;
    if (hintDelayMs === undefined) return;
    this.#hintTimer = setTimeout(() => {
      this.#hasVisibleHints = true;
      this.#hintsShown.emit();
    }, hintDelayMs);
  }

  clearPrefix(): void {
    clearTimeout(this.#hintTimer);
    this.#isActive = this.#hasVisibleHints = false;
  }
}
