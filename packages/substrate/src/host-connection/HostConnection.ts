import type { Duplex } from "node:stream";
import type { Clock } from "@phux/runtime/Clock";
import { Emitter } from "@phux/runtime/Emitter";
import * as Context from "effect/Context";
import { Channel, type FromHostMessage, type ToHostMessage } from "../pty-host/HostProtocol.ts";

type HelloMessage = Extract<FromHostMessage, { type: "hello" }>;
type HostResponse = Extract<FromHostMessage, { request: number }>;
type StreamListener = (message: FromHostMessage, body: Buffer) => void;
export type CheckpointPosition = Extract<ToHostMessage, { type: "store" }>["checkpoint"];
/** The value of a host state key, as parts to concatenate. Null deletes the key. */
export type StateChange = readonly [key: string, parts: readonly Uint8Array[] | null];

const deferredSendDelayMs = 5;

/** The server's end of its connection to the host. */
export class HostConnection {
  static readonly Service = Context.Service<HostConnection>("@phux/substrate/HostConnection");

  /** Resolves when the host has sent its state entries, `hello` and every pane's backlog. */
  readonly synced: Promise<void>;
  #hello!: HelloMessage;
  readonly #channel: Channel<ToHostMessage, FromHostMessage>;
  readonly #clock: Clock;
  #storedEntries = new Map<string, Buffer>();
  readonly #responseCallbacks = new Map<number, (response: HostResponse) => void>();
  #backlog: Parameters<StreamListener>[] = [];
  #streamListener: StreamListener = (...message) => this.#backlog.push(message);
  #lastRequestId = 0;
  readonly #deferredMessages: ToHostMessage[] = [];
  readonly #paneReleased = new Emitter<[paneId: number]>();
  readonly onPaneReleased = this.#paneReleased.subscribe;

  constructor(stream: Duplex, clock: Clock, onStop: () => void) {
    this.#clock = clock;
    const { promise, resolve } = Promise.withResolvers<void>();
    this.synced = promise;
    this.#channel = new Channel(stream, (message, body) => {
      if (message.type === "stored") this.#storedEntries.set(message.key, Buffer.from(body));
      else if (message.type === "hello") this.#hello = message;
      else if (message.type === "synced") resolve();
      else if (message.type === "stop") onStop();
      else if ("request" in message) this.#handleResponse(message);
      else this.#streamListener(message, body);
    });
  }

  /** Available once `synced` has resolved. */
  get hello(): HelloMessage {
    return this.#hello;
  }

  /** Returns the stream messages received so far, and passes later ones to `listener`. */
  subscribeToStreams(listener: StreamListener): Parameters<StreamListener>[] {
    this.#streamListener = listener;
    return this.#backlog.splice(0);
  }

  send(message: ToHostMessage, body?: readonly Uint8Array[]): void {
    if (message.type === "release") this.#paneReleased.emit(message.pane);
    this.#channel.batchWrites(() => {
      this.#flushDeferredMessages();
      this.#channel.send(message, body);
    });
  }

  /**
   * Sends `message` before the next one, or after `deferredSendDelayMs`, to save a host wake-up.
   */
  sendDeferred(message: ToHostMessage): void {
    if (this.#deferredMessages.push(message) > 1) return;
    this.#clock.startTimer(deferredSendDelayMs, () =>
      this.#channel.batchWrites(() => this.#flushDeferredMessages()),
    );
  }

  /** Returns a new request id. `onResponse` runs before any later host message is handled. */
  registerRequest<Type extends HostResponse["type"]>(
    onResponse: (response: Extract<HostResponse, { type: Type }>) => void,
  ): number {
    this.#responseCallbacks.set(
      ++this.#lastRequestId,
      onResponse as (response: HostResponse) => void,
    );
    return this.#lastRequestId;
  }

  /** Returns the host state that earlier servers left, once. For `HostStateStore` only. */
  takeStoredEntries(): Map<string, Buffer> {
    const entries = this.#storedEntries;
    this.#storedEntries = new Map();
    return entries;
  }

  /** Sends `changes` as one atomic message. For `HostStateStore` only. */
  sendStateChanges(changes: readonly StateChange[], checkpoint?: CheckpointPosition): void {
    const set: [key: string, byteCount: number][] = [];
    const remove: string[] = [];
    const body: Uint8Array[] = [];
    for (const [key, parts] of changes) {
      if (!parts) remove.push(key);
      else {
        set.push([key, parts.reduce((sum, part) => sum + part.length, 0)]);
        body.push(...parts);
      }
    }
    this.send({ type: "store", set, remove, checkpoint }, body);
  }

  #flushDeferredMessages(): void {
    for (const message of this.#deferredMessages.splice(0)) this.#channel.send(message);
  }

  #handleResponse(response: HostResponse): void {
    const onResponse = this.#responseCallbacks.get(response.request);
    this.#responseCallbacks.delete(response.request);
    onResponse?.(response);
  }
}
