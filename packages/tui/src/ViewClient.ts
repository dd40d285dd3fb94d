import type { Phux } from "@phux/client";
import type { Gesture } from "@phux/protocol/View";
import { PhuxError } from "@phux/protocol/PhuxError";
import type { Rgb } from "./paint/Theme.ts";
import type { StatusMessages } from "./StatusMessages.ts";
import { isCharacter } from "./terminal/Chords.ts";
import type { Focus } from "./view-model/Focus.ts";

export interface ViewOptions {
  readonly phux: Phux;
  /** The `view` field of the `view.*` operations. */
  readonly viewId: string;
  readonly isReadOnly: boolean;
}

/** Sends one attached client's input and focus to the server. */
export class ViewClient implements ViewOptions {
  readonly phux: Phux;
  readonly viewId: string;
  readonly isReadOnly: boolean;
  readonly #focus: Focus;
  readonly #messages: StatusMessages;
  #pendingInput: { target: string; gestures: Gesture[] } | undefined;
  /** The input of the last `view.focus` call, as JSON. */
  #reportedFocus = "";

  constructor(options: ViewOptions, focus: Focus, messages: StatusMessages) {
    this.phux = options.phux;
    this.viewId = options.viewId;
    this.isReadOnly = options.isReadOnly;
    this.#focus = focus;
    this.#messages = messages;
  }

  /** Returns false, and shows a message, if the client is read-only. */
  checkWritable(): boolean {
    if (this.isReadOnly) this.#messages.showMessage("this client is read-only");
    return !this.isReadOnly;
  }

  /** Buffers `gesture` until the next `flushInput`, and merges consecutive text. */
  queueGesture(gesture: Gesture, target = this.#focus.terminal): void {
    if (!target || !this.checkWritable()) return;
    if (this.#pendingInput?.target !== target) this.flushInput();
    const { gestures } = (this.#pendingInput ??= { target, gestures: [] });
    const last = gestures.at(-1);
    if (!last || !("text" in last && "text" in gesture)) gestures.push(gesture);
    else gestures[gestures.length - 1] = { text: last.text + gesture.text };
  }

  /** Buffers `chord` for the focused pane. */
  queueKey(chord: string): void {
    this.queueGesture(
      isCharacter(chord) ? { text: chord } : chord === "Space" ? { text: " " } : { key: chord },
    );
  }

  flushInput(): void {
    const input = this.#pendingInput;
    this.#pendingInput = undefined;
    if (!input) return;
    this.phux.call("view.input", { view: this.viewId, ...input }).catch(this.reportPaneError);
  }

  /** Sends the focus to the server if it has changed since the last report. */
  reportFocus(): void {
    const input = {
      view: this.viewId,
      session: `^${this.#focus.sessionKey}`,
      pane: this.#focus.location?.pane.terminal,
    };
    const json = JSON.stringify(input);
    if (json === this.#reportedFocus) return;
    this.#reportedFocus = json;
    this.phux.call("view.focus", input).catch(this.reportPaneError);
  }

  /** Makes the next `reportFocus` send the focus, even if it is unchanged. */
  invalidateReportedFocus(): void {
    this.#reportedFocus = "";
  }

  /** Shows `error`, unless it only says that the pane has ended, which the screen shows anyway. */
  readonly reportPaneError = (error: unknown): void => {
    const hasPaneEnded =
      error instanceof PhuxError && ["no_such_target", "pane_ended"].includes(error.code);
    if (!hasPaneEnded) this.#messages.showError(error);
  };
}

const formatHexColor = (rgb: Rgb): string => `#${Buffer.from(rgb).toString("hex")}`;

/** Sends the terminal's colours to the server, which answers programs' OSC 10 and 11 with them. */
export function reportColors(
  phux: Phux,
  { foreground, background }: Readonly<Record<"foreground" | "background", Rgb | undefined>>,
): void {
  if (!foreground || !background) return;
  const input = { foreground: formatHexColor(foreground), background: formatHexColor(background) };
  // A grant limited to one session is refused `view.colors`, and the client works without it.
  phux.call("view.colors", input).catch(() => {});
}
