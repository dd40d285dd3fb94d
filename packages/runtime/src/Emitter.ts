export interface EmitterOptions<Phase extends string> {
  /** The listener order. Listeners run phase by phase, and in subscription order within a phase. */
  readonly phases?: readonly Phase[];
  /** Receives what a listener throws, so that later listeners still run. Without it, `emit` throws. */
  readonly onListenerError?: (cause: unknown) => void;
}

interface Subscription<Args extends unknown[]> {
  readonly listener: (...args: Args) => unknown;
  readonly phaseIndex: number;
  isActive: boolean;
}

/** One synchronous event. If `Phase` is declared, every subscriber must name its phase. */
export class Emitter<Args extends unknown[] = [], Phase extends string = never> {
  readonly #options: EmitterOptions<Phase>;
  /** Copied on write, so that a listener added during `emit` receives only later events. */
  #subscriptions: readonly Subscription<Args>[] = [];

  constructor(options: EmitterOptions<Phase> = {}) {
    this.#options = options;
  }

  get listenerCount(): number {
    return this.#subscriptions.length;
  }

  /** Returns the function that unsubscribes. Bound, so that an owner can expose it as `onName`. */
  readonly subscribe = (
    listener: (...args: Args) => unknown,
    ...[phase]: [Phase] extends [never] ? [] : [phase: Phase]
  ): (() => void) => {
    const phaseIndex = phase === undefined ? 0 : this.#options.phases!.indexOf(phase);
    const subscription = { listener, phaseIndex, isActive: true };
    const index = this.#subscriptions.findLastIndex((other) => other.phaseIndex <= phaseIndex) + 1;
    this.#subscriptions = this.#subscriptions.toSpliced(index, 0, subscription);
    return () => {
      subscription.isActive = false;
      this.#subscriptions = this.#subscriptions.filter((other) => other !== subscription);
    };
  };

  emit(...args: Args): void {
    for (const subscription of this.#subscriptions) {
      try {
        if (subscription.isActive) subscription.listener(...args);
      } catch (cause) {
        if (!this.#options.onListenerError) throw cause;
        this.#options.onListenerError(cause);
      }
    }
  }
}
