import type { AnimationOptions } from "./AnimationWriter.ts";
import type { Size } from "./cast/Cast.ts";
import { CastFile, type Timing } from "./cast/CastFile.ts";
import { type CastOptions, CastWriter } from "./cast/CastWriter.ts";
import { type Destination, type RecordingFormat, resolveDestination } from "./Destination.ts";
import { replaceFile } from "./OutputFile.ts";

export const DEFAULT_IDLE_LIMIT_MS = 2000;

export type ConvertOptions = Destination & AnimationOptions & CastOptions & Partial<Timing>;

export interface RecordingResult extends Size {
  readonly schema_version: 1;
  readonly path: string;
  readonly format: RecordingFormat;
  readonly bytes: number;
  readonly duration_ms: number;
  /** The frame count of an animation, or the event count of a cast. */
  readonly frames: number;
  /** True if the file ends before the recording does. */
  readonly truncated: boolean;
}

export function createCastResult(
  path: string,
  writer: CastWriter,
  { cols, rows }: Size,
): RecordingResult {
  const { file, durationMs: duration_ms, eventCount: frames, isTruncated } = writer;
  const { byteCount } = file;
  return {
    schema_version: 1,
    path,
    format: "cast",
    bytes: byteCount,
    duration_ms,
    frames,
    cols,
    rows,
    truncated: isTruncated,
  };
}

/** Converts the cast at `sourcePath` to any format. On failure, the destination is unchanged. */
export async function convertCast(
  sourcePath: string,
  requestedOptions: ConvertOptions,
): Promise<RecordingResult> {
  const { path, format } = resolveDestination(requestedOptions);
  const options = {
    ...requestedOptions,
    idleLimitMs: requestedOptions.idleLimitMs ?? DEFAULT_IDLE_LIMIT_MS,
  };
  const cast = new CastFile(sourcePath);
  try {
    const summary = cast.readSummary(options);
    return await replaceFile(path, async (file): Promise<RecordingResult> => {
      if (format === "cast") {
        const writer = new CastWriter(() => file, cast.header, options);
        for (const event of cast.readEvents(options)) writer.writeEvent(event);
        return createCastResult(path, writer, cast.header);
      }
      const { writeAnimation } = await import("./AnimationWriter.ts");
      const { durationMs, ...animation } = await writeAnimation(cast, summary, file, {
        ...options,
        format,
      });
      const duration_ms = Math.round(durationMs);
      return { schema_version: 1, path, format, bytes: file.byteCount, duration_ms, ...animation };
    });
  } finally {
    cast.close();
  }
}
