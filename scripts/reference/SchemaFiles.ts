import { cliDocuments } from "../../apps/cli/src/commands/Documents.ts";
import { getToolName, tools } from "../../packages/mcp/src/ToolList.ts";
import { catalog } from "../../packages/protocol/src/Catalog.ts";
import { toJsonSchema } from "../../packages/protocol/src/Decode.ts";
import { WatchEvent } from "../../packages/protocol/src/Events.ts";
import type { Operation } from "../../packages/protocol/src/Operation.ts";
import * as Wire from "../../packages/protocol/src/Wire.ts";

const $schema = "https://json-schema.org/draft/2020-12/schema";
const pageWidth = 100;

/** Formats JSON, keeping each value on one line if it fits in `pageWidth`. */
function formatJson(value: unknown, indent = "", prefixWidth = 0): string {
  const flat = JSON.stringify(value);
  const fits = indent.length + prefixWidth + flat.length < pageWidth;
  if (fits || typeof value !== "object" || value === null) return flat;
  const inner = `${indent}  `;
  const lines = Object.entries(value).map(([key, item]) => {
    const label = Array.isArray(value) ? "" : `${JSON.stringify(key)}: `;
    return inner + label + formatJson(item, inner, label.length);
  });
  return `${flat[0]}\n${lines.join(",\n")}\n${indent}${flat.at(-1)}`;
}

/** The operation's input and output are `#/$defs/input` and `#/$defs/output`. */
function createOperationSchema(title: string, { description, input, output }: Operation): object {
  const { $defs: inputDefinitions, ...inputSchema } = toJsonSchema(input, { strict: true });
  const { $defs: outputDefinitions, ...outputSchema } = toJsonSchema(output);
  const shared = { ...(inputDefinitions as object), ...(outputDefinitions as object) };
  return { title, description, $defs: { input: inputSchema, output: outputSchema, ...shared } };
}

export function renderSchemaFiles(): [name: string, text: string][] {
  const schemas: Record<string, object> = {
    event: toJsonSchema(WatchEvent),
    error: toJsonSchema(Wire.ErrorDocument),
    hello: toJsonSchema(Wire.Hello),
    "client-message": toJsonSchema(Wire.ClientMessage),
    "server-message": toJsonSchema(Wire.ServerMessage),
  };
  for (const [name, operation] of Object.entries<Operation>(catalog)) {
    schemas[`operations/${name}`] = createOperationSchema(name, operation);
  }
  for (const [name, schema] of Object.entries(cliDocuments)) {
    schemas[`cli/${name}`] = { title: name, ...(toJsonSchema(schema) as object) };
  }
  for (const tool of tools) {
    if (tool.operations.some((op) => catalog[op].output === tool.output)) continue;
    schemas[`mcp/${tool.name}`] = {
      title: getToolName(tool),
      ...(toJsonSchema(tool.output) as object),
    };
  }
  return Object.entries(schemas).map(([name, schema]) => [
    `${name}.json`,
    `${formatJson({ $schema, ...schema })}\n`,
  ]);
}
