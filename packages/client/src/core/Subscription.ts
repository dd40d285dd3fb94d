import type { PhuxError } from "@phux/protocol/PhuxError";
import type { Connection } from "./Connection.ts";
import type { CallOptions, Fields, RequestHandle } from "./PendingRequest.ts";

/**
 * The items of a stream. It subscribes when it is created, so it receives every item that a later
 * call on the same connection causes. Leaving a `for await` loop, or aborting its signal, ends it
 * without an error.
 *
 * @example
 * ```ts
 * const events = pane.watch();
 * await pane.sendKeys(["make", "Enter"]);
 * for await (const { event } of events) if (event === "command_finished") break;
 * ```
 */
export class Subscription<Item> implements AsyncIterable<Item>, AsyncDisposable {
  /** Resolves once the server has subscribed. Await it before acting through another connection. */
  readonly ready: Promise<void>;
  readonly #handle: RequestHandle;
  readonly #queue: { item: Item; resume: Fields }[] = [];
  #resumeFields: Fields = {};
  #end: { error?: PhuxError } | undefined;
  #resolveWait: (() => void) | undefined;

  constructor(connection: Connection, op: string, input: Fields, options: CallOptions) {
    let resolveReady!: () => void;
    let rejectReady!: (error: PhuxError) => void;
    this.ready = new Promise((resolve, reject) => {
      [resolveReady, rejectReady] = [resolve, reject];
    });
    this.ready.catch(() => {});

    const handleEnd = (error?: PhuxError): void => {
      this.#end ??= { error: error?.code === "cancelled" ? undefined : error };
      if (error) rejectReady(error);
      else resolveReady();
      this.#resolveWait?.();
    };
    this.#handle = connection.sendRequest(op, input, options, {
      onResult: () => handleEnd(),
      onError: handleEnd,
      onResume: (resume) => {
        if (this.#queue.length === 0 && !this.#end) this.#resumeFields = resume;
        resolveReady();
      },
      onItem: (item, resume) => {
        // `close` discards unread items, so queueing a late item would move the cursor past them.
        if (!this.#end) this.#queue.push({ item: item as Item, resume });
        resolveReady();
        this.#resolveWait?.();
      },
    });
  }

  /** For `watch`: pass this as `after` to a new watch, to resume after the last event read. */
  get cursor(): string | undefined {
    return this.#resumeFields.after as string | undefined;
  }

  /** Ends the stream, and discards the unread items. */
  close(): void {
    this.#end ??= {};
    this.#queue.length = 0;
    this.#handle.cancel();
    this.#resolveWait?.();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Item, void> {
    try {
      for (;;) {
        const next = this.#queue.shift();
        if (next) {
          this.#resumeFields = next.resume;
          this.#handle.acknowledgeItem();
          yield next.item;
        } else if (this.#end?.error) throw this.#end.error;
        else if (this.#end) return;
        else await new Promise<void>((resolve) => (this.#resolveWait = resolve));
      }
    } finally {
      this.close();
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.close();
  }
}
