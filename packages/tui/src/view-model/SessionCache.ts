import type { Output, Phux, WatchEvent } from "@phux/client";
import type { PaneSummary } from "@phux/protocol/Inventory";
import { Emitter } from "@phux/runtime/Emitter";
import { type AgentSummary, summarizeAgents } from "./AgentSummary.ts";
import { listPanes } from "./Geometry.ts";

export type Session = Output<"tree">["sessions"][number];
export type Window = Session["windows"][number];

export interface PaneLocation {
  readonly session: Session;
  readonly window: Window;
  readonly pane: PaneSummary;
}

export const hasEnded = (pane: PaneSummary | undefined): boolean =>
  pane?.pid === null && pane.state !== "starting";

/** No event reports a pane's directory or program, so they are read this long after activity. */
const cwdRefreshDelayMs = 400;

/** Serializes `task`. Concurrent calls share one run, which starts after each of those calls. */
function coalesceCalls(task: () => Promise<void>): () => Promise<void> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | undefined;
  return () =>
    (next ??= running.then(() => {
      next = undefined;
      const run = task();
      running = run.catch(() => {});
      return run;
    }));
}

/** A cache of the server's sessions and agents, updated from its events. */
export class SessionCache {
  readonly #phux: Phux;
  readonly #changed = new Emitter();
  #sessions: readonly Session[] = [];
  #agents: readonly AgentSummary[] = [];
  #visibleSessionKey: string | undefined;
  #locations = new Map<string, PaneLocation>();
  /** The titles that have changed since the last `refreshSessions`. */
  readonly #titles = new Map<string, string>();
  #isCwdRefreshScheduled = false;

  readonly onChange = this.#changed.subscribe;

  constructor(phux: Phux) {
    this.#phux = phux;
  }

  get sessions(): readonly Session[] {
    return this.#sessions;
  }

  /** Most urgent first. */
  get agents(): readonly AgentSummary[] {
    return this.#agents;
  }

  /** Selects the session whose panes' titles and working directories are kept current. */
  setVisibleSession(key: string): void {
    this.#visibleSessionKey = key;
  }

  readonly refreshSessions = coalesceCalls(async () => {
    const { sessions } = await this.#phux.tree();
    this.#titles.clear();
    this.#setSessions(sessions);
  });

  readonly refreshAgents = coalesceCalls(async () => {
    this.#agents = summarizeAgents(await this.#phux.call("agent.list", {}));
    this.#changed.emit();
  });

  /** Updates the cache on each server event, until the connection closes. */
  async watchEvents(onError: (error: unknown) => void): Promise<void> {
    for await (const event of this.#phux.watch()) this.#handleEvent(event)?.catch(onError);
  }

  findPane(terminal: string | undefined): PaneLocation | undefined {
    return this.#locations.get(terminal ?? "");
  }

  findSession(key: string | undefined): Session | undefined {
    return this.#sessions.find((session) => session.key === key);
  }

  findAgent(terminal: string): AgentSummary | undefined {
    return this.#agents.find((agent) => agent.terminal === terminal);
  }

  findMostUrgentAgent(panes: readonly string[]): AgentSummary | undefined {
    return this.#agents.find(({ terminal }) => panes.includes(terminal));
  }

  /** Returns the agent's name, else the pane's title, else `program`, else the directory's name. */
  getPaneLabel({ terminal, title, cwd }: PaneSummary, program?: string | null): string {
    const visibleTitle = (this.#titles.get(terminal) ?? title ?? "").replace(
      /^phux-ask[[:].*/s,
      "",
    );
    return (
      this.findAgent(terminal)?.name ||
      visibleTitle.trim() ||
      program ||
      cwd?.replace(/^.*\/(?=.)/s, "") ||
      ""
    );
  }

  /** Like `getPaneLabel`, but also accepts a pane that is in no session. */
  getPaneName(terminal: string): string {
    const pane = this.findPane(terminal)?.pane;
    return pane ? this.getPaneLabel(pane) : this.findAgent(terminal)?.name || terminal;
  }

  #setSessions(sessions: readonly Session[]): void {
    this.#sessions = sessions;
    this.#locations = new Map(
      sessions.flatMap((session) =>
        session.windows.flatMap((window) =>
          listPanes(window.root).map((pane) => [pane.terminal, { session, window, pane }] as const),
        ),
      ),
    );
    this.#changed.emit();
  }

  #handleEvent(event: WatchEvent): Promise<unknown> | undefined {
    switch (event.event) {
      case "bell":
      case "dirty":
      case "emulator_reset":
      case "pane_resized":
        return undefined;
      case "title_changed":
        this.#titles.set(event.terminal, event.title);
        // Skip an agent's title, which is animated, and is not shown when the agent has a name.
        if (this.#isVisible(event.terminal) && !this.findAgent(event.terminal)?.name)
          this.#changed.emit();
        return undefined;
      case "command_started":
      case "command_finished":
      case "idle":
        if (this.#isVisible(event.terminal) && !this.#isCwdRefreshScheduled) {
          this.#isCwdRefreshScheduled = true;
          setTimeout(() => void this.#refreshVisibleSession(), cwdRefreshDelayMs).unref();
        }
        return undefined;
      case "agent_state":
      case "asked":
      case "ask_ended":
        return this.refreshAgents();
      default:
        return Promise.all([this.refreshSessions(), this.refreshAgents()]);
    }
  }

  #isVisible(terminal: string): boolean {
    return this.findPane(terminal)?.session.key === this.#visibleSessionKey;
  }

  async #refreshVisibleSession(): Promise<void> {
    this.#isCwdRefreshScheduled = false;
    // Ignore a failure: if the session was removed, an event reports that.
    const tree = await this.#phux
      .tree({ session: `^${this.#visibleSessionKey}` })
      .catch(() => undefined);
    const refreshed = tree?.sessions[0];
    const isSameRevision = ({ key, revision }: Session) =>
      key === refreshed?.key && revision === refreshed.revision;
    this.#setSessions(
      this.#sessions.map((session) => (isSameRevision(session) ? refreshed! : session)),
    );
  }
}
