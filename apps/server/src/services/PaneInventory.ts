import { MetadataTable } from "@phux/metadata/MetadataTable";
import { OrganizationRepository } from "@phux/organization/OrganizationRepository";
import type { Resource, Session } from "@phux/organization/Records";
import { getEntryLocations } from "@phux/organization/Trees";
import type { Subject } from "@phux/protocol/Grant";
import type { Pane } from "@phux/substrate/pane/Pane";
import { PaneTable } from "@phux/substrate/pane/PaneTable";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";

/** What a terminal id names. An ended resource may have no pane, and an `exec` pane no resource. */
export interface Target {
  readonly id: number;
  readonly resource: Resource | undefined;
  readonly pane: Pane | undefined;
}

/** An agent session has its own terminal id. `parent` is the id of its pane. */
export interface AgentSessionEntry {
  readonly id: number;
  readonly parent: number;
  readonly provider: string;
  readonly native_id: string | null;
}

/**
 * Joins the stored resources with the host's panes. A lingering pane has exited and is no longer
 * listed, but is kept briefly for a request, such as `wait`, that arrives just after the exit.
 */
export class PaneInventory {
  static readonly Service = Context.Service<PaneInventory>("@phux/server/PaneInventory");
  static readonly layer = Layer.effect(
    PaneInventory.Service,
    Effect.gen(function* () {
      return new PaneInventory(
        yield* OrganizationRepository.Service,
        yield* PaneTable.Service,
        yield* MetadataTable.Service,
      );
    }),
  );

  readonly repository: OrganizationRepository;
  readonly metadata: MetadataTable;
  readonly #panes: PaneTable;
  readonly #lingeringPanes = new WeakSet<Pane>();
  readonly #agentSessionsByPaneId = new Map<number, AgentSessionEntry>();
  /** Grants still apply to a pane after its resource is removed, by the session that it was in. */
  readonly #lastSessionKeys = new WeakMap<Pane, string>();

  constructor(repository: OrganizationRepository, panes: PaneTable, metadata: MetadataTable) {
    this.repository = repository;
    this.metadata = metadata;
    this.#panes = panes;
    repository.onCommit(({ resources }) => {
      for (const { before } of resources) {
        const pane = before && panes.get(before.activation.terminalId);
        if (pane) this.#lastSessionKeys.set(pane, before.session);
      }
    }, "state");
  }

  findTarget(id: number, include?: "lingering"): Target | undefined {
    const resource = this.repository.getResourceByTerminal(id);
    const hostedPane = this.#panes.get(id);
    const pane = hostedPane && (include || !this.isLingering(hostedPane)) ? hostedPane : undefined;
    return resource || pane ? { id, resource, pane } : undefined;
  }

  getResourceTarget(key: string, include?: "lingering"): Target {
    return this.findTarget(this.repository.resources.get(key)!.activation.terminalId, include)!;
  }

  listSessionTargets(session: Session): Target[] {
    return Array.from(getEntryLocations(session).keys(), (key) => this.getResourceTarget(key));
  }

  /** Returns the sessions in name order. */
  listSessions(): Session[] {
    return [...this.repository.sessions.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** Returns the targets in session, window and layout order, and then the `exec` panes. */
  listTargets(): Target[] {
    const standalonePanes = this.#panes.listPanes().filter(({ label }) => !label.resource);
    return [
      ...this.listSessions().flatMap((session) => this.listSessionTargets(session)),
      ...standalonePanes.flatMap(({ id }) => this.findTarget(id) ?? []),
    ];
  }

  /** Returns the keys against which a grant is checked for this target. */
  getSubject({ resource, pane }: Target): Subject {
    if (resource) return { session: resource.session, resource: resource.key };
    const { label } = pane!;
    return { session: this.#lastSessionKeys.get(pane!) ?? label.session, resource: label.resource };
  }

  getPaneSubject(pane: Pane): Subject {
    const resource = this.repository.getResourceByTerminal(pane.id);
    return this.getSubject({ id: pane.id, resource, pane });
  }

  getSession({ resource }: Target): Session | undefined {
    return resource && this.repository.sessions.get(resource.session);
  }

  isLingering(pane: Pane): boolean {
    return this.#lingeringPanes.has(pane);
  }

  markLingering(pane: Pane): void {
    this.#lingeringPanes.add(pane);
  }

  getAgentSession(paneId: number): AgentSessionEntry | undefined {
    return this.#agentSessionsByPaneId.get(paneId);
  }

  listAgentSessions(): AgentSessionEntry[] {
    return [...this.#agentSessionsByPaneId.values()];
  }

  /** Replaces any agent session of the pane `entry.parent`. */
  setAgentSession(entry: AgentSessionEntry): void {
    this.#agentSessionsByPaneId.set(entry.parent, entry);
  }

  deleteAgentSession(paneId: number): void {
    this.#agentSessionsByPaneId.delete(paneId);
  }
}
