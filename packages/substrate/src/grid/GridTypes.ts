// A pane's text is a sequence of logical lines: the text between two line feeds, in one or more
// rows. Lines are numbered from the pane's start, and a line keeps its number when it scrolls into
// history, when older lines are evicted, and across resizes.
// On the alternate screen, the viewport's lines are numbered as if they followed the history.
import type { Cell, Cursor } from "@phux/protocol/Screen";

export interface HistoryLimit {
  readonly rows: number;
  readonly bytes: number;
}

export interface Line {
  readonly index: number;
  /** Right-trimmed. */
  readonly text: string;
  /** The UTF-16 range of `text` that the shell marked as typed input. */
  readonly input?: readonly [start: number, end: number];
}

export interface Row {
  /** Right-trimmed, unless the row wraps: joining wrapped rows gives the line as written. */
  readonly text: string;
  readonly wraps: boolean;
  /** In an `ansi` row, the runs of spaces that the program printed as tabs. */
  readonly tabs?: readonly (readonly [column: number, width: number])[];
}

export interface GridCursor extends Cursor {
  /** The logical line under the cursor. */
  readonly line: number;
  /** The UTF-16 offset into `line`, including blank cells. */
  readonly offset: number;
}

export interface Modes {
  readonly alternateScreen: boolean;
  readonly applicationCursor: boolean;
  readonly applicationKeypad: boolean;
  readonly bracketedPaste: boolean;
  readonly focusEvents: boolean;
  readonly synchronizedOutput: boolean;
  readonly kittyKeyboardFlags: number;
  readonly modifyOtherKeys: 0 | 1 | 2;
  readonly mouseTracking: "none" | "x10" | "vt200" | "drag" | "any";
  readonly mouseEncoding: "default" | "sgr" | "sgr-pixels";
  /** DECSCUSR's parameter; 0 is the viewer's default. */
  readonly cursorShape: number;
}

/** Called synchronously from `write`, in stream order. The grid may be read during a call. */
export interface GridListener {
  /** Receives the reply to a terminal query, to be written to the program's input. */
  onReply(text: string): void;
  onTitle(title: string): void;
  onBell(): void;
  /** OSC 133. `parameters` are the fields after the letter. */
  onMark(kind: "A" | "B" | "C" | "D", parameters: readonly string[]): void;
  /** Receives a complete OSC 9, 52, 1337, 5522, 7501 or 7770, and its terminator. */
  onOsc(code: number, payload: string, terminator: "\x07" | "\x1b\\"): void;
  /**
   * Called when the whole main screen is erased, history is erased (ED 3), or the terminal is
   * reset.
   */
  onErased(scope: "screen" | "history" | "reset"): void;
  /** Called when the main screen is active again, and the alternate screen's text is gone. */
  onAlternateScreenExit?(): void;
}

/** The lines of the main or the alternate screen. The first line may start in history. */
export interface ScreenText {
  readonly isAlternate: boolean;
  readonly lines: readonly Line[];
  readonly cursor: Pick<GridCursor, "line" | "offset">;
}

export interface ScrolledBatch {
  /** The lines' text joined by line feeds. */
  readonly text: string;
  readLines(): Iterable<Line>;
}

export interface Checkpoint {
  /** All state except the sealed history blocks. */
  readonly state: Uint8Array;
  /** History blocks sealed since the previous checkpoint, by id. Blocks are immutable. */
  readonly addedBlocks: ReadonlyMap<number, Uint8Array>;
  /** Ids of the blocks of earlier checkpoints that are no longer referenced. */
  readonly removedBlockIds: readonly number[];
}

export interface GridReader {
  readonly cols: number;
  readonly rows: number;
  readonly title: string;
  readonly modes: Modes;
  readonly cursor: GridCursor;
  /** The index of the oldest retained line. */
  readonly firstLine: number;
  /** The index of the line in the viewport's top row. That line may start in history. */
  readonly topLine: number;
  /** Yields the lines from `fromLine` (or `firstLine`, if greater) to the end of the viewport. */
  readLines(fromLine: number): Iterable<Line>;
  /** Returns the visible screen's lines. */
  readScreenText(): ScreenText;
  /** Returns the main screen's lines, also while the alternate screen hides them. */
  readMainScreenText(): ScreenText;
  /**
   * Returns the viewport's rows. An `ansi` row has its own SGR and OSC 8, and ends in the default
   * style.
   */
  readViewport(format?: "text" | "ansi"): readonly Row[];
  /** Returns the newest `rowCount` history rows at the current width, oldest first. */
  readScrollback(rowCount: number, format?: "text" | "ansi"): { rows: Row[]; more: boolean };
  /** Returns the viewport cells that have a style or an OSC 133 semantic type. */
  readCells(): Cell[];
}
