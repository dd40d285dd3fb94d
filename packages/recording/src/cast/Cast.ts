// asciicast types. See https://docs.asciinema.org/manual/asciicast/v3/ and /v2/.
import type { Size } from "@phux/protocol/Fields";
import { limits } from "@phux/protocol/Limits";

export type { Size };

export interface CastHeader extends Size {
  readonly idleLimitMs?: number | undefined;
  readonly theme?: unknown;
  /** Header fields that are identical in versions 2 and 3, such as `title` and `timestamp`. */
  readonly details?: Readonly<Record<string, unknown>>;
}

export interface CastEvent {
  /** Milliseconds since the start of the cast. */
  readonly ms: number;
  /** `o` is output, `r` a resize and `x` the exit. Other codes are preserved but not rendered. */
  readonly code: string;
  readonly data: string;
}

export const isGridDimension = (value: unknown): value is number =>
  Number.isInteger(value) && (value as number) >= 1 && (value as number) <= limits.gridSide;

/** Parses a resize event's `COLSxROWS` data. Returns undefined if it is invalid. */
export function parseSize(data: string): Size | undefined {
  const [cols, rows] = /^(\d+)x(\d+)$/.exec(data)?.slice(1).map(Number) ?? [];
  return isGridDimension(cols) && isGridDimension(rows) ? { cols, rows } : undefined;
}

/**
 * Returns a function that shortens gaps between ascending times to `limitMs`. 0 disables the limit.
 */
export function createIdleClamp(limitMs: number): (ms: number) => number {
  let [previousMs, removedMs] = [0, 0];
  return (ms) => {
    if (limitMs > 0) removedMs += Math.max(0, ms - previousMs - limitMs);
    previousMs = ms;
    return ms - removedMs;
  };
}
