import { rmSync } from "node:fs";
import type { Output } from "@phux/client";
import { getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";
import { type CastEvent, createIdleClamp, type Size } from "./cast/Cast.ts";
import { CastWriter } from "./cast/CastWriter.ts";
import {
  createCastResult,
  convertCast,
  type ConvertOptions,
  DEFAULT_IDLE_LIMIT_MS,
  type RecordingResult,
} from "./Converter.ts";
import { resolveDestination } from "./Destination.ts";
import { createSiblingPath, checkReplaceable, OutputFile } from "./OutputFile.ts";

type StreamItem = Output<"record">;

export interface RecordOptions extends Omit<ConvertOptions, "durationMs"> {
  /** Called once the stream has started. All later output of the pane is recorded. */
  readonly onStart?: (terminal: string, path: string) => void;
  /** Called after the capture ends, before any rendering. */
  readonly onCaptured?: () => void;
}

export interface LiveRecordingResult extends RecordingResult {
  /** The bytes of output skipped because the recorder fell too far behind. */
  readonly lost_bytes: number;
  /** The path of the complete cast, which is kept if the animation is truncated. */
  readonly cast?: string;
}

/** CAN cancels a sequence that the gap interrupted, and RIS resets the terminal. */
const RESET_SEQUENCE = "\x18\x1bc";

const createResizeEvent = ({ cols, rows }: Size) => ({ code: "r", data: `${cols}x${rows}` });

function toCastEvents(item: StreamItem): Omit<CastEvent, "ms">[] {
  if (item.event === "resize") return [createResizeEvent(item)];
  if (item.event === "exit") return [{ code: "x", data: String(item.exit_code) }];
  if (item.event !== "gap") return item.text === "" ? [] : [{ code: "o", data: item.text }];
  const marker = { code: "m", data: `${item.lost_bytes} bytes were not recorded` };
  return [marker, createResizeEvent(item), { code: "o", data: RESET_SEQUENCE + item.text }];
}

/** Writes `items` to the cast at `path`. If the stream fails, the cast keeps the items received. */
async function captureCast(
  items: AsyncIterable<StreamItem>,
  path: string,
  options: RecordOptions & { readonly displayPath: string },
): Promise<{ cast: LiveRecordingResult; failure?: PhuxError }> {
  const clampIdleTime = createIdleClamp(options.idleLimitMs ?? DEFAULT_IDLE_LIMIT_MS);
  let session: { writer: CastWriter; start: Size & { at_ms: number }; startMs: number } | undefined;
  let failure: PhuxError | undefined;
  let [ms, lost_bytes, hasExited] = [0, 0, false];
  try {
    for await (const item of items) {
      if (item.event === "start" && !session) {
        const details = {
          timestamp: Math.floor(item.at_ms / 1000),
          env: { TERM: "xterm-256color" },
        };
        const header = { cols: item.cols, rows: item.rows, details };
        const writer = new CastWriter(
          () => new OutputFile(path, options.displayPath),
          header,
          options,
        );
        session = { writer, start: item, startMs: performance.now() };
        options.onStart?.(item.terminal, options.displayPath);
      }
      const { writer, start } = session!;
      ms = Math.max(ms, item.at_ms - start.at_ms);
      for (const event of toCastEvents(item))
        writer.writeEvent({ ms: clampIdleTime(ms), ...event });
      if (item.event === "gap") lost_bytes += item.lost_bytes;
      hasExited = item.event === "exit";
      if (writer.isTruncated) break;
    }
    if (!session)
      throw new PhuxError("cancelled", "the recording was stopped before its start event");
    // An empty event extends the last screen to the time at which the recording stopped.
    ms = Math.max(ms, performance.now() - session.startMs);
    if (!hasExited) session.writer.writeEvent({ ms: clampIdleTime(ms), code: "o", data: "" });
  } catch (error) {
    if (!session || !(error instanceof PhuxError)) throw error;
    failure = error;
  } finally {
    session?.writer.close();
  }
  return {
    cast: { ...createCastResult(path, session.writer, session.start), lost_bytes },
    failure,
  };
}

/** Renders a captured cast as an animation, and deletes the cast unless the result is truncated. */
async function renderAnimation(
  { path, lost_bytes }: LiveRecordingResult,
  options: RecordOptions,
): Promise<LiveRecordingResult> {
  try {
    const animation = { ...(await convertCast(path, { ...options, idleLimitMs: 0 })), lost_bytes };
    if (animation.truncated) return { ...animation, cast: path };
    rmSync(path);
    return animation;
  } catch (cause) {
    throw new PhuxError(
      "render_failed",
      `${getErrorMessage(cause)}; the recording is kept in ${path}`,
    );
  }
}

/**
 * Writes a `record` stream to a file. If the stream fails, the error's `document` describes the
 * file.
 */
export async function recordStream(
  items: AsyncIterable<StreamItem>,
  options: RecordOptions,
): Promise<LiveRecordingResult> {
  const { path, format } = resolveDestination(options);
  if (format !== "cast") checkReplaceable(path);
  const { cast, failure } = await (format === "cast"
    ? captureCast(items, path, { ...options, displayPath: path })
    : captureCast(items, createSiblingPath(path, ".cast"), {
        ...options,
        maxBytes: undefined,
        displayPath: path,
      }));
  options.onCaptured?.();
  const result = format === "cast" ? cast : await renderAnimation(cast, options);
  if (!failure) return result;
  const remedy = `the output recorded until then is in ${path}`;
  throw failure.with({ remedy, document: { ...result, truncated: true } });
}
