import { formatSuggestion } from "@phux/config/Suggestion";
import { eventNames } from "@phux/protocol/EventNames";
import { WatchEvent } from "@phux/protocol/Events";
import { createIntRange, defineDocument, optional } from "@phux/protocol/Fields";
import { PhuxError } from "@phux/protocol/PhuxError";
import { systemClock } from "@phux/runtime/Clock";
import { consumeEvents, getResumeCursor } from "@phux/runtime/WatchLoop";
import * as Schema from "effect/Schema";
import { createTimeoutField, defineTool, deriveToolTraits, getInputFields } from "../Tool.ts";

const watchDefaults = { seconds: 10, events: 100 };

const WatchResult = defineDocument({
  outcome: Schema.Literals(["met", "max_events", "timed_out", "closed"]),
  events: Schema.Array(WatchEvent),
  count: Schema.Int,
  cursor: optional(Schema.String),
  cursor_void: Schema.Boolean,
});

const watch = defineTool({
  ...deriveToolTraits("watch"),
  description:
    "Collect the events of a pane, or with no target of the whole server. Pass `cursor` as `after` to miss none.",
  set: "panes",
  output: WatchResult,
  fields: {
    ...getInputFields("watch", "all"),
    until: optional(Schema.Array(Schema.String), "Stop at one of these, such as command_finished."),
    max_events: optional(createIntRange(1, 10_000), `Default ${watchDefaults.events}.`),
    timeout_secs: createTimeoutField(`Default ${watchDefaults.seconds}.`, 0),
  },
  invokeTool(
    { target, after, until = [], max_events = watchDefaults.events, timeout_secs },
    context,
  ) {
    const unknown = until.find((name) => !(eventNames as readonly string[]).includes(name));
    if (unknown !== undefined) {
      const message = `unknown event '${unknown}'${formatSuggestion(unknown, eventNames)}`;
      throw new PhuxError("unknown_event_name", message, {
        remedy: `use ${eventNames.join(", ")}`,
      });
    }
    return context.useServer(async (phux) => {
      const input = { target, after, all: target === undefined };
      const stream = phux.stream("watch", input, { onNotice: context.onNotice });
      await stream.ready;
      const events: WatchEvent[] = [];
      const timeoutMs = (timeout_secs ?? watchDefaults.seconds) * 1000;
      const outcome = await consumeEvents(systemClock, stream, timeoutMs, (event) => {
        context.reportProgress(`${events.push(event)}: ${event.event}`);
        if (until.includes(event.event)) return "met";
        return events.length === max_events ? "max_events" : undefined;
      });
      return {
        schema_version: 1,
        outcome,
        events,
        count: events.length,
        ...getResumeCursor(stream, after),
      };
    });
  },
});

export const watchTools = [watch];
