import { getErrorMessage } from "@phux/protocol/PhuxError";
import { Emitter } from "@phux/runtime/Emitter";
import { appendClientLog } from "./ClientLog.ts";

export interface StatusMessage {
  readonly text: string;
  readonly isError: boolean;
}

const durationMs = { info: 2500, error: 7000 };

/** The temporary message in the status bar. A new message replaces the current one. */
export class StatusMessages {
  readonly #changed = new Emitter();
  #current: StatusMessage | undefined;
  #expiryTimer: NodeJS.Timeout | undefined;

  readonly onChange = this.#changed.subscribe;

  get current(): StatusMessage | undefined {
    return this.#current;
  }

  showMessage(text: string): void {
    this.#setMessage({ text, isError: false });
  }

  /** Shows and logs `cause`, an error or a string. Bound, so that it can be passed to `catch`. */
  readonly showError = (cause: unknown): void => {
    const text = getErrorMessage(cause);
    appendClientLog(text);
    this.#setMessage({ text, isError: true });
  };

  #setMessage(message: StatusMessage | undefined): void {
    this.#current = message;
    clearTimeout(this.#expiryTimer);
    if (message) {
      const delayMs = message.isError ? durationMs.error : durationMs.info;
      this.#expiryTimer = setTimeout(() => this.#setMessage(undefined), delayMs).unref();
    }
    this.#changed.emit();
  }
}
