import { listTools, getToolName, tools as records } from "../../packages/mcp/src/ToolList.ts";
import { toolSets } from "../../packages/mcp/src/ToolSets.ts";
import { catalog } from "../../packages/protocol/src/Catalog.ts";
import { toJsonSchema } from "../../packages/protocol/src/Decode.ts";
import type { Operation } from "../../packages/protocol/src/Operation.ts";
import {
  formatCode,
  formatCodeList,
  renderContents,
  renderPage,
  escapeMarkdown,
  renderTable,
} from "./Markdown.ts";

type ToolDefinition = ReturnType<typeof listTools>[number];

interface JsonSchema {
  readonly type?: string;
  readonly description?: string;
  readonly enum?: readonly unknown[];
  readonly anyOf?: readonly JsonSchema[];
  readonly items?: JsonSchema;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly required?: readonly string[];
}

function formatType(schema: JsonSchema): string {
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.anyOf) return [...new Set(schema.anyOf.map(formatType))].join(" | ");
  if (!schema.items) return schema.type ?? "JSON";
  const item = formatType(schema.items);
  return item.includes("|") ? `(${item})[]` : `${item}[]`;
}

const formatFieldName = ({ required = [] }: JsonSchema, name: string): string =>
  required.includes(name) ? name : `${name}?`;

const renderInputTable = (schema: JsonSchema): string =>
  renderTable(
    ["Input", "Type", "Meaning"],
    Object.entries(schema.properties ?? {}).map(([name, field]) => [
      formatCode(formatFieldName(schema, name)),
      formatCode(formatType(field)),
      field.description ?? "",
    ]),
  );

/** Formats the field names of each variant of a document. */
const formatFieldNames = (schema: JsonSchema): string =>
  (schema.anyOf ?? [schema])
    .map((variant) =>
      formatCode(
        `{${Object.keys(variant.properties ?? {})
          .map((name) => formatFieldName(variant, name))
          .join(", ")}}`,
      ),
    )
    .join(" or ");

const surfaceLabels: Readonly<Record<string, string>> = {
  cli: "the CLI",
  sdk: "the SDK's named methods",
  mcp: "MCP",
};

function renderOperation([name, operation]: [string, Operation]): string[] {
  const { description, rights, scope, lostReply, errors, stream } = operation;
  const output = toJsonSchema(operation.output) as JsonSchema;
  const outputSummary = (output.anyOf?.length ?? 1) > 3 ? "events" : formatFieldNames(output);
  return [
    `## ${name}`,
    escapeMarkdown(description),
    renderInputTable(toJsonSchema(operation.input) as JsonSchema),
    [
      `- ${stream ? "Streams" : "Returns"} ${outputSummary} ([schema](../../spec/schemas/operations/${name}.json)).`,
      `- Needs ${formatCodeList(rights)}${scope ? " on the whole server" : ""}. Lost reply: ${formatCode(lostReply)}.`,
      ...(errors?.length ? [`- Errors: ${formatCodeList(errors)}.`] : []),
      ...Object.entries(operation.surfaces).flatMap(([surface, reason]) =>
        reason === true ? [] : `- Not in ${surfaceLabels[surface]}. ${reason}`,
      ),
    ].join("\n"),
  ];
}

export const renderOperationsPage = (): string =>
  renderPage("Operations", [
    "The server's operations, by the names that the wire and the SDK's `call` and `stream` use. A `?` " +
      "marks a field that may be absent. Each can also fail with the [errors](errors.md) of " +
      "transport, rights, input and selectors. When a reply is lost, a client either sends the " +
      "request again (`repeat`) or fails with the code that is shown.",
    renderContents(Object.keys(catalog)),
    ...Object.entries<Operation>(catalog).flatMap(renderOperation),
  ]);

function formatToolRow({
  name,
  description = "",
  inputSchema,
  annotations,
}: ToolDefinition): string[] {
  const schema = inputSchema as JsonSchema;
  const inputs = Object.keys(schema.properties ?? {}).filter((field) => field !== "socket");
  const writes = annotations?.destructiveHint ? "destructive" : "edits";
  const effect = annotations?.readOnlyHint ? "read-only" : writes;
  return [
    formatCode(name),
    description,
    formatCodeList(inputs.map((field) => formatFieldName(schema, field))),
    effect,
  ];
}

const formatListSize = (tools: readonly ToolDefinition[]): string =>
  `${tools.length} tools, ${Buffer.byteLength(JSON.stringify(tools)).toLocaleString("en")} bytes`;

export function renderMcpPage(): string {
  const tools = listTools();
  const sets = new Map(records.map((tool) => [getToolName(tool), tool.set]));
  return renderPage("MCP tools", [
    `[\`phux mcp\`](../mcp.md) offers ${formatListSize(tools)} as the JSON of \`tools/list\`, or the sets ` +
      "that `--tools` names. `phux mcp --schema` prints each input's type and meaning. A `?` marks " +
      "an input that may be left out, and every tool that reaches a server also takes `socket?`.",
    ...[...toolSets, undefined].flatMap((set) => {
      const members = tools.filter(({ name }) => sets.get(name) === set);
      return [
        `## ${set ?? "With every set"} (${formatListSize(members)})`,
        renderTable(["Tool", "Does", "Inputs", "Annotation"], members.map(formatToolRow)),
      ];
    }),
  ]);
}
