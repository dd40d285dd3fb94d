import { setImmediate } from "node:timers/promises";
import type { CastFile, CastSummary, Timing } from "./cast/CastFile.ts";
import { createSizeLimitError } from "./cast/CastWriter.ts";
import type { OutputFile } from "./OutputFile.ts";
import { sampleScreens } from "./ScreenSampler.ts";
import { createApngEncoder } from "./picture/Apng.ts";
import { createGifEncoder } from "./picture/Gif.ts";
import { Painter, type Picture } from "./picture/Painter.ts";
import { type Patch, createPatch } from "./picture/Patch.ts";
import { parseCastTheme, type ThemeName, themes } from "./picture/Theme.ts";

export interface AnimationOptions {
  readonly fps?: number | undefined;
  readonly theme?: ThemeName | undefined;
  readonly maxBytes?: number | undefined;
  /** When aborted, the file is finalized at the current frame. */
  readonly signal?: AbortSignal | undefined;
  /** Receives the completed fraction, from 0 to 1. */
  readonly onProgress?: ((fraction: number) => void) | undefined;
}

/** Frame rates whose period is a whole number of centiseconds, the unit of GIF delays. */
const FRAME_RATES = [5, 10, 20, 25, 50];
const DEFAULT_MAX_BYTES = 8 * 1024 * 1024;
/** The minimum duration of the last frame, so that it can be read before the animation loops. */
const LAST_FRAME_MS = 1000;
const MAX_CENTISECONDS = 0xffff;
/** The maximum frames that zlib's threads compress while the next frame is painted. */
const MAX_PENDING_FRAMES = 2;

interface Frame {
  readonly patch: Patch;
  readonly ms: number;
}

/**
 * Yields each changed frame with its `endMs`, which is undefined for the recording's last frame.
 */
async function* paintFrames(
  screens: ReturnType<typeof sampleScreens>,
  painter: Painter,
  signal: AbortSignal | undefined,
): AsyncGenerator<Frame & { endMs?: number }> {
  let previousPicture: Picture | undefined;
  let currentFrame: Frame | undefined;
  for (const { ms, screen } of screens) {
    // Yield to the event loop, so that signals and finished compressions are delivered.
    await setImmediate();
    if (currentFrame && signal?.aborted) return yield { ...currentFrame, endMs: ms };
    const picture = painter.paintScreen(screen);
    const patch = createPatch(picture, previousPicture);
    if (!patch) continue;
    if (currentFrame) yield { ...currentFrame, endMs: ms };
    [previousPicture, currentFrame] = [picture, { patch, ms }];
  }
  yield currentFrame!;
}

export async function writeAnimation(
  cast: CastFile,
  { maxSize, durationMs }: CastSummary,
  file: OutputFile,
  options: AnimationOptions & Timing & { readonly format: "gif" | "apng" },
) {
  const { fps = 10, theme, maxBytes = DEFAULT_MAX_BYTES, signal, onProgress } = options;
  const [frameRate] = FRAME_RATES.toSorted((a, b) => Math.abs(a - fps) - Math.abs(b - fps));
  const painter = new Painter(maxSize, theme ? themes[theme] : parseCastTheme(cast.header.theme));
  const encoder = options.format === "gif" ? createGifEncoder() : createApngEncoder();
  const screens = sampleScreens(cast.header, cast.readEvents(options), 1000 / frameRate!);

  const written = { frames: 0, durationMs: 0, truncated: true };
  const pendingFrames: { bytes: Uint8Array | Promise<Uint8Array>; endMs: number | undefined }[] =
    [];
  /**
   * Writes frames until at most `maxPendingCount` remain. Returns false if one exceeds `maxBytes`.
   */
  const flushFrames = async (maxPendingCount: number): Promise<boolean> => {
    while (pendingFrames.length > maxPendingCount) {
      const { bytes: pending, endMs } = pendingFrames.shift()!;
      const bytes = await pending;
      const size = file.byteCount + bytes.length + encoder.trailer.length;
      if (size > maxBytes && written.frames === 0) throw createSizeLimitError("first frame", size);
      if (size > maxBytes) return false;
      file.appendBytes(bytes);
      written.frames++;
      written.durationMs = endMs ?? durationMs;
      written.truncated = endMs !== undefined;
      onProgress?.(written.durationMs / (durationMs || 1));
    }
    return true;
  };

  let isWithinLimit = true;
  for await (const { patch, ms, endMs } of paintFrames(screens, painter, signal)) {
    const delayMs = (endMs ?? Math.max(durationMs, ms + LAST_FRAME_MS)) - ms;
    const centiseconds = Math.min(Math.round(delayMs / 10), MAX_CENTISECONDS);
    pendingFrames.push({ bytes: encoder.encodeFrame(patch, centiseconds), endMs });
    if (!(isWithinLimit = await flushFrames(MAX_PENDING_FRAMES))) break;
  }
  if (isWithinLimit) await flushFrames(0);
  file.appendBytes(encoder.trailer);
  encoder.updateHeader?.(file, written.frames);
  return { ...written, ...maxSize };
}
