import type { Color } from "@phux/protocol/Screen";

/** Colours are 0xRRGGBB. */
export interface Theme {
  readonly foreground: number;
  readonly background: number;
  /** The first sixteen palette colours. */
  readonly ansi: readonly number[];
}

export type ThemeName = "dark" | "light";

// prettier-ignore
export const themes: Readonly<Record<ThemeName, Theme>> = {
  dark: {
    foreground: 0xd8dce2,
    background: 0x16181d,
    ansi: [
      0x282c34, 0xe5656e, 0x7fc06e, 0xe2b75b, 0x5c9ff0, 0xc37ee0, 0x50b9c4, 0xc5cad3,
      0x6b7382, 0xff8790, 0x9fdd8e, 0xf7d37f, 0x85bbff, 0xdca2f5, 0x78d7e0, 0xffffff,
    ],
  },
  light: {
    foreground: 0x22262c,
    background: 0xffffff,
    ansi: [
      0x22262c, 0xc4262e, 0x1c7a32, 0x8f6400, 0x1460cc, 0x8d3fc0, 0x0f7a86, 0xb4bac3,
      0x646c78, 0xe0434b, 0x2c9644, 0xad7c00, 0x3580ec, 0xa85cdb, 0x1d96a3, 0xe9ecf0,
    ],
  },
};

const packRgb = (r: number, g: number, b: number): number => (r << 16) | (g << 8) | b;

/** Returns a colour of xterm's 6x6x6 cube or greyscale ramp, for `index` 16 to 255. */
function getExtendedColor(index: number): number {
  if (index >= 232) return 0x010101 * (8 + (index - 232) * 10);
  const getLevel = (divisor: number): number => {
    const step = Math.floor((index - 16) / divisor) % 6;
    return step && 55 + step * 40;
  };
  return packRgb(getLevel(36), getLevel(6), getLevel(1));
}

export function resolveColor(color: Color, theme: Theme, fallback: number): number {
  if (color.kind === "default") return fallback;
  if (color.kind === "rgb") return packRgb(color.r, color.g, color.b);
  return theme.ansi[color.index] ?? getExtendedColor(color.index);
}

/** Composites `topColor` over `baseColor` with an `opacity` from 0 to 255. */
export function blendColors(baseColor: number, topColor: number, opacity: number): number {
  const blendChannel = (shift: number): number =>
    Math.round(
      (((baseColor >> shift) & 255) * (255 - opacity) + ((topColor >> shift) & 255) * opacity) /
        255,
    );
  return packRgb(blendChannel(16), blendChannel(8), blendChannel(0));
}

/** Parses a cast header's `theme`. Missing or invalid colours default to the dark theme. */
export function parseCastTheme(theme: unknown): Theme {
  const { fg, bg, palette } = Object(theme) as Record<string, unknown>;
  const parseColor = (text: unknown): number | undefined =>
    typeof text === "string" && /^#[0-9a-f]{6}$/i.test(text)
      ? parseInt(text.slice(1), 16)
      : undefined;
  const colors = typeof palette === "string" ? palette.split(":", 16) : [];
  const { foreground, background, ansi } = themes.dark;
  return {
    foreground: parseColor(fg) ?? foreground,
    background: parseColor(bg) ?? background,
    ansi: ansi.map((color, index) => parseColor(colors[index % colors.length]) ?? color),
  };
}
