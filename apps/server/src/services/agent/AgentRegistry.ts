import { type AgentDependencies, AgentPane, type AgentUpdate } from "@phux/agents/state/AgentPane";
import { locateTranscripts } from "@phux/agents/transcripts/TranscriptLocation";
import { formatTurnId } from "@phux/agents/turns/TurnRecord";
import { TurnStore } from "@phux/agents/turns/TurnStore";
import { type Plugin, readPlugins } from "@phux/config/Plugins";
import { type AgentRecord, readRulesFolder, Rulebook } from "@phux/detector";
import { getEntryLocations } from "@phux/organization/Trees";
import type { AgentEntry } from "@phux/protocol/Agent";
import { agentKeys } from "@phux/protocol/AgentNames";
import { getAgentRulesDirectory } from "@phux/runtime/Paths";
import type { Clock } from "@phux/runtime/Clock";
import { Emitter } from "@phux/runtime/Emitter";
import { type Logger, logError } from "@phux/runtime/Logger";
import { ClockService, LoggerService } from "@phux/runtime/Services";
import { EventJournal } from "@phux/substrate/events/EventJournal";
import { HostStateStore } from "@phux/substrate/host-connection/HostStateStore";
import type { Pane } from "@phux/substrate/pane/Pane";
import { PaneTable } from "@phux/substrate/pane/PaneTable";
import type { ProcessInspector } from "@phux/substrate/process/ProcessInspector";
import { ProcessInspectorService } from "@phux/substrate/process/ProcessInspectorService";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { ConfigStore } from "../ConfigStore.ts";
import { describeAgentSession } from "../PaneDocuments.ts";
import { PaneInventory } from "../PaneInventory.ts";
import { AgentPublisher } from "./AgentPublisher.ts";
import { addPluginEvidence } from "./PluginEvidence.ts";

export type ServerAgent = AgentPane<Pane>;

interface Dependencies {
  readonly stateStore: HostStateStore;
  readonly clock: Clock;
  readonly logger: Logger;
  readonly panes: PaneTable;
  readonly inventory: PaneInventory;
  readonly journal: EventJournal;
  readonly inspector: ProcessInspector;
  readonly configStore: ConfigStore;
}

/**
 * `record` updates the server's own state, `publish` writes metadata and events, and `wait` settles
 * requests, whose callers then find the turn recorded and the state published.
 */
const updatePhases = ["record", "publish", "wait"] as const;
type UpdateEmitter = Emitter<[ServerAgent, AgentUpdate], (typeof updatePhases)[number]>;

/** Owns the `AgentPane` of every pane. */
export class AgentRegistry {
  static readonly Service = Context.Service<AgentRegistry>("@phux/server/AgentRegistry");
  static readonly layer = Layer.effect(
    AgentRegistry.Service,
    Effect.gen(function* () {
      return new AgentRegistry({
        stateStore: yield* HostStateStore.Service,
        clock: yield* ClockService,
        logger: yield* LoggerService,
        panes: yield* PaneTable.Service,
        inventory: yield* PaneInventory.Service,
        journal: yield* EventJournal.Service,
        inspector: yield* ProcessInspectorService,
        configStore: yield* ConfigStore.Service,
      });
    }),
  );

  readonly turns: TurnStore;
  readonly onUpdate: UpdateEmitter["subscribe"];

  readonly #dependencies: Dependencies;
  readonly #publisher: AgentPublisher;
  readonly #agentsByPane = new WeakMap<Pane, ServerAgent>();
  readonly #updated: UpdateEmitter;
  #rulebook: Rulebook | undefined;
  #enabledPlugins: Plugin[] | undefined;
  #lastStamp = 0;

  constructor(dependencies: Dependencies) {
    const { stateStore, clock, logger, panes, inventory, journal, configStore } = dependencies;
    this.#dependencies = dependencies;
    this.#publisher = new AgentPublisher(inventory, journal, logger);
    this.turns = new TurnStore({
      stateStore,
      clock,
      locateTranscripts: (kind, pid) => locateTranscripts(dependencies.inspector, kind, pid),
      getSubject: (paneId) => inventory.getPaneSubject(panes.get(paneId)!),
    });
    this.#updated = new Emitter({
      phases: updatePhases,
      onListenerError: (cause) => logError(logger, "an agent update listener failed", cause),
    });
    this.onUpdate = this.#updated.subscribe;
    this.onUpdate((agent, { events }) => this.turns.applyTrackerEvents(agent, events), "record");
    this.onUpdate((agent, update) => this.#publisher.publishUpdate(agent, update), "publish");

    const agentDependencies: AgentDependencies = {
      stateStore,
      clock,
      logger,
      isDetectionEnabled: process.env.PHUX_AGENT_DETECT !== "0",
      getRulebook: () => this.#rulebook ?? this.reloadRules(),
      createStamp: () => this.createStamp(),
      findLastTurn: (paneId) => this.turns.findLastTurn(paneId),
    };
    panes.onPane((pane) => this.#addAgent(new AgentPane(agentDependencies, pane)), "state");
    // A record written before the pane existed is declared after the `pane_spawned` event.
    panes.onPane((pane, isRecovered) => {
      const record = !isRecovered && this.#publisher.readRecord(pane.id);
      if (record) this.declareRecord(this.getAgent(pane), record);
    }, "features");
    this.#publisher.onExternalRecordWrite((paneId, record) => {
      const agent = this.findAgent(paneId);
      if (agent && !agent.pane.hasExited) this.declareRecord(agent, record);
    });
    configStore.onReload(() => {
      this.#enabledPlugins = undefined;
      if (this.#rulebook) this.reloadRules();
    });
  }

  getAgent(pane: Pane): ServerAgent {
    return this.#agentsByPane.get(pane)!;
  }

  findAgent(paneId: number): ServerAgent | undefined {
    const pane = this.#dependencies.panes.get(paneId);
    return pane && this.#agentsByPane.get(pane);
  }

  listAgents(): ServerAgent[] {
    const panes = this.#dependencies.panes.listPanes();
    return panes.flatMap((pane) => this.#agentsByPane.get(pane) ?? []);
  }

  /** Returns a `StateEdge.stamp` that is greater than every earlier one. */
  createStamp(): number {
    const epochUs = this.#dependencies.clock.getEpochMs() * 1000;
    return (this.#lastStamp = Math.max(this.#lastStamp + 1, epochUs));
  }

  /** Reads the user's manifests again, and applies them to every pane. */
  reloadRules(): Rulebook {
    const rulebook = new Rulebook(readRulesFolder(getAgentRulesDirectory()));
    for (const { file, line, message } of rulebook.problems) {
      this.#dependencies.logger.log("warn", `ignoring ${file}:${line}: ${message}`);
    }
    for (const agent of this.listAgents()) agent.setRulebook(rulebook);
    return (this.#rulebook = rulebook);
  }

  /** A null `record` clears the declaration. `isExternal` is false if a job in the pane made it. */
  declareRecord(agent: ServerAgent, record: AgentRecord | null, isExternal = true): void {
    agent.reportObservation({ type: "declare", record, external: isExternal });
    this.#publisher.writeRecord(agent);
  }

  /** Writes or deletes the key that identifies the conversation for `restore` to resume. */
  setResumeRecord(agent: ServerAgent, record: object | null): void {
    this.#publisher.writeMetadata(agent, agentKeys.resume, record);
  }

  /** Runs any pending check first, so that the entry is current. */
  describeAgent(agent: ServerAgent): AgentEntry {
    const { inventory, configStore } = this.#dependencies;
    const { pane, tracker, terminal } = agent;
    if (tracker.nextCheckAt !== null) agent.runCheck();
    const target = inventory.findTarget(pane.id);
    const session = target && inventory.getSession(target);
    const location = session && getEntryLocations(session).get(target.resource!.key);
    const turn = agent.newestTurn;
    this.#enabledPlugins ??= readPlugins(
      configStore.getConfig().plugins,
      undefined,
      "enabled",
    ).plugins;
    return {
      terminal,
      session: session?.name ?? null,
      window: location ? (location.window.name ?? `window-${location.windowIndex}`) : null,
      ...addPluginEvidence(agent, this.#enabledPlugins),
      record: tracker.record,
      question: agent.question,
      turn: turn && { id: formatTurnId(pane.id, turn.number), outcome: agent.getTurnEnding(turn) },
      title: pane.grid.title || null,
      cwd: pane.getCwd() ?? null,
      agent_session: describeAgentSession(inventory, pane.id),
    };
  }

  #addAgent(agent: ServerAgent): void {
    this.#agentsByPane.set(agent.pane, agent);
    agent.onUpdate((update) => this.#updated.emit(agent, update));
    this.turns.recoverLastTurn(agent);
    // The metadata still holds the record of the lost tracker.
    if (agent.hasLostState) this.#publisher.writeRecord(agent);
  }
}
