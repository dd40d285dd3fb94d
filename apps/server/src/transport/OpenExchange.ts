import { limits } from "@phux/protocol/Limits";
import type { Caller, ServerMessage } from "@phux/protocol/Wire";
import type { Clock } from "@phux/runtime/Clock";
import { createCancelledError, waitForEvent } from "@phux/runtime/WaitOptions";
import type { Client, Exchange, Feed, ResumeInput } from "./Exchange.ts";

export interface MessageSink {
  readonly isCongested: boolean;
  sendMessage(message: ServerMessage): void;
}

/** A request that has no reply yet, with its cancellation state and its stream credit. */
export class OpenExchange implements Exchange {
  readonly client: Client;
  readonly caller: Caller | undefined;
  readonly #sink: MessageSink;
  readonly #clock: Clock;
  readonly #id: number;
  readonly #abortController = new AbortController();
  #credit: number = limits.streamWindow;
  #sendItems: (() => void) | undefined;

  constructor(
    sink: MessageSink,
    clock: Clock,
    id: number,
    client: Client,
    caller: Caller | undefined,
  ) {
    this.#sink = sink;
    this.#clock = clock;
    this.#id = id;
    this.client = client;
    this.caller = caller;
  }

  get signal(): AbortSignal {
    return this.#abortController.signal;
  }

  sendNotice(notice: string): void {
    this.#sink.sendMessage({ id: this.#id, notice });
  }

  setResumeInput(resume: ResumeInput): void {
    this.#sink.sendMessage({ id: this.#id, resume });
  }

  async streamFeed<Item>(feed: Feed<Item>): Promise<void> {
    const failure = await waitForEvent<{ cause: unknown } | null>(this.#clock, this, (settle) => {
      this.#sendItems = () => {
        try {
          for (let next; this.#credit > 0 && !this.#sink.isCongested && (next = feed.next());) {
            if (next === "end") return settle(null);
            this.#credit--;
            this.#sink.sendMessage({ id: this.#id, ...next });
          }
        } catch (cause) {
          settle({ cause });
        }
      };
      const unsubscribe = feed.subscribe(this.#sendItems);
      this.#sendItems();
      return unsubscribe;
    });
    if (failure) throw failure.cause;
  }

  cancel(): void {
    this.#abortController.abort(createCancelledError());
  }

  addCredit(itemCount: number): void {
    this.#credit = Math.min(limits.streamWindow, this.#credit + itemCount);
    this.resumeStream();
  }

  /** Sends the items that were held back for lack of credit or by congestion. */
  resumeStream(): void {
    this.#sendItems?.();
  }
}
