import type { GridReader, Line, ScreenText, ScrolledBatch } from "../grid/GridTypes.ts";
import { BaselineMatcher } from "./BaselineMatcher.ts";
import type { PositionBaselines } from "./BaselineStore.ts";
import { classifyLine, type LineOrigin } from "./LineOrigin.ts";
import type { LinePattern } from "./LinePattern.ts";
import type { Pane } from "./Pane.ts";

export interface SearchScope {
  /** The first history line to search. The viewport is searched even if it starts above `from`. */
  readonly from: number;
  /**
   * If set, viewport lines above `from` are skipped, unless they are among the last `tail` lines.
   */
  readonly tail?: number | undefined;
  readonly since?: PositionBaselines | undefined;
  /** The first screen of the pane's `ErasedScreenLog` to search. */
  readonly firstScreenNumber: number;
  /**
   * `skip` masks typed text. `skip_lines` also skips whole lines that the shell marked as input.
   */
  readonly input: "match" | "skip" | "skip_lines";
}

/** Replaces masked input, so that the prompt before it cannot match at the end of the line. */
const inputPlaceholder = "\0";

/**
 * Returns the index of the last non-empty line from the cursor on, or else of the line above it.
 */
export function findLastLine(grid: GridReader): number {
  let last = Math.max(0, grid.cursor.line - 1);
  for (const { index, text } of grid.readLines(last)) if (text !== "") last = index;
  return last;
}

/** An erased line has the `origin` that it had while it was on the screen. */
type SearchedLine = Line & { readonly origin?: LineOrigin };

/** Searches a pane's growing text for a matching line, and reads each history line only once. */
export class TextSearch {
  #match: string | undefined;
  #isIncomplete = false;
  readonly #pane: Pane;
  readonly #pattern: LinePattern;
  readonly #scope: SearchScope;
  readonly #mainMatcher: BaselineMatcher | undefined;
  readonly #alternateMatcher: BaselineMatcher | undefined;
  /** Whether old lines were evicted uncounted, so that a new line may be taken for their copy. */
  readonly #hasUncountedLines: boolean;

  /** Searches history and the erased screens. The caller passes on every later change. */
  constructor(pane: Pane, pattern: LinePattern, scope: SearchScope) {
    this.#pane = pane;
    this.#pattern = pattern;
    this.#scope = scope;
    const { grid, erasedScreens } = pane;
    const { from, since, tail, firstScreenNumber } = scope;
    const firstLine = from < grid.topLine ? grid.firstLine : from;
    this.#hasUncountedLines = since !== undefined && firstLine > since.main.top;
    const hasOldLines = since !== undefined && firstLine <= since.main.bottom;
    this.#mainMatcher = hasOldLines ? new BaselineMatcher(since.main) : undefined;
    this.#alternateMatcher = since?.alternate && new BaselineMatcher(since.alternate);
    pane.echoes.scanNewLines();

    let firstNewLine = since?.main.firstNewLine ?? from;
    let screenNumber = Math.max(firstScreenNumber, erasedScreens.firstNumber);
    const readErasedScreens = (maxTopLine: number): void => {
      for (; screenNumber < erasedScreens.nextNumber; screenNumber++) {
        const screen = erasedScreens.getScreen(screenNumber);
        if (screen.lines[0]!.index > maxTopLine) return;
        if (!screen.isAlternate) firstNewLine = Math.min(firstNewLine, screen.cursor.line);
        this.#readScreenText(screen, screenNumber, tail ? from : 0);
      }
    };
    const { topLine } = grid;
    for (const line of from < topLine ? grid.readLines(from) : []) {
      if (line.index >= topLine || this.#match !== undefined) break;
      readErasedScreens(line.index);
      this.#tryMatchLine(line, this.#mainMatcher);
    }
    readErasedScreens(Infinity);
    this.#isIncomplete ||=
      firstScreenNumber < erasedScreens.firstNumber ||
      (!tail && firstLine > Math.max(from, firstNewLine));
  }

  /** The first line that matched. */
  get match(): string | undefined {
    return this.#match;
  }

  /** Whether text in the scope was discarded unread, so that the lack of a match proves nothing. */
  get isIncomplete(): boolean {
    return this.#isIncomplete;
  }

  readScrolled(batch: ScrolledBatch): void {
    if (this.#match !== undefined || !this.#pattern.mayMatchText(batch.text)) return;
    for (const line of batch.readLines()) {
      if (line.index >= this.#scope.from && this.#tryMatchLine(line, this.#mainMatcher)) return;
    }
  }

  readScreen(): void {
    if (this.#match !== undefined) return;
    const { grid } = this.#pane;
    const { from, tail } = this.#scope;
    const firstLine = tail ? Math.min(from, findLastLine(grid) - tail + 1) : 0;
    this.#readScreenText(grid.readScreenText(), Infinity, firstLine);
  }

  #readScreenText(screen: ScreenText, screenNumber: number, firstLine: number): void {
    const { isAlternate, lines, cursor } = screen;
    const main = this.#scope.since?.main;
    // An erased screen can outlive the eviction of the lines that replaced it.
    const mainMatcher =
      this.#mainMatcher ??
      (main && lines[0]!.index <= main.bottom ? new BaselineMatcher(main) : undefined);
    const baselineMatcher = isAlternate ? this.#alternateMatcher : mainMatcher;
    const screenMatcher = baselineMatcher?.cloneForScreen(lines, screenNumber);
    // The cursor's line is always tested, since its trailing spaces count.
    const mayMatch = this.#pattern.mayMatchText(lines.map(({ text }) => text).join("\n"));
    for (const line of mayMatch ? lines : lines.filter(({ index }) => index === cursor.line)) {
      const minLength = line.index === cursor.line ? cursor.offset : 0;
      if (line.index >= firstLine && this.#tryMatchLine(line, screenMatcher, minLength)) return;
    }
  }

  /** `minLength` restores the trailing space of a prompt such as `>>> ` on the cursor's line. */
  #tryMatchLine(
    line: SearchedLine,
    baselineMatcher: BaselineMatcher | undefined,
    minLength = 0,
  ): boolean {
    if (this.#match !== undefined) return true;
    const matchesText = (text: string): boolean =>
      this.#pattern.matchesLine(text) ||
      (text.endsWith(" ") && this.#pattern.matchesLine(text.replace(/ +$/, "")));
    if (!matchesText(line.text.padEnd(minLength))) return false;

    const oldLength = baselineMatcher?.getOldLength(line) ?? 0;
    const text = this.#maskInput(line, minLength);
    if (text === undefined || !matchesText(text)) return false;
    if (oldLength === Infinity) {
      this.#isIncomplete ||= this.#hasUncountedLines;
      return false;
    }
    const hasOldMatch = oldLength > 0 && matchesText(text.slice(0, oldLength));
    if (hasOldMatch && (text.length <= oldLength || !matchesText(text.slice(oldLength))))
      return false;
    this.#match = line.text;
    return true;
  }

  #maskInput(line: SearchedLine, minLength: number): string | undefined {
    const { text, input } = line;
    if (this.#scope.input === "match") return text.padEnd(minLength);
    const origin = line.origin ?? classifyLine(this.#pane, line);
    if (origin === "output") return text.padEnd(minLength);
    if (origin !== "marked") return text.slice(0, origin) + inputPlaceholder;
    if (this.#scope.input === "skip_lines") return undefined;
    return text.slice(0, input![0]) + inputPlaceholder + text.slice(input![1]);
  }
}
