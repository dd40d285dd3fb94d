import { defineDocument } from "@phux/protocol/Fields";
import * as Schema from "effect/Schema";

export const mcpDocuments = {
  "mcp.schema": defineDocument({
    tools: Schema.Array(Schema.Record(Schema.String, Schema.Unknown)).annotate({
      description: "The tools, in the format of MCP's `tools/list`.",
    }),
  }),
  "mcp.skill": defineDocument({ instructions: Schema.String }),
};
