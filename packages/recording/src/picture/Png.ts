// Writes the PNG container around zlib data. APNG libraries hold every frame in memory and cannot
// stop at a size limit, so both PNG and APNG chunks are built here.
import { promisify } from "node:util";
import { crc32, deflate } from "node:zlib";
import { blitPatch, type Patch } from "./Patch.ts";

const SIGNATURE = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");
const RGBA_8_BITS = Uint8Array.of(8, 6, 0, 0, 0);

export function encodeWords(...values: number[]): Buffer {
  return Buffer.from(Uint32Array.from(values).buffer).swap32();
}

export function createChunk(type: string, ...data: Uint8Array[]): Buffer {
  const body = Buffer.concat([Buffer.from(type), ...data]);
  return Buffer.concat([encodeWords(body.length - type.length), body, encodeWords(crc32(body))]);
}

export const createPngHeader = ({ width, height }: Patch): Buffer =>
  Buffer.concat([SIGNATURE, createChunk("IHDR", encodeWords(width, height), RGBA_8_BITS)]);

export const pngTrailer = createChunk("IEND");

/** Uses no PNG row filter, since repeated glyphs compress best unfiltered. */
export function compressPixels(patch: Patch, level?: number): Promise<Buffer> {
  const { width, height } = patch;
  // Each row starts with a filter byte. Reserve a whole word for it, then compact the rows.
  const pixels = new Uint32Array((width + 1) * height);
  blitPatch(patch, pixels.subarray(1), width + 1, (tile) => {
    const rgba = new Uint32Array(tile.length);
    const view = new DataView(rgba.buffer);
    for (let index = 0; index < tile.length; index++)
      view.setUint32(index * 4, (tile[index]! << 8) | 255);
    return rgba;
  });
  const rows = new Uint8Array(pixels.buffer);
  const rowBytes = width * 4 + 1;
  for (let y = 0; y < height; y++) {
    const rowOffset = y * (rowBytes + 3) + 3;
    rows.copyWithin(y * rowBytes, rowOffset, rowOffset + rowBytes);
  }
  return promisify(deflate)(rows.subarray(0, rowBytes * height), { level, chunkSize: 256 * 1024 });
}

export async function encodePng(patch: Patch): Promise<Buffer> {
  return Buffer.concat([
    createPngHeader(patch),
    createChunk("IDAT", await compressPixels(patch)),
    pngTrailer,
  ]);
}
