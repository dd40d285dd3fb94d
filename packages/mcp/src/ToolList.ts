// The `tools/list` result. It is in the model's context on every turn, so keep it small.
import type { Tool as ListedTool } from "@modelcontextprotocol/server";
import { toJsonSchema } from "@phux/protocol/Decode";
import { optional, OptionalTarget, Target } from "@phux/protocol/Fields";
import * as Schema from "effect/Schema";
import * as SchemaAST from "effect/SchemaAST";
import type { ToolFilter } from "./McpDependencies.ts";
import type { Fields, Tool } from "./Tool.ts";
import { agentTools } from "./tools/agent.ts";
import { doctorTools } from "./tools/doctor.ts";
import { execTools } from "./tools/exec.ts";
import { inputTools } from "./tools/input.ts";
import { inventoryTools } from "./tools/inventory.ts";
import { killTools } from "./tools/kill.ts";
import { launchTools } from "./tools/launch.ts";
import { layoutTools } from "./tools/layout.ts";
import { mcpTools } from "./tools/mcp.ts";
import { metadataTools } from "./tools/metadata.ts";
import { pluginTools } from "./tools/plugin.ts";
import { processTools } from "./tools/process.ts";
import { resourceTools } from "./tools/resource.ts";
import { runTools } from "./tools/run.ts";
import { serverTools } from "./tools/server.ts";
import { snapshotTools } from "./tools/snapshot.ts";
import { spawnTools } from "./tools/spawn.ts";
import { terminalTools } from "./tools/terminal.ts";
import { viewTools } from "./tools/view.ts";
import { waitTools } from "./tools/wait.ts";
import { watchTools } from "./tools/watch.ts";
import { workspaceTools } from "./tools/workspace.ts";
import { worktreeTools } from "./tools/worktree.ts";

export const tools: readonly Tool[] = [
  ...runTools,
  ...execTools,
  ...inputTools,
  ...waitTools,
  ...snapshotTools,
  ...watchTools,
  ...processTools,
  ...inventoryTools,
  ...spawnTools,
  ...killTools,
  ...agentTools,
  ...launchTools,
  ...layoutTools,
  ...metadataTools,
  ...viewTools,
  ...worktreeTools,
  ...resourceTools,
  ...terminalTools,
  ...workspaceTools,
  ...pluginTools,
  ...serverTools,
  ...doctorTools,
  ...mcpTools,
];

export const getToolName = (tool: Tool): string => `phux_${tool.name}`;

/** Returns the `phux mcp` flag that excludes `tool`, or undefined if the tool is offered. */
export function findExcludingFlag(
  tool: Tool,
  { grants = [], remote, sets }: ToolFilter,
): string | undefined {
  const { requirement } = tool;
  const set = sets && tool.set;
  if (set && !sets.includes(set)) return "--tools";
  if (requirement === "machine" && remote) return "--machine";
  if (requirement === "adapter" || grants.length === 0) return undefined;
  const heldRights = grants.flatMap(({ rights }) => rights);
  return requirement !== "machine" && requirement.every((right) => heldRights.includes(right))
    ? undefined
    : "--grant";
}

const Confirm = Schema.Boolean.annotate({ description: "True only if the user agreed to this." });

/** A grant or a remote machine fixes the server, so the `socket` input is then omitted. */
export function createInputSchema(
  tool: Tool,
  { grants, remote }: ToolFilter,
): Schema.Struct<Fields> {
  const { fields, needsConfirmation, isServerless } = tool;
  return Schema.Struct<Fields>({
    ...fields,
    ...(needsConfirmation && { confirm: needsConfirmation === true ? Confirm : optional(Confirm) }),
    ...(!isServerless && !grants?.length && !remote && { socket: optional(Schema.NonEmptyString) }),
  });
}

/** The instructions explain selectors, so each tool omits these descriptions. */
const selectorDescriptions = new Set(
  [Target, OptionalTarget].map(({ ast }) => SchemaAST.resolveDescription(ast)),
);

/** Omits patterns and limits far above real use. They are still enforced when decoding. */
function isOmittedKeyword(keyword: string, value: unknown): boolean {
  if (keyword === "description") return selectorDescriptions.has(value as string);
  if (keyword === "pattern") return typeof value === "string";
  if (typeof value !== "number") return false;
  if (/^(min|max)(Length|Items|Properties)$/.test(keyword)) return true;
  return keyword === "minimum" ? value < 1 : keyword === "maximum" && value > 100_000;
}

export const listTools = (filter: ToolFilter = {}): ListedTool[] =>
  tools
    .filter((tool) => !findExcludingFlag(tool, filter))
    .map((tool) => {
      const schema = toJsonSchema(createInputSchema(tool, filter), { strict: true });
      const compactJson = JSON.stringify(schema, (keyword, value: unknown) =>
        isOmittedKeyword(keyword, value) ? undefined : value,
      );
      return {
        name: getToolName(tool),
        description: tool.description,
        inputSchema: { properties: {}, ...JSON.parse(compactJson) } as ListedTool["inputSchema"],
        annotations:
          tool.effect === "reads"
            ? { readOnlyHint: true }
            : { destructiveHint: tool.effect === "destroys" },
      };
    });
