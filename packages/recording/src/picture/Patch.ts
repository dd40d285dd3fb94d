import type { Picture, Tile } from "./Painter.ts";
import { CELL_HEIGHT, CELL_WIDTH } from "./Shapes.ts";

/** The bounding rectangle of the changed tiles. Its position and size are in pixels. */
export interface Patch {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** In row-major order. Undefined where the tile is unchanged. */
  readonly tiles: readonly (Tile | undefined)[];
}

/** Returns the difference from `previous`, or undefined if no tile changed. */
export function createPatch({ cols, tiles }: Picture, previous?: Picture): Patch | undefined {
  const isChanged = (index: number): boolean => tiles[index] !== previous?.tiles[index];
  let [left, right, top, bottom] = [cols, -1, -1, -1];
  for (let index = 0; index < tiles.length; index++) {
    if (!isChanged(index)) continue;
    left = Math.min(left, index % cols);
    right = Math.max(right, index % cols);
    bottom = Math.floor(index / cols);
    if (top < 0) top = bottom;
  }
  if (top < 0) return undefined;
  const patchTiles: (Tile | undefined)[] = [];
  for (let row = top; row <= bottom; row++) {
    for (let index = row * cols + left; index <= row * cols + right; index++) {
      patchTiles.push(isChanged(index) ? tiles[index] : undefined);
    }
  }
  return {
    x: left * CELL_WIDTH,
    y: top * CELL_HEIGHT,
    width: (right - left + 1) * CELL_WIDTH,
    height: (bottom - top + 1) * CELL_HEIGHT,
    tiles: patchTiles,
  };
}

/**
 * Converts each tile with `convertTile`, and copies it into `target`, which has `stride` pixels per
 * row.
 */
export function blitPatch<Pixels extends Uint8Array | Uint32Array>(
  { width, tiles }: Patch,
  target: Pixels,
  stride: number,
  convertTile: (tile: Tile) => Pixels,
): void {
  const cols = width / CELL_WIDTH;
  const converted = new Map<Tile, Pixels>();
  tiles.forEach((tile, index) => {
    if (!tile) return;
    let pixels = converted.get(tile);
    if (!pixels) converted.set(tile, (pixels = convertTile(tile)));
    let targetIndex = Math.floor(index / cols) * CELL_HEIGHT * stride + (index % cols) * CELL_WIDTH;
    for (let sourceIndex = 0; sourceIndex < pixels.length; targetIndex += stride) {
      for (let x = 0; x < CELL_WIDTH; x++) target[targetIndex + x] = pixels[sourceIndex++]!;
    }
  });
}
