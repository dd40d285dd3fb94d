import type { WatchEvent } from "@phux/client";
import { formatSuggestion } from "@phux/config/Suggestion";
import { eventNames } from "@phux/protocol/EventNames";
import { PhuxError } from "@phux/protocol/PhuxError";
import { toPrintable } from "@phux/runtime/Printable";
import { systemClock } from "@phux/runtime/Clock";
import { consumeEvents, getResumeCursor } from "@phux/runtime/WatchLoop";
import * as shared from "../../parser/SharedArguments.ts";
import * as values from "../../parser/Values.ts";
import { createInterruptSignal } from "../../terminal/InterruptSignal.ts";
import { defineVerb } from "../Verb.ts";

/** `unknown` matches any event type that this build does not define. */
const awaitableEventNames: readonly string[] = [...eventNames, "unknown"];

const eventName = {
  ...values.defineValidatedText("EVENT", (word) => {
    if (awaitableEventNames.includes(word)) return;
    throw new PhuxError(
      "unknown_event_name",
      `unknown event '${word}'${formatSuggestion(word, awaitableEventNames)}`,
    );
  }),
  choices: awaitableEventNames,
};

const cursor = values.defineValidatedText("CURSOR", (word) => {
  if (!/^[^:]+:\d+$/.test(word)) throw new PhuxError("invalid_cursor", `invalid cursor '${word}'`);
});

function formatEvent(watchEvent: WatchEvent): string {
  const {
    event,
    terminal,
    seq: _seq,
    ts_ms: _ts,
    ...fields
  } = watchEvent as Record<string, unknown>;
  const details = Object.entries(fields).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  return [event as string, (terminal as string | undefined) ?? "-", ...details]
    .map(toPrintable)
    .join("\t");
}

const watch = defineVerb({
  path: "watch",
  summary: "Stream the events of a pane, or of the whole server.",
  details: [
    `Events: ${awaitableEventNames.join(", ")}.`,
    "The last line on stderr is JSON with a `cursor` for --after. Ctrl-C exits 0.",
  ],
  positionals: { target: shared.optionalTarget },
  flags: {
    all: { description: "Watch every pane, and changes to sessions and layouts." },
    until: { description: "Exit 0 after printing this event.", value: eventName, repeat: true },
    after: { description: "Replay the events after this cursor first.", value: cursor },
    timeout: shared.createTimeoutFlag("Exit 124 after this timeout."),
  },
  operations: ["watch"],
  examples: ["phux watch work --until command_finished --timeout 60", "phux watch --all --json"],
  json: { schemas: ["watch"], version: null, isStream: true },
  async run({ target, all, until, after, timeout }, cli) {
    if (all && target !== undefined) throw cli.createUsageError("--all takes no TARGET");
    const remainingMs = await cli.connectWithTimeout(timeout);
    const phux = await cli.connect();
    const signal = createInterruptSignal();
    const events = phux.stream(
      "watch",
      { target, all, after },
      { signal, onNotice: cli.printWarning },
    );

    if (remainingMs === 0) await events.ready;
    const outcome = await consumeEvents(systemClock, events, remainingMs, async (event) => {
      await cli.printReply({ document: event, formatText: () => formatEvent(event) });
      const name = awaitableEventNames.includes(event.event) ? event.event : "unknown";
      return until.includes(name) ? "met" : undefined;
    }).finally(() => {
      const resumeCursor = getResumeCursor(events, after);
      if (resumeCursor.cursor) cli.stderrTrailer = resumeCursor;
    });
    if (outcome === "met") return {};

    const awaited = until.length > 0 ? ` before ${until.join(" or ")}` : "";
    if (outcome === "timed_out") throw new PhuxError("timed_out", `the watch timed out${awaited}`);
    if (signal.aborted) return {};
    if (all) throw new PhuxError("server_disconnected", `the server ended the watch${awaited}`);
    if (awaited) throw new PhuxError("pane_closed", `the pane closed${awaited}`);
    return {};
  },
});

export const verbs = [watch];
