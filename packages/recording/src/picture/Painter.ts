// A picture is a grid of tiles, one per cell. Identical cells share a tile, so an encoder detects
// changes by comparing references, and converts each tile's pixels only once.
import type { Size } from "@phux/protocol/Fields";
import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";
import type { CellStyle, ScreenState } from "@phux/protocol/Screen";
import { forEachCluster } from "@phux/runtime/TextWidth";
import { type Glyph, rasterizeGlyph } from "./Glyphs.ts";
import { CELL_HEIGHT, CELL_WIDTH } from "./Shapes.ts";
import { blendColors, resolveColor, type Theme } from "./Theme.ts";

/** One cell's pixels as 0xRRGGBB, row by row. */
export type Tile = Uint32Array;

export interface Picture extends Size {
  readonly tiles: readonly Tile[];
}

export type Screen = Pick<ScreenState, "lines" | "cells" | "cursor">;

/** Blank cells around the screen. */
const MARGIN = { cols: 2, rows: 1 };
/** The maximum entries in each tile, style and glyph cache. */
const MAX_CACHE_ENTRIES = 50_000;
/** Quantizes antialiased edges, so that most frames fit a GIF's palette exactly. */
const OPACITY_STEP = 17;
const FAINT_OPACITY = 150;
const DECORATIONS = ["bold", "italic", "overline", "strikethrough", "underline"] as const;
/** The pixel row of each line decoration. */
const DECORATION_ROWS = [
  ["overline", 0],
  ["strikethrough", 10],
  ["underline", 17],
] as const;

function getOrCreate<Key, Value>(
  cache: Map<Key, Value>,
  key: Key,
  createValue: () => Value,
): Value {
  let value = cache.get(key);
  if (value === undefined) {
    if (cache.size >= MAX_CACHE_ENTRIES) cache.clear();
    cache.set(key, (value = createValue()));
  }
  return value;
}

/** A cell style with its colours resolved against the theme. */
interface ResolvedStyle {
  readonly fg: number;
  readonly bg: number;
  /** Used only for the `DECORATIONS` flags. */
  readonly style: CellStyle | undefined;
  /** Cached tiles by character. A wide character has two. */
  readonly tiles: Map<string, Tile[]>;
}

export class Painter {
  readonly #theme: Theme;
  readonly #size: Size;
  readonly #resolvedStyles = new Map<number, ResolvedStyle>();
  readonly #glyphs = new Map<string, Uint8ClampedArray>();
  #tileCount = 0;

  /** A screen smaller than `cols` x `rows` is painted in the upper left corner. */
  constructor({ cols, rows }: Size, theme: Theme) {
    if (cols * rows > limits.pictureCells) {
      const message = `${cols}x${rows} is too large for a picture: over ${limits.pictureCells} cells`;
      throw new PhuxError("limit_exceeded", message);
    }
    this.#theme = theme;
    this.#size = { cols: cols + MARGIN.cols * 2, rows: rows + MARGIN.rows * 2 };
  }

  paintScreen({ lines, cells = [], cursor }: Screen): Picture {
    if (this.#tileCount > MAX_CACHE_ENTRIES) {
      this.#resolvedStyles.clear();
      this.#tileCount = 0;
    }
    const { cols, rows } = this.#size;
    const getTileIndex = (x: number, y: number): number =>
      (y + MARGIN.rows) * cols + x + MARGIN.cols;
    const defaultStyle = this.#resolveStyle(undefined, false);
    const tiles = Array<Tile>(cols * rows).fill(this.#getTiles(" ", 1, defaultStyle)[0]!);
    const styles = Array<CellStyle | undefined>(cols * rows);
    const paintCell = (index: number, text: string, width: number, isCursor: boolean): void => {
      const style = styles[index];
      const resolvedStyle = style || isCursor ? this.#resolveStyle(style, isCursor) : defaultStyle;
      const halves = this.#getTiles(style?.invisible ? " " : text, width, resolvedStyle);
      for (let half = 0; half < width; half++) tiles[index + half] = halves[half] ?? halves[0]!;
    };

    for (const { col, row, style } of cells) styles[getTileIndex(col, row)] = style;
    const cursorIndex = cursor?.visible ? getTileIndex(cursor.x, cursor.y) : -1;
    lines.forEach((line, y) => {
      let index = getTileIndex(0, y);
      const rowEnd = index + cols - MARGIN.cols * 2;
      forEachCluster(line, (start, end, width) => {
        const isCursor = cursorIndex >= index && cursorIndex < index + width;
        if (index < rowEnd) paintCell(index, line.slice(start, end), width, isCursor);
        index += width;
      });
      for (; index < rowEnd; index++) {
        if (styles[index] || index === cursorIndex) paintCell(index, " ", 1, index === cursorIndex);
      }
    });
    return { cols, rows, tiles };
  }

  #resolveStyle(style: CellStyle | undefined, isCursor: boolean): ResolvedStyle {
    const theme = this.#theme;
    let fg = style ? resolveColor(style.fg, theme, theme.foreground) : theme.foreground;
    let bg = style ? resolveColor(style.bg, theme, theme.background) : theme.background;
    if ((style?.inverse ?? false) !== isCursor) [fg, bg] = [bg, fg];
    if (style?.faint) fg = blendColors(bg, fg, FAINT_OPACITY);
    let key = fg * 0x1000000 + bg;
    for (const name of DECORATIONS) key = key * 2 + (style?.[name] ? 1 : 0);
    return getOrCreate(this.#resolvedStyles, key, () => ({ fg, bg, style, tiles: new Map() }));
  }

  #getTiles(text: string, width: number, resolvedStyle: ResolvedStyle): Tile[] {
    return getOrCreate(resolvedStyle.tiles, text, () => {
      const { bold = false, italic = false } = resolvedStyle.style ?? {};
      const glyph: Glyph = { text, width, bold, italic };
      const rgba = getOrCreate(this.#glyphs, `${bold} ${italic} ${text}`, () =>
        rasterizeGlyph(glyph),
      );
      const cellCount = rgba.length / 4 / CELL_HEIGHT / CELL_WIDTH;
      this.#tileCount += cellCount;
      return Array.from({ length: cellCount }, (_, half) => createTile(rgba, half, resolvedStyle));
    });
  }
}

function hasColors(rgba: Uint8ClampedArray): boolean {
  return rgba.some((value, offset) => value < 200 && offset % 4 !== 3 && rgba[offset | 3]! > 128);
}

function createTile(rgba: Uint8ClampedArray, half: number, { fg, bg, style }: ResolvedStyle): Tile {
  const tile = new Uint32Array(CELL_WIDTH * CELL_HEIGHT).fill(bg);
  const stride = rgba.length / CELL_HEIGHT;
  const isEmoji = hasColors(rgba);
  for (let y = 0; y < CELL_HEIGHT; y++) {
    for (let x = 0; x < CELL_WIDTH; x++) {
      const offset = y * stride + (half * CELL_WIDTH + x) * 4;
      const opacity = Math.round(rgba[offset + 3]! / OPACITY_STEP) * OPACITY_STEP;
      if (opacity === 0) continue;
      const color = isEmoji
        ? (rgba[offset]! << 16) | (rgba[offset + 1]! << 8) | rgba[offset + 2]!
        : fg;
      tile[y * CELL_WIDTH + x] = blendColors(bg, color, opacity);
    }
  }
  for (const [name, y] of DECORATION_ROWS) {
    if (style?.[name]) tile.fill(fg, y * CELL_WIDTH, (y + 1) * CELL_WIDTH);
  }
  return tile;
}
