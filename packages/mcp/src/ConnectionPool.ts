import type { Phux } from "@phux/client";
import type { PhuxError } from "@phux/protocol/PhuxError";
import type { McpDependencies } from "./McpDependencies.ts";

/** Any error other than `no_server` also shows that a server is running. */
const isServerRunning = (connection: Promise<Phux>): Promise<boolean> =>
  connection
    .then((phux) => phux.status())
    .then(
      () => true,
      (error: PhuxError) => error.code !== "no_server",
    );

/** One connection to each server, opened on first use. */
export class ConnectionPool {
  readonly #connectToServer: McpDependencies["connectToServer"];
  readonly #connections = new Map<string | undefined, Promise<Phux>>();

  constructor(connectToServer: McpDependencies["connectToServer"]) {
    this.#connectToServer = connectToServer;
  }

  /** If `shouldStart` is true and no server is running, starts one. */
  async getConnection(socket: string | undefined, shouldStart: boolean): Promise<Phux> {
    const connection = this.#connections.get(socket) ?? this.#openConnection(socket, false);
    if (!shouldStart || (await isServerRunning(connection))) return connection;
    // A concurrent call may be starting it already.
    const newer = this.#connections.get(socket);
    return newer && newer !== connection
      ? this.getConnection(socket, shouldStart)
      : this.#openConnection(socket, true);
  }

  async close(): Promise<void> {
    await Promise.allSettled(
      [...this.#connections.values()].map(async (connection) => (await connection).close()),
    );
  }

  #openConnection(socket: string | undefined, shouldStart: boolean): Promise<Phux> {
    const opening = this.#connectToServer(socket, shouldStart);
    this.#connections.set(socket, opening);
    opening.catch(
      () => this.#connections.get(socket) === opening && this.#connections.delete(socket),
    );
    return opening;
  }
}
