import type { CallName, Input, OperationName, Output, StreamName } from "@phux/protocol/Catalog";
import type { Connection } from "./Connection.ts";
import type { CallOptions, Fields } from "./PendingRequest.ts";
import { Subscription } from "./Subscription.ts";

/**
 * A method's options: the input of operation `Name` and `CallOptions`, without the `Bound` fields,
 * which the method supplies or takes as arguments.
 */
export type Options<Name extends OperationName, Bound extends string = never> = Omit<
  Input<Name>,
  Bound
> &
  CallOptions;

/** An options parameter that is optional if all its fields are optional. */
export type OptionsParameter<Fields> = {} extends Fields ? [options?: Fields] : [options: Fields];

export type Method<Name extends OperationName, Bound extends string = never> = (
  ...options: OptionsParameter<Options<Name, Bound>>
) => Name extends StreamName ? Subscription<Output<Name>> : Promise<Output<Name>>;

/** Sends typed requests over a connection. An optional signal cancels all of them. */
export class Requests {
  readonly connection: Connection;
  readonly #signal: AbortSignal | undefined;

  constructor(connection: Connection, signal?: AbortSignal) {
    this.connection = connection;
    this.#signal = signal;
  }

  withSignal(signal: AbortSignal | undefined): Requests {
    return new Requests(this.connection, this.#addScopeSignal({ signal }).signal);
  }

  callOperation<Name extends CallName>(
    op: Name,
    input: Input<Name>,
    options: CallOptions = {},
  ): Promise<Output<Name>> {
    return new Promise((resolve, reject) => {
      this.connection.sendRequest(op, input as Fields, this.#addScopeSignal(options), {
        onResult: resolve as (result: unknown) => void,
        onError: reject,
      });
    });
  }

  openStream<Name extends StreamName>(
    op: Name,
    input: Input<Name>,
    options: CallOptions = {},
  ): Subscription<Output<Name>> {
    return new Subscription(this.connection, op, input as Fields, this.#addScopeSignal(options));
  }

  /**
   * Returns a method that takes input fields and call options in one object, and adds
   * `boundFields`.
   */
  bindCall<Name extends CallName, Bound extends Partial<Input<Name>> = {}>(
    op: Name,
    boundFields?: Bound,
  ): Method<Name, keyof Bound & string> {
    const invokeOperation = ({ signal, onNotice, ...input }: CallOptions = {}): unknown =>
      this.callOperation(op, { ...input, ...boundFields } as Input<Name>, { signal, onNotice });
    return invokeOperation as Method<Name, keyof Bound & string>;
  }

  bindStream<Name extends StreamName, Bound extends Partial<Input<Name>> = {}>(
    op: Name,
    boundFields?: Bound,
  ): Method<Name, keyof Bound & string> {
    const invokeOperation = ({ signal, onNotice, ...input }: CallOptions = {}): unknown =>
      this.openStream(op, { ...input, ...boundFields } as Input<Name>, { signal, onNotice });
    return invokeOperation as Method<Name, keyof Bound & string>;
  }

  #addScopeSignal(options: CallOptions): CallOptions {
    if (!this.#signal) return options;
    const signal = options.signal ? AbortSignal.any([this.#signal, options.signal]) : this.#signal;
    return { ...options, signal };
  }
}
