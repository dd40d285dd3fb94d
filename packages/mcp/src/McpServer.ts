// MCP on standard input and output.
import {
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { formatSuggestion } from "@phux/config/Suggestion";
import { limits } from "@phux/protocol/Limits";
import { version } from "@phux/protocol/Version";
import { ToolExecutor } from "./ToolExecutor.ts";
import type { McpDependencies } from "./McpDependencies.ts";
import { instructions } from "./Instructions.ts";
import { listTools, getToolName, tools } from "./ToolList.ts";

const progressIntervalMs = 1000;
const toolsByName = new Map(tools.map((tool) => [getToolName(tool), tool]));

/** Reports a call's elapsed seconds, which also resets the client's call timeout. */
function startProgressReports({ mcpReq }: ServerContext): {
  setMessage(this: void, text: string): void;
  stop(): void;
} {
  const progressToken = mcpReq._meta?.progressToken;
  let message: string | undefined;
  let progress = 0;
  const sendProgress = (): void => {
    const params = { progressToken, progress: ++progress, message };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
  const timer =
    progressToken === undefined ? undefined : setInterval(sendProgress, progressIntervalMs);
  return { setMessage: (text) => void (message = text), stop: () => clearInterval(timer) };
}

function createMcpServer(host: McpDependencies, executor: ToolExecutor): McpServer {
  const mcp = new McpServer({ name: "phux", version }, { instructions });
  // Custom handlers, since `registerTool` would report bad input outside our error envelope.
  const { server } = mcp;
  server.registerCapabilities({ tools: {} });
  server.setRequestHandler("tools/list", () => ({ tools: listTools(host) }));
  server.setRequestHandler("tools/call", ({ params }, context) => {
    const tool = toolsByName.get(params.name);
    if (!tool) {
      const name = params.name.slice(0, 80);
      const message = `unknown tool '${name}'${formatSuggestion(name, [...toolsByName.keys()])}`;
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
    }
    const progressReports = startProgressReports(context);
    const request = { signal: context.mcpReq.signal, reportProgress: progressReports.setMessage };
    return executor
      .executeTool(tool, params.arguments ?? {}, request)
      .finally(() => progressReports.stop());
  });
  return mcp;
}

export interface ServeOptions extends McpDependencies {
  readonly signal: AbortSignal;
  /** Called for each invalid message. */
  readonly onWarning: (message: string) => void;
}

/** Serves until the client leaves or `signal` aborts. Calls in flight are then cancelled. */
export async function serveMcp({ signal, onWarning, ...host }: ServeOptions): Promise<void> {
  const executor = new ToolExecutor(host);
  const transport = new StdioServerTransport(process.stdin, process.stdout, {
    maxBufferSize: limits.requestBytes,
  });
  const serving = serveStdio(() => createMcpServer(host, executor), {
    transport,
    onerror: (error) => onWarning(error.message),
  });
  await new Promise<void>((resolve) => {
    const { onclose } = transport;
    transport.onclose = () => (onclose?.(), resolve());
    signal.addEventListener("abort", () => resolve());
  });
  await serving.close();
  await executor.close();
}
