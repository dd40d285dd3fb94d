// Copies what a pane's next activation needs to the store while the pane runs, since a host crash or
// a reboot gives no warning. A pane is inspected only after activity, so an idle one costs nothing.
import { selectObservedOptions } from "@phux/config/AgentArguments";
import { bundledTemplates } from "@phux/config/BundledTemplates";
import { bundledPluginId } from "@phux/config/Manifest";
import { getScopeTerminalId } from "@phux/metadata/MetadataTable";
import { getTags, tagsKey } from "@phux/metadata/Tags";
import type { LastState, Resource } from "@phux/organization/Records";
import { type LaunchedAs, type SavedAgent, Tag } from "@phux/protocol/Archive";
import { limits } from "@phux/protocol/Limits";
import type { Clock } from "@phux/runtime/Clock";
import { type Logger, logError } from "@phux/runtime/Logger";
import { ClockService, LoggerService } from "@phux/runtime/Services";
import type { Pane } from "@phux/substrate/pane/Pane";
import { PaneTable } from "@phux/substrate/pane/PaneTable";
import type { ProcessInspector } from "@phux/substrate/process/ProcessInspector";
import { ProcessInspectorService } from "@phux/substrate/process/ProcessInspectorService";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Schema from "effect/Schema";
import { AgentRegistry, type ServerAgent } from "./agent/AgentRegistry.ts";
import { isShellSpec } from "./AgentResumption.ts";
import { PaneInventory } from "./PaneInventory.ts";
import { PaneLifecycle } from "./PaneLifecycle.ts";

/** Bounds both the rate of process lookups and how much a crash can lose. */
const recordDelayMs = 500;
/** How long a shell may take to start the agent command that phux typed into it. */
const agentStartTimeoutMs = 10_000;

// Any client can write the tags' metadata key, and an invalid tag could not be added again.
const isTag = Schema.is(Tag);

interface Dependencies {
  readonly inventory: PaneInventory;
  readonly panes: PaneTable;
  readonly agents: AgentRegistry;
  readonly lifecycle: PaneLifecycle;
  readonly inspector: ProcessInspector;
  readonly clock: Clock;
  readonly logger: Logger;
}

/** Returns how to start the bundled agent in the foreground again, from its command line. */
function observeLaunch({ tracker, foreground }: ServerAgent): SavedAgent {
  const template = bundledTemplates.find(({ id }) => id === tracker.manifest?.kind);
  const argv = foreground.process?.argv ?? [];
  // The agent's own arguments follow its interpreter's, such as `node --no-warnings gemini`.
  const programIndex = argv.findIndex((_, index) =>
    tracker.rulebook.identify(argv.slice(0, index + 1)),
  );
  if (!template || programIndex < 0) return {};
  const args = argv.slice(programIndex + 1);
  const fixedArgs = template.launch!.command.slice(1);
  if (fixedArgs.every((word, index) => word === args[index])) args.splice(0, fixedArgs.length);
  const { options, omittedFlags } = selectObservedOptions(template, args);
  return {
    launch: { plugin_id: bundledPluginId, integration_id: template.id, extra: options },
    omitted_flags: omittedFlags.length > 0 ? omittedFlags : undefined,
  };
}

/** Keeps `Resource.lastState` up to date. */
export class LastStateRecorder {
  static readonly Service = Context.Service<LastStateRecorder>("@phux/server/LastStateRecorder");
  static readonly layer = Layer.effect(
    LastStateRecorder.Service,
    Effect.gen(function* () {
      return new LastStateRecorder({
        inventory: yield* PaneInventory.Service,
        panes: yield* PaneTable.Service,
        agents: yield* AgentRegistry.Service,
        lifecycle: yield* PaneLifecycle.Service,
        inspector: yield* ProcessInspectorService,
        clock: yield* ClockService,
        logger: yield* LoggerService,
      });
    }),
  );

  readonly #dependencies: Dependencies;
  readonly #changedPanes = new Set<Pane>();
  /** The job of each pane's recognised agent. */
  readonly #agentJobs = new WeakMap<Pane, string | undefined>();
  /** Until this monotonic time, a shell in the foreground may be about to start the agent. */
  readonly #startDeadlines = new WeakMap<Pane, number>();
  #isScheduled = false;

  constructor(dependencies: Dependencies) {
    const { inventory, panes, agents } = dependencies;
    this.#dependencies = dependencies;
    panes.onPane((pane, isRecovered) => {
      if (!pane.label.resource) return;
      if (!isRecovered) this.#expectAgent(pane);
      // An agent redraws constantly, and its shell cannot change directory meanwhile.
      const handleActivity = (): void => {
        if (this.#agentJobs.get(pane) === undefined) this.#markChanged(pane);
      };
      pane.addObserver(
        { onInput: handleActivity, onIdle: handleActivity, onMark: handleActivity },
        "state",
      );
      this.#markChanged(pane);
    }, "features");
    agents.onUpdate((agent, { events }) => {
      const isRenamed = events.some(
        (event) => event.type === "record" && event.record?.name !== event.previous?.name,
      );
      if (this.#updateAgentJob(agent) || isRenamed) this.#markChanged(agent.pane);
    }, "record");
    inventory.metadata.onChange((scope, key) => {
      const paneId = key === tagsKey ? getScopeTerminalId(scope) : undefined;
      const resource = paneId && inventory.repository.getResourceByTerminal(paneId);
      if (!resource) return;
      const tags = this.#readTags(paneId);
      this.#updateState(resource, { tags });
    });
  }

  /** Records that phux is typing the command of `launch` into the shell of `pane`. */
  recordAgentStart(pane: Pane, agent: { name: string; kind: string; launch: LaunchedAs }): void {
    const resource = this.#findRunningResource(pane);
    this.#agentJobs.delete(pane);
    this.#expectAgent(pane);
    if (resource) this.#updateState(resource, { agent: { ...agent, managed: true } });
  }

  /** Records that the agent of `pane` has exited, or never started. */
  forgetAgent(pane: Pane): void {
    const resource = this.#findRunningResource(pane);
    if (resource) this.#updateState(resource, { agent: undefined });
  }

  /** Records every pane now, without waiting for the delay. Never rejects. */
  async recordAllPanes(): Promise<void> {
    for (const pane of this.#dependencies.panes.listPanes()) this.#changedPanes.add(pane);
    await this.#recordChangedPanes();
  }

  #expectAgent(pane: Pane): void {
    this.#startDeadlines.set(pane, this.#dependencies.clock.getMonotonicMs() + agentStartTimeoutMs);
  }

  /** Returns whether an agent has started or left. One that has left is forgotten at once. */
  #updateAgentJob({ pane, tracker, foreground }: ServerAgent): boolean {
    const previousJob = this.#agentJobs.get(pane);
    const job = tracker.manifest ? foreground.jobId : undefined;
    if (job === previousJob) return false;
    this.#agentJobs.set(pane, job);
    if (previousJob) this.forgetAgent(pane);
    return true;
  }

  #markChanged(pane: Pane): void {
    this.#changedPanes.add(pane);
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    this.#dependencies.clock.startTimer(recordDelayMs, () => {
      this.#isScheduled = false;
      void this.#recordChangedPanes();
    });
  }

  async #recordChangedPanes(): Promise<void> {
    const { inspector, logger } = this.#dependencies;
    const panes = [...this.#changedPanes];
    this.#changedPanes.clear();
    try {
      await inspector.scanDirectories(panes.map(({ pid }) => pid));
    } catch (cause) {
      return logError(logger, "cannot scan the panes' directories", cause);
    }
    for (const pane of panes) {
      try {
        this.#recordPane(pane);
      } catch (cause) {
        logError(logger, `cannot record the state of @${pane.id}`, cause);
      }
    }
  }

  #recordPane(pane: Pane): void {
    const { agents, inspector } = this.#dependencies;
    if (!this.#findRunningResource(pane)) return;
    const agent = agents.getAgent(pane);
    // The check can itself change the resource, so it is read afterwards.
    if (agent.tracker.nextCheckAt !== null || !agent.foreground.process) agent.runCheck();
    const resource = this.#findRunningResource(pane)!;
    const { process, isShell } = agent.foreground;
    const state = { tags: this.#readTags(pane.id), agent: this.#describeAgent(agent, resource) };
    if (!isShellSpec(resource.recipe)) return this.#updateState(resource, state);
    // A nested shell has the directory that its user sees. Other programs may change theirs freely.
    const cwd = inspector.getCwd(isShell ? process!.pid : pane.pid) ?? resource.lastState?.cwd;
    const program = isShell ? undefined : (agent.tracker.manifest?.kind ?? process?.name);
    this.#updateState(resource, { ...state, cwd, program });
  }

  #describeAgent(agent: ServerAgent, { recipe, lastState }: Resource): SavedAgent | undefined {
    const { pane, tracker, foreground } = agent;
    const previous = lastState?.agent;
    const isStarting =
      this.#dependencies.clock.getMonotonicMs() < (this.#startDeadlines.get(pane) ?? 0);
    if (isStarting && !tracker.manifest && previous?.launch) return previous;
    if (!tracker.record || foreground.isShell) return undefined;
    const { name, kind } = tracker.record;
    const identity = { name: name === kind ? undefined : name, kind };
    if (recipe.launch) return identity;
    return { ...(previous?.managed ? previous : observeLaunch(agent)), ...identity };
  }

  #readTags(paneId: number): readonly string[] | undefined {
    const tags = getTags(this.#dependencies.inventory.metadata, paneId).filter(isTag);
    return tags.length > 0 ? tags.slice(0, limits.tagsPerPane) : undefined;
  }

  /** A pane that is being killed is skipped: its programs' exits are not its user's doing. */
  #findRunningResource(pane: Pane): Resource | undefined {
    const resource = this.#dependencies.inventory.repository.getResourceByTerminal(pane.id);
    return resource?.activation.state === "running" && !pane.hasExited ? resource : undefined;
  }

  #updateState({ key, lastState = {} }: Resource, change: LastState): void {
    const { lifecycle } = this.#dependencies;
    const isSame = Object.entries(change).every(
      ([field, value]) =>
        JSON.stringify(value) === JSON.stringify(lastState[field as keyof LastState]),
    );
    if (isSame && !lifecycle.hasPendingWrites(key)) return;
    lifecycle.persistChange(key, (draft, current) =>
      draft.resources.set(key, { ...current, lastState: { ...current.lastState, ...change } }),
    );
  }
}
