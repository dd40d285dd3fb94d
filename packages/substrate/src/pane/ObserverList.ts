import { Emitter } from "@phux/runtime/Emitter";
import { type ObserverPhase, observerPhases, type PaneObserver } from "./PaneObserver.ts";

type EventName = keyof PaneObserver;
type Listener = (...args: unknown[]) => unknown;

/** A record, so that the compiler reports a missing event. */
const eventNames = Object.keys({
  onOutput: true,
  onPaint: true,
  onScroll: true,
  onInput: true,
  onResize: true,
  onChange: true,
  onDirty: true,
  onTick: true,
  onIdle: true,
  onReset: true,
  onExit: true,
  onRelease: true,
  onTitle: true,
  onBell: true,
  onMark: true,
  onOsc: true,
  onBeforeErase: true,
  onErased: true,
  onAlternateScreenExit: true,
} satisfies Record<EventName, true>) as EventName[];

/** The observers of one pane, as one emitter for each event. */
export class ObserverList {
  readonly #emitters = new Map<EventName, Emitter<unknown[], ObserverPhase>>();
  readonly #onListenerError: (cause: unknown) => void;

  /** `onListenerError` receives what an observer throws. Later observers still get the event. */
  constructor(onListenerError: (cause: unknown) => void) {
    this.#onListenerError = onListenerError;
  }

  /** Returns the function that removes `observer`. */
  add(observer: PaneObserver, phase: ObserverPhase): () => void {
    const subscriptions: (() => void)[] = [];
    for (const name of eventNames) {
      const listener = (observer[name] as Listener | undefined)?.bind(observer);
      if (listener) subscriptions.push(this.#getEmitter(name).subscribe(listener, phase));
    }
    return () => subscriptions.forEach((unsubscribe) => unsubscribe());
  }

  clear(): void {
    this.#emitters.clear();
  }

  hasListener(name: EventName): boolean {
    return (this.#emitters.get(name)?.listenerCount ?? 0) > 0;
  }

  emit<Name extends EventName>(
    name: Name,
    ...args: Parameters<NonNullable<PaneObserver[Name]>>
  ): void {
    this.#emitters.get(name)?.emit(...args);
  }

  #getEmitter(name: EventName): Emitter<unknown[], ObserverPhase> {
    const emitter =
      this.#emitters.get(name) ??
      new Emitter({ phases: observerPhases, onListenerError: this.#onListenerError });
    this.#emitters.set(name, emitter);
    return emitter;
  }
}
