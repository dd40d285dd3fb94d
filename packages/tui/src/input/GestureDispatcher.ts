import type { Gesture } from "@phux/protocol/View";
import type { ScreenRenderer } from "../screen/ScreenRenderer.ts";
import type { StatusMessages } from "../StatusMessages.ts";
import type { ViewClient } from "../ViewClient.ts";
import type { KeyHandler } from "./KeyHandler.ts";
import type { MouseHandler } from "./MouseHandler.ts";

/** Bounds the wait for an action, so that keys such as `detach` work while the server is hung. */
const actionTimeoutMs = 2000;

/** Text is queued as one key for each character, since any character can be bound. */
type QueuedGesture = Exclude<Gesture, { text: string }>;

interface GestureDispatcherDependencies {
  readonly client: Pick<ViewClient, "flushInput">;
  readonly keyHandler: KeyHandler;
  readonly mouseHandler: MouseHandler;
  readonly messages: StatusMessages;
  readonly renderer: Pick<ScreenRenderer, "isClosed" | "invalidateLayout">;
  readonly onTerminalFocus: (isFocused: boolean) => void;
}

/**
 * Handles gestures in order. Later gestures wait for an asynchronous action, so that keys typed
 * ahead reach the pane that the action opens.
 */
export class GestureDispatcher {
  readonly #dependencies: GestureDispatcherDependencies;
  #queue: QueuedGesture[] = [];
  #isDraining = false;

  constructor(dependencies: GestureDispatcherDependencies) {
    this.#dependencies = dependencies;
  }

  dispatchGestures(gestures: readonly Gesture[]): void {
    for (const gesture of gestures) {
      if (!("text" in gesture)) this.#queue.push(gesture);
      else for (const key of gesture.text) this.#queue.push({ key: key === " " ? "Space" : key });
    }
    if (!this.#isDraining) void this.#drainQueue();
  }

  async #drainQueue(): Promise<void> {
    const { client, messages, renderer } = this.#dependencies;
    this.#isDraining = true;
    for (const gesture of this.#queue) {
      if (renderer.isClosed) break;
      try {
        const result = this.#handleGesture(gesture);
        if (result instanceof Promise) await this.#waitForAction(result);
      } catch (error) {
        messages.showError(error);
      }
    }
    this.#queue = [];
    this.#isDraining = false;
    client.flushInput();
  }

  #waitForAction(action: Promise<unknown>): Promise<void> {
    const { client, messages, renderer } = this.#dependencies;
    client.flushInput();
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, actionTimeoutMs);
      void action.catch(messages.showError).then(() => {
        clearTimeout(timer);
        renderer.invalidateLayout();
        resolve();
      });
    });
  }

  #handleGesture(gesture: QueuedGesture): unknown {
    const { keyHandler, mouseHandler, renderer, onTerminalFocus } = this.#dependencies;
    if ("mouse" in gesture) return mouseHandler.handleMouseEvent(gesture.mouse);
    if ("focus" in gesture) return onTerminalFocus(gesture.focus);
    if ("key" in gesture && !keyHandler.isClientKey(gesture.key))
      return keyHandler.forwardKey(gesture.key);
    try {
      return "key" in gesture
        ? keyHandler.handleClientKey(gesture.key)
        : keyHandler.handlePaste(gesture.paste);
    } finally {
      renderer.invalidateLayout();
    }
  }
}
