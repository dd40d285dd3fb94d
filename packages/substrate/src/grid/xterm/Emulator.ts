// Wraps xterm with its scrollback disabled: parsing is synchronous, and rows scroll into `History`.
import type { Cell } from "@phux/protocol/Screen";
import xterm, { type Terminal } from "@xterm/headless";
import type { Modes } from "../GridTypes.ts";
import { reflowScreen } from "../Reflow.ts";
import type { Style } from "../Style.ts";
import { getNextJoinState, getJoinWidth } from "@phux/runtime/TextWidth";
import { type HistoryHooks, installCorrections, installScrolling } from "./Corrections.ts";
import { mayFillScreen, skipFlood } from "./Flood.ts";
import * as Xterm from "./Internals.ts";
import { createPayloadCollector } from "./PayloadCollector.ts";
import { installPrint } from "./Print.ts";
import {
  eraseRow,
  getTextOffset,
  decodeRow,
  type RowView,
  getStyledCells,
  getRowViews,
} from "./Rows.ts";
import { type CoreState, loadCore, saveCore } from "./State.ts";

/** The maximum bytes per `parse` call. xterm's parse buffer grows permanently for longer input. */
const MAX_PARSE_BYTES = 4096;
/** Bytes to parse before retrying `skipFlood`. The distance doubles after each failed attempt. */
const FLOOD_RETRY_BYTES = 256;
/** An OSC and a DCS that have no handler. */
const IGNORED_STRING_STARTS = { osc: "\x1b]99999;", other: "\x1bPz" };
const BEL = 0x07;
const LINE_FEED = 0x0a;

const MOUSE_TRACKING = {
  NONE: "none",
  X10: "x10",
  VT200: "vt200",
  DRAG: "drag",
  ANY: "any",
} as const;
const MOUSE_ENCODING = { DEFAULT: "default", SGR: "sgr", SGR_PIXELS: "sgr-pixels" } as const;
const STEADY_CURSOR_SHAPES = { block: 2, underline: 4, bar: 6 } as const;

type Terminator = "\x07" | "\x1b\\";

export interface EmulatorState {
  readonly cols: number;
  readonly rows: number;
  readonly newlineMode: boolean;
  readonly openString?: "osc" | "other" | undefined;
  readonly core: CoreState;
}

export class Emulator {
  /** Use only xterm's public API through this field. */
  readonly terminal: Terminal;
  #terminator: Terminator = "\x1b\\";
  readonly #core: Xterm.Core;
  readonly #hooks: HistoryHooks;

  constructor(cols: number, rows: number, hooks: HistoryHooks) {
    this.terminal = new xterm.Terminal({
      cols,
      rows,
      scrollback: 0,
      allowProposedApi: true,
      logLevel: "off",
      vtExtensions: { kittyKeyboard: true, colorSchemeQuery: false },
      windowOptions: {
        getWinSizePixels: true,
        getCellSizePixels: true,
        getWinSizeChars: true,
        pushTitle: true,
        popTitle: true,
      },
    });
    this.terminal.unicode.register({
      version: "phux",
      wcwidth: (code) => getJoinWidth(getNextJoinState(code, 0)) as 0 | 1 | 2,
      charProperties: getNextJoinState,
    });
    this.terminal.unicode.activeVersion = "phux";
    this.#core = Xterm.getCore(this.terminal);
    this.#hooks = hooks;
    installPrint(this.#core);
    installScrolling(this.#core, hooks);
    installCorrections(this.#core);
  }

  /**
   * Registers a handler for OSC `code`. A payload longer than `maxLength` characters is dropped.
   */
  registerOscHandler(
    code: number,
    maxLength: number,
    handleSequence: (payload: string, end: Terminator) => void,
  ): void {
    const handler = createPayloadCollector(maxLength, (payload) =>
      handleSequence(payload, this.#terminator),
    );
    this.#core._inputHandler._parser.registerOscHandler(code, handler);
  }

  /**
   * Registers a DECRQSS handler. `setting` is the final bytes of the sequence that sets the value.
   */
  registerSettingHandler(maxLength: number, handleSequence: (setting: string) => void): void {
    const id = { intermediates: "$", final: "q" };
    this.#core._inputHandler._parser.clearDcsHandler(id);
    this.#core._inputHandler._parser.registerDcsHandler(
      id,
      createPayloadCollector(maxLength, handleSequence),
    );
  }

  setTitle(title: string): void {
    this.#core._inputHandler.setTitle(title);
  }

  get isBetweenSequences(): boolean {
    const { _parser, _utf8Decoder } = this.#core._inputHandler;
    return _parser.currentState === Xterm.PARSER_GROUND && _utf8Decoder.interim[0] === 0;
  }

  /** The kind of control string that the parser is in. BEL ends an OSC, but no other kind. */
  get openString(): EmulatorState["openString"] {
    const { currentState } = this.#core._inputHandler._parser;
    if (currentState === Xterm.PARSER_OSC_STRING) return "osc";
    return currentState >= Xterm.PARSER_FIRST_STRING ? "other" : undefined;
  }

  write(chunk: Uint8Array): void {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    let retryBytes = FLOOD_RETRY_BYTES;
    let parsedOffset = 0;
    for (let searchOffset = 0; searchOffset < bytes.length;) {
      const lineStart = bytes.indexOf(LINE_FEED, searchOffset) + 1;
      if (lineStart === 0 || !mayFillScreen(bytes, lineStart, this.terminal)) break;
      this.#parseBytes(bytes.subarray(parsedOffset, lineStart));
      parsedOffset = searchOffset = lineStart;
      if (this.isBetweenSequences) {
        const flood = skipFlood(this.#core, this.#hooks.history, bytes, lineStart);
        parsedOffset = flood.resumeOffset;
        searchOffset = flood.scannedOffset;
      }
      if (parsedOffset > lineStart) retryBytes = FLOOD_RETRY_BYTES;
      else searchOffset += retryBytes = Math.min(retryBytes * 2, 4 * MAX_PARSE_BYTES);
    }
    this.#parseBytes(bytes.subarray(parsedOffset));
  }

  #parseBytes(bytes: Buffer): void {
    const input = this.#core._inputHandler;
    // xterm does not report an OSC's terminator, so each BEL is parsed in a separate call.
    for (let offset = 0, bellOffset = -1; offset < bytes.length;) {
      if (bellOffset < offset) bellOffset = bytes.indexOf(BEL, offset) >>> 0;
      const end =
        bellOffset === offset ? offset + 1 : Math.min(bellOffset, offset + MAX_PARSE_BYTES);
      this.#terminator = bellOffset === offset ? "\x07" : "\x1b\\";
      input.parse(bytes.subarray(offset, end));
      offset = end;
    }
  }

  /**
   * Calls `onRowsRemoved` after rows are removed from history, and before new rows are appended.
   */
  resize(cols: number, rows: number, onRowsRemoved: () => void): void {
    const { buffers } = this.#core._bufferService;
    const { normal, alt } = buffers;
    const { _curAttrData, _parser } = this.#core._inputHandler;
    const getTextPosition = (x: number, y: number) => {
      const row = Math.min(y, normal.lines.length - 1);
      return { y: row, offset: getTextOffset(normal.lines.get(row), x) };
    };
    const { history } = this.#hooks;
    const oldScreen = {
      rows: getRowViews(normal),
      cursor: getTextPosition(normal.x, normal.y),
      saved: getTextPosition(normal.savedX, normal.savedY),
    };
    const newScreen = reflowScreen(history, oldScreen, cols, rows);
    onRowsRemoved();
    if (cols !== this.terminal.cols) history.resizeRowIndex = history.rowCount;
    for (const record of newScreen.scrolledRows) history.appendRecord(record);

    // Disables xterm's reflow.
    normal._hasScrollback = false;
    this.terminal.resize(cols, rows);
    for (const buffer of [normal, alt]) {
      buffer.lines.maxLength = rows;
      for (let y = 0; y < buffer.lines.length; y++) {
        buffer.lines.get(y).resize(cols, buffer.getNullCell());
      }
    }
    for (let y = 0; y < rows; y++) {
      const line = normal.lines.get(y);
      eraseRow(line, 0, y === 0 ? history.hasOpenLine : (newScreen.rows[y - 1]?.wraps ?? false));
      decodeRow(line, newScreen.rows[y]?.data ?? "", _curAttrData.extended);
    }
    ({ x: normal.x, y: normal.y } = newScreen.cursor);
    ({ x: normal.savedX, y: normal.savedY } = newScreen.savedCursor);
    _parser.precedingJoinState = 0;
  }

  get #screen(): Xterm.ScreenBuffer {
    return this.#core._bufferService.buffers.active;
  }

  get isAlternateScreen(): boolean {
    return this.#screen === this.#core._bufferService.buffers.alt;
  }

  get title(): string {
    return this.#core._inputHandler._windowTitle;
  }

  /** `x` equals the width while a wrap is pending. `offset` is the UTF-16 offset in the row. */
  get cursor(): { x: number; y: number; visible: boolean; offset: number } {
    const { x, y, lines } = this.#screen;
    const visible = !this.#core.coreService.isCursorHidden;
    return { x, y, visible, offset: getTextOffset(lines.get(y), x) };
  }

  get scrollRegion(): { top: number; bottom: number } {
    return { top: this.#screen.scrollTop, bottom: this.#screen.scrollBottom };
  }

  get modes(): Omit<Modes, "modifyOtherKeys"> {
    const { decPrivateModes: modes, kittyKeyboard } = this.#core.coreService;
    const mouse = this.#core.mouseStateService;
    const { cursorStyle, cursorBlink } = modes;
    return {
      alternateScreen: this.isAlternateScreen,
      applicationCursor: modes.applicationCursorKeys,
      applicationKeypad: modes.applicationKeypad,
      bracketedPaste: modes.bracketedPasteMode,
      focusEvents: modes.sendFocus,
      synchronizedOutput: modes.synchronizedOutput,
      kittyKeyboardFlags: kittyKeyboard.flags,
      mouseTracking: MOUSE_TRACKING[mouse.activeProtocol],
      mouseEncoding: MOUSE_ENCODING[mouse.activeEncoding],
      cursorShape: cursorStyle ? STEADY_CURSOR_SHAPES[cursorStyle] - (cursorBlink ? 1 : 0) : 0,
    };
  }

  /** The style of text printed next. */
  get pen(): Style {
    const { fg, bg, extended } = this.#core._inputHandler._curAttrData;
    const underline = bg & Xterm.BG_EXTENDED ? Xterm.getUnderlineWord(fg, extended) : 0;
    return { fg, bg: bg & Xterm.BG_STYLE, underline, tag: extended._urlId || "" };
  }

  setTag(tag: string): void {
    const pen = this.#core._inputHandler._curAttrData;
    pen.extended = Xterm.cloneExtended(pen.extended, pen.extended._ext, tag);
    pen.updateExtended();
  }

  readRows(): RowView[] {
    return getRowViews(this.#screen);
  }

  /** The main screen's rows and cursor, also while the alternate screen hides them. */
  readMainScreen(): { rows: RowView[]; y: number; offset: number } {
    const { normal } = this.#core._bufferService.buffers;
    const { x, y } = normal;
    return { rows: getRowViews(normal), y, offset: getTextOffset(normal.lines.get(y), x) };
  }

  readCells(): Cell[] {
    const { lines } = this.#screen;
    return Array.from({ length: lines.length }, (_, y) => getStyledCells(lines.get(y), y)).flat();
  }

  saveState(): EmulatorState {
    const { cols, rows, options } = this.terminal;
    const newlineMode = options.convertEol === true;
    return { cols, rows, newlineMode, openString: this.openString, core: saveCore(this.#core) };
  }

  loadState(state: EmulatorState): void {
    this.terminal.options.convertEol = state.newlineMode;
    loadCore(this.#core, state.core);
    if (state.openString) this.write(Buffer.from(IGNORED_STRING_STARTS[state.openString]));
  }
}
