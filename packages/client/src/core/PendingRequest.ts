// The state of one request until its final reply. A request may be sent over several links in turn.
import { encodeJsonFrame } from "@phux/protocol/Framing";
import { limits } from "@phux/protocol/Limits";
import { getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";
import type { Caller, Welcome } from "@phux/protocol/Wire";
import type { Clock } from "@phux/runtime/Clock";
import type { Dialer } from "./Dialer.ts";
import type { Link, Reply } from "./Link.ts";

export type Fields = Readonly<Record<string, unknown>>;

/** The options that every method accepts. */
export interface CallOptions {
  /** Cancels the request, which then fails with `cancelled` unless it had already succeeded. */
  readonly signal?: AbortSignal | undefined;
  /** Receives the text of each warning that the server sends about the request. */
  readonly onNotice?: ((notice: string) => void) | undefined;
}

export interface RequestOptions extends CallOptions {
  /** Limits the rights of this request only. */
  readonly grants?: readonly string[] | undefined;
}

export interface ReplyListener {
  onResult(result: unknown): void;
  onError(error: PhuxError): void;
  onItem?(item: unknown, resume: Fields): void;
  onResume?(resume: Fields): void;
}

export interface RequestHandle {
  cancel(): void;
  /** Records that one stream item was consumed, so that the server may send another. */
  acknowledgeItem(): void;
}

/** The state that a connection shares with its requests. */
export interface RequestContext {
  readonly dialer: Dialer;
  readonly clock: Clock;
  readonly getCaller: (() => Caller) | undefined;
  readonly isRelay: boolean;
  /** The requests that have not ended, by id. */
  readonly pendingRequests: Map<number, PendingRequest>;
}

/** How long the server may take to confirm a cancellation, or to report an expired `timeout_ms`. */
const graceMs = { cancel: 1000, timeout: 3000, relayedTimeout: 2000 };
/** Bounds the retries, since the request itself may be what crashes the server. */
export const maxLinkLosses = 8;

const createServerStoppedError = (): PhuxError =>
  new PhuxError("server_disconnected", "the server was stopped");

export class PendingRequest implements RequestHandle {
  /** Whether the server has sent an item or resume fields, so that the request can be resumed. */
  isResumable = false;

  readonly #context: RequestContext;
  readonly #id: number;
  readonly #op: string;
  readonly #input: Fields;
  readonly #options: RequestOptions;
  readonly #listener: ReplyListener;
  readonly #startedAtMs: number;
  #resumeFields: Fields = {};
  /** The link that the request was sent over. Undefined before it is sent, and between links. */
  #link: Link | undefined;
  /** The number of consecutive links that were lost without any reply to this request. */
  #linkLossCount = 0;
  #unreportedCredit = 0;
  #isCancelled = false;
  #cancelTimer: (() => void) | undefined;

  constructor(
    context: RequestContext,
    id: number,
    op: string,
    input: Fields,
    options: RequestOptions,
    listener: ReplyListener,
  ) {
    this.#context = context;
    this.#id = id;
    this.#op = op;
    this.#input = { ...input };
    this.#options = { ...options };
    this.#listener = listener;
    this.#startedAtMs = context.clock.getMonotonicMs();
    context.pendingRequests.set(id, this);
  }

  /**
   * Starts listening to the abort signal, and starts a timer for `timeout_ms`. The server enforces
   * that timeout itself, so the timer fires only if the server is unresponsive.
   */
  startMonitoring(): void {
    this.#options.signal?.addEventListener("abort", this.cancel);
    const { timeout_ms } = this.#input;
    if (typeof timeout_ms !== "number" || !(timeout_ms > 0)) return;
    const { clock, dialer, isRelay } = this.#context;
    const delayMs = timeout_ms + (isRelay ? graceMs.relayedTimeout : graceMs.timeout);
    this.#cancelTimer = clock.startTimer(delayMs, () => {
      const server = dialer.isLocal ? "the server" : dialer.address;
      const message = `${server} did not answer ${this.#op} within ${Math.round(delayMs)} ms`;
      this.#sendControlMessage({ cancel: true });
      this.abandonReply(new PhuxError("server_unresponsive", message));
    });
  }

  sendOverLink(link: Link): void {
    const op = this.#op;
    if (!Object.hasOwn(link.welcome.operations, op)) {
      const message = `the server (phux ${link.welcome.version}) has no operation '${op}'`;
      return this.failUnsent(new PhuxError("unsupported_server", message));
    }
    const input: Record<string, unknown> = { ...this.#input, ...this.#resumeFields };
    if (this.#linkLossCount > 0 && typeof input.timeout_ms === "number") {
      const elapsedMs = this.#context.clock.getMonotonicMs() - this.#startedAtMs;
      input.timeout_ms = Math.max(0, input.timeout_ms - elapsedMs);
    }
    const needsCaller = this.#context.dialer.isLocal && link.welcome.launching.includes(op);
    const caller = needsCaller ? this.#context.getCaller?.() : undefined;
    let frame: Uint8Array;
    try {
      frame = encodeJsonFrame({ id: this.#id, op, input, caller, grants: this.#options.grants });
    } catch (cause) {
      const message = `the input of ${op} is not JSON: ${getErrorMessage(cause).split("\n")[0]}`;
      return this.failUnsent(new PhuxError("invalid_argument", message));
    }
    if (frame.length > limits.requestBytes) {
      const message = `the ${op} request has ${frame.length} bytes, over the limit of ${limits.requestBytes}`;
      return this.failUnsent(new PhuxError("input_too_large", message));
    }
    this.#link = link;
    this.#unreportedCredit = 0;
    link.stream.write(frame);
  }

  handleReply(reply: Reply): void {
    this.#linkLossCount = 0;
    if ("result" in reply) {
      this.#unregisterRequest();
      this.#listener.onResult(reply.result);
    } else if ("error" in reply) {
      this.#failWithError(PhuxError.fromJson(reply.error, reply.document));
    } else if ("notice" in reply) {
      this.#options.onNotice?.(reply.notice);
    } else {
      this.isResumable = true;
      if (reply.resume) this.#resumeFields = { ...this.#resumeFields, ...reply.resume };
      if ("item" in reply) this.#listener.onItem?.(reply.item, this.#resumeFields);
      else this.#listener.onResume?.(this.#resumeFields);
    }
  }

  acknowledgeItem(): void {
    if (++this.#unreportedCredit < limits.streamWindow / 4 || this.#hasEnded) return;
    this.#sendControlMessage({ credit: this.#unreportedCredit });
    this.#unreportedCredit = 0;
  }

  readonly cancel = (): void => {
    if (this.#isCancelled || this.#hasEnded) return;
    this.#isCancelled = true;
    const error = new PhuxError("cancelled", `${this.#op} was cancelled`);
    if (!this.#link) return this.failUnsent(error);
    // Wait for the server's reply, which reports the request's outcome.
    this.#sendControlMessage({ cancel: true });
    this.#cancelTimer?.();
    this.#cancelTimer = this.#context.clock.startTimer(graceMs.cancel, () =>
      this.abandonReply(error),
    );
  };

  /**
   * Sends the request over `link`. A request that began under another PTY host cannot be resumed.
   */
  handleLinkOpened(link: Link, isSameHost: boolean): void {
    if (this.#linkLossCount === 0 || isSameHost) this.sendOverLink(link);
    else this.#failWithError(createServerStoppedError());
  }

  /**
   * Keeps the request for the next link if it is safe to repeat, and otherwise fails with `error`.
   */
  handleLinkLost({ operations }: Welcome, wasSilent: boolean, error: PhuxError): void {
    const isRepeatable = operations[this.#op] === "repeat" && !this.#isCancelled;
    // After a link to an unresponsive machine, retry only waits and streams, not ordinary calls.
    const canRetry = isRepeatable && (this.isResumable || !wasSilent);
    if (canRetry && ++this.#linkLossCount < maxLinkLosses) this.#link = undefined;
    else this.abandonReply(error);
  }

  /**
   * Stops waiting for the reply. If the request may have had an effect, its outcome is `unknown`.
   */
  abandonReply(error: PhuxError): void {
    if (!this.#link) return this.failUnsent(error);
    const lostReplyPolicy = this.#link.welcome.operations[this.#op]!;
    if (lostReplyPolicy === "repeat") return this.#failWithError(error);
    const message = `${error.message}, and ${this.#op} may or may not have taken effect`;
    const code = error.code === "cancelled" ? error.code : lostReplyPolicy;
    this.#failWithError(new PhuxError(code, message, { outcome: "unknown" }));
  }

  failUnsent(error: PhuxError): void {
    if (this.#linkLossCount === 0) return this.#failWithError(error.with({ outcome: "not_sent" }));
    this.#failWithError(error.code === "no_server" ? createServerStoppedError() : error);
  }

  get #hasEnded(): boolean {
    return !this.#context.pendingRequests.has(this.#id);
  }

  #sendControlMessage(message: { cancel: true } | { credit: number }): void {
    this.#link?.stream.write(encodeJsonFrame({ id: this.#id, ...message }));
  }

  #failWithError(error: PhuxError): void {
    if (this.#unregisterRequest()) this.#listener.onError(error);
  }

  #unregisterRequest(): boolean {
    this.#cancelTimer?.();
    this.#options.signal?.removeEventListener("abort", this.cancel);
    return this.#context.pendingRequests.delete(this.#id);
  }
}
