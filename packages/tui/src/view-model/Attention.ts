import { Emitter } from "@phux/runtime/Emitter";
import type { AgentSummary } from "./AgentSummary.ts";

export interface NotificationText {
  readonly title: string;
  readonly body: string;
}

/** The keys of the config's `[notifications]` table that select which changes are notified. */
export interface NotificationPolicy {
  readonly blocked: boolean;
  readonly done: boolean;
  readonly "suppress-focused": boolean;
}

const hasStopped = ({ state }: AgentSummary): boolean => state === "done" || state === "error";

/** Tracks which agents are waiting for this client's user, and decides when to notify the user. */
export class Attention {
  readonly #notified = new Emitter<[terminal: string, text: NotificationText | undefined]>();
  /** Undefined before the first update, because the states found on attaching are not notified. */
  #agentsByPane: Map<string, AgentSummary> | undefined;
  /** The panes of stopped agents that the user has viewed since they stopped. */
  readonly #viewedPanes = new Set<string>();

  /** An undefined `text` withdraws the pane's pending notification. */
  readonly onNotification = this.#notified.subscribe;

  /** Most urgent first. */
  get waitingAgents(): AgentSummary[] {
    return [...(this.#agentsByPane?.values() ?? [])].filter((agent) => this.isWaiting(agent));
  }

  isWaiting(agent: AgentSummary): boolean {
    if (hasStopped(agent)) return !this.#viewedPanes.has(agent.terminal);
    return agent.state === "blocked" || agent.hasHighAttention;
  }

  /** `viewedPane` is the focused pane, or undefined while the client itself is not focused. */
  updateAgents(
    agents: readonly AgentSummary[],
    viewedPane: string | undefined,
    policy: NotificationPolicy,
  ): void {
    const previousAgents = this.#agentsByPane;
    this.#agentsByPane = new Map(agents.map((agent) => [agent.terminal, agent]));
    for (const terminal of previousAgents?.keys() ?? []) {
      if (!this.#agentsByPane.has(terminal)) this.#resetPane(terminal);
    }
    for (const agent of agents) {
      const { terminal, name, state, question, location } = agent;
      const previous = previousAgents?.get(terminal);
      const hasChanged = state !== previous?.state || (question && question !== previous.question);
      if (previousAgents && hasChanged) {
        this.#resetPane(terminal);
        const isEnabled = state === "blocked" ? policy.blocked : hasStopped(agent) && policy.done;
        const body =
          question ?? { blocked: "needs you", error: "failed" }[state as string] ?? "finished";
        if (isEnabled && !(policy["suppress-focused"] && terminal === viewedPane)) {
          this.#notified.emit(terminal, { title: `${name || terminal} in ${location}`, body });
        }
      }
      if (terminal === viewedPane && hasStopped(agent)) this.#viewedPanes.add(terminal);
    }
  }

  #resetPane(terminal: string): void {
    this.#viewedPanes.delete(terminal);
    this.#notified.emit(terminal, undefined);
  }
}
