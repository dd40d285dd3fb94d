// Keeps the text that left the screen without entering history, so that a wait can still find what
// was printed between its position and its start.
import * as Schema from "effect/Schema";
import type { Mutable } from "effect/Types";
import { defineCheckpointPart } from "./CheckpointFormat.ts";
import type { ObserverPhase, PaneObserver } from "./PaneObserver.ts";
import type { TrackedPane } from "./TrackedPane.ts";
import { classifyLine, type InputTrackers } from "./LineOrigin.ts";

const ErasedLine = Schema.Struct({
  index: Schema.Int,
  text: Schema.String,
  input: Schema.optionalKey(Schema.Tuple([Schema.Int, Schema.Int])),
  origin: Schema.Union([Schema.Literals(["output", "marked"]), Schema.Int]),
});

const ErasedScreen = Schema.Struct({
  isAlternate: Schema.Boolean,
  /** The top line, and each later line that is not empty. */
  lines: Schema.Array(ErasedLine),
  cursor: Schema.Struct({ line: Schema.Int, offset: Schema.Int }),
});
export type ErasedScreen = typeof ErasedScreen.Type;

const LogState = Schema.Struct({
  /** The number of `screens[0]`. Screens are numbered from the pane's start. */
  firstNumber: Schema.Int,
  screens: Schema.mutable(Schema.Array(ErasedScreen)),
  /** The size recorded since the newest position. Recording stops once it exceeds `maxSize`. */
  recordedSize: Schema.Int,
});

export const erasedScreensPartFormat = defineCheckpointPart({
  name: "erased",
  version: 1,
  schema: LogState,
});

/** In characters. Every checkpoint includes the log. */
const maxSize = 128 * 1024;
const lineOverhead = 16;

const getScreenSize = ({ lines }: ErasedScreen): number =>
  lines.reduce((size, { text }) => size + text.length + lineOverhead, lineOverhead);

interface LoggedPane extends TrackedPane, InputTrackers {
  addObserver(observer: PaneObserver, phase: ObserverPhase): () => void;
}

export class ErasedScreenLog {
  readonly #pane: LoggedPane;
  readonly #state: Mutable<typeof LogState.Type>;
  #size: number;
  #removeObserver: (() => void) | undefined;

  constructor(pane: LoggedPane) {
    this.#pane = pane;
    const savedState = pane.registerCheckpointPart(erasedScreensPartFormat, () => this.#state);
    this.#state = savedState ?? { firstNumber: 0, screens: [], recordedSize: 0 };
    this.#size = this.#state.screens.reduce((size, screen) => size + getScreenSize(screen), 0);
    if (this.#state.recordedSize <= maxSize) this.#startRecording();
  }

  /** The number that the next erased screen gets. */
  get nextNumber(): number {
    return this.#state.firstNumber + this.#state.screens.length;
  }

  /** The screens with a lower number have been evicted. */
  get firstNumber(): number {
    return this.#state.firstNumber;
  }

  getScreen(screenNumber: number): ErasedScreen {
    return this.#state.screens[screenNumber - this.#state.firstNumber]!;
  }

  /** Call for each new position. Returns the number of the first screen erased after it. */
  markPosition(): number {
    this.#state.recordedSize = 0;
    this.#startRecording();
    return this.nextNumber;
  }

  /** Evicts every screen, and makes `firstNumber` show the loss to all existing positions. */
  discardScreens(): void {
    this.#state.firstNumber = this.nextNumber + 1;
    this.#state.screens = [];
    this.#size = 0;
  }

  #startRecording(): void {
    const onBeforeErase = (): void => this.#recordScreen();
    this.#removeObserver ??= this.#pane.addObserver({ onBeforeErase }, "core");
  }

  #recordScreen(): void {
    const pane = this.#pane;
    const state = this.#state;
    const { isAlternate, lines, cursor } = pane.grid.readScreenText();
    pane.echoes.scanNewLines();
    const classifiedLines = lines
      .filter(({ text }, index) => index === 0 || text !== "")
      .map((line) => ({
        ...line,
        origin: classifyLine(pane, line),
      }));
    const screen = { isAlternate, lines: classifiedLines, cursor };
    const size = getScreenSize(screen);
    state.screens.push(screen);
    state.recordedSize += size;
    for (this.#size += size; this.#size > maxSize; state.firstNumber++) {
      this.#size -= getScreenSize(state.screens.shift()!);
    }
    if (state.recordedSize <= maxSize) return;
    // Every position has now lost a screen, so an animation need not pay for further recording.
    this.discardScreens();
    this.#removeObserver?.();
    this.#removeObserver = undefined;
  }
}
