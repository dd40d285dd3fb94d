import * as Schema from "effect/Schema";
import { formatSuggestion } from "./Suggestion.ts";
import { Argv, defineList, defineSetting, Text } from "./TomlFields.ts";

/** The context keys of each event. */
export const hookEvents = {
  "after-new-pane": ["terminal-id", "session"],
  "pane-exit": ["terminal-id", "exit-code"],
  "client-attached": ["client-id", "session"],
  "client-detached": ["client-id", "session"],
  "focus-changed": ["client-id", "terminal-id"],
  "agent-state-changed": ["terminal-id", "agent-kind", "agent-name", "from", "to"],
} as const;

export type HookEvent = keyof typeof hookEvents;

/** A null or absent key matches no clause and sets no variable. */
export type HookContext<Event extends HookEvent = HookEvent> = {
  readonly [Key in (typeof hookEvents)[Event][number]]?: string | number | null;
};

export const prefixClauseSuffix = "-startswith";

const expected = '"noop" or { kind = "run", command = ... }';

const Action = Schema.Union([
  Schema.Literal("noop").annotate({ message: `expected ${expected}` }),
  Schema.Struct({ kind: Schema.Literal("noop") }),
  Schema.Struct({ kind: Schema.Literal("run"), command: Schema.Union([Text, Argv]) }),
]).annotate({
  description:
    '`"noop"`, or `{ kind = "run", command = ... }`. A string runs under /bin/sh, an array directly.',
  expected,
});

function createClausesSchema(event: HookEvent) {
  const allowed = hookEvents[event].flatMap((key): string[] => [key, key + prefixClauseSuffix]);
  return Schema.Record(Schema.String, Schema.Union([Schema.String, Schema.Int])).check(
    Schema.makeFilter((clauses: object) =>
      Object.keys(clauses)
        .filter((key) => !allowed.includes(key))
        .map((key) => ({ path: [key], issue: `unknown key${formatSuggestion(key, allowed)}` })),
    ),
  );
}

export const defineHookList = (event: HookEvent, trigger: string) =>
  defineList(
    Schema.Struct({
      when: defineSetting(
        createClausesSchema(event),
        {},
        'Clauses that must all hold: `KEY = VALUE`, `KEY = "*"` or `KEY-startswith = PREFIX`.',
      ),
      action: Action,
    }),
    `Runs when ${trigger}. Context: ${hookEvents[event].join(", ")}.`,
  );
