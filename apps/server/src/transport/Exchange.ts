// What the transport gives to the request layer for each request.
import type { Grant } from "@phux/protocol/Grant";
import type { Caller, Welcome } from "@phux/protocol/Wire";

export interface Client {
  readonly id: number;
  /** One list for each of the bridge, the hello and the request that set grants. */
  readonly grants: readonly (readonly Grant[])[];
  /** True if the client connected through a bridge. */
  readonly isRemote: boolean;
  /** The pane in which the client runs. */
  readonly terminalId: number | undefined;
  readonly disconnectSignal: AbortSignal;
}

export type ResumeInput = Readonly<Record<string, unknown>>;

/** The source of a stream's items. */
export interface Feed<Item> {
  /** Calls `notifyReader` whenever `next` may have an item. Returns the unsubscribe function. */
  subscribe(notifyReader: () => void): () => void;
  /** Called only while the client has credit, so that no items are buffered for a slow client. */
  next(): { item: Item; resume?: ResumeInput } | "end" | undefined;
}

/** The connection's side of one request. */
export interface Exchange {
  readonly client: Client;
  readonly caller: Caller | undefined;
  /** Aborted when the client cancels the request or disconnects. */
  readonly signal: AbortSignal;
  /** Aborts `signal`. */
  cancel(): void;
  sendNotice(text: string): void;
  /** Sends the input fields to override if the client repeats the request after reconnecting. */
  setResumeInput(fields: ResumeInput): void;
  /** Sends the items of `feed` until it ends. */
  streamFeed<Item>(feed: Feed<Item>): Promise<void>;
}

export interface RequestDispatcher {
  readonly welcome: Welcome;
  /** Returns the result, or a promise of it. Throws or rejects only with a `PhuxError`. */
  dispatchRequest(op: string, input: unknown, exchange: Exchange): unknown;
}
