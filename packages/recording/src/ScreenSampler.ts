import { Grid } from "@phux/substrate/grid/Grid";
import { silentListener } from "@phux/substrate/grid/SilentListener";
import { type CastEvent, type Size, parseSize } from "./cast/Cast.ts";
import type { Screen } from "./picture/Painter.ts";

/** The maximum time for which synchronized output (mode 2026) may suppress frames. */
const MAX_SYNCHRONIZED_MS = 1000;
/** Enough history to refill the screen when a resize enlarges it. */
const HISTORY_LIMIT = { rows: 1000, bytes: 1024 * 1024 };
const MAX_PENDING_CHARS = 256 * 1024;

/**
 * Yields the screen at time 0, and at the end of each `tickMs` interval with output or a resize.
 */
export function* sampleScreens(
  size: Size,
  events: Iterable<CastEvent>,
  tickMs: number,
): Generator<{ ms: number; screen: Screen }> {
  const grid = new Grid({ ...size, history: HISTORY_LIMIT }, silentListener);
  let pendingOutput = "";
  const flushOutput = (): void => {
    grid.write(Buffer.from(pendingOutput));
    pendingOutput = "";
  };
  const readScreen = (): Screen => ({
    lines: grid.readViewport().map(({ text }) => text),
    cells: grid.readCells(),
    cursor: grid.cursor,
  });

  let tickStartMs = 0;
  let synchronizedSinceMs: number | undefined;
  for (const { ms, code, data } of events) {
    if (code !== "o" && code !== "r") continue;
    const nextTickMs = Math.floor(ms / tickMs) * tickMs;
    if (nextTickMs > tickStartMs) {
      flushOutput();
      synchronizedSinceMs = grid.modes.synchronizedOutput
        ? (synchronizedSinceMs ?? tickStartMs)
        : undefined;
      const isSuppressed =
        synchronizedSinceMs !== undefined &&
        synchronizedSinceMs > 0 &&
        nextTickMs - synchronizedSinceMs <= MAX_SYNCHRONIZED_MS;
      if (!isSuppressed) yield { ms: tickStartMs, screen: readScreen() };
      tickStartMs = nextTickMs;
    }
    if (code === "o") pendingOutput += data;
    if (code === "r" || pendingOutput.length > MAX_PENDING_CHARS) flushOutput();
    if (code === "r") grid.resize(parseSize(data)!.cols, parseSize(data)!.rows);
  }
  flushOutput();
  yield { ms: tickStartMs, screen: readScreen() };
}
