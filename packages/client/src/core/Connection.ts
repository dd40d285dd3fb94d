// Sends requests over a link that may be lost. The server declares which operations are safe to
// repeat. Those are sent again over the next link, and the others fail with the outcome `unknown`.
import { PhuxError } from "@phux/protocol/PhuxError";
import type { Caller, Hello, Welcome } from "@phux/protocol/Wire";
import { type Clock, systemClock } from "@phux/runtime/Clock";
import type { Dialer } from "./Dialer.ts";
import { type Link, openLink } from "./Link.ts";
import {
  type RequestContext,
  type Fields,
  maxLinkLosses,
  PendingRequest,
  type ReplyListener,
  type RequestHandle,
  type RequestOptions,
} from "./PendingRequest.ts";

export interface ConnectionOptions {
  readonly hello: Omit<Hello, "hello">;
  readonly timeoutMs: number;
  /** Default: `systemClock`. */
  readonly clock?: Clock;
  /** Returns the working directory and environment that a local server gives to new panes. */
  readonly getCaller?: () => Caller;
  /**
   * Set by a hub: reconnects even with no pending request, and times out before the hub's clients.
   */
  readonly isRelay?: true;
  /** Receives each link that opens, or the error when a link is lost or cannot be opened. */
  readonly onLinkChange?: (link: Link | PhuxError) => void;
}

const reconnectTimeoutMs = 30_000;
/** How long a wait or a stream stays pending after the link to another machine is lost. */
const maxOutageMs = 60_000;
const reconnectDelayMs = { initial: 250, max: 15_000 };

export class Connection {
  readonly dialer: Dialer;
  readonly #options: ConnectionOptions;
  readonly #pendingRequests = new Map<number, PendingRequest>();
  readonly #context: RequestContext;
  readonly #closeController = new AbortController();
  #link: Link | undefined;
  #pendingLink: Promise<Link> | undefined;
  #welcome: Welcome | undefined;
  #lastRequestId = 0;
  #linkLostAtMs = 0;
  #failedOpenCount = 0;
  #cancelReconnectTimer: (() => void) | undefined;

  constructor(dialer: Dialer, options: ConnectionOptions) {
    this.dialer = dialer;
    this.#options = options;
    const { clock = systemClock, getCaller, isRelay = false } = options;
    this.#context = { dialer, clock, getCaller, isRelay, pendingRequests: this.#pendingRequests };
  }

  /** The server's reply to the latest handshake. */
  get welcome(): Welcome {
    return this.#welcome!;
  }

  open(): Promise<Link> {
    return (this.#pendingLink ??= this.#openLinkWithRetry().then(
      (link) => this.#handleLinkOpened(link),
      (error: PhuxError) => {
        this.#handleOpenFailure(error);
        throw error;
      },
    ));
  }

  sendRequest(
    op: string,
    input: Fields,
    options: RequestOptions,
    listener: ReplyListener,
  ): RequestHandle {
    const request = new PendingRequest(
      this.#context,
      ++this.#lastRequestId,
      op,
      input,
      options,
      listener,
    );
    if (options.signal?.aborted || this.#closeController.signal.aborted) request.cancel();
    else {
      request.startMonitoring();
      if (this.#link) request.sendOverLink(this.#link);
      else this.open().catch(() => {});
    }
    return request;
  }

  async close(reason = new PhuxError("cancelled", "the connection was closed")): Promise<void> {
    this.#closeController.abort();
    this.#cancelReconnectTimer?.();
    for (const request of this.#pendingRequests.values()) request.abandonReply(reason);
    const stream = this.#link?.stream;
    if (!stream || stream.destroyed) return;
    await new Promise<void>((resolve) => {
      stream.on("close", () => resolve());
      stream.destroy();
    });
  }

  async #openLinkWithRetry(): Promise<Link> {
    const { hello, timeoutMs } = this.#options;
    for (let attempt = 1; ; attempt++) {
      try {
        return await openLink(this.dialer, {
          clock: this.#context.clock,
          hello,
          timeoutMs: this.#welcome ? Math.max(timeoutMs, reconnectTimeoutMs) : timeoutMs,
          signal: this.#closeController.signal,
          onReply: (reply) => this.#pendingRequests.get(reply.id)?.handleReply(reply),
          onClose: () => this.#handleLinkLost(),
        });
      } catch (error) {
        // Retry only if the server died during the handshake, since the host then starts another.
        if ((error as PhuxError).code !== "server_disconnected" || attempt === maxLinkLosses) {
          throw error;
        }
      }
    }
  }

  #handleLinkOpened(link: Link): Link {
    const isSameHost = link.welcome.host === this.#welcome?.host;
    this.#welcome = link.welcome;
    this.#link = link;
    this.#failedOpenCount = 0;
    for (const request of this.#pendingRequests.values())
      request.handleLinkOpened(link, isSameHost);
    this.#options.onLinkChange?.(link);
    return link;
  }

  #handleOpenFailure(error: PhuxError): void {
    this.#pendingLink = undefined;
    const isTransientOutage =
      !this.dialer.isLocal &&
      this.#context.clock.getMonotonicMs() - this.#linkLostAtMs < maxOutageMs;
    for (const request of this.#pendingRequests.values()) {
      if (!isTransientOutage || !request.isResumable) request.failUnsent(error);
    }
    this.#cancelReconnectTimer?.();
    const backoffMs = Math.min(
      reconnectDelayMs.max,
      reconnectDelayMs.initial * 2 ** this.#failedOpenCount++,
    );
    if (this.#needsLink) {
      this.#cancelReconnectTimer = this.#context.clock.startTimer(backoffMs, () =>
        this.#reopenLink(),
      );
    }
    this.#options.onLinkChange?.(error);
  }

  get #needsLink(): boolean {
    return (
      !this.#closeController.signal.aborted &&
      (this.#options.isRelay ?? this.#pendingRequests.size > 0)
    );
  }

  #reopenLink(): void {
    if (this.#needsLink) this.open().catch(() => {});
  }

  #handleLinkLost(): void {
    const { isLocal, address } = this.dialer;
    const error = isLocal
      ? new PhuxError("server_disconnected", `the server at ${address} closed the connection`)
      : new PhuxError("host_unreachable", `the link to ${address} was lost`);
    const wasSilent = this.#link?.isSilent() ?? false;
    this.#link = this.#pendingLink = undefined;
    this.#linkLostAtMs = this.#context.clock.getMonotonicMs();
    for (const request of this.#pendingRequests.values())
      request.handleLinkLost(this.welcome, wasSilent, error);
    this.#options.onLinkChange?.(error);
    this.#reopenLink();
  }
}
