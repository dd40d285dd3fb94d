// Executes a `tools/call`: checks the grant and confirmation, decodes the input, invokes the tool,
// and truncates the result.
import type { CallToolResult } from "@modelcontextprotocol/server";
import { createStrictDecoder } from "@phux/protocol/Decode";
import { limits } from "@phux/protocol/Limits";
import { toPhuxError, errorCodes, PhuxError } from "@phux/protocol/PhuxError";
import { expandHome } from "@phux/runtime/Paths";
import type * as Schema from "effect/Schema";
import { ConnectionPool } from "./ConnectionPool.ts";
import type { McpDependencies } from "./McpDependencies.ts";
import { CallHistory } from "./CallHistory.ts";
import { createInputSchema, getToolName, findExcludingFlag } from "./ToolList.ts";
import { OverflowStore } from "./OverflowStore.ts";
import { type Arguments, type ToolContext, evaluateCondition, type Tool } from "./Tool.ts";

type ToolRequest = Pick<ToolContext, "signal" | "reportProgress">;

const adaptErrorForModel = (error: PhuxError): PhuxError =>
  error.remedy === errorCodes.usage[1]
    ? error.with({ remedy: "see the tool's input schema" })
    : error;

const pathInputs = new Set(["cwd", "path", "repo", "worktree", "archive"]);

/** Expands `~` in path inputs, since no shell does that for a model. */
const expandPathInput = ([name, value]: [string, unknown]): [string, unknown] =>
  pathInputs.has(name) && typeof value === "string" ? [name, expandHome(value)] : [name, value];

export class ToolExecutor {
  readonly #host: McpDependencies;
  readonly #connections: ConnectionPool;
  readonly #overflowStore = new OverflowStore();
  readonly #callHistory = new CallHistory();
  readonly #decoders = new Map<Tool, (args: unknown) => Arguments>();
  readonly #running = new Set<Promise<unknown>>();

  constructor(host: McpDependencies) {
    this.#host = host;
    this.#connections = new ConnectionPool(host.connectToServer);
  }

  executeTool(tool: Tool, rawArguments: Arguments, request: ToolRequest): Promise<CallToolResult> {
    const pendingResult = this.#buildResult(tool, rawArguments, request);
    this.#running.add(pendingResult);
    return pendingResult.finally(() => this.#running.delete(pendingResult));
  }

  /** Lets cancelled calls clean up first, so that no pane of `exec` is left behind. */
  async close(): Promise<void> {
    await Promise.allSettled(this.#running);
    await this.#connections.close();
  }

  async #buildResult(
    tool: Tool,
    rawArguments: Arguments,
    request: ToolRequest,
  ): Promise<CallToolResult> {
    const target =
      typeof rawArguments.target === "string" ? rawArguments.target.slice(0, 80) : undefined;
    const recordOutcome =
      tool.effect === "reads" ? undefined : this.#callHistory.recordCall(getToolName(tool), target);
    const notices: string[] = [];
    const content: CallToolResult["content"] = [];
    const onNotice = (notice: string): void => void notices.push(notice);
    const attachImage = (png: Buffer): void =>
      void content.push({ type: "image", mimeType: "image/png", data: png.toString("base64") });
    let document: object;
    let failure: PhuxError | undefined;
    try {
      document = await this.#invokeTool(tool, this.#validateArguments(tool, rawArguments), {
        ...request,
        onNotice,
        attachImage,
      });
    } catch (cause) {
      const adaptedError = adaptErrorForModel(toPhuxError(cause));
      const error = tool.mapError?.(adaptedError, rawArguments) ?? adaptedError;
      if (!tool.toleratedErrors?.includes(error.code) || !error.document) failure = error;
      document = failure ? { ...error.toJSON(), document: error.document } : error.document!;
    }

    if (notices.length > 0) document = { ...document, notices };
    let text = JSON.stringify(document);
    if (text.length > limits.mcpResultCharacters)
      text = JSON.stringify(this.#overflowStore.truncateDocument(document));
    // Parsed again, since a string slice in the call history would retain the whole long output.
    const structuredContent = JSON.parse(text) as Schema.JsonObject;
    recordOutcome?.({
      result: structuredContent,
      state: !failure ? "succeeded" : failure.code === "cancelled" ? "cancelled" : "failed",
    });
    return {
      content: [{ type: "text", text }, ...content],
      structuredContent,
      ...(failure && { isError: true }),
    };
  }

  #validateArguments(tool: Tool, rawArguments: Arguments): Arguments {
    const excludingFlag = findExcludingFlag(tool, this.#host);
    if (excludingFlag) {
      throw new PhuxError(
        "permission_denied",
        `${getToolName(tool)} is excluded by ${excludingFlag}`,
        {
          remedy: "ask the user to change the flags of `phux mcp`",
        },
      );
    }
    if (evaluateCondition(tool.needsConfirmation, rawArguments) && rawArguments.confirm !== true) {
      throw new PhuxError("confirmation_required", `${getToolName(tool)} needs confirm: true`);
    }
    if (!this.#decoders.has(tool)) {
      this.#decoders.set(
        tool,
        createStrictDecoder(createInputSchema(tool, this.#host), "invalid_argument"),
      );
    }
    // Some models write null for each input that they leave out.
    const present = Object.entries(rawArguments).filter(([, value]) => value !== null);
    const inputs = this.#host.remote ? present : present.map(expandPathInput);
    return this.#decoders.get(tool)!(Object.fromEntries(inputs));
  }

  #invokeTool(
    tool: Tool,
    validArguments: Arguments,
    request: ToolRequest & Pick<ToolContext, "onNotice" | "attachImage">,
  ): Promise<object> {
    const { confirm: _, socket, ...args } = validArguments as Arguments & { socket?: string };
    return tool.invokeTool(args, {
      ...request,
      useServer: async (use) => {
        const phux = await this.#connections.getConnection(
          socket,
          evaluateCondition(tool.startsServer, args),
        );
        return use(phux.withSignal(request.signal));
      },
      socket,
      dependencies: this.#host,
      overflowStore: this.#overflowStore,
      callHistory: this.#callHistory,
    });
  }
}
