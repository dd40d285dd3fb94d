// OSC 133 marks classify everything after a prompt as input, including a background job's output
// and its completion notice. A line that was completed while nobody typed is output regardless.
import * as Schema from "effect/Schema";
import type { Mutable } from "effect/Types";
import { defineCheckpointPart } from "./CheckpointFormat.ts";
import type { PaneObserver } from "./PaneObserver.ts";
import type { InputAnnotation } from "./StreamAnnotation.ts";
import type { TrackedPane } from "./TrackedPane.ts";
import type { PromptTracker } from "./PromptTracker.ts";

const BackgroundState = Schema.Struct({
  /** Whether the last input submitted one line at a prompt, with no type-ahead for the next. */
  allRead: Schema.Boolean,
  /** The cursor's line at the start of the open range: the current period without typing. */
  since: Schema.UndefinedOr(Schema.Int),
  /** The closed ranges, each as its first line and the line after its last. */
  earlier: Schema.Array(Schema.Tuple([Schema.Int, Schema.Int])),
});

export const backgroundPartFormat = defineCheckpointPart({
  name: "background",
  version: 1,
  schema: BackgroundState,
});

type BackgroundPane = TrackedPane & { readonly prompt: PromptTracker };

const maxRanges = 64;

/** Tracks the ranges of lines that were printed at a prompt while nobody typed. */
export class BackgroundOutputTracker {
  readonly #state: Mutable<typeof BackgroundState.Type>;
  readonly #pane: BackgroundPane;

  readonly observer: PaneObserver = {
    onInput: (annotation) => this.#handleInput(annotation),
    onMark: (kind) => kind === "D" && this.#state.allRead && this.#openRange(),
    onTick: () => this.#openRangeIfIdle(),
    onIdle: () => this.#openRangeIfIdle(),
    onErased: () => this.#truncateRanges(this.#pane.grid.topLine),
    onReset: () => this.#truncateRanges(0),
  };

  constructor(pane: BackgroundPane) {
    this.#pane = pane;
    const savedState = pane.registerCheckpointPart(backgroundPartFormat, () => this.#state);
    this.#state = savedState ?? { allRead: false, since: undefined, earlier: [] };
  }

  hasLine(line: number): boolean {
    const { since = Infinity, earlier } = this.#state;
    if (line >= since) return line < this.#pane.grid.cursor.line;
    return earlier.some(([from, to]) => line >= from && line < to);
  }

  #openRange(): void {
    this.#state.since ??= this.#pane.grid.cursor.line;
  }

  #openRangeIfIdle(): void {
    const { prompt, isQuiet } = this.#pane;
    if (isQuiet && prompt.state.phase === "prompt") this.#openRange();
  }

  #handleInput({ typed, submits }: InputAnnotation): void {
    const state = this.#state;
    const { grid, prompt } = this.#pane;
    state.allRead = submits && prompt.isReadingNextLine && !/\n./s.test(typed);
    if (state.since === undefined) return;
    const { line } = grid.cursor;
    if (line > state.since) {
      state.earlier = [...state.earlier.slice(-maxRanges), [state.since, line]];
    }
    state.since = undefined;
  }

  /** Removes the lines from `line` on, whose numbers the grid is about to reuse. */
  #truncateRanges(line: number): void {
    const state = this.#state;
    state.earlier = state.earlier.map(([from, to]) => [from, Math.min(to, line)]);
    if (state.since !== undefined) state.since = Math.min(state.since, line);
  }
}
