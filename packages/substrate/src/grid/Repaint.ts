import { getTagLink, formatOsc8, SGR_RESET, formatSgr } from "./Style.ts";
import { measureTextWidth } from "@phux/runtime/TextWidth";
import type { Emulator } from "./xterm/Emulator.ts";

const SGR_OR_OSC_PATTERN = /\x1b\[[^m]*m|\x1b\][^\x1b]*\x1b\\/g;

/** Returns ANSI that reproduces the screen, cursor and pen on a new terminal of the same size. */
export function formatRepaint(emulator: Emulator): string {
  const { cols, rows, modes } = emulator.terminal;
  const { cursor, scrollRegion, pen } = emulator;
  const views = emulator.readRows();
  let ansi = `${emulator.isAlternateScreen ? "\x1b[?1049h" : ""}${SGR_RESET}\x1b[H\x1b[2J`;
  views.forEach(({ ansi: { text } }, y) => {
    if (views[y - 1]?.wraps) {
      // A space triggers the wrap in the default colour, regardless of the row's first style.
      if (views[y - 1]!.ending === "full") ansi += " \b";
    } else if (text !== "") ansi += `\x1b[${y + 1}H`;
    ansi += text;
  });
  if (scrollRegion.top > 0 || scrollRegion.bottom < rows - 1) {
    ansi += `\x1b[${scrollRegion.top + 1};${scrollRegion.bottom + 1}r`;
  }
  if (modes.originMode) ansi += "\x1b[?6h";
  const row = cursor.y - (modes.originMode ? scrollRegion.top : 0) + 1;
  ansi += `\x1b[${row};${Math.min(cursor.x + 1, cols)}H`;
  // A pending wrap can be restored only by printing up to the last column.
  if (cursor.x === cols) {
    const { text } = views[cursor.y]!.ansi;
    ansi += `\r${text}${" ".repeat(Math.max(cols - measureTextWidth(text.replace(SGR_OR_OSC_PATTERN, "")), 0))}`;
  }
  if (!modes.wraparoundMode) ansi += "\x1b[?7l";
  if (modes.insertMode) ansi += "\x1b[4h";
  if (!cursor.visible) ansi += "\x1b[?25l";
  if (emulator.modes.cursorShape !== 0) ansi += `\x1b[${emulator.modes.cursorShape} q`;
  return (
    ansi + formatSgr(pen) + (getTagLink(pen.tag) === "" ? "" : formatOsc8(getTagLink(pen.tag)))
  );
}
