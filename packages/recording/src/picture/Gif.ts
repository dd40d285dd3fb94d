import * as gifenc from "gifenc";
import type { AnimationEncoder } from "./AnimationEncoder.ts";
import type { Tile } from "./Painter.ts";
import { blitPatch, type Patch } from "./Patch.ts";

/** Index 0 of each frame's palette is transparent. */
const MAX_COLORS = 255;
/**
 * In a frame over `MAX_COLORS`, this many frequent colours stay exact, so backgrounds do not
 * flicker.
 */
const EXACT_COLORS = 128;
const KEEP_FRAME = 1;
/** The byte offset of a frame's position, after its control block and the image separator. */
const POSITION_OFFSET = 9;

const toChannels = (color: number): number[] => [color >> 16, (color >> 8) & 255, color & 255];

function sortColorsByFrequency({ tiles }: Patch): number[] {
  const tileCounts = new Map<Tile, number>();
  for (const tile of tiles) if (tile) tileCounts.set(tile, (tileCounts.get(tile) ?? 0) + 1);
  const pixels = new Map<number, number>();
  for (const [tile, tileCount] of tileCounts) {
    for (let start = 0, index = 1; start < tile.length; index++) {
      if (tile[index] === tile[start]) continue;
      pixels.set(tile[start]!, (pixels.get(tile[start]!) ?? 0) + (index - start) * tileCount);
      start = index;
    }
  }
  return [...pixels.keys()].sort((a, b) => pixels.get(b)! - pixels.get(a)!);
}

function createPalette(colors: readonly number[]) {
  const exactCount = colors.length <= MAX_COLORS ? colors.length : EXACT_COLORS;
  const palette = colors.slice(0, exactCount).map(toChannels);
  if (exactCount < colors.length) {
    const remainingRgba = Uint8Array.from(
      colors.slice(exactCount).flatMap((color) => [...toChannels(color), 255]),
    );
    palette.push(...gifenc.quantize(remainingRgba, MAX_COLORS - exactCount, { format: "rgb444" }));
  }
  const getPaletteIndex = (color: number, rank: number): number =>
    1 + (rank < exactCount ? rank : gifenc.nearestColorIndex(palette, toChannels(color)));
  const indices = new Map(colors.map((color, rank) => [color, getPaletteIndex(color, rank)]));
  return { palette: [palette[0]!, ...palette], indices };
}

export function createGifEncoder(): AnimationEncoder {
  let frameCount = 0;
  return {
    encodeFrame(patch, centiseconds) {
      const { x, y, width, height } = patch;
      const { palette, indices } = createPalette(sortColorsByFrequency(patch));
      const pixels = new Uint8Array(width * height);
      blitPatch(patch, pixels, width, (tile) => {
        const indexed = new Uint8Array(tile.length);
        for (let index = 0; index < tile.length; index++) {
          indexed[index] =
            tile[index] === tile[index - 1] ? indexed[index - 1]! : indices.get(tile[index]!)!;
        }
        return indexed;
      });

      const isFirst = frameCount++ === 0;
      const gif = gifenc.GIFEncoder({ auto: false });
      if (isFirst) gif.writeHeader();
      gif.writeFrame(pixels, width, height, {
        first: isFirst,
        palette,
        colorDepth: Math.ceil(Math.log2(palette.length)),
        delay: centiseconds * 10,
        dispose: KEEP_FRAME,
        transparent: !isFirst,
      });
      const bytes = Buffer.from(gif.bytes().buffer);
      // gifenc always writes the position (0, 0), so overwrite it.
      if (!isFirst) bytes.writeUInt32LE(x + y * 0x10000, POSITION_OFFSET);
      return bytes;
    },
    trailer: Buffer.from(";"),
  };
}
