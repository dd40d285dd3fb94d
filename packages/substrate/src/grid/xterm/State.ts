// Saves and loads xterm's state between two sequences as JSON. The keys are a stored format.
import * as Xterm from "./Internals.ts";

const { BG_EXTENDED, CELL_WORDS, COMBINED } = Xterm;

const BUFFER_FIELDS = [
  "x",
  "y",
  "scrollTop",
  "scrollBottom",
  "tabs",
  "savedX",
  "savedY",
  "savedCharsets",
  "savedGlevel",
  "savedOriginMode",
  "savedWraparoundMode",
] as const;

type SavedExtended = [ext: number, tag: string];

function saveLine(line: Xterm.BufferLine) {
  const cells = line._data;
  const combined: Record<number, string> = {};
  // Each entry applies from its column to the next entry, so a long link is saved once.
  const extended: Record<number, SavedExtended> = {};
  let currentExtended: Xterm.ExtendedAttributes | undefined;
  let usedCellCount = 0;
  for (let x = 0, word = 0; x < line.length; x++, word += CELL_WORDS) {
    if (cells[word] !== Xterm.EMPTY_CELL || cells[word + 1] || cells[word + 2])
      usedCellCount = x + 1;
    if (cells[word]! & COMBINED) combined[x] = line._combined[x]!;
    if (cells[word + 2]! & BG_EXTENDED && line._extendedAttrs[x] !== currentExtended) {
      currentExtended = line._extendedAttrs[x]!;
      extended[x] = [currentExtended._ext, currentExtended._urlId || ""];
    }
  }
  const bytes = Buffer.from(cells.buffer, cells.byteOffset, usedCellCount * CELL_WORDS * 4);
  return { cells: bytes.toString("base64"), wrapped: line._isWrapped, combined, extended };
}

function loadLine(line: Xterm.BufferLine, saved: ReturnType<typeof saveLine>, pen: Xterm.Pen) {
  const cells = line._data;
  Buffer.from(cells.buffer, cells.byteOffset, cells.byteLength).write(saved.cells, "base64");
  line._isWrapped = saved.wrapped;
  line._combined = saved.combined;
  let currentExtended: Xterm.ExtendedAttributes | undefined;
  for (let x = 0; x < line.length; x++) {
    const change = saved.extended[x];
    if (change) currentExtended = Xterm.cloneExtended(pen.extended, ...change);
    if (cells[x * CELL_WORDS + 2]! & BG_EXTENDED) line._extendedAttrs[x] = currentExtended;
  }
}

function saveBuffer(buffer: Xterm.ScreenBuffer) {
  const { lines, savedCurAttrData } = buffer;
  return {
    fields: Object.fromEntries(BUFFER_FIELDS.map((name) => [name, buffer[name]])),
    savedPen: { fg: savedCurAttrData.fg, bg: savedCurAttrData.bg },
    lines: Array.from({ length: lines.length }, (_, y) => saveLine(lines.get(y))),
  };
}

function loadBuffer(buffer: Xterm.ScreenBuffer, saved: ReturnType<typeof saveBuffer>) {
  Object.assign(buffer, saved.fields);
  Object.assign(buffer.savedCurAttrData, saved.savedPen);
  saved.lines.forEach((line, y) => loadLine(buffer.lines.get(y), line, buffer.savedCurAttrData));
}

export function saveCore(core: Xterm.Core) {
  const input = core._inputHandler;
  const { active, normal, alt } = core._bufferService.buffers;
  const { isCursorHidden, modes, decPrivateModes, kittyKeyboard } = core.coreService;
  const { activeProtocol, activeEncoding } = core.mouseStateService;
  const { charset, glevel, _charsets } = core._charsetService;
  const { fg, bg, extended } = input._curAttrData;
  return {
    alternate: active === alt,
    normal: saveBuffer(normal),
    alt: saveBuffer(alt),
    modes: { isCursorHidden, modes, decPrivateModes, kittyKeyboard },
    mouse: { activeProtocol, activeEncoding },
    charsets: { charset, glevel, _charsets },
    pen: { fg, bg, ext: extended._ext, tag: extended._urlId || "" },
    joinState: input._parser.precedingJoinState,
    title: input._windowTitle,
    titles: input._windowTitleStack,
  };
}

export type CoreState = ReturnType<typeof saveCore>;

/** Loads `state` into the `core` of a new terminal of the same size. */
export function loadCore(core: Xterm.Core, state: CoreState): void {
  const input = core._inputHandler;
  const { buffers } = core._bufferService;
  if (state.alternate) buffers.activateAltBuffer();
  loadBuffer(buffers.normal, state.normal);
  loadBuffer(buffers.alt, state.alt);
  Object.assign(core.coreService, state.modes);
  Object.assign(core.mouseStateService, state.mouse);
  Object.assign(core._charsetService, state.charsets);
  const pen = input._curAttrData;
  pen.fg = state.pen.fg;
  pen.bg = state.pen.bg;
  pen.extended = Xterm.cloneExtended(pen.extended, state.pen.ext, state.pen.tag);
  input._parser.precedingJoinState = state.joinState;
  input._windowTitle = state.title;
  input._windowTitleStack = state.titles;
}
