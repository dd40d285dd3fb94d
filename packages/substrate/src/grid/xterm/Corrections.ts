// Overrides of xterm's behaviour: scrolled rows go to `History`, repeat counts are bounded, and a
// few sequences are corrected.
import type { GridListener } from "../GridTypes.ts";
import type { History } from "../History.ts";
import { COLOR_MASK } from "../Style.ts";
import { getJoinWidth } from "@phux/runtime/TextWidth";
import type { Core, CsiHandler } from "./Internals.ts";
import {
  encodeRow,
  getRowEnding,
  getRowViews,
  eraseRow,
  getSingleRowEnding,
  hasTextFrom,
  markTab,
  type RowView,
} from "./Rows.ts";

/** The maximum number of code points that one REP prints. */
const MAX_REPEATED_CODE_POINTS = 4096;
/** xterm's built-in OSC handlers, all removed. Sequences.ts registers bounded ones where needed. */
const XTERM_OSC_CODES = [0, 1, 2, 4, 8, 10, 11, 12, 104, 110, 111, 112];

export interface HistoryHooks {
  readonly history: History;
  /** Called after a row enters history, once the screen is consistent with history again. */
  onRowScrolled(): void;
  onErased: GridListener["onErased"];
  onAlternateScreenExit(): void;
  /** Called before text leaves the screen without entering history. Unset while unobserved. */
  onBeforeErase: (() => void) | undefined;
}

export function installScrolling(core: Core, hooks: HistoryHooks): void {
  const { history } = hooks;
  const input = core._inputHandler;
  const screen = core._bufferService;
  const { buffers } = screen;

  let reportedRows: readonly RowView[] = [];
  /** Calls `onBeforeErase` if the rows from `top` to `bottom` have text. A scroll
   * skips a row that is unchanged since the last call, so that it reads each screenful once. */
  const reportErasure = (top = 0, bottom = screen.rows - 1, firstColumn = 0): void => {
    if (!hooks.onBeforeErase) return;
    for (let y = top; y <= bottom; y++) {
      const line = buffers.active.lines.get(y);
      if (line._cacheValid && top === bottom && reportedRows.includes(line._cache as RowView))
        continue;
      if (!hasTextFrom(line, y === top ? firstColumn : 0)) continue;
      reportedRows = getRowViews(buffers.active);
      return hooks.onBeforeErase();
    }
  };

  screen.scroll = (erasePen, wrapped = false) => {
    const { lines, scrollTop, scrollBottom } = buffers.active;
    const topRow = lines.get(scrollTop);
    const entersHistory = scrollTop === 0 && buffers.active === buffers.normal;
    if (entersHistory) {
      const ending =
        scrollBottom > 0 ? getRowEnding(topRow, lines.get(1)) : getSingleRowEnding(topRow, wrapped);
      encodeRow(topRow, ending, history.tail);
      history.commitRows(1, ending === "last" ? 1 : 0);
    } else reportErasure(scrollTop, scrollTop);
    if (scrollBottom - scrollTop + 1 === lines.length) lines.recycle();
    else {
      for (let y = scrollTop; y < scrollBottom; y++) lines.set(y, lines.get(y + 1));
      lines.set(scrollBottom, topRow);
    }
    eraseRow(topRow, erasePen.bg & COLOR_MASK, wrapped);
    if (entersHistory) hooks.onRowScrolled();
  };

  // xterm discards the rows that SU scrolls off.
  input.scrollUp = (params) => {
    const { scrollTop, scrollBottom } = buffers.active;
    const count = Math.min(params.params[0] || 1, scrollBottom - scrollTop + 1);
    for (let index = 0; index < count; index++) screen.scroll(input._curAttrData);
    return true;
  };

  // Terminate history's open line when the top row stops being its continuation.
  const watchTopRow = () => {
    const main = buffers.normal;
    main.setWrapped = (y, wrapped) => {
      main.lines.get(y)._isWrapped = wrapped;
      if (y === 0 && !wrapped) history.closeLine();
    };
  };
  watchTopRow();
  const wrapRowMover = (handler: CsiHandler): CsiHandler => {
    return (params) => {
      const top = buffers.normal.lines.get(0);
      handler.call(input, params);
      if (buffers.normal.lines.get(0) !== top) buffers.normal.setWrapped(0, false);
      return true;
    };
  };
  const clampCount = (limit: "rows" | "cols", handler: CsiHandler): CsiHandler => {
    return (params) => {
      params.params[0] = Math.min(params.params[0]!, screen[limit]);
      return handler.call(input, params);
    };
  };
  input.insertLines = clampCount("rows", wrapRowMover(input.insertLines));
  input.deleteLines = clampCount("rows", wrapRowMover(input.deleteLines));
  input.scrollDown = clampCount("rows", wrapRowMover(input.scrollDown));
  input.reverseIndex = wrapRowMover(input.reverseIndex) as () => boolean;
  input.cursorForwardTab = clampCount("cols", input.cursorForwardTab);
  input.cursorBackwardTab = clampCount("cols", input.cursorBackwardTab);

  const { eraseInDisplay, fullReset } = input;
  input.eraseInDisplay = (params, selective) => {
    const main = buffers.active === buffers.normal;
    const { x, y } = buffers.active;
    const mode = params.params[0];
    if (mode === 0) reportErasure(y, screen.rows - 1, x);
    else if (mode !== 3) reportErasure(0, mode === 1 ? y : screen.rows - 1);
    eraseInDisplay.call(input, params, selective);
    if (main && mode === 3) hooks.onErased("history");
    if (main && (mode === 2 || (mode === 0 && x === 0 && y === 0))) hooks.onErased("screen");
    return true;
  };
  input.fullReset = () => {
    reportErasure();
    fullReset.call(input);
    core.coreService.isCursorHidden = false;
    watchTopRow();
    history.closeLine();
    hooks.onErased("reset");
    return true;
  };

  const { activateAltBuffer, activateNormalBuffer } = buffers;
  buffers.activateAltBuffer = (...args) => {
    if (buffers.active === buffers.normal) reportErasure();
    activateAltBuffer.apply(buffers, args);
  };
  buffers.activateNormalBuffer = () => {
    if (buffers.active === buffers.normal) return;
    reportErasure();
    activateNormalBuffer.call(buffers);
    hooks.onAlternateScreenExit();
  };
}

export function installCorrections(core: Core): void {
  const input = core._inputHandler;
  const { buffers } = core._bufferService;
  const { repeatPrecedingCharacter, restoreCursor, softReset, tab, _extractColor } = input;

  core._oscLinkService.addLineToLink = () => {};
  for (const code of XTERM_OSC_CODES) input._parser.clearOscHandler(code);

  input.repeatPrecedingCharacter = (params) => {
    const { lines, x, y } = buffers.active;
    const { length } = lines.get(y).getString(x - getJoinWidth(input._parser.precedingJoinState));
    params.params[0] = Math.min(params.params[0]!, MAX_REPEATED_CODE_POINTS / (length || 1));
    return repeatPrecedingCharacter.call(input, params);
  };

  input.tab = () => {
    const { lines, x, y } = buffers.active;
    tab.call(input);
    markTab(lines.get(y), x, buffers.active.x);
    return true;
  };

  // xterm reads the red of `38:2:R:G:B` and `38;2:R:G:B` as the colour space, which both omit.
  input._extractColor = (params, index, pen) => {
    const modeOffset = params.hasSubParams(index) ? 0 : 1;
    const modeIndex = index + modeOffset;
    if (modeIndex < params.length && params.hasSubParams(modeIndex)) {
      const fields = [
        ...params.params.subarray(index, modeIndex + 1),
        ...params.getSubParams(modeIndex)!,
      ];
      if (fields[1] === 2 && fields.length === 5) {
        const flatParams = {
          params: Int32Array.from(fields),
          length: 5,
          hasSubParams: () => false,
          getSubParams: () => null,
        };
        _extractColor.call(input, flatParams, 0, pen);
        return modeOffset;
      }
    }
    return _extractColor.call(input, params, index, pen);
  };

  // The tag (OSC 8 link and OSC 133 type) is stored in the pen, but must survive DECRC and DECSTR.
  input.restoreCursor = () => {
    restoreCursor.call(input);
    input._curAttrData.updateExtended();
    return true;
  };
  input.softReset = (params) => {
    const tag = input._curAttrData.extended._urlId;
    softReset.call(input, params);
    input._curAttrData.extended._urlId = tag;
    input._curAttrData.updateExtended();
    return true;
  };

  // xterm swaps the kitty keyboard flags even when the requested screen is already active.
  const preserveKeyboardFlags = (handler: CsiHandler): CsiHandler => {
    return (params) => {
      const { active } = buffers;
      const keyboard = core.coreService.kittyKeyboard;
      const { flags, mainFlags, altFlags } = keyboard;
      handler.call(input, params);
      if (buffers.active === active) Object.assign(keyboard, { flags, mainFlags, altFlags });
      return true;
    };
  };
  input.setModePrivate = preserveKeyboardFlags(input.setModePrivate);
  input.resetModePrivate = preserveKeyboardFlags(input.resetModePrivate);
}
