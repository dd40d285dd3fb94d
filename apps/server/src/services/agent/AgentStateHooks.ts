import { EventJournal } from "@phux/substrate/events/EventJournal";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { HookDispatcher } from "../HookDispatcher.ts";

/** Fires the user's `agent-state-changed` hook for the state changes of local agents. */
export const agentStateHooksLayer = Layer.effectDiscard(
  Effect.gen(function* () {
    const hooks = yield* HookDispatcher.Service;
    (yield* EventJournal.Service).onAppend(({ event, subject }) => {
      if (event.event !== "agent_state" || subject.satellite) return;
      const [from, to] = [event.from ?? "unknown", event.state ?? "unknown"];
      if (from === to) return;
      hooks.fireHook("agent-state-changed", {
        "terminal-id": event.terminal.slice(1),
        "agent-kind": event.kind,
        "agent-name": event.name,
        from,
        to,
      });
    });
  }),
);
