// Handlers for the escape sequences that phux implements in place of xterm.
import { type ColorSettings, registerColorHandlers } from "./Colors.ts";
import type { GridListener } from "./GridTypes.ts";
import { getTagLink, createTag, getTagSemantic, formatSgr } from "./Style.ts";
import type { Emulator } from "./xterm/Emulator.ts";

export interface TerminalSettings extends ColorSettings {
  modifyOtherKeys: 0 | 1 | 2;
}

export const createDefaultSettings = (): TerminalSettings => ({
  colors: { foreground: "#ffffff", background: "#000000" },
  colorOverrides: {},
  modifyOtherKeys: 0,
});

const FORWARDED_OSC_CODES = [9, 52, 1337, 5522, 7501, 7770];
export const CELL_PIXELS = { width: 8, height: 16 };
/** The maximum OSC 8 payload length. Text with a longer link is stored without the link. */
const MAX_LINK_LENGTH = 4096;
const MAX_PAYLOAD_LENGTH = 65_536;
/** Fits a base64-encoded clipboard write of 1 MiB. */
const MAX_FORWARDED_LENGTH = 2 * 1024 * 1024;

export function registerSequenceHandlers(
  emulator: Emulator,
  settings: TerminalSettings,
  listener: Omit<GridListener, "onErased">,
): void {
  const { terminal } = emulator;

  terminal.onData((text) => listener.onReply(text));
  terminal.onTitleChange((title) => listener.onTitle(title));
  terminal.onBell(() => listener.onBell());
  for (const code of FORWARDED_OSC_CODES) {
    emulator.registerOscHandler(code, MAX_FORWARDED_LENGTH, (payload, terminator) =>
      listener.onOsc(code, payload, terminator),
    );
  }
  for (const code of [0, 2])
    emulator.registerOscHandler(code, MAX_PAYLOAD_LENGTH, (title) => emulator.setTitle(title));

  emulator.registerOscHandler(8, MAX_PAYLOAD_LENGTH, (payload) => {
    const separatorIndex = payload.indexOf(";");
    if (separatorIndex === -1) return;
    const isValid = separatorIndex < payload.length - 1 && payload.length <= MAX_LINK_LENGTH;
    const link = isValid ? payload.replaceAll("\x7f", "") : "";
    emulator.setTag(createTag(getTagSemantic(emulator.pen.tag), link));
  });

  emulator.registerOscHandler(133, MAX_PAYLOAD_LENGTH, (payload) => {
    const [kind, ...parameters] = payload.split(";");
    if (kind !== "A" && kind !== "B" && kind !== "C" && kind !== "D") return;
    const semantic = kind === "A" ? "prompt" : kind === "B" ? "input" : undefined;
    emulator.setTag(createTag(semantic, getTagLink(emulator.pen.tag)));
    listener.onMark(kind, parameters);
  });

  registerColorHandlers(emulator, settings, (text) => listener.onReply(text));

  emulator.registerSettingHandler(MAX_PAYLOAD_LENGTH, (setting) => {
    const { top, bottom } = emulator.scrollRegion;
    const value = new Map([
      ["m", formatSgr(emulator.pen).slice("\x1b[".length)],
      ["r", `${top + 1};${bottom + 1}r`],
      [" q", `${emulator.modes.cursorShape} q`],
    ]).get(setting);
    listener.onReply(value === undefined ? "\x1bP0$r\x1b\\" : `\x1bP1$r${value}\x1b\\`);
  });

  /** Registers a CSI query. If `getReply` returns undefined, xterm handles the sequence. */
  const registerQuery = (
    prefix: string,
    final: string,
    getReply: (kind: unknown) => string | undefined,
  ) =>
    terminal.parser.registerCsiHandler({ prefix, final }, ([kind]) => {
      const text = getReply(kind);
      if (text !== undefined) listener.onReply(text);
      return text !== undefined;
    });

  // Primary device attributes: a VT220 with colour.
  registerQuery("", "c", (kind) => (kind === 0 ? "\x1b[?62;22c" : undefined));
  registerQuery(">", "q", (kind) => (kind === 0 ? "\x1bP>|phux\x1b\\" : undefined));
  registerQuery("?", "m", (kind) =>
    kind === 4 ? `\x1b[>4;${settings.modifyOtherKeys}m` : undefined,
  );
  registerQuery("", "t", (kind) => {
    const { width, height } = CELL_PIXELS;
    if (kind === 14) return `\x1b[4;${terminal.rows * height};${terminal.cols * width}t`;
    return kind === 16 ? `\x1b[6;${height};${width}t` : undefined;
  });
  // xterm reports a column past the last one while a wrap is pending, and ignores origin mode.
  for (const prefix of ["", "?"]) {
    registerQuery(prefix, "n", (kind) => {
      if (kind !== 6) return undefined;
      const { x, y } = emulator.cursor;
      const origin = terminal.modes.originMode ? emulator.scrollRegion.top : 0;
      return `\x1b[${prefix}${y - origin + 1};${Math.min(x + 1, terminal.cols)}R`;
    });
  }

  terminal.parser.registerCsiHandler({ prefix: ">", final: "m" }, ([resource, level]) => {
    if (resource === 4 || (resource === 0 && level === undefined)) {
      settings.modifyOtherKeys = level === 1 || level === 2 ? level : 0;
    }
    return true;
  });
  terminal.parser.registerCsiHandler({ prefix: ">", final: "n" }, ([resource]) => {
    if (resource === 4) settings.modifyOtherKeys = 0;
    return true;
  });
}
