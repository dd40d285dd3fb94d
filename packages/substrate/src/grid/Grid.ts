// One pane's screen and history. GridTypes.ts explains how lines are numbered.
import { zstdDecompressSync } from "node:zlib";
import type { Cell, Cursor } from "@phux/protocol/Screen";
import { compressBytes } from "./BlockList.ts";
import { type DefaultColors, resetPalette } from "./Colors.ts";
import type * as Types from "./GridTypes.ts";
import { History, type HistoryState } from "./History.ts";
import { readCompleteLines, readNewestRows, OpenLineCache, decodeLines } from "./HistoryText.ts";
import {
  createAnsiRow,
  joinFragments,
  createLine,
  decodePlainText,
  extractText,
  trimSpaces,
} from "./Records.ts";
import { formatRepaint } from "./Repaint.ts";
import {
  registerSequenceHandlers,
  createDefaultSettings,
  type TerminalSettings,
} from "./Sequences.ts";
import type { HistoryHooks } from "./xterm/Corrections.ts";
import type { RowView } from "./xterm/Rows.ts";
import { Emulator, type EmulatorState } from "./xterm/Emulator.ts";

/** The first byte of `Checkpoint.state`, before the compressed JSON. Also versions the blocks. */
export const CHECKPOINT_VERSION = 1;

/** History bytes that may accumulate within one `write` before `#flushHistory` runs. */
const MAX_UNFLUSHED_BYTES = 1024 * 1024;
/** `onScrolled` receives up to this many bytes of a line's end, regardless of the history limit. */
const MAX_EMITTED_LINE_BYTES = 16 * 1024 * 1024;
/** xterm needs two columns for a wide character. */
const MIN_COLS = 2;
const SYNCHRONIZED_OUTPUT_MODE = 2026;

interface SavedGrid {
  readonly emulator: EmulatorState;
  readonly history: HistoryState;
  readonly settings: TerminalSettings;
}

export class Grid implements Types.GridReader {
  /**
   * Receives every complete line that enters history, even if evicted at once, before later events.
   */
  onScrolled: ((batch: Types.ScrolledBatch) => void) | undefined;
  /** Called when a synchronized update (mode 2026) begins, before the update changes the screen. */
  readonly beforeUpdateListeners = new Set<() => void>();
  readonly #history: History;
  readonly #openLine: OpenLineCache;
  readonly #emulator: Emulator;
  readonly #hooks: HistoryHooks;
  readonly #settings = createDefaultSettings();
  /** The start of the first line not yet passed to `onScrolled`. */
  #emittedPosition = { byte: 0, line: 0 };
  #flushedOffset = 0;

  constructor(
    options: { cols: number; rows: number; history: Types.HistoryLimit },
    listener: Types.GridListener,
  ) {
    const history = (this.#history = new History(options.history));
    this.#openLine = new OpenLineCache(history);
    this.#hooks = {
      history,
      onBeforeErase: undefined,
      onAlternateScreenExit: () => listener.onAlternateScreenExit?.(),
      onRowScrolled: () => {
        if (history.endOffset - this.#flushedOffset > MAX_UNFLUSHED_BYTES) this.#flushHistory();
      },
      onErased: (scope) => {
        this.#flushHistory();
        if (scope !== "screen") history.clear();
        if (scope === "reset") {
          this.#settings.modifyOtherKeys = 0;
          resetPalette(this.#settings);
          this.#emulator.terminal.options.convertEol = false;
        }
        listener.onErased(scope);
      },
    };
    this.#emulator = new Emulator(Math.max(options.cols, MIN_COLS), options.rows, this.#hooks);
    const flushAndGetListener = () => (this.#flushHistory(), listener);
    registerSequenceHandlers(this.#emulator, this.#settings, {
      onReply: (text) => flushAndGetListener().onReply(text),
      onTitle: (title) => flushAndGetListener().onTitle(title),
      onBell: () => flushAndGetListener().onBell(),
      onMark: (kind, parameters) => flushAndGetListener().onMark(kind, parameters),
      onOsc: (code, payload, terminator) => flushAndGetListener().onOsc(code, payload, terminator),
    });
    this.#emulator.terminal.parser.registerCsiHandler({ prefix: "?", final: "h" }, (modes) => {
      if (modes.includes(SYNCHRONIZED_OUTPUT_MODE))
        for (const callback of this.beforeUpdateListeners) callback();
      return false;
    });
  }

  /**
   * Throws if `state` is corrupt, has an unknown format version, or needs a block not in `blocks`.
   */
  static restore(
    state: Uint8Array,
    blocks: ReadonlyMap<number, Uint8Array>,
    listener: Types.GridListener,
    validateState?: (state: unknown) => void,
  ): Grid {
    if (state[0] !== CHECKPOINT_VERSION) {
      throw new Error(`unknown grid checkpoint format ${state[0]}: expected ${CHECKPOINT_VERSION}`);
    }
    const saved = JSON.parse(zstdDecompressSync(state.subarray(1)).toString()) as SavedGrid;
    validateState?.(saved);
    const { cols, rows } = saved.emulator;
    const grid = new Grid({ cols, rows, history: saved.history.limit }, listener);
    grid.#emulator.loadState(saved.emulator);
    grid.#history.loadState(saved.history, blocks);
    Object.assign(grid.#settings, saved.settings);
    grid.#flushHistory();
    return grid;
  }

  /**
   * Sets the callback that runs before text leaves the screen without entering history: by an erase
   * in display, a reset, a switch of screens, or a scroll of a region or the alternate screen.
   */
  setEraseListener(onBeforeErase: (() => void) | undefined): void {
    this.#hooks.onBeforeErase = onBeforeErase && (() => (this.#flushHistory(), onBeforeErase()));
  }

  /** Parses `bytes` synchronously, and retains no reference to the array. */
  write(bytes: Uint8Array): void {
    this.#emulator.write(bytes);
    this.#flushHistory();
  }

  resize(cols: number, rows: number): void {
    cols = Math.max(cols, MIN_COLS);
    if (cols === this.cols && rows === this.rows) return;
    this.#emulator.resize(cols, rows, () => this.#markLinesEmitted());
    this.#openLine.clear();
    this.#flushHistory();
  }

  /** Compresses one history block ahead of `createCheckpoint`. Returns false if none remains. */
  prepareCheckpoint(): boolean {
    return this.#history.blocks.compressNextBlock();
  }

  /**
   * Returns undefined inside an escape sequence or a UTF-8 character. Do not call from a listener.
   * `isForced` also allows it inside a control string, whose rest the restored grid then ignores.
   */
  createCheckpoint(isForced = false): Types.Checkpoint | undefined {
    if (!this.isBetweenSequences && !(isForced && this.#emulator.openString)) return undefined;
    const saved: SavedGrid = {
      emulator: this.#emulator.saveState(),
      history: this.#history.saveState(),
      settings: this.#settings,
    };
    const compressedJson = compressBytes(Buffer.from(JSON.stringify(saved)));
    const state = Buffer.concat([Uint8Array.of(CHECKPOINT_VERSION), compressedJson]);
    return { state, ...this.#history.blocks.takeChanges() };
  }

  /** Sets the colours that OSC 10 and 11 report. */
  setDefaultColors({ foreground, background }: DefaultColors): void {
    // Replies are written to the program's input, so reject any text that is not a colour.
    if (![foreground, background].every((color) => /^#[0-9a-f]{6}$/i.test(color))) {
      throw new RangeError(
        `default colours must have the form #rrggbb, got ${JSON.stringify({ foreground, background })}`,
      );
    }
    this.#settings.colors = { foreground, background };
  }

  dispose(): void {
    this.onScrolled = undefined;
    this.#history.clear();
    this.#history.blocks.dispose();
    this.#emulator.terminal.dispose();
  }

  get cols(): number {
    return this.#emulator.terminal.cols;
  }

  get rows(): number {
    return this.#emulator.terminal.rows;
  }

  get title(): string {
    return this.#emulator.title;
  }

  get modes(): Types.Modes {
    return { ...this.#emulator.modes, modifyOtherKeys: this.#settings.modifyOtherKeys };
  }

  get cursor(): Types.GridCursor {
    const { x, y, visible, offset } = this.#emulator.cursor;
    const location = this.#locateCursor(this.#emulator.readRows(), this.topLine, y, offset);
    return { x: Math.min(x, this.cols - 1), y, visible, ...location };
  }

  /** The cursor's cell position. Cheaper than `cursor`, which also computes the line and offset. */
  get cursorCell(): Cursor {
    const { x, y, visible } = this.#emulator.cursor;
    return { x: Math.min(x, this.cols - 1), y, visible };
  }

  /** False while the parser is inside an escape sequence or a UTF-8 character. */
  get isBetweenSequences(): boolean {
    return this.#emulator.isBetweenSequences;
  }

  /** The number of rows that have entered history, including evicted rows. */
  get scrolledRowCount(): number {
    return this.#history.rowCount;
  }

  get firstLine(): number {
    return this.#history.getHead().line;
  }

  get topLine(): number {
    return (
      this.#history.lineCount +
      (this.#history.hasOpenLine && this.#emulator.isAlternateScreen ? 1 : 0)
    );
  }

  *readLines(fromLine: number): Iterable<Types.Line> {
    const history = this.#history;
    yield* readCompleteLines(history, fromLine);
    const { topLine } = this;
    if (fromLine <= history.lineCount && history.lineCount < topLine) {
      yield createLine(history.lineCount, this.#openLine.readFragment());
    }
    yield* this.#joinRows(this.#emulator.readRows(), topLine, fromLine);
  }

  readScreenText(): Types.ScreenText {
    const { topLine, cursor } = this;
    const lines = [...this.#joinRows(this.#emulator.readRows(), topLine, topLine)];
    const { line, offset } = cursor;
    return { isAlternate: this.#emulator.isAlternateScreen, lines, cursor: { line, offset } };
  }

  readMainScreenText(): Types.ScreenText {
    const { rows, y, offset } = this.#emulator.readMainScreen();
    const topLine = this.#history.lineCount;
    const lines = [...this.#joinRows(rows, topLine, topLine)];
    return { isAlternate: false, lines, cursor: this.#locateCursor(rows, topLine, y, offset) };
  }

  /** An unchanged row keeps its object identity across calls. */
  readViewport(format: "text" | "ansi" = "text"): readonly Types.Row[] {
    return this.#emulator.readRows().map((row) => (format === "ansi" ? row.ansi : row.plain));
  }

  readScrollback(rowCount: number, format: "text" | "ansi" = "text") {
    const records = readNewestRows(this.#history, rowCount + 1, this.cols);
    const more = records.length > rowCount;
    if (records[0] && this.#emulator.isAlternateScreen)
      records[0] = { ...records[0], wraps: false };
    if (more) records.pop();
    const rows = records.reverse().map((record): Types.Row => {
      const { data, wraps } = record;
      if (format === "ansi") return createAnsiRow(record);
      return { text: wraps ? extractText(data) : trimSpaces(extractText(data)), wraps };
    });
    return { rows, more };
  }

  readCells(): Cell[] {
    return this.#emulator.readCells();
  }

  /** Returns ANSI that reproduces the viewport and cursor on a new terminal of this size. */
  createRepaint(): string {
    return formatRepaint(this.#emulator);
  }

  /** Yields the lines of `rows` from `fromLine` on. `topLine` is the line of the first row. */
  *#joinRows(rows: readonly RowView[], topLine: number, fromLine: number): Iterable<Types.Line> {
    const { lineCount, hasOpenLine } = this.#history;
    const startsInHistory = hasOpenLine && topLine === lineCount && fromLine <= topLine;
    let fragment = startsInHistory ? this.#openLine.readFragment() : undefined;
    let index = topLine;
    for (const row of rows) {
      if (index >= fromLine)
        fragment = fragment ? joinFragments(fragment, row.fragment) : row.fragment;
      if (row.wraps) continue;
      if (fragment) yield createLine(index, fragment);
      fragment = undefined;
      index++;
    }
  }

  /** Converts row `y` of `rows`, and an `offset` in that row, to a line and an offset in it. */
  #locateCursor(rows: readonly RowView[], topLine: number, y: number, offset: number) {
    let line = topLine;
    let rowOffset = 0;
    for (let rowIndex = 0; rowIndex < y; rowIndex++) {
      const { wraps, fragment } = rows[rowIndex]!;
      rowOffset = wraps ? rowOffset + fragment.text.length : 0;
      if (!wraps) line++;
    }
    if (line === this.#history.lineCount) rowOffset += this.#openLine.readFragment().text.length;
    return { line, offset: rowOffset + offset };
  }

  #markLinesEmitted(): void {
    this.#emittedPosition = { byte: this.#history.openLineOffset, line: this.#history.lineCount };
  }

  /** Passes new history lines to `onScrolled`, then evicts the blocks that exceed the limits. */
  #flushHistory(): void {
    const history = this.#history;
    const { byte, line } = this.#emittedPosition;
    this.#flushedOffset = history.endOffset;
    if (history.lineCount !== line) {
      this.#markLinesEmitted();
      this.#openLine.clear();
      if (this.onScrolled) {
        const recordBytes = Buffer.concat([...history.readBytes(byte, history.openLineOffset)]);
        this.onScrolled({
          text: decodePlainText(recordBytes),
          readLines: () => decodeLines([recordBytes], line),
        });
      }
    }
    const unemittedOffset = Math.max(
      history.openLineOffset,
      history.endOffset - MAX_EMITTED_LINE_BYTES,
    );
    history.evictBlocks(this.onScrolled ? unemittedOffset : Infinity);
  }
}
