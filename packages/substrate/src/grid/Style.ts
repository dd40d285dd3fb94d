// A style is three words and a tag. Stored history and checkpoints depend on this layout.
//   fg, bg     colour in the low 26 bits, flags above
//              On the cells that a tab skipped, fg is the tab's width, with no colour mode or flag.
//   underline  colour in the low 26 bits, shape above; 0 for a plain underline or none
//   tag        "" or one character for the shell's mark, then an OSC 8 link as `params;uri`
import type { CellStyle, Color } from "@phux/protocol/Screen";

export interface Style {
  readonly fg: number;
  readonly bg: number;
  readonly underline: number;
  readonly tag: string;
}

export const COLOR_MASK = 0x3ffffff;
const COLOR_MODE_MASK = 0x3000000;
const COLOR_16 = 0x1000000;
const COLOR_RGB = 0x3000000;

export const FG_UNDERLINE = 0x10000000;
const FG = { inverse: 1 << 26, bold: 1 << 27, blink: 1 << 29, hidden: 1 << 30, strike: 1 << 31 };
const BG = { italic: 1 << 26, faint: 1 << 27, overline: 1 << 30 };

export const isTabWidth = (fg: number): boolean => fg > 0 && fg < COLOR_16;

export type Semantic = "prompt" | "input" | undefined;

export function createTag(semantic: Semantic, link: string): string {
  return semantic === undefined && link === "" ? "" : (semantic?.[0] ?? "-") + link;
}
export const getTagLink = (tag: string): string => tag.slice(1);
export const getTagSemantic = (tag: string): Semantic =>
  tag[0] === "i" ? "input" : tag[0] === "p" ? "prompt" : undefined;

function decodeColor(word: number): Color {
  const mode = word & COLOR_MODE_MASK;
  if (mode === 0) return { kind: "default" };
  if (mode !== COLOR_RGB) return { kind: "palette", index: word & 255 };
  return { kind: "rgb", r: (word >> 16) & 255, g: (word >> 8) & 255, b: word & 255 };
}

export function toCellStyle({ fg, bg }: Style): CellStyle {
  return {
    bold: (fg & FG.bold) !== 0,
    faint: (bg & BG.faint) !== 0,
    italic: (bg & BG.italic) !== 0,
    underline: (fg & FG_UNDERLINE) !== 0,
    blink: (fg & FG.blink) !== 0,
    inverse: (fg & FG.inverse) !== 0,
    invisible: (fg & FG.hidden) !== 0,
    strikethrough: (fg & FG.strike) !== 0,
    overline: (bg & BG.overline) !== 0,
    fg: decodeColor(fg),
    bg: decodeColor(bg),
  };
}

function formatColorParameters(word: number, base: 30 | 40 | 50): string {
  const color = decodeColor(word);
  if (color.kind === "default") return "";
  if (color.kind === "rgb") return `;${base + 8};2;${color.r};${color.g};${color.b}`;
  if ((word & COLOR_MODE_MASK) !== COLOR_16) return `;${base + 8};5;${color.index}`;
  return `;${base + (color.index & 7) + (color.index & 8 ? 60 : 0)}`;
}

export const SGR_RESET = "\x1b[0m";

/** Returns the SGR sequence that sets a style, independent of the previous style. */
export function formatSgr({ fg, bg, underline }: Style): string {
  let flags = "";
  if (fg & FG.bold) flags += ";1";
  if (bg & BG.faint) flags += ";2";
  if (bg & BG.italic) flags += ";3";
  if (fg & FG_UNDERLINE) flags += underline >> 26 ? `;4:${underline >> 26}` : ";4";
  if (fg & FG.blink) flags += ";5";
  if (fg & FG.inverse) flags += ";7";
  if (fg & FG.hidden) flags += ";8";
  if (fg & FG.strike) flags += ";9";
  if (bg & BG.overline) flags += ";53";
  const colors =
    formatColorParameters(fg, 30) +
    formatColorParameters(bg, 40) +
    formatColorParameters(underline, 50);
  return `\x1b[0${flags}${colors}m`;
}

export const formatOsc8 = (link: string): string => `\x1b]8;${link || ";"}\x1b\\`;
