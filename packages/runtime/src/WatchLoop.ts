// Reads a `watch` stream until a condition or a timeout, for the CLI and the MCP server.
import type { Clock } from "./Clock.ts";

export interface EventStream<Event> extends AsyncIterable<Event> {
  readonly cursor: string | undefined;
  close(): void;
}

/**
 * Passes each event to `handleEvent` until that returns an outcome. Resolves with that outcome,
 * with `timed_out` after `timeoutMs`, or with `closed` if `stream` ends first.
 */
export async function consumeEvents<Event, const Outcome extends string>(
  clock: Clock,
  stream: EventStream<Event>,
  timeoutMs: number | undefined,
  handleEvent: (event: Event) => Outcome | undefined | Promise<Outcome | undefined>,
): Promise<Outcome | "timed_out" | "closed"> {
  let hasTimedOut = false;
  const handleTimeout = (): void => {
    hasTimedOut = true;
    stream.close();
  };
  const cancelTimer =
    timeoutMs === undefined ? undefined : clock.startTimer(timeoutMs, handleTimeout);
  try {
    for await (const event of stream) {
      const outcome = await handleEvent(event);
      if (outcome) return outcome;
    }
  } finally {
    cancelTimer?.();
  }
  return hasTimedOut ? "timed_out" : "closed";
}

const getServerId = (cursor: string | undefined): string | undefined => cursor?.split(":")[0];

/** Returns the cursor to resume from. `cursor_void` means that `after` is from another server. */
export function getResumeCursor(
  stream: EventStream<unknown>,
  after: string | undefined,
): { cursor: string | undefined; cursor_void: boolean } {
  const cursor = stream.cursor ?? after;
  return { cursor, cursor_void: after !== undefined && getServerId(after) !== getServerId(cursor) };
}
