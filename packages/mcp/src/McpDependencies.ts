// The functions that the CLI provides to the MCP server.
import type { Phux, ScreenState } from "@phux/client";
import type { Archive } from "@phux/protocol/Archive";
import type { Grant } from "@phux/protocol/Grant";

/** Decides which tools are offered. */
export interface ToolFilter {
  /** An empty or absent list means all rights. */
  readonly grants?: readonly Grant[];
  /** The server is on another machine. */
  readonly remote?: boolean;
  /** Default: every set of tools. */
  readonly sets?: readonly string[] | undefined;
}

/** An undefined `socket` selects the server that `phux mcp` was started for. */
export interface McpDependencies extends ToolFilter {
  /** Opens a new connection, restricted to `grants`. */
  readonly connectToServer: (socket: string | undefined, start: boolean) => Promise<Phux>;
  readonly resolveSocketPath: (socket: string | undefined) => string;
  readonly runDoctor: (socket: string | undefined) => Promise<object>;
  readonly renderPng: (screen: ScreenState) => Promise<Buffer>;
  readonly inspectWorkspace: (path: string | undefined) => Promise<object>;
  readonly readArchive: (file: string) => Promise<unknown>;
  readonly writeArchive: (file: string, archive: Archive) => Promise<void>;
}
