import { Emitter } from "@phux/runtime/Emitter";
import { listPanes } from "./Geometry.ts";
import type { PaneLocation, Session, SessionCache, Window } from "./SessionCache.ts";

const maxRecentPanes = 1024;

/**
 * One client's focused pane. The visible window and session are those that contain the pane, so a
 * layout change never moves the focus. A pane in no session, such as a satellite's, is shown alone.
 */
export class Focus {
  readonly #sessions: SessionCache;
  readonly #selected = new Emitter();
  #terminal: string | undefined;
  #sessionKey: string;
  #isZoomed = false;
  #attentionOrigin: string | undefined;
  /** Most recently focused first. */
  #recentPanes: readonly string[];
  #lastLocation: PaneLocation | undefined;

  /** Fires after `selectPane`, even if the pane already had the focus. */
  readonly onSelect = this.#selected.subscribe;

  constructor(sessions: SessionCache, sessionKey: string, recentPanes: readonly string[]) {
    this.#sessions = sessions;
    this.#sessionKey = sessionKey;
    this.#recentPanes = recentPanes;
  }

  /** The focused pane's selector. Undefined once the session has no pane left. */
  get terminal(): string | undefined {
    return this.#terminal;
  }

  get sessionKey(): string {
    return this.#sessionKey;
  }

  get isZoomed(): boolean {
    return this.#isZoomed;
  }

  /** The pane that had the focus before a series of `selectWaitingPane` calls. */
  get attentionOrigin(): string | undefined {
    return this.#attentionOrigin;
  }

  get location(): PaneLocation | undefined {
    return this.#sessions.findPane(this.#terminal);
  }

  get session(): Session | undefined {
    return this.#sessions.findSession(this.#sessionKey);
  }

  /** The most recently focused other pane that still exists. */
  get previousPane(): string | undefined {
    return this.#recentPanes.find(
      (terminal) => terminal !== this.#terminal && this.#sessions.findPane(terminal),
    );
  }

  /** Returns the most recently focused of `panes`, else the first. */
  findPreferredPane(panes: readonly string[]): string | undefined {
    return this.#recentPanes.find((terminal) => panes.includes(terminal)) ?? panes[0];
  }

  /** Returns the window's name, else the label of its preferred pane. */
  getWindowLabel(window: Window): string {
    const location = this.#sessions.findPane(this.findPreferredPane(window.panes));
    return window.name ?? (location ? this.#sessions.getPaneLabel(location.pane) : "");
  }

  /** Focuses `terminal` at the user's request. Does nothing if `terminal` is undefined. */
  selectPane(terminal: string | undefined): void {
    if (!terminal) return;
    if (terminal !== this.#terminal || terminal === this.#attentionOrigin) {
      this.#attentionOrigin = undefined;
    }
    this.setPane(terminal);
    this.#selected.emit();
  }

  selectPreferredPane(panes: readonly string[]): void {
    this.selectPane(this.findPreferredPane(panes));
  }

  /** Like `selectPane`, but sets `attentionOrigin` if it is unset, and otherwise keeps it. */
  selectWaitingPane(terminal: string): void {
    const origin = this.#attentionOrigin ?? this.#terminal;
    this.selectPane(terminal);
    this.#attentionOrigin = origin;
  }

  /** Moves the focus without firing `onSelect`. */
  setPane(terminal: string | undefined): void {
    if (terminal !== this.#terminal) this.#isZoomed = false;
    this.#terminal = terminal;
    if (terminal) {
      this.#recentPanes = [...new Set([terminal, ...this.#recentPanes])].slice(0, maxRecentPanes);
    }
    this.#lastLocation = this.location;
    this.#sessionKey = this.#lastLocation?.session.key ?? this.#sessionKey;
    this.#sessions.setVisibleSession(this.#sessionKey);
  }

  /** A window with one pane cannot be zoomed. */
  setZoomed(isZoomed: boolean): void {
    this.#isZoomed = isZoomed && this.location?.window.root.kind === "split";
  }

  /**
   * Follows the focused pane after a layout change. If the pane was removed, focuses its relaunched
   * successor, else another pane of its window, else another pane of its session.
   */
  reconcileWithLayout(): void {
    const last = this.#lastLocation;
    if (this.location || (this.#terminal && !last)) return this.setPane(this.#terminal);
    const windows = this.session?.windows ?? [];
    const window = windows.find(({ id }) => id === last?.window.id);
    const relaunched =
      window && listPanes(window.root).find(({ resource }) => resource === last!.pane.resource);
    const candidates = window?.panes ?? windows.flatMap(({ panes }) => panes);
    this.setPane(relaunched?.terminal ?? this.findPreferredPane(candidates));
  }
}
