import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { encodeJsonFrame } from "@phux/protocol/Framing";
import type { ConnectionTicket, ServerOptions } from "@phux/protocol/Handshakes";
import { type ErrorJson, getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";
import { type Build, getServerEntryPath, locateBuild } from "@phux/runtime/BuildLocation";
import {
  Channel,
  type FromHostMessage,
  type ToHostMessage,
} from "@phux/substrate/pty-host/HostProtocol";
import type { PtyHost } from "@phux/substrate/pty-host/PtyHost";
import { log } from "../LogFile.ts";

export interface SupervisorListener {
  /** Called whenever a server becomes ready to accept connections. */
  onReady(): void;
  /**
   * Called when no further server will start: one was stopped, or the first failed with `error`.
   */
  onStopped(error?: ErrorJson): void;
}

const maxBackoffMs = 5000;
const maxFailedStartsBeforeRefusal = 4;
const stopTimeoutMs = 10_000;
const serverFlags = ["--max-semi-space-size=4"];

/** Restarts the server when it exits, and passes it each connection. Queues clients meanwhile. */
export class Supervisor {
  #build: Build;
  #options: ServerOptions;
  readonly #ptyHost: PtyHost;
  readonly #listener: SupervisorListener;
  #server:
    | { child: ChildProcess; channel: Channel<FromHostMessage, ToHostMessage>; isReady: boolean }
    | undefined;
  #pendingClients: Socket[] = [];
  /** Connections sent to the server but not acknowledged, by ticket. They are resent if it dies. */
  readonly #offeredClients = new Map<number, Socket>();
  #lastTicket = 0;
  #failedStarts = 0;
  /** The failed starts in which a server ran. Only those can be caused by the state of a pane. */
  #failedServerCount = 0;
  #hasBeenReady = false;
  #isStopping = false;
  /** Set while the next start is delayed. */
  #retry: { readonly timer: NodeJS.Timeout; readonly errorCode: string } | undefined;

  constructor(
    build: Build,
    options: ServerOptions,
    ptyHost: PtyHost,
    listener: SupervisorListener,
  ) {
    this.#build = build;
    this.#options = options;
    this.#ptyHost = ptyHost;
    this.#listener = listener;
  }

  async startServer(): Promise<void> {
    clearTimeout(this.#retry?.timer);
    this.#retry = undefined;
    try {
      this.#build = await locateBuild(this.#options.socket, this.#build);
      this.#ptyHost.setBuildDirectory(this.#build.directory);
      this.#superviseServer(await this.#spawnServer());
    } catch (cause) {
      const error =
        cause instanceof PhuxError
          ? cause
          : new PhuxError("server_error", `cannot start a server: ${getErrorMessage(cause)}`, {
              remedy: "check that Node runs, and the limits on processes, open files and memory",
            });
      if (this.#failedStarts <= maxFailedStartsBeforeRefusal) log("error", error.message);
      this.#handleFailedStart(error.toJSON(), cause instanceof PhuxError);
    }
  }

  async #spawnServer(): Promise<ChildProcess> {
    const args = [
      getServerEntryPath(this.#build),
      JSON.stringify(this.#options),
      JSON.stringify(this.#ptyHost.masterFds),
    ];
    // Detached, so that Ctrl-C on a foreground host reaches the server only as a `stop` message.
    const child = spawn(this.#build.nodePath, [...serverFlags, ...args], {
      stdio: ["ignore", "ignore", "pipe", "pipe", "ipc"],
      detached: true,
    });
    await once(child, "spawn");
    return child;
  }

  #superviseServer(child: ChildProcess): void {
    const link = child.stdio[3] as Duplex;
    let fatalError: ErrorJson | undefined;
    const channel = new Channel<FromHostMessage, ToHostMessage>(link, (message, body) => {
      if (message.type === "ready") this.#handleServerReady();
      else if (message.type === "fatal") fatalError = message.error;
      else if (message.type === "stopping") this.#isStopping = true;
      else this.#ptyHost.handleMessage(message, body);
    });
    this.#server = { child, channel, isReady: false };

    child.stderr!.on("data", (text: Buffer) => log("error", text.toString().trimEnd()));
    child.on("error", (cause) => log("error", `server process: ${cause.message}`));
    child.on("message", (ticket: ConnectionTicket) => this.#handleClientAdopted(ticket));
    // Unlike `exit`, `close` fires after every message from the server has been handled.
    child.on("close", (status, signal) =>
      this.#handleServerExit(signal ?? `status ${status}`, fatalError),
    );
    this.#ptyHost.attach(channel, this.#failedServerCount);
  }

  acceptClient(client: Socket): void {
    client.on("error", () => {});
    this.#offerClient(client);
    // The client may have just registered its build.
    if (this.#retry?.errorCode === "build_missing") void this.startServer();
  }

  stopServer(): void {
    this.#isStopping = true;
    const server = this.#server;
    if (!server) return this.#listener.onStopped();
    server.channel.send({ type: "stop" });
    setTimeout(() => server.child.kill("SIGKILL"), stopTimeoutMs);
  }

  #offerClient(client: Socket): void {
    const server = this.#server;
    if (server?.isReady && server.child.connected && !this.#isStopping) {
      this.#offeredClients.set(++this.#lastTicket, client);
      server.child.send(this.#lastTicket, client, { keepOpen: true }, () => {});
    } else this.#pendingClients.push(client);
  }

  /** A ticket below `adoptedTicket` is unacknowledged only if the server ran out of descriptors. */
  #handleClientAdopted(adoptedTicket: number): void {
    for (const [ticket, client] of this.#offeredClients) {
      if (ticket > adoptedTicket) return;
      this.#offeredClients.delete(ticket);
      client.destroy();
    }
  }

  #handleServerReady(): void {
    this.#server!.isReady = this.#hasBeenReady = true;
    this.#failedStarts = this.#failedServerCount = 0;
    const { initialSession: _, ...laterOptions } = this.#options;
    this.#options = laterOptions;
    for (const client of this.#pendingClients.splice(0)) this.#offerClient(client);
    this.#listener.onReady();
  }

  #handleServerExit(exitDescription: string, fatalError: ErrorJson | undefined): void {
    const { isReady, child } = this.#server!;
    this.#server = undefined;
    this.#ptyHost.detach();
    this.#pendingClients.unshift(...this.#offeredClients.values());
    this.#offeredClients.clear();
    if (this.#isStopping) return this.#listener.onStopped();
    log(
      exitDescription === "status 0" ? "info" : "warn",
      `server ${child.pid} ended with ${exitDescription}`,
    );
    if (isReady) return void this.startServer();

    this.#failedServerCount++;
    const error =
      fatalError ??
      new PhuxError("server_error", `the server ended with ${exitDescription}`).toJSON();
    this.#handleFailedStart(error, fatalError !== undefined);
  }

  /** Refuses the waiting clients if `isFatal`, or after repeated failures, and retries later. */
  #handleFailedStart(error: ErrorJson, isFatal: boolean): void {
    if (isFatal || !this.#hasBeenReady || this.#failedStarts >= maxFailedStartsBeforeRefusal) {
      for (const client of this.#pendingClients.splice(0))
        client.resume().end(encodeJsonFrame({ refused: error }));
    }
    if (!this.#hasBeenReady) return this.#listener.onStopped(error);
    const delayMs = Math.min(maxBackoffMs, 25 * 2 ** this.#failedStarts++);
    const timer = setTimeout(() => void this.startServer(), delayMs);
    this.#retry = { timer, errorCode: error.error.code };
  }
}
