import type { Output, Phux } from "@phux/client";
import { PhuxError } from "@phux/protocol/PhuxError";

export interface RecordStreamOptions {
  readonly target?: string | undefined;
  /** Ends the stream after all output that the pane printed before the abort. */
  readonly stopSignal?: AbortSignal | undefined;
  /** Ends the stream like `stopSignal`, this long after the first event. */
  readonly durationMs?: number | undefined;
}

/** The timeout of the `capture` call that finds the stop position. */
const STOP_TIMEOUT_MS = 10_000;

/** Yields a pane's `record` stream until it ends, `stopSignal` aborts or `durationMs` elapses. */
export async function* openRecordStream(
  phux: Phux,
  { target, stopSignal, durationMs }: RecordStreamOptions,
): AsyncGenerator<Output<"record">> {
  // Aborting a subscription, unlike closing it, leaves its buffered events readable.
  const abortController = new AbortController();
  let terminal: string | undefined;
  let [receivedPosition, stopPosition] = [-1, Infinity];
  const stopAtPosition = (position: number): void => {
    stopPosition = Math.min(stopPosition, position);
    if (receivedPosition >= stopPosition) abortController.abort();
  };
  const requestStop = (): void => {
    if (terminal === undefined) return abortController.abort();
    phux
      .call("capture", { target: terminal }, { signal: AbortSignal.timeout(STOP_TIMEOUT_MS) })
      .then(
        ({ position }) => stopAtPosition(position),
        ({ code, message }: PhuxError) => {
          // The stream of an exited or removed pane ends without an abort.
          if (code === "no_such_target" || code === "pane_ended") return;
          abortController.abort(
            new PhuxError(
              "server_unresponsive",
              `cannot get the stop position of pane ${terminal}: ${message}`,
            ),
          );
        },
      );
  };

  let timer: NodeJS.Timeout | undefined;
  stopSignal?.addEventListener("abort", requestStop);
  try {
    for await (const event of phux.stream(
      "record",
      { target },
      { signal: abortController.signal },
    )) {
      if (event.event === "start") terminal = event.terminal;
      if (durationMs !== undefined) timer ??= setTimeout(requestStop, durationMs);
      receivedPosition = event.position;
      stopAtPosition(stopPosition);
      yield event;
    }
    if (abortController.signal.reason instanceof PhuxError) throw abortController.signal.reason;
  } finally {
    clearTimeout(timer);
    stopSignal?.removeEventListener("abort", requestStop);
  }
}
