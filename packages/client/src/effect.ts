// The Effect interface. It wraps the promise client at run time: promises become Effects, and
// subscriptions become Streams.
import type { CallName, Input, Output, StreamName } from "@phux/protocol/Catalog";
import { PhuxError } from "@phux/protocol/PhuxError";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import type * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import { connect as connectPromised, type ConnectOptions } from "./node/Connect.ts";
import { Pane } from "./core/Pane.ts";
import type { Phux as PromisedPhux } from "./core/Phux.ts";
import type { Subscription } from "./core/Subscription.ts";

export { PhuxError };

type Lifted<Member> = Member extends (...args: infer Args) => infer Result
  ? Result extends Subscription<infer Item>
    ? (...args: Args) => Stream.Stream<Item, PhuxError>
    : (
        ...args: Args
      ) => Effect.Effect<Awaited<Result> extends Pane ? EffectPane : Awaited<Result>, PhuxError>
  : Member extends object
    ? { readonly [Key in keyof Member]: Lifted<Member[Key]> }
    : Member;

type PromiseOnly = "withSignal" | "close" | typeof Symbol.asyncDispose;

/** A `Pane` whose methods return Effects and Streams. */
export type EffectPane = Lifted<Omit<Pane, PromiseOnly>>;

/** A connection whose methods return Effects and Streams. */
export type EffectPhux = Lifted<Omit<PromisedPhux, PromiseOnly | "call" | "stream">> & {
  call<Name extends CallName>(op: Name, input: Input<Name>): Effect.Effect<Output<Name>, PhuxError>;
  stream<Name extends StreamName>(
    op: Name,
    input: Input<Name>,
  ): Stream.Stream<Output<Name>, PhuxError>;
};

type StreamingName<Owner> = Owner extends unknown
  ? {
      [Key in keyof Owner]: Owner[Key] extends (...args: never[]) => Subscription<unknown>
        ? Key
        : never;
    }[keyof Owner]
  : never;

/**
 * The wrapper must know which methods stream before it calls them. The type enforces completeness.
 */
const streamMethodNames: Record<
  StreamingName<PromisedPhux | Pane | Pane["meta" | "agent"]>,
  true
> = {
  stream: true,
  watch: true,
  subscribe: true,
  follow: true,
  record: true,
};

function requirePhuxError(cause: unknown): PhuxError {
  if (cause instanceof PhuxError) return cause;
  throw cause;
}

type Members = Record<PropertyKey, unknown>;

/** Wraps `promiseApi`. `getWithSignal` returns the same object with calls that `signal` cancels. */
function liftMembers(promiseApi: object, getWithSignal: (signal: AbortSignal) => object): unknown {
  const invokeMethod = (target: object, key: PropertyKey, args: unknown[]): unknown =>
    Reflect.apply((target as Members)[key] as () => unknown, target, args);

  return new Proxy(promiseApi, {
    get(_, key) {
      const member = (promiseApi as Members)[key];
      if (typeof member === "object" && member !== null && key !== "welcome") {
        return liftMembers(member, (signal) => (getWithSignal(signal) as Members)[key] as object);
      }
      if (typeof member !== "function") return member;
      if (Object.hasOwn(streamMethodNames, key)) {
        return (...args: unknown[]) =>
          Effect.acquireRelease(
            Effect.sync(() => invokeMethod(promiseApi, key, args) as Subscription<unknown>),
            (subscription) => Effect.sync(() => subscription.close()),
          ).pipe(
            // `return` on a suspended iterator never settles, so the subscription must be closed
            // first.
            Effect.map((subscription) =>
              Stream.fromAsyncIterable(createClosingIterable(subscription), requirePhuxError),
            ),
            Stream.unwrap,
          );
      }
      return (...args: unknown[]) =>
        Effect.tryPromise({
          try: (signal) => invokeMethod(getWithSignal(signal), key, args) as Promise<unknown>,
          catch: requirePhuxError,
        }).pipe(Effect.map((result) => (result instanceof Pane ? liftRoot(result) : result)));
    },
  });
}

const createClosingIterable = <Item>(subscription: Subscription<Item>): AsyncIterable<Item> => ({
  [Symbol.asyncIterator]() {
    const iterator = subscription[Symbol.asyncIterator]();
    return {
      next: () => iterator.next(),
      return() {
        subscription.close();
        return iterator.return();
      },
    };
  },
});

const liftRoot = (root: PromisedPhux | Pane): unknown =>
  liftMembers(root, (signal) => root.withSignal(signal));

/**
 * Opens a connection that closes with the scope.
 *
 * @example
 * ```ts
 * const sessions = Effect.scoped(Effect.flatMap(connect(), (phux) => phux.ls()));
 * ```
 */
export const connect = (
  options?: Omit<ConnectOptions, "signal">,
): Effect.Effect<EffectPhux, PhuxError, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.tryPromise({
      try: (signal) => connectPromised({ ...options, signal }),
      catch: requirePhuxError,
    }),
    (phux) => Effect.promise(() => phux.close()),
    { interruptible: true },
  ).pipe(Effect.map((phux) => liftRoot(phux) as EffectPhux));

/**
 * The connection as an Effect service. `Phux.layer(options)` provides it.
 *
 * @example
 * ```ts
 * const program = Effect.gen(function* () {
 *   const phux = yield* Phux;
 *   return yield* phux.ls();
 * });
 * await Effect.runPromise(Effect.provide(program, Phux.layer()));
 * ```
 */
export class Phux extends Context.Service<Phux, EffectPhux>()("@phux/client/Phux") {
  static readonly layer = (
    options?: Omit<ConnectOptions, "signal">,
  ): Layer.Layer<Phux, PhuxError> => Layer.effect(Phux, connect(options));
}
