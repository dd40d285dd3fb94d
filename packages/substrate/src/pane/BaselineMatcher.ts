import type { Line } from "../grid/GridTypes.ts";
import { type Baseline, hashText, type OldText } from "./BaselineStore.ts";

type BaselineCursor = NonNullable<Baseline["cursor"]>;

/** Determines how much of each line existed at a baseline. Lines must be passed in order. */
export class BaselineMatcher {
  readonly #baseline: Baseline;
  /** The occurrences of each hash among the lines passed so far. */
  #hashCounts = new Map<number, number>();
  /** Undefined while the matcher reads history. */
  #screen: { readonly lines: readonly Line[]; readonly number: number } | undefined;

  constructor(baseline: Baseline) {
    this.#baseline = baseline;
  }

  /**
   * Returns a copy for the `lines` of one screen, which can change and so are counted again in each
   * check. `screenNumber` is its number in the `ErasedScreenLog`, or Infinity for the current one.
   */
  cloneForScreen(lines: readonly Line[], screenNumber: number): BaselineMatcher {
    const copy = new BaselineMatcher(this.#baseline);
    copy.#hashCounts = new Map(this.#hashCounts);
    copy.#screen = { lines, number: screenNumber };
    return copy;
  }

  /** Returns the length of the line's old prefix: 0 for a new line, Infinity for an old one. */
  getOldLength({ index, text }: Line): number {
    const screen = this.#screen;
    const expiredTexts = (this.#baseline.expired ?? []).filter(({ topLine, screenNumber }) =>
      screen ? screen.number < screenNumber : index < topLine,
    );
    const oldTexts: OldText[] = [this.#baseline, ...expiredTexts];
    const cursor = oldTexts.find((oldText) => oldText.cursor)?.cursor;
    if (index === cursor?.line && isContinuation(cursor, text)) return cursor.length;

    const hash = hashText(text);
    let oldCount = Number(hash === cursor?.hash && this.#hasCursorLineMoved(cursor));
    for (const { hashes } of oldTexts) oldCount += hashes.filter((old) => old === hash).length;
    if (oldCount === 0) return 0;
    const occurrenceCount = (this.#hashCounts.get(hash) ?? 0) + 1;
    this.#hashCounts.set(hash, occurrenceCount);
    return occurrenceCount <= oldCount ? Infinity : 0;
  }

  #hasCursorLineMoved(cursor: BaselineCursor): boolean {
    const lines = this.#screen?.lines;
    if (!lines || cursor.line < lines[0]!.index) return false;
    return !isContinuation(cursor, lines.find(({ index }) => index === cursor.line)?.text ?? "");
  }
}

const isContinuation = (cursor: BaselineCursor, text: string): boolean =>
  hashText(text.slice(0, cursor.length).replace(/ +$/, "")) === cursor.hash;
