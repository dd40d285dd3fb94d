import type { McpDependencies } from "@phux/mcp/McpDependencies";
import { toolSets } from "@phux/mcp/ToolSets";
import { parseGrants } from "@phux/protocol/Grant";
import { getDefaultSocketDirectory, guessRuntimeDirectory } from "@phux/runtime/Paths";
import type { Context } from "../../Context.ts";
import * as values from "../../parser/Values.ts";
import { createInterruptSignal } from "../../terminal/InterruptSignal.ts";
import { defineVerb } from "../Verb.ts";

/** MCP clients start their servers with a reduced environment that may lack XDG_RUNTIME_DIR. */
function restoreRuntimeDirectory(): void {
  if (process.env.XDG_RUNTIME_DIR || process.env.PHUX_SOCKET) return;
  const directory = guessRuntimeDirectory(
    `/run/user/${process.getuid!()}`,
    getDefaultSocketDirectory(),
  );
  if (directory) process.env.XDG_RUNTIME_DIR = directory;
}

function createMcpDependencies(cli: Context): McpDependencies {
  const importArchiveFile = () => import("@phux/workspace/ArchiveFile");
  return {
    connectToServer: (socket, start) => cli.createChildContext(socket).connect({ start }),
    resolveSocketPath: (socket) => cli.createChildContext(socket).socket,
    runDoctor: async (socket) =>
      (await import("../doctor/Doctor.ts")).runDoctorChecks(cli.createChildContext(socket)),
    renderPng: async (screen) =>
      (await (await import("@phux/recording/Screenshot")).renderScreenshot(screen)).png,
    inspectWorkspace: async (path) =>
      (await import("@phux/workspace/Repository")).inspectWorkspace(path),
    readArchive: async (file) => (await importArchiveFile()).readArchive(file),
    writeArchive: async (file, archive) => (await importArchiveFile()).writeArchive(file, archive),
  };
}

const mcp = defineVerb({
  path: "mcp",
  summary: "Run an MCP server with the phux tools on standard input and output.",
  details: [
    "`phux-mcp` is an alias. With --grant, only the tools that the grant allows are listed, " +
      "excluding any that access another server, files or plugins.",
  ],
  flags: {
    tools: {
      description: `List only this tool set, to reduce the model's context: ${toolSets.join(", ")}.`,
      value: values.defineChoice("SET", toolSets),
      repeat: true,
    },
    schema: { description: "Print the tools and their input schemas as JSON, and exit." },
    skill: { description: "Print the server's instructions for the model, and exit." },
  },
  exclusive: [["schema", "skill"]],
  operations: [],
  examples: ["phux mcp --grant inventory,observe@global", "phux mcp --schema | jq '.tools[].name'"],
  json: { schemas: ["mcp.schema", "mcp.skill"] },
  async run(args, cli) {
    const toolFilter = {
      grants: parseGrants(cli.grants ?? []),
      remote: cli.machine !== undefined,
      sets: args.tools.length > 0 ? args.tools : undefined,
    };
    if (args.skill) {
      const { instructions } = await import("@phux/mcp/Instructions");
      return { document: { schema_version: 1, instructions }, formatText: () => instructions };
    }
    if (args.schema) {
      const { listTools } = await import("@phux/mcp/ToolList");
      const document = { schema_version: 1 as const, tools: listTools(toolFilter) };
      return { document, formatText: () => JSON.stringify(document, null, 2) };
    }

    restoreRuntimeDirectory();
    const { serveMcp } = await import("@phux/mcp/McpServer");
    await serveMcp({
      ...createMcpDependencies(cli),
      ...toolFilter,
      signal: createInterruptSignal(),
      onWarning: cli.printWarning,
    });
    return {};
  },
});

export const verbs = [mcp];
