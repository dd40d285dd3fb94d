import type { Duplex } from "node:stream";
import { heartbeatMs } from "@phux/protocol/Bridge";
import { createStrictDecoder } from "@phux/protocol/Decode";
import { FrameReader, encodeJsonFrame } from "@phux/protocol/Framing";
import { type Grant, parseGrants } from "@phux/protocol/Grant";
import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";
import { wireVersion } from "@phux/protocol/Version";
import { Bridged, ClientMessage, Hello } from "@phux/protocol/Wire";
import type { Request as WireRequest, ServerMessage } from "@phux/protocol/Wire";
import type { Clock } from "@phux/runtime/Clock";
import type { Client, RequestDispatcher } from "./Exchange.ts";
import { type MessageSink, OpenExchange } from "./OpenExchange.ts";

const helloTimeoutMs = 30_000;
/** Above this many unsent bytes, the client's requests and streams are paused until it reads. */
const congestionBytes = 4 * 1024 * 1024;

const decodeBridged = createStrictDecoder(Bridged, "invalid_frame");
const decodeHello = createStrictDecoder(Hello, "invalid_frame");
const decodeMessage = createStrictDecoder(ClientMessage, "invalid_frame");

const parseGrantLists = (grants: readonly string[] | undefined): Grant[][] =>
  grants ? [parseGrants(grants)] : [];

/** One client's connection: the handshake, then concurrent requests. */
export class Peer implements MessageSink {
  readonly #id: number;
  readonly #socket: Duplex;
  readonly #dispatcher: RequestDispatcher;
  readonly #clock: Clock;
  readonly #frames = new FrameReader(limits.helloBytes);
  readonly #exchanges = new Map<number, OpenExchange>();
  readonly #disconnectController = new AbortController();
  /** Cancels the hello timeout or, after the hello, the next heartbeat. */
  #cancelTimer: () => void;
  #bridge: Bridged["bridge"] | undefined;
  #client: Client | undefined;

  constructor(id: number, socket: Duplex, dispatcher: RequestDispatcher, clock: Clock) {
    this.#id = id;
    this.#socket = socket;
    this.#dispatcher = dispatcher;
    this.#clock = clock;
    this.#cancelTimer = clock.startTimer(helloTimeoutMs, () => socket.destroy());
    socket.on("data", (chunk: Buffer) => {
      if (socket.writableEnded) return;
      this.#frames.push(chunk);
      this.#readFrames();
    });
    socket.on("drain", () => {
      socket.resume();
      this.#readFrames();
      for (const exchange of this.#exchanges.values()) exchange.resumeStream();
    });
    socket.on("error", () => {});
    socket.on("close", () => {
      this.#cancelTimer();
      for (const exchange of this.#exchanges.values()) exchange.cancel();
      this.#disconnectController.abort();
    });
  }

  get isCongested(): boolean {
    return this.#socket.writableLength > congestionBytes;
  }

  sendMessage(message: ServerMessage): void {
    if (this.#socket.writable) this.#socket.write(encodeJsonFrame(message));
  }

  #readFrames(): void {
    try {
      for (
        let frame;
        !this.isCongested && this.#socket.writable && (frame = this.#frames.next());
      ) {
        const message = parseFrame(frame);
        if (this.#client) this.#handleMessage(decodeMessage(message), this.#client);
        else this.#handleHandshake(message);
      }
      if (this.isCongested) this.#socket.pause();
    } catch (error) {
      if (!(error instanceof PhuxError)) throw error;
      this.sendMessage({ refused: error.toJSON() });
      this.#socket.end(() => this.#socket.destroy());
    }
  }

  #handleHandshake(message: unknown): void {
    // Accept one bridge header only, so that a remote client cannot replace the bridge's grants.
    if (!this.#bridge && (message as Partial<Bridged> | null)?.bridge) {
      this.#bridge = decodeBridged(message).bridge;
      return;
    }
    const major = (message as Partial<Hello> | null)?.hello?.major;
    if (typeof major === "number" && major !== wireVersion.major) {
      throw new PhuxError(
        "unsupported_server",
        `the client uses wire version ${major}, and the server uses ${wireVersion.major}`,
      );
    }
    const { grants, terminal_id } = decodeHello(message);
    const isRemote = this.#bridge !== undefined;
    this.#client = {
      id: this.#id,
      grants: [...parseGrantLists(this.#bridge?.grants), ...parseGrantLists(grants)],
      isRemote,
      terminalId: isRemote ? undefined : terminal_id,
      disconnectSignal: this.#disconnectController.signal,
    };
    this.#cancelTimer();
    this.#frames.maxFrameBytes = limits.requestBytes;
    this.sendMessage(this.#dispatcher.welcome);
    if (isRemote) this.#scheduleHeartbeat();
  }

  #scheduleHeartbeat(): void {
    this.#cancelTimer = this.#clock.startTimer(heartbeatMs, () => {
      this.sendMessage({ alive: true });
      this.#scheduleHeartbeat();
    });
  }

  #handleMessage(message: ClientMessage, client: Client): void {
    const exchange = this.#exchanges.get(message.id);
    if ("cancel" in message) return exchange?.cancel();
    if ("credit" in message) return exchange?.addCredit(message.credit);
    if (exchange) throw new PhuxError("invalid_frame", `request ${message.id} is already open`);
    this.#startRequest(message, client);
  }

  #startRequest({ id, op, input, caller, grants }: WireRequest, peerClient: Client): void {
    const sendResult = (result: unknown): void => {
      this.#exchanges.delete(id);
      try {
        this.sendMessage({ id, result: result ?? {} });
      } catch {
        const message = `the result of ${op} exceeds the reply limit of ${limits.replyBytes} bytes`;
        sendError(new PhuxError("limit_exceeded", message));
      }
    };
    const sendError = (error: PhuxError): void => {
      this.#exchanges.delete(id);
      this.sendMessage({ id, error: error.toJSON(), document: error.document });
    };
    if (this.#exchanges.size >= limits.concurrentRequests) {
      const message = `a connection has at most ${limits.concurrentRequests} open requests`;
      return sendError(new PhuxError("limit_exceeded", message));
    }

    try {
      const client = grants
        ? { ...peerClient, grants: [...peerClient.grants, parseGrants(grants)] }
        : peerClient;
      const localCaller = client.isRemote ? undefined : caller;
      const exchange = new OpenExchange(this, this.#clock, id, client, localCaller);
      this.#exchanges.set(id, exchange);
      const result = this.#dispatcher.dispatchRequest(op, input, exchange);
      if (result instanceof Promise) result.then(sendResult, sendError);
      else sendResult(result);
    } catch (error) {
      sendError(error as PhuxError);
    }
  }
}

function parseFrame(frame: Buffer): unknown {
  try {
    return JSON.parse(frame.toString());
  } catch {
    throw new PhuxError("invalid_frame", `a frame of ${frame.length} bytes is not JSON`);
  }
}
