import type { AnimationEncoder } from "./AnimationEncoder.ts";
import { createChunk, compressPixels, pngTrailer, createPngHeader, encodeWords } from "./Png.ts";

/** The byte offset of the acTL chunk, after the signature and IHDR. */
const CONTROL_OFFSET = 33;
/** Level 3 takes a third of the time of zlib's default level, for a third more bytes. */
const LARGE_FRAME = { pixels: 250_000, level: 3 };
const KEEP_AND_BLEND_OVER = Uint8Array.of(0, 1);

const createAnimationControl = (frameCount: number): Buffer =>
  createChunk("acTL", encodeWords(frameCount, 0));

export function createApngEncoder(): AnimationEncoder {
  let nextIndex = 0;
  return {
    async encodeFrame(patch, centiseconds) {
      const { x, y, width, height } = patch;
      const index = nextIndex++;
      const sequence = Math.max(0, index * 2 - 1);
      const delay = centiseconds * 0x10000 + 100;
      const control = createChunk(
        "fcTL",
        encodeWords(sequence, width, height, x, y, delay),
        KEEP_AND_BLEND_OVER,
      );
      const pixels = await compressPixels(
        patch,
        width * height > LARGE_FRAME.pixels ? LARGE_FRAME.level : undefined,
      );
      return Buffer.concat(
        index === 0
          ? [
              createPngHeader(patch),
              createAnimationControl(1),
              control,
              createChunk("IDAT", pixels),
            ]
          : [control, createChunk("fdAT", encodeWords(sequence + 1), pixels)],
      );
    },
    trailer: pngTrailer,
    updateHeader: (file, frameCount) =>
      file.overwriteBytes(CONTROL_OFFSET, createAnimationControl(frameCount)),
  };
}
