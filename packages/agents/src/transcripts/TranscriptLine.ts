// One JSON line of a Claude or Codex transcript. The agents own these formats, so only the fields
// that phux reads are declared, all of them are optional, and other fields are ignored.
import * as Option from "effect/Option";
import * as Schema from "effect/Schema";

const OptionalString = Schema.optional(Schema.NullOr(Schema.String));

const Message = Schema.Struct({
  role: OptionalString,
  type: OptionalString,
  /** Parts without text are tool calls, tool results, images or reasoning. */
  content: Schema.optional(
    Schema.NullOr(Schema.Union([Schema.String, Schema.Array(Schema.Unknown)])),
  ),
  stop_reason: OptionalString,
});

const Line = Schema.Struct({
  timestamp: OptionalString,
  /** True for a line of a Claude sub-agent. */
  isSidechain: Schema.optional(Schema.NullOr(Schema.Boolean)),
  /** Written by Claude. */
  message: Schema.optional(Schema.NullOr(Message)),
  /** Written by Codex. */
  payload: Schema.optional(Schema.NullOr(Message)),
});

const decodeLine = Schema.decodeUnknownOption(Schema.fromJsonString(Line));
const isTextPart = Schema.is(Schema.Struct({ text: Schema.String }));

export interface TranscriptMessage {
  /** NaN if the line has no timestamp. */
  readonly atMs: number;
  readonly role: string | undefined;
  readonly text: string;
  /** Claude marks the last message of a turn. */
  readonly isEndOfTurn: boolean;
  /** Codex ends a turn with a separate event. */
  readonly isTaskComplete: boolean;
}

/** Returns undefined for a line that is truncated, has another shape, or is a sub-agent's. */
export function parseTranscriptLine(json: string): TranscriptMessage | undefined {
  const line = Option.getOrUndefined(decodeLine(json));
  const message = line?.message ?? line?.payload;
  if (!line || !message || line.isSidechain) return undefined;
  const { content } = message;
  const texts =
    typeof content === "string" ? [content] : content?.filter(isTextPart).map(({ text }) => text);
  return {
    atMs: Date.parse(line.timestamp ?? ""),
    role: message.role ?? undefined,
    text: texts?.join("\n\n") ?? "",
    isEndOfTurn: message.stop_reason === "end_turn",
    isTaskComplete: message.type === "task_complete",
  };
}
