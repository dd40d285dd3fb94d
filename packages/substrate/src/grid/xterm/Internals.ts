// The private members of the pinned @xterm/headless that this directory uses, under xterm's names.
// No other directory accesses them. The tests against unmodified xterm fail if an upgrade changes
// them.
import type { Terminal } from "@xterm/headless";
import { COLOR_MASK, FG_UNDERLINE } from "../Style.ts";

// A cell is three words: content, fg, bg.
export const CELL_WORDS = 3;
export const CODE_POINT = 0x1fffff;
export const COMBINED = 0x200000;
export const HAS_CONTENT = 0x3fffff;
export const WIDTH_SHIFT = 22;
export const EMPTY_CELL = 1 << WIDTH_SHIFT;
export const BG_EXTENDED = 0x10000000;
const BG_PROTECTED = 0x20000000;
/** The bits of a bg word that belong to a `Style`. */
export const BG_STYLE = ~(BG_EXTENDED | BG_PROTECTED);

export const PARSER_GROUND = 0;
/** This state and all higher ones are inside an SOS, PM, OSC, DCS or APC. */
export const PARSER_FIRST_STRING = 7;
export const PARSER_OSC_STRING = 8;

export interface ExtendedAttributes {
  _ext: number;
  /**
   * xterm only copies this field and tests its truthiness, so it can store a `Style.tag` string.
   */
  _urlId: string | 0;
  clone(): ExtendedAttributes;
}

export interface Pen {
  fg: number;
  bg: number;
  extended: ExtendedAttributes;
  updateExtended(): void;
}

export interface BufferLine {
  _data: Uint32Array;
  _combined: Record<number, string>;
  _extendedAttrs: Record<number, ExtendedAttributes | undefined>;
  _isWrapped: boolean;
  /**
   * xterm clears this on every change. `_cache` holds a `RowView`, since xterm's text cache is
   * unused.
   */
  _cacheValid: boolean;
  _cache: unknown;
  length: number;
  getWidth(x: number): number;
  getString(x: number): string;
  hasContent(x: number): number;
  setCellFromCodepoint(x: number, code: number, width: number, pen: Pen): void;
  addCodepointToCell(x: number, code: number, width: number): void;
  resize(cols: number, fill: unknown): void;
}

export type Charset = Record<string, string> | undefined;

export interface ScreenBuffer {
  lines: {
    length: number;
    maxLength: number;
    get(y: number): BufferLine;
    set(y: number, line: BufferLine): void;
    recycle(): BufferLine;
  };
  /** Equal to the width while a wrap is pending. */
  x: number;
  y: number;
  scrollTop: number;
  scrollBottom: number;
  tabs: Record<number, boolean | undefined>;
  savedX: number;
  savedY: number;
  savedCurAttrData: Pen;
  savedCharsets: Charset[];
  savedGlevel: number;
  savedOriginMode: boolean;
  savedWraparoundMode: boolean;
  _hasScrollback: boolean;
  nextStop(x: number): number;
  getNullCell(): unknown;
  setWrapped(y: number, wrapped: boolean): void;
}

export interface Params {
  params: Int32Array;
  length: number;
  hasSubParams(index: number): boolean;
  getSubParams(index: number): Int32Array | null;
  resetZdm(): void;
  addParam(value: number): void;
  addSubParam(value: number): void;
  addDigit(value: number): void;
}

export type ColorParams = Pick<Params, "params" | "length" | "hasSubParams" | "getSubParams">;

export type CsiHandler = (params: Params) => boolean;

export interface PayloadHandler {
  put(data: Uint32Array, from: number, to: number): void;
  /** OSC */
  start(): void;
  end(complete: boolean): boolean;
  /** DCS */
  hook(): void;
  unhook(complete: boolean): boolean;
}

interface DcsId {
  readonly intermediates: string;
  readonly final: string;
}

export interface InputHandler {
  _curAttrData: Pen;
  _windowTitle: string;
  _windowTitleStack: string[];
  _utf8Decoder: { interim: Uint8Array };
  _parser: {
    currentState: number;
    precedingJoinState: number;
    _params: Params;
    clearOscHandler(code: number): void;
    registerOscHandler(code: number, handler: PayloadHandler): void;
    clearDcsHandler(id: DcsId): void;
    registerDcsHandler(id: DcsId, handler: PayloadHandler): void;
    setPrintHandler(print: InputHandler["print"]): void;
  };
  parse(bytes: Uint8Array): void;
  print: (data: Uint32Array, start: number, end: number) => void;
  setTitle(title: string): void;
  eraseInDisplay: (params: Params, selective?: boolean) => boolean;
  /** Applies the SGR 38, 48 or 58 at `index`, and returns the number of further parameters read. */
  _extractColor: (params: ColorParams, index: number, pen: Pen) => number;
  tab: () => boolean;
  fullReset: () => boolean;
  restoreCursor: () => boolean;
  reverseIndex: () => boolean;
  charAttributes: CsiHandler;
  cursorBackwardTab: CsiHandler;
  cursorForwardTab: CsiHandler;
  deleteLines: CsiHandler;
  insertLines: CsiHandler;
  repeatPrecedingCharacter: CsiHandler;
  resetModePrivate: CsiHandler;
  scrollDown: CsiHandler;
  scrollUp: CsiHandler;
  setModePrivate: CsiHandler;
  softReset: CsiHandler;
}

export interface Core {
  _inputHandler: InputHandler;
  _bufferService: {
    cols: number;
    rows: number;
    buffers: {
      active: ScreenBuffer;
      normal: ScreenBuffer;
      alt: ScreenBuffer;
      activateAltBuffer: (fill?: Pen) => void;
      activateNormalBuffer: () => void;
    };
    scroll: (erase: Pen, wrapped?: boolean) => void;
  };
  _charsetService: { charset: Charset; glevel: number; _charsets: Charset[] };
  _oscLinkService: { addLineToLink: () => void };
  mouseStateService: {
    activeProtocol: "NONE" | "X10" | "VT200" | "DRAG" | "ANY";
    activeEncoding: "DEFAULT" | "SGR" | "SGR_PIXELS";
  };
  coreService: {
    isCursorHidden: boolean;
    modes: { insertMode: boolean };
    decPrivateModes: {
      applicationCursorKeys: boolean;
      applicationKeypad: boolean;
      bracketedPasteMode: boolean;
      cursorBlink?: boolean;
      cursorStyle?: "block" | "underline" | "bar";
      origin: boolean;
      sendFocus: boolean;
      synchronizedOutput: boolean;
      wraparound: boolean;
    };
    kittyKeyboard: { flags: number; mainFlags: number; altFlags: number };
  };
}

export const getCore = (terminal: Terminal): Core => (terminal as unknown as { _core: Core })._core;

export const SINGLE_UNDERLINE = 1 << 26;

/** Returns the `Style.underline` word of a cell or pen that has `BG_EXTENDED`. */
export function getUnderlineWord(fg: number, { _ext }: ExtendedAttributes): number {
  if ((fg & FG_UNDERLINE) === 0) return 0;
  const shape = _ext & (7 << 26);
  // SGR 59 leaves every colour bit set.
  const color = (_ext & COLOR_MASK) === COLOR_MASK ? 0 : _ext & COLOR_MASK;
  return (shape === SINGLE_UNDERLINE ? 0 : shape) | color;
}

export function cloneExtended(
  template: ExtendedAttributes,
  ext: number,
  tag: string,
): ExtendedAttributes {
  const extended = template.clone();
  extended._ext = ext;
  extended._urlId = tag || 0;
  return extended;
}
