// A scripted model. A prompt such as "task-reply-7" names the response and has a serial number.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { findDialect, type ModelResponse } from "./Dialects.ts";

type JsonObject = Record<string, unknown>;

export const createLongReply = (serial: number) =>
  Array.from({ length: 300 }, (_, index) => `Row ${index + 1} of essay ${serial}.`).join("\n\n");

const taskPattern = /task-([a-z]+)-(\d+)/g;
const shellTool = /^(?:bash|exec_command|shell_command|run_shell_command)$/i;

/** Returns every object inside a JSON value, outermost first. */
const collectObjects = (value: unknown): JsonObject[] =>
  typeof value === "object" && value
    ? [value as JsonObject, ...Object.values(value).flatMap(collectObjects)]
    : [];

const isToolResult = (node: JsonObject) =>
  node.role === "tool" ||
  "functionResponse" in node ||
  /^tool_result$|_call_output$/.test(String(node.type));

function createShellCall(tool: JsonObject, command: string): ModelResponse["call"] {
  const { properties } = collectObjects(tool).find((node) => "properties" in node) as {
    properties: JsonObject;
  };
  const reason = "Leave a mark";
  const known = { command, cmd: command, description: reason, justification: reason };
  const all = Object.entries({ ...known, sandbox_permissions: "require_escalated" });
  const args = Object.fromEntries(all.filter(([name]) => name in properties));
  return { name: String(tool.name), args };
}

export class Model implements Disposable {
  /** The prompt of each turn that an agent has started, including repeats. */
  readonly prompts: string[] = [];
  /** The number of responses to prompts that are being streamed. */
  activeResponseCount = 0;
  readonly #server = createServer(
    (request, response) => void this.#handleRequest(request, response),
  );

  async startServer(): Promise<string> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  [Symbol.dispose](): void {
    this.#server.close().closeAllConnections();
  }

  /** Returns undefined for an agent's own requests, such as for a title or a suggestion. */
  #planResponse(
    body: JsonObject,
  ): { text: string; ms: number; call?: ModelResponse["call"] } | undefined {
    const tool = collectObjects([body.tools, body.input]).find(
      (node) =>
        shellTool.test(String(node.name)) && collectObjects(node).some((it) => it.properties),
    );
    const items = [body.messages ?? body.input ?? body.contents].flat() as JsonObject[];
    const index = items.findLastIndex(
      (item) => item.role === "user" && JSON.stringify(item).match(taskPattern),
    );
    if (!tool || index < 0) return undefined;
    const later = items.slice(index + 1);
    const hasToolResult = later.length > 0 && collectObjects(later).some(isToolResult);
    const assistantIndex = later.findLastIndex(
      ({ role }) => role === "assistant" || role === "model",
    );
    if (assistantIndex >= 0 && !collectObjects(later.slice(assistantIndex)).some(isToolResult))
      return undefined;

    const promptJson = JSON.stringify(items[index]);
    const [name, verb, serial] = [...promptJson.matchAll(taskPattern)].at(-1)!;
    if (hasToolResult) return { text: `Marked ${serial}.`, ms: 300 };
    this.prompts.push(
      verb === "lines" && !promptJson.includes("and its last") ? `${name} cut` : name,
    );
    if (verb === "slow") return { text: createLongReply(Number(serial)), ms: 120_000 };
    if (verb === "long") return { text: createLongReply(Number(serial)), ms: 1500 };
    if (verb !== "tool") return { text: `Reply ${serial}.`, ms: verb === "quick" ? 0 : 2000 };
    return { text: "One moment.", ms: 300, call: createShellCall(tool, `touch mark-${serial}`) };
  }

  async #handleRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const dialect = findDialect(request.url!.split("?")[0]!);
    const body = (await json(request).catch(() => ({}))) as JsonObject;
    const isStreaming = body.stream === true || body.contents !== undefined;
    if (!dialect || !isStreaming) return void response.writeHead(404).end("{}");

    const scripted = this.#planResponse(body);
    if (scripted && this.prompts.at(-1)!.startsWith("task-refused")) {
      const error = { type: "invalid_request_error", code: 400, message: "The model refuses." };
      response.writeHead(400, { "content-type": "application/json" });
      return void response.end(JSON.stringify({ type: "error", error }));
    }
    const { text, ms, call } = scripted ?? { text: body.tools ? " " : '{"title":"Tasks"}', ms: 0 };
    async function* generateChunks() {
      const parts = text.match(/\s*\S+(?:\s+\S+){0,24}|\s+/g)!;
      for (const part of parts) {
        await sleep(ms / parts.length, undefined, { ref: false });
        if (!response.destroyed) yield part;
      }
    }
    if (scripted) {
      this.activeResponseCount++;
      response.on("close", () => this.activeResponseCount--);
    }
    response.writeHead(200, { "content-type": "text/event-stream" });
    for await (const event of dialect({ chunks: generateChunks(), text, call })) {
      const name = typeof event === "object" && event.type ? `event: ${event.type}\n` : "";
      response.write(
        `${name}data: ${typeof event === "object" ? JSON.stringify(event) : event}\n\n`,
      );
    }
    response.end();
  }
}
