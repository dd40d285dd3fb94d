import { SessionLog } from "@phux/agents/state/SessionLog";
import { bundledTemplates } from "@phux/config/BundledTemplates";
import { bundledPluginId } from "@phux/config/Manifest";
import type { SessionRecord } from "@phux/protocol/Agent";
import { agentKeys, type SessionEventType } from "@phux/protocol/AgentNames";
import { HostStateStore } from "@phux/substrate/host-connection/HostStateStore";
import { defineStateFormat } from "@phux/substrate/host-connection/StateFormat";
import { PaneTable } from "@phux/substrate/pane/PaneTable";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Schema from "effect/Schema";
import { ConfigStore } from "../ConfigStore.ts";
import { readJsonMetadata } from "../PaneDocuments.ts";
import { type AgentSessionEntry, PaneInventory } from "../PaneInventory.ts";
import { AgentRegistry, type ServerAgent } from "./AgentRegistry.ts";

export const agentSessionFormat = defineStateFormat<AgentSessionEntry>({
  key: "pane/#/agent/session",
  version: 1,
  encoding: "json",
  schema: Schema.Struct({
    id: Schema.Int,
    parent: Schema.Int,
    provider: Schema.String,
    native_id: Schema.NullOr(Schema.String),
  }),
});

/** Any client can write the resume key, so its other fields are copied without validation. */
const isJsonObject = Schema.is(Schema.Record(Schema.String, Schema.Unknown));

interface Dependencies {
  readonly stateStore: HostStateStore;
  readonly panes: PaneTable;
  readonly inventory: PaneInventory;
  readonly agents: AgentRegistry;
  readonly configStore: ConfigStore;
}

/** The agent session of each pane that has one. Its records are also evidence for the tracker. */
export class AgentSessionLogs {
  static readonly Service = Context.Service<AgentSessionLogs>("@phux/server/AgentSessionLogs");
  static readonly layer = Layer.effect(
    AgentSessionLogs.Service,
    Effect.gen(function* () {
      return new AgentSessionLogs({
        stateStore: yield* HostStateStore.Service,
        panes: yield* PaneTable.Service,
        inventory: yield* PaneInventory.Service,
        agents: yield* AgentRegistry.Service,
        configStore: yield* ConfigStore.Service,
      });
    }),
  );

  readonly #dependencies: Dependencies;
  readonly #logsByPaneId = new Map<number, SessionLog>();

  constructor(dependencies: Dependencies) {
    const { stateStore, panes, agents } = dependencies;
    this.#dependencies = dependencies;
    panes.onPane((pane) => {
      const storedEntry = stateStore.openSlot(agentSessionFormat, pane.id).read();
      if (storedEntry) this.#registerSession(storedEntry);
      pane.addObserver({ onExit: () => this.#deleteSession(pane.id) }, "cleanup");
    }, "features");

    // Clear the resume key when an agent exits to its shell, so that `restore` does not restart it.
    const recognizedAgents = new WeakSet<ServerAgent>();
    agents.onUpdate((agent) => {
      if (agent.tracker.manifest) recognizedAgents.add(agent);
      else if (recognizedAgents.delete(agent) && !agent.pane.hasExited) {
        agents.setResumeRecord(agent, null);
      }
    }, "record");
  }

  findLog({ pane }: ServerAgent): SessionLog | undefined {
    return this.#logsByPaneId.get(pane.id);
  }

  /** Updates the pane's session if it has one, keeping its id and records. */
  openSession(agent: ServerAgent, provider: string, nativeId: string | undefined): void {
    const { stateStore, inventory } = this.#dependencies;
    const parent = agent.pane.id;
    const existing = inventory.getAgentSession(parent);
    const id = existing?.id ?? inventory.repository.transact((draft) => draft.allocateTerminalId());
    const native_id = nativeId ?? (existing?.provider === provider ? existing.native_id : null);
    const entry = { id, parent, provider, native_id };
    stateStore.openSlot(agentSessionFormat, parent).set(entry);
    this.#registerSession(entry);
    if (nativeId) this.#updateResumeRecord(agent, provider, nativeId);
  }

  closeSession(agent: ServerAgent): void {
    this.#deleteSession(agent.pane.id);
    agent.reportObservation({ type: "session", event: "session_end" });
  }

  /** The pane must have a session. */
  appendRecord(
    agent: ServerAgent,
    type: SessionEventType,
    data: SessionRecord["data"],
  ): SessionRecord {
    const log = this.findLog(agent)!;
    const record = log.appendRecord({ ts_ms: agent.clock.getEpochMs(), type, data });
    agent.reportObservation({ type: "session", event: type, data });
    log.notifyReaders();
    return record;
  }

  #registerSession(entry: AgentSessionEntry): void {
    const { stateStore, inventory, configStore } = this.#dependencies;
    const { parent, id } = entry;
    inventory.setAgentSession(entry);
    if (this.#logsByPaneId.has(parent)) return;
    const getMaxBytes = (): number => configStore.getConfig().defaults["agent-log-bytes"];
    this.#logsByPaneId.set(parent, new SessionLog(stateStore, parent, id, getMaxBytes));
  }

  #deleteSession(paneId: number): void {
    const { stateStore, inventory } = this.#dependencies;
    const log = this.#logsByPaneId.get(paneId);
    if (!log) return;
    log.close();
    this.#logsByPaneId.delete(paneId);
    inventory.deleteAgentSession(paneId);
    stateStore.openSlot(agentSessionFormat, paneId).delete();
  }

  /** `/clear` gives a conversation a new `nativeId`, and `restore` must resume the newest. */
  #updateResumeRecord(agent: ServerAgent, provider: string, nativeId: string): void {
    const { inventory, agents } = this.#dependencies;
    const value: unknown = readJsonMetadata(inventory, agent.pane.id, agentKeys.resume);
    const stored = isJsonObject(value) ? value : undefined;
    const isBundled = bundledTemplates.some(({ id }) => id === provider);
    const isFromPlugin = stored && "plugin_id" in stored && stored.plugin_id !== bundledPluginId;
    const origin =
      isBundled && !isFromPlugin
        ? { plugin_id: bundledPluginId, integration_id: provider }
        : stored;
    if (origin) agents.setResumeRecord(agent, { ...origin, native_id: nativeId });
  }
}
