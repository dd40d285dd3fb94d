import { limits } from "@phux/protocol/Limits";
import { toPrintable } from "@phux/runtime/Printable";
import { measureTextWidth } from "@phux/runtime/TextWidth";
import { type Line, createLine, type Span, measureSpans } from "../paint/Line.ts";
import { isCharacter } from "../terminal/Chords.ts";

/** One line of editable text. */
export class TextField {
  #textBeforeCursor: string;
  #textAfterCursor = "";

  constructor(text = "") {
    this.#textBeforeCursor = text;
  }

  get text(): string {
    return this.#textBeforeCursor + this.#textAfterCursor;
  }

  insertText(text: string): void {
    this.#textBeforeCursor += toPrintable(
      text.slice(0, Math.max(0, limits.patternLength - this.text.length)),
    );
  }

  handleKey(chord: string): void {
    const previousCharacter = /.?$/su.exec(this.#textBeforeCursor)![0];
    const nextCharacter = /^.?/su.exec(this.#textAfterCursor)![0];
    const head = this.#textBeforeCursor.slice(
      0,
      this.#textBeforeCursor.length - previousCharacter.length,
    );
    const tail = this.#textAfterCursor.slice(nextCharacter.length);
    const isAnyOf = (...chords: string[]): boolean => chords.includes(chord);
    if (isCharacter(chord)) this.insertText(chord);
    else if (isAnyOf("Space")) this.insertText(" ");
    else if (isAnyOf("Backspace", "C-h")) this.#textBeforeCursor = head;
    else if (isAnyOf("Delete", "C-d")) this.#textAfterCursor = tail;
    else if (isAnyOf("C-w", "M-Backspace"))
      this.#textBeforeCursor = this.#textBeforeCursor.trimEnd().replace(/\S*$/, "");
    else if (isAnyOf("C-u")) this.#textBeforeCursor = "";
    else if (isAnyOf("C-k")) this.#textAfterCursor = "";
    else if (isAnyOf("Left", "C-b"))
      [this.#textBeforeCursor, this.#textAfterCursor] = [
        head,
        previousCharacter + this.#textAfterCursor,
      ];
    else if (isAnyOf("Right", "C-f"))
      [this.#textBeforeCursor, this.#textAfterCursor] = [
        this.#textBeforeCursor + nextCharacter,
        tail,
      ];
    else if (isAnyOf("Home", "C-a"))
      [this.#textBeforeCursor, this.#textAfterCursor] = ["", this.text];
    else if (isAnyOf("End", "C-e"))
      [this.#textBeforeCursor, this.#textAfterCursor] = [this.text, ""];
  }

  /** Renders `prefix` and the text, scrolled so that the cursor's column `x` is within `cols`. */
  render(prefix: Span, cols: number): { line: Line; x: number } {
    const availableWidth = Math.max(0, cols - measureSpans([prefix]) - 1);
    const { cells } = createLine([[this.#textBeforeCursor]]);
    const visibleText = cells.slice(Math.max(0, cells.length - availableWidth)).join("");
    return {
      line: createLine([prefix, [visibleText + this.#textAfterCursor]]),
      x: measureSpans([prefix]) + measureTextWidth(visibleText),
    };
  }
}
