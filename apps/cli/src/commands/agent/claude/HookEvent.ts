import * as Schema from "effect/Schema";

const OptionalString = Schema.optionalKey(Schema.NullOr(Schema.String));

/** The fields of a Claude hook event that phux reads. Claude adds fields, so others are allowed. */
const HookEvent = Schema.StructWithRest(
  Schema.Struct({
    hook_event_name: Schema.String,
    session_id: OptionalString,
    prompt: OptionalString,
    tool_name: OptionalString,
    notification_type: OptionalString,
    /** Present only in a sub-agent. */
    agent_id: OptionalString,
  }),
  [Schema.Record(Schema.String, Schema.Json)],
);
export type HookEvent = typeof HookEvent.Type;

export const decodeHookEvent = Schema.decodeUnknownSync(Schema.fromJsonString(HookEvent));
