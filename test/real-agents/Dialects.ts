// The four model APIs, each as a generator of the events of one streamed response.
import { randomUUID } from "node:crypto";

export interface ModelResponse {
  readonly chunks: AsyncIterable<string>;
  readonly text: string;
  readonly call?: { readonly name: string; readonly args: object };
}

type Event = { readonly type?: string } & Record<string, unknown>;
type Dialect = (response: ModelResponse) => AsyncGenerator<Event | "[DONE]">;

const createId = (prefix: string) => `${prefix}_${randomUUID().replaceAll("-", "")}`;
const usage = { input_tokens: 10, output_tokens: 10, total_tokens: 20 };

const streamAnthropicEvents: Dialect = async function* ({ chunks, call }) {
  const message = { id: createId("msg"), type: "message", role: "assistant", model: "scripted" };
  yield { type: "message_start", message: { ...message, content: [], usage } };
  yield { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } };
  for await (const text of chunks) {
    yield { type: "content_block_delta", index: 0, delta: { type: "text_delta", text } };
  }
  yield { type: "content_block_stop", index: 0 };
  if (call) {
    const content_block = { type: "tool_use", id: createId("toolu"), name: call.name, input: {} };
    const delta = { type: "input_json_delta", partial_json: JSON.stringify(call.args) };
    yield { type: "content_block_start", index: 1, content_block };
    yield { type: "content_block_delta", index: 1, delta };
    yield { type: "content_block_stop", index: 1 };
  }
  yield { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage };
  yield { type: "message_stop" };
};

const streamResponsesEvents: Dialect = async function* ({ chunks, text, call }) {
  const response = { id: createId("resp"), usage };
  const item = { type: "message", id: createId("msg"), role: "assistant" };
  const done = "response.output_item.done";
  yield { type: "response.created", response };
  yield { type: "response.output_item.added", item: { ...item, content: [] } };
  for await (const delta of chunks)
    yield { type: "response.output_text.delta", item_id: item.id, delta };
  yield { type: done, item: { ...item, content: [{ type: "output_text", text }] } };
  if (call) {
    const invocation = { name: call.name, arguments: JSON.stringify(call.args) };
    yield { type: done, item: { type: "function_call", call_id: createId("call"), ...invocation } };
  }
  yield { type: "response.completed", response };
};

const streamChatEvents: Dialect = async function* ({ chunks, call }) {
  const head = {
    id: createId("chat"),
    object: "chat.completion.chunk",
    created: 0,
    model: "scripted",
  };
  const createChunk = (delta: object, finish_reason: string | null = null) => ({
    ...head,
    choices: [{ index: 0, delta, finish_reason }],
  });
  for await (const content of chunks) yield createChunk({ role: "assistant", content });
  if (call) {
    const invocation = { name: call.name, arguments: JSON.stringify(call.args) };
    yield createChunk({
      tool_calls: [{ index: 0, id: createId("call"), type: "function", function: invocation }],
    });
  }
  const counts = { prompt_tokens: 10, completion_tokens: 10, total_tokens: 20 };
  yield { ...createChunk({}, call ? "tool_calls" : "stop"), usage: counts };
  yield "[DONE]";
};

const streamGeminiEvents: Dialect = async function* ({ chunks, call }) {
  const createChunk = (part: object, finishReason?: string) => ({
    candidates: [{ content: { role: "model", parts: [part] }, finishReason }],
  });
  for await (const text of chunks) yield createChunk({ text });
  yield createChunk(call ? { functionCall: call } : { text: "" }, "STOP");
};

export const findDialect = (path: string): Dialect | undefined =>
  Object.entries({
    "/messages": streamAnthropicEvents,
    "/responses": streamResponsesEvents,
    "/chat/completions": streamChatEvents,
    ":streamGenerateContent": streamGeminiEvents,
  }).find(([suffix]) => path.endsWith(suffix))?.[1];
