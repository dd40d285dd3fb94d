import { Emitter } from "@phux/runtime/Emitter";
import { logError } from "@phux/runtime/Logger";
import { ClockService, LoggerService } from "@phux/runtime/Services";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Schema from "effect/Schema";
import { HostConnection } from "../host-connection/HostConnection.ts";
import { HostStateStore } from "../host-connection/HostStateStore.ts";
import { defineStateFormat } from "../host-connection/StateFormat.ts";
import { ProcessInspectorService } from "../process/ProcessInspectorService.ts";
import {
  type FromHostMessage,
  getPaneKeyPrefix,
  type HostedPane,
  type LaunchFailure,
  type PtyLaunch,
} from "../pty-host/HostProtocol.ts";
import { addInlineVersion, getInlineVersion } from "./InlineVersion.ts";
import { Pane } from "./Pane.ts";
import type { PaneDependencies } from "./PaneDependencies.ts";
import { fallbackPaneLabel, type PaneLabel, paneLabelFormat } from "./PaneLabel.ts";
import { PaneStreamProcessor } from "./PaneStreamProcessor.ts";

/** The order in which listeners receive a new pane. */
const listenerPhases = [
  // Creates per-pane state, such as an agent's tracker.
  "state",
  // Appends `pane_spawned` to the journal.
  "events",
  // Updates the pane's stored activation, whose event must follow `pane_spawned`.
  "lifecycle",
  // Uses any of the above.
  "features",
] as const;
export type PaneListenerPhase = (typeof listenerPhases)[number];

type HostFrame = readonly [message: FromHostMessage, body: Buffer];

/** For each pane, the number of consecutive servers that died while replaying its backlog. */
export const replayFailureFormat = defineStateFormat({
  key: "suspect/#",
  version: 1,
  encoding: "json",
  schema: Schema.Natural,
});

/** After this many failures, a server skips the pane's backlog. */
const maxReplayFailures = 2;
/** How long a key press throttles the other panes. It exceeds the interval between typed keys. */
const typingWindowMs = 250;

/** Every pane that the host has, by id. */
export class PaneTable {
  static readonly Service = Context.Service<PaneTable>("@phux/substrate/PaneTable");
  static readonly layer = Layer.effect(
    PaneTable.Service,
    Effect.gen(function* () {
      return new PaneTable({
        host: yield* HostConnection.Service,
        stateStore: yield* HostStateStore.Service,
        clock: yield* ClockService,
        inspector: yield* ProcessInspectorService,
        logger: yield* LoggerService,
      });
    }),
  );

  readonly #dependencies: PaneDependencies;
  readonly #entries = new Map<number, { pane: Pane; stream: PaneStreamProcessor }>();
  readonly #busyPanes = new Set<Pane>();
  #lastKeyPress = { paneId: 0, timeMs: -Infinity };
  readonly #paneAdded = new Emitter<[pane: Pane, isRecovered: boolean], PaneListenerPhase>({
    phases: listenerPhases,
    onListenerError: (cause) =>
      logError(this.#dependencies.logger, "a pane listener failed", cause),
  });

  /**
   * Calls a listener for each pane, before any of its output. `isRecovered` is true if an earlier
   * server started the pane. Subscribe before `recoverPanes`.
   */
  readonly onPane = this.#paneAdded.subscribe;

  constructor(dependencies: PaneDependencies) {
    this.#dependencies = dependencies;
  }

  get(id: number): Pane | undefined {
    return this.#entries.get(id)?.pane;
  }

  listPanes(): Pane[] {
    return Array.from(this.#entries.values(), ({ pane }) => pane);
  }

  spawnPane(id: number, launch: PtyLaunch, label: PaneLabel): Promise<Pane | LaunchFailure> {
    const { host } = this.#dependencies;
    return new Promise((resolve) => {
      const request = host.registerRequest<"spawned" | "unspawned">((response) =>
        resolve(
          response.type === "spawned" ? this.#addPane(response.pane, label).pane : response.failure,
        ),
      );
      const versionedLabel = addInlineVersion(paneLabelFormat, label);
      host.send({ type: "spawn", request, pane: id, launch, label: versionedLabel });
    });
  }

  /** Removes a pane whose program has exited, here and in the host. */
  releasePane(pane: Pane): void {
    this.#busyPanes.delete(pane);
    const entry = this.#entries.get(pane.id);
    if (!entry) return;
    this.#entries.delete(pane.id);
    entry.stream.dispose();
    this.#dependencies.host.send({ type: "release", pane: pane.id });
  }

  /**
   * Rebuilds every pane from its checkpoint and backlog, and subscribes to the host's streams.
   * `findLabelFields` returns what the caller knows of a pane whose label is unreadable.
   */
  recoverPanes(findLabelFields?: (paneId: number) => Partial<PaneLabel> | undefined): void {
    const { host, logger } = this.#dependencies;
    const frames = host.subscribeToStreams((message, body) => this.#dispatchFrame(message, body));
    const backlogs = Map.groupBy(frames, ([message]) => "pane" in message && message.pane);
    for (const hosted of host.hello.panes) {
      try {
        const label = this.#decodeLabel(hosted) ?? {
          ...fallbackPaneLabel,
          ...findLabelFields?.(hosted.pane),
        };
        this.#recoverPane(hosted, label, backlogs.get(hosted.pane) ?? []);
      } catch (cause) {
        logError(logger, `cannot recover pane ${hosted.pane}`, cause);
      }
    }
  }

  #recoverPane(hosted: HostedPane, label: PaneLabel, backlog: readonly HostFrame[]): void {
    const { host, stateStore } = this.#dependencies;
    const failureSlot = stateStore.openSlot(replayFailureFormat, hosted.pane);
    const failureCount = failureSlot.read() ?? 0;
    // A crashing server cannot record its failure, so the count is raised first and cleared later.
    if (host.hello.failedStarts > 0) failureSlot.set(failureCount + 1);

    const backlogBytes = backlog.reduce((sum, [, body]) => sum + body.length, 0);
    const { stream } = this.#addPane(hosted, label, backlogBytes);
    const shouldSkipOutput = failureCount >= maxReplayFailures;
    for (const [message, body] of backlog) {
      if (message.type === "output" && shouldSkipOutput) stream.skipOutput(body.length);
      else this.#dispatchFrame(message, body);
    }
    // The rest is replayed after the start has succeeded, when `failedStarts` misses a crash.
    if (!stream.scheduler.isEmpty) failureSlot.set(failureCount + 1);
    stream.scheduler.enqueue(() => {
      stream.finishRecovery();
      failureSlot.delete();
    });
  }

  #decodeLabel({ pane, label }: HostedPane): PaneLabel | undefined {
    const { stateStore } = this.#dependencies;
    const key = `${getPaneKeyPrefix(pane)}label`;
    return stateStore.decodeNestedValue(paneLabelFormat, key, label, getInlineVersion(label));
  }

  /** `backlogBytes` is given only for a recovered pane. */
  #addPane(
    hosted: HostedPane,
    label: PaneLabel,
    backlogBytes?: number,
  ): { pane: Pane; stream: PaneStreamProcessor } {
    const { clock } = this.#dependencies;
    const stream = new PaneStreamProcessor(this.#dependencies, {
      hosted,
      label,
      backlogBytes,
      countBusyPanes: () => this.#busyPanes.size,
      shouldThrottle: () =>
        this.#lastKeyPress.paneId !== hosted.pane &&
        clock.getMonotonicMs() - this.#lastKeyPress.timeMs < typingWindowMs,
    });
    const pane = new Pane(this.#dependencies, hosted, label, stream);
    this.#entries.set(pane.id, { pane, stream });
    pane.addObserver(
      {
        onDirty: () => this.#busyPanes.add(pane),
        onIdle: () => this.#busyPanes.delete(pane),
        onExit: () => this.#busyPanes.delete(pane),
        onInput: ({ source }) => {
          if (source !== "person") return;
          this.#lastKeyPress = { paneId: pane.id, timeMs: clock.getMonotonicMs() };
        },
      },
      "core",
    );
    this.#paneAdded.emit(pane, backlogBytes !== undefined);
    return { pane, stream };
  }

  #dispatchFrame(message: FromHostMessage, body: Buffer): void {
    if (message.type === "output") this.#entries.get(message.pane)?.stream.scheduler.enqueue(body);
    else if (message.type === "note") {
      this.#entries.get(message.pane)?.stream.enqueueEvent(message.number, message.note);
    }
  }
}
