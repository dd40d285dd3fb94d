// Rasterizes one character in white, with Skia. Only emoji keep their own colours.
import { createRequire } from "node:module";
import { createCanvas, GlobalFonts } from "@napi-rs/canvas";
import { CELL_HEIGHT, CELL_WIDTH, drawShape } from "./Shapes.ts";

/** At this size a character of DejaVu Sans Mono is one cell wide. */
const FONT_PIXELS = 16.6;
const BASELINE = 15;

/**
 * Regular, bold, italic, bold italic, and a face with more symbols. Each is a separate font family.
 */
const BUNDLED_FACES = [
  "SansMono",
  "SansMono-Bold",
  "SansMono-Oblique",
  "SansMono-BoldOblique",
  "Sans",
];
/**
 * Maps symbols that agents print and few fonts contain to the closest glyph of the bundled font.
 */
const GLYPH_SUBSTITUTES: Readonly<Record<string, string>> = {
  "⏺": "●",
  "⏵": "▸",
  "⏴": "◂",
  "⏶": "▴",
  "⏷": "▾",
  "⏹": "■",
  "⏸": "‖",
  "⬝": "·",
  "⧉": "❐",
};
const EMOJI_FAMILIES = ["Apple Color Emoji", "Noto Color Emoji", "Twemoji"];
const SYSTEM_FAMILIES = [
  "Noto Sans Mono CJK SC",
  "Noto Sans CJK SC",
  "PingFang SC",
  "Hiragino Sans",
  "Apple SD Gothic Neo",
  "WenQuanYi Micro Hei",
  "Symbols Nerd Font Mono",
  "Noto Sans Symbols 2",
  "Apple Symbols",
];

const installedFamilies = GlobalFonts.families.map(({ family }) => family);
const { resolve } = createRequire(import.meta.url);
for (const face of BUNDLED_FACES) {
  GlobalFonts.registerFromPath(resolve(`dejavu-fonts-ttf/ttf/DejaVu${face}.ttf`), face);
}

const formatFamilies = (families: string[]): string => families.map((name) => `"${name}"`).join();
const emojiFamilies = formatFamilies(EMOJI_FAMILIES);
const fallbacks = formatFamilies([
  "SansMono",
  "Sans",
  ...SYSTEM_FAMILIES,
  ...EMOJI_FAMILIES,
  ...installedFamilies,
]);

const context = createCanvas(CELL_WIDTH * 2, CELL_HEIGHT).getContext("2d");

export interface Glyph {
  readonly text: string;
  /** In cells: 1 or 2. */
  readonly width: number;
  readonly bold: boolean;
  readonly italic: boolean;
}

function drawText({ text: originalText, width, bold, italic }: Glyph): void {
  const text = GLYPH_SUBSTITUTES[originalText] ?? originalText;
  const face = BUNDLED_FACES[Number(bold) + Number(italic) * 2]!;
  const preferredFamilies = width === 2 && /\p{Emoji}/u.test(text) ? emojiFamilies : face;
  context.font = `${FONT_PIXELS}px ${/^[ -~]$/.test(text) ? face : `${preferredFamilies},${fallbacks}`}`;
  const maxWidth = width * CELL_WIDTH;
  const advance = context.measureText(text).width;
  // Scale an oversized glyph from a proportional font around the centre of its cells.
  const scale = advance > maxWidth + 0.5 ? (maxWidth + 0.5) / advance : 1;
  context.translate(maxWidth / 2, CELL_HEIGHT / 2);
  context.scale(scale, scale);
  context.fillText(text, -advance / 2, BASELINE - CELL_HEIGHT / 2);
}

/** Returns RGBA pixel rows, `glyph.width` cells wide. */
export function rasterizeGlyph(glyph: Glyph): Uint8ClampedArray {
  context.reset();
  context.fillStyle = context.strokeStyle = "#fff";
  if (!drawShape(context, glyph.text)) drawText(glyph);
  return context.getImageData(0, 0, glyph.width * CELL_WIDTH, CELL_HEIGHT).data;
}
