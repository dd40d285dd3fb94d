import { expect, it } from "vitest";
import { parseTranscriptLine } from "../src/transcripts/TranscriptLine.ts";

const parseValue = (value: unknown) => parseTranscriptLine(JSON.stringify(value));

it("reads the text parts of a message, ignoring unknown fields and other parts", () => {
  const content = [{ type: "text", text: "a" }, { type: "tool_use" }, null, { text: "b" }];
  const message = { role: "assistant", content, stop_reason: null, usage: {} };
  expect(parseValue({ timestamp: new Date(5), uuid: "x", message })).toEqual({
    atMs: 5,
    role: "assistant",
    text: "a\n\nb",
    isEndOfTurn: false,
    isTaskComplete: false,
  });
});

it("reads a Codex event that has no content", () => {
  const payload = { type: "task_complete", content: null };
  expect(parseValue({ payload })).toMatchObject({ text: "", isTaskComplete: true });
});

it.each([
  '{"message":{"role":"us',
  "null",
  '{"message":"text"}',
  '{"message":{"role":5}}',
  '{"isSidechain":true,"message":{"role":"user"}}',
])("skips the line %s", (line) => {
  expect(parseTranscriptLine(line)).toBeUndefined();
});
