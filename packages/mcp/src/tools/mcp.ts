import { optional } from "@phux/protocol/Fields";
import * as Schema from "effect/Schema";
import { CallDetails, CallList } from "../CallHistory.ts";
import { OmittedPage } from "../OverflowStore.ts";
import { defineTool } from "../Tool.ts";

/** These tools read only the memory of this process. */
const inMemory = {
  operations: [],
  effect: "reads",
  requirement: "adapter",
  isServerless: true,
} as const;

export const mcpTools = [
  defineTool({
    name: "more",
    description: "Read or search the whole of a field that a result lists under `omitted`.",
    output: OmittedPage,
    fields: {
      id: Schema.String,
      offset: optional(Schema.Natural, "In characters. Default 0."),
      find: optional(Schema.NonEmptyString, "Give only lines with this text, and their offsets."),
    },
    ...inMemory,
    invokeTool: async (page, { overflowStore }) => overflowStore.readOmitted(page),
  }),
  defineTool({
    name: "operation_status",
    description:
      "List your latest calls that had effects, or give the result of one, even if cancelled.",
    output: Schema.Union([CallList, CallDetails]),
    fields: { id: optional(Schema.Natural) },
    ...inMemory,
    invokeTool: async ({ id }, { callHistory }) =>
      id === undefined ? callHistory.listCalls() : callHistory.getCall(id),
  }),
];
