import { type Activation, isLive, type Resource } from "@phux/organization/Records";
import type { Clock } from "@phux/runtime/Clock";
import type { Logger } from "@phux/runtime/Logger";
import { ClockService, LoggerService } from "@phux/runtime/Services";
import { createDeadline, waitForDelay } from "@phux/runtime/WaitOptions";
import { HostConnection } from "@phux/substrate/host-connection/HostConnection";
import type { Pane } from "@phux/substrate/pane/Pane";
import { PaneTable } from "@phux/substrate/pane/PaneTable";
import type { ProcessInfo, ProcessInspector } from "@phux/substrate/process/ProcessInspector";
import { ProcessInspectorService } from "@phux/substrate/process/ProcessInspectorService";
import { isProcessAlive, terminateProcessTrees } from "@phux/substrate/process/Termination";
import type { ChildExit } from "@phux/substrate/pty-host/HostProtocol";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { ConfigStore } from "./ConfigStore.ts";
import { PaneInventory, type Target } from "./PaneInventory.ts";
import { type ResourceEdit, ResourceWriter } from "./ResourceWriter.ts";

const lingerMs = 10_000;
const maxLingeringPanes = 64;
const exitTimeoutMs = { parsingOutput: 500, skippingOutput: 2000 };
const launchPoll = { intervalMs: 10, maxAttempts: 20 };
const unobserved = { type: "unobserved" } as const;

export interface KillSelection {
  readonly targets: readonly Target[];
  /** The window or session that is closed too. Only then are durable resources removed. */
  readonly container?: "window" | { readonly sessionKey: string } | undefined;
}

interface KillOptions {
  readonly reason?: "server-stop";
  /** If set, these processes and all daemons below the panes are terminated too. */
  readonly daemonPids?: readonly number[] | undefined;
}

interface Dependencies {
  readonly inventory: PaneInventory;
  readonly panes: PaneTable;
  readonly configStore: ConfigStore;
  readonly hostId: string;
  readonly clock: Clock;
  readonly logger: Logger;
  readonly inspector: ProcessInspector;
}

/**
 * Keeps the stored activations consistent with the panes: at launch, at exit, and after a restart.
 * An exited pane is retained for its `retainSecs`, then lingers unlisted, and is then released.
 */
export class PaneLifecycle {
  static readonly Service = Context.Service<PaneLifecycle>("@phux/server/PaneLifecycle");
  static readonly layer = Layer.effect(
    PaneLifecycle.Service,
    Effect.gen(function* () {
      return new PaneLifecycle({
        inventory: yield* PaneInventory.Service,
        panes: yield* PaneTable.Service,
        configStore: yield* ConfigStore.Service,
        hostId: (yield* HostConnection.Service).hello.host,
        clock: yield* ClockService,
        logger: yield* LoggerService,
        inspector: yield* ProcessInspectorService,
      });
    }),
  );

  readonly #dependencies: Dependencies;
  readonly #inventory: PaneInventory;
  readonly #writer: ResourceWriter;
  readonly #retainedPanes = new Map<Pane, { untilMs: number; cancelTimer: () => void }>();
  /** The function that cancels each lingering pane's release timer. */
  readonly #releaseTimers = new Map<Pane, () => void>();
  readonly #heldPanes = new WeakSet<Pane>();
  #isStopping = false;

  constructor(dependencies: Dependencies) {
    const { inventory, panes, clock, logger } = dependencies;
    this.#dependencies = dependencies;
    this.#inventory = inventory;
    this.#writer = new ResourceWriter(inventory.repository, clock, logger);
    panes.onPane((pane) => this.#trackPane(pane), "lifecycle");
  }

  /** True once the server is stopping, after which no pane may start. */
  get isStopping(): boolean {
    return this.#isStopping;
  }

  /** Returns the epoch time at which `pane` is discarded, if it is retained. */
  getRetainedUntilMs(pane: Pane): number | undefined {
    return this.#retainedPanes.get(pane)?.untilMs;
  }

  hasPendingWrites(resourceKey: string): boolean {
    return this.#writer.hasPendingWrites(resourceKey);
  }

  /** Stores a change that has already happened: now, or as soon as the store accepts it. */
  persistChange(resourceKey: string, edit: ResourceEdit): void {
    this.#writer.enqueueWrite(resourceKey, edit);
  }

  /** Prevents the release of `pane` until the returned function is called. */
  holdPane(pane: Pane): () => void {
    this.#heldPanes.add(pane);
    return () => {
      this.#heldPanes.delete(pane);
      const isDue = this.#inventory.isLingering(pane) && !this.#releaseTimers.has(pane);
      if (isDue) this.#releasePane(pane);
    };
  }

  /** Updates each resource that has no pane. Call once, after the panes are recovered. */
  reconcileResources(): void {
    const { panes, hostId } = this.#dependencies;
    for (const resource of this.#inventory.repository.resources.values()) {
      if (panes.get(resource.activation.terminalId)) continue;
      const { host, state, interrupted } = resource.activation;
      if (isLive(resource) && host === hostId && state === "starting") {
        this.#endActivation(resource.key, { state: "failed", outcome: unobserved });
      } else if (isLive(resource) || state === "lost") {
        this.recheckLostResource(resource);
      } else if (!resource.durable && !interrupted && state !== "abandoned") {
        this.#endActivation(resource.key, {});
      }
    }
  }

  /** Marks a resource whose host has exited as `lost`, unless its process has provably exited. */
  recheckLostResource({ key, activation }: Resource): void {
    const interrupted = activation.interrupted || activation.state !== "stopping";
    const hasExited =
      activation.process !== null &&
      !isProcessAlive(this.#dependencies.inspector, activation.process);
    if (hasExited) {
      this.#endActivation(key, { state: "completed", outcome: unobserved, interrupted });
    } else if (activation.state !== "lost") {
      this.#updateActivation(key, { state: "lost", interrupted });
    }
  }

  /** Terminates the process trees of `panes` and waits for the exits. Returns the survivors. */
  async killPanes(
    panes: readonly Pane[],
    { reason, daemonPids }: KillOptions = {},
  ): Promise<ProcessInfo[]> {
    const runningPanes = panes.filter((pane) => !pane.hasExited);
    const change = { state: "stopping", interrupted: reason !== undefined } as const;
    for (const { label } of runningPanes) {
      if (label.resource) this.#updateActivation(label.resource, change);
    }
    for (const pane of panes) pane.markTerminating();
    const survivors = await terminateProcessTrees(
      this.#dependencies,
      [...runningPanes.map(({ pid }) => pid), ...(daemonPids ?? [])],
      daemonPids ? "terminate" : "spare",
    );
    await Promise.all(runningPanes.map((pane) => this.#waitForExit(pane)));
    for (const pane of panes) if (this.#retainedPanes.has(pane)) this.#endRetention(pane);
    return survivors;
  }

  /** Kills `targets`, and removes their resources. Returns the processes that survived. */
  async closeTargets(
    { targets, container }: KillSelection,
    options?: KillOptions,
  ): Promise<ProcessInfo[]> {
    const { repository } = this.#inventory;
    const survivors = await this.killPanes(
      targets.flatMap(({ pane }) => pane ?? []),
      options,
    );
    repository.transact((draft) => {
      for (const { id } of targets) {
        const resource = repository.getResourceByTerminal(id);
        if (!resource || isLive(resource)) continue;
        const { key, durable, activation } = resource;
        const state = activation.state === "lost" ? "abandoned" : activation.state;
        if (container || !durable) draft.removeResource(key);
        else draft.updateActivation(key, { state, interrupted: false });
      }
      if (typeof container !== "object") return;
      const { sessionKey } = container;
      const session = (draft.sessions.has(sessionKey) ? draft : repository).sessions.get(
        sessionKey,
      );
      if (session?.windows.length === 0) draft.deleteSession(sessionKey);
    });
    return survivors;
  }

  async stopAllPanes(): Promise<void> {
    const { panes, clock } = this.#dependencies;
    this.#isStopping = true;
    // A pane that the host is still spawning is not in the pane table yet.
    const { resources } = this.#inventory.repository;
    const isAnyStarting = (): boolean =>
      resources.values().some(({ activation }) => activation.state === "starting");
    for (let attempt = 0; isAnyStarting() && attempt < launchPoll.maxAttempts; attempt++) {
      await waitForDelay(clock, {}, launchPoll.intervalMs);
    }
    await this.killPanes(panes.listPanes(), { reason: "server-stop" });
  }

  /** Unlists `pane` if it is retained, and leaves its resource unchanged. */
  discardRetainedPane(pane: Pane): void {
    if (this.#retainedPanes.has(pane)) this.#startLingering(pane);
  }

  #trackPane(pane: Pane): void {
    const resource = this.#inventory.repository.getResourceByTerminal(pane.id);
    if (resource?.activation.state === "starting") {
      const { pid } = pane;
      const startMs = this.#dependencies.inspector.getProcess(pid)?.startMs ?? pane.startedAt;
      this.#updateActivation(resource.key, { state: "running", process: { pid, startMs } });
    }
    if (pane.exit) this.#handleExit(pane, pane.exit);
    else pane.addObserver({ onExit: (exit) => this.#handleExit(pane, exit) }, "cleanup");
    // Finish an earlier server's kill once recovery has replayed this pane's backlog.
    if (resource?.activation.state === "stopping") setImmediate(() => void this.killPanes([pane]));
  }

  async #waitForExit(pane: Pane): Promise<void> {
    const waitWithTimeout = (timeoutMs: number) =>
      pane.waitUntil(() => pane.hasExited, {
        deadline: createDeadline(this.#dependencies.clock, timeoutMs),
      });
    if (await waitWithTimeout(exitTimeoutMs.parsingOutput)) return;
    // The exit event may be queued behind output that would take minutes to parse.
    pane.skipQueuedRendering();
    await waitWithTimeout(exitTimeoutMs.skippingOutput);
  }

  #handleExit(pane: Pane, { status, signal, at }: ChildExit): void {
    const { clock, configStore } = this.#dependencies;
    const resource = this.#inventory.repository.getResourceByTerminal(pane.id);
    if (!resource) return this.#startLingering(pane);
    const { key, activation, recipe } = resource;
    const untilMs = activation.state === "stopping" ? 0 : at + recipe.retainSecs * 1000;
    const outcome =
      signal === null
        ? ({ type: "exited", code: status! } as const)
        : ({ type: "signaled", signal } as const);
    const completion = { state: "completed", outcome, endedAt: at } as const;
    const remainingMs = untilMs - clock.getEpochMs();
    // Releasing a pane deletes the host's record of its exit, so the exit must be stored first.
    if (remainingMs <= 0) {
      return this.#endActivation(key, completion, () => this.#startLingering(pane));
    }

    this.#updateActivation(key, completion);
    const cancelTimer = clock.startTimer(remainingMs, () => this.#endRetention(pane));
    this.#retainedPanes.set(pane, { untilMs, cancelTimer });
    if (this.#retainedPanes.size > configStore.getConfig().defaults["retain-on-exit-max"]) {
      this.#endRetention(this.#retainedPanes.keys().next().value!);
    }
  }

  #updateActivation(key: string, change: Partial<Activation>): void {
    this.persistChange(key, (draft) => draft.updateActivation(key, change));
  }

  /** Applies `change`, and removes the resource unless it is durable or was interrupted. */
  #endActivation(key: string, change: Partial<Activation>, onStored?: () => void): void {
    const applyChange: ResourceEdit = (draft, { durable }) => {
      draft.updateActivation(key, change);
      if (!durable && !draft.getResource(key).activation.interrupted) draft.removeResource(key);
    };
    this.#writer.enqueueWrite(key, applyChange, onStored);
  }

  #endRetention(pane: Pane): void {
    const resource = this.#inventory.repository.getResourceByTerminal(pane.id);
    this.#startLingering(pane);
    if (resource) this.#endActivation(resource.key, {});
  }

  #startLingering(pane: Pane): void {
    this.#retainedPanes.get(pane)?.cancelTimer();
    this.#retainedPanes.delete(pane);
    this.#inventory.markLingering(pane);
    const cancelTimer = this.#dependencies.clock.startTimer(lingerMs, () =>
      this.#releasePane(pane),
    );
    this.#releaseTimers.set(pane, cancelTimer);
    if (this.#releaseTimers.size > maxLingeringPanes) {
      this.#releasePane(this.#releaseTimers.keys().next().value!);
    }
  }

  #releasePane(pane: Pane): void {
    this.#releaseTimers.get(pane)?.();
    this.#releaseTimers.delete(pane);
    if (!this.#heldPanes.has(pane)) this.#dependencies.panes.releasePane(pane);
  }
}
