import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect } from "vitest";
import { launcherPath, type Sandbox } from "../support/Sandbox.ts";

type Options = Parameters<Client["callTool"]>[1];

/** The official MCP client, talking to the built `phux mcp`. */
export class McpClient implements AsyncDisposable {
  readonly client = new Client({ name: "test", version: "0" });

  static async open(box: Sandbox, ...flags: string[]): Promise<McpClient> {
    const model = new McpClient();
    const env = box.env as Record<string, string>;
    const args = ["mcp", ...flags];
    await model.client.connect(
      new StdioClientTransport({ command: launcherPath, args, env, cwd: box.home }),
    );
    return model;
  }

  async callTool(name: string, args: Record<string, unknown> = {}, options?: Options) {
    const result = await this.client.callTool({ name: `phux_${name}`, arguments: args }, options);
    expect(result.content).toEqual([{ type: "text", text: expect.any(String) }]);
    const { text } = result.content[0] as { text: string };
    expect(text.length).toBeLessThanOrEqual(20_000);
    const document = JSON.parse(text);
    expect(result.structuredContent).toEqual(document);
    return { failed: Boolean(result.isError), document };
  }

  /** Expects success, and returns the document. */
  async callOk(...call: Parameters<McpClient["callTool"]>) {
    const { failed, document } = await this.callTool(...call);
    expect(failed, `${call[0]} gave ${JSON.stringify(document)}`).toBe(false);
    return document;
  }

  /** Expects a well-formed error. */
  async callFailing(...call: Parameters<McpClient["callTool"]>) {
    const { failed, document } = await this.callTool(...call);
    expect(failed, `${call[0]} gave ${JSON.stringify(document)}`).toBe(true);
    expect(document.remedy).toMatch(/\S/);
    return { ...document.error, document: document.document };
  }

  /** A new session's pane, as `@N`. */
  async createPane(...command: string[]): Promise<string> {
    return (await this.callOk("new", { command })).terminal;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.client.close();
  }
}
