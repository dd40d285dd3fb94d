import { Emitter } from "@phux/runtime/Emitter";
import { logError } from "@phux/runtime/Logger";
import {
  type ChildExit,
  getPaneKeyPrefix,
  type HostedPane,
  type StreamEvent,
} from "../pty-host/HostProtocol.ts";
import { ActivityMonitor } from "./ActivityMonitor.ts";
import {
  isCheckpointDue,
  isCheckpointOverdue,
  isParserStuck,
  type StreamProgress,
} from "./CheckpointPolicy.ts";
import { CheckpointStore } from "./CheckpointStore.ts";
import { FlowControl } from "./FlowControl.ts";
import { addInlineVersion, getInlineVersion } from "./InlineVersion.ts";
import { ObserverList } from "./ObserverList.ts";
import { OutputScheduler } from "./OutputScheduler.ts";
import type { PaneDependencies } from "./PaneDependencies.ts";
import { PaneEmulator } from "./PaneEmulator.ts";
import type { PaneLabel } from "./PaneLabel.ts";
import { annotationFormat, type StreamAnnotation } from "./StreamAnnotation.ts";
import { findStreamStart } from "./StreamStart.ts";

export interface StreamOptions {
  readonly hosted: HostedPane;
  readonly label: PaneLabel;
  /** The size of the output to replay. Undefined for a pane that this server started. */
  readonly backlogBytes: number | undefined;
  readonly countBusyPanes: () => number;
  /** Whether a user is typing in another pane, whose echo has priority over this pane's output. */
  readonly shouldThrottle: () => boolean;
}

/** Receives output before the grid, and must pass all of it to `writeBytes`, in order. */
export type OutputInterceptor = (chunk: Buffer, writeBytes: (bytes: Buffer) => void) => void;

/** A backlog that takes longer is finished after the new server has started to serve. */
const maxBlockingRecoveryMs = 2000;
/** CAN, which terminates any escape sequence. */
const abortSequence = "\x18";

/**
 * Applies the host's stream to a pane's grid and observers, and checkpoints the result. Only
 * `PaneTable`, which feeds it, and `Pane` have a reference to it.
 */
export class PaneStreamProcessor {
  readonly observers: ObserverList;
  readonly scheduler: OutputScheduler;
  readonly emulator: PaneEmulator;
  readonly checkpoints: CheckpointStore;
  readonly activity: ActivityMonitor;
  readonly flowControl: FlowControl;

  readonly #dependencies: PaneDependencies;
  readonly #options: StreamOptions;
  readonly #paneId: number;
  readonly #annotationReached = new Emitter<[StreamAnnotation, requestId: number | undefined]>();
  /** Precedes the observers' `onInput`. `requestId` is that of a write by this server. */
  readonly onAnnotation = this.#annotationReached.subscribe;
  #position: number;
  #lastEventNumber: number;
  #savedProgress: StreamProgress;
  #exit: ChildExit | undefined;
  #interceptor: OutputInterceptor | undefined;
  #pendingReplies = "";
  #areRepliesEnabled = true;
  #isRecovering: boolean;
  #isReplaying = false;
  /** The grid lacks part of the stream, and is reset at the end of recovery. */
  #isGridIncomplete: boolean;
  #isRendering = true;
  #isCheckpointing = false;
  #isDisposed = false;

  constructor(dependencies: PaneDependencies, options: StreamOptions) {
    const { clock, host, logger } = (this.#dependencies = dependencies);
    const { hosted, label, backlogBytes, shouldThrottle } = (this.#options = options);
    const paneId = (this.#paneId = hosted.pane);
    this.#isRecovering = backlogBytes !== undefined;
    const observers = new ObserverList((cause) => logError(logger, `pane ${paneId}`, cause));
    this.observers = observers;
    this.scheduler = new OutputScheduler({
      clock,
      processOutput: (chunk, isPartial) => this.#processOutput(chunk, isPartial),
      shouldThrottle,
      firstTimeSliceMs: this.#isRecovering ? maxBlockingRecoveryMs : undefined,
    });
    this.activity = new ActivityMonitor(clock, {
      onDirty: () => observers.emit("onDirty"),
      onTick: () => this.#handleTick(),
      onIdle: () => this.#handleIdle(),
    });

    this.checkpoints = new CheckpointStore(dependencies, paneId);
    const loaded = this.checkpoints.loadCheckpoint();
    const { checkpoint, blocks } = loaded;
    const start = findStreamStart(hosted, loaded, backlogBytes ?? 0);
    this.#position = start.position;
    this.#lastEventNumber = checkpoint?.afterNote ?? 0;
    this.#savedProgress = this.#getProgress();
    this.#exit = checkpoint?.exit;
    this.#isGridIncomplete = start.isStateLost;
    this.flowControl = new FlowControl(host, paneId, start.errorBytes);
    this.emulator = new PaneEmulator(checkpoint ?? hosted, {
      history: label.history,
      observers,
      onReply: (text) => this.queueReply(text),
      onReset: (reason) => this.#handleReset(reason),
    });
    if (checkpoint) this.#restoreGrid(checkpoint.grid, blocks);
  }

  get position(): number {
    return this.#position;
  }

  get exit(): ChildExit | undefined {
    return this.#exit;
  }

  get isReplaying(): boolean {
    return this.#isReplaying;
  }

  enqueueEvent(eventNumber: number, event: StreamEvent): void {
    this.scheduler.enqueue(() => this.#processEvent(eventNumber, event));
  }

  /** Advances the position without parsing, for a backlog that has crashed earlier servers. */
  skipOutput(byteCount: number): void {
    this.#position += byteCount;
    this.#isGridIncomplete = true;
  }

  skipQueuedRendering(): void {
    this.#isRendering = false;
    this.scheduler.enqueue(() => (this.#isRendering = true));
  }

  /** Call when the whole backlog has been processed. */
  finishRecovery(): void {
    this.#isRecovering = this.#isReplaying = false;
    if (this.#isGridIncomplete) this.emulator.resetGrid("its saved state could not be restored");
    this.scheduler.resetEstimate();
    this.flowControl.acknowledgeOutput(this.#position, 0);
    if (!this.#exit) this.activity.recordActivity();
  }

  acknowledgeOutput(): void {
    if (!this.#isRecovering) this.flowControl.acknowledgeOutput(this.#position);
  }

  setInterceptor(interceptor: OutputInterceptor): void {
    this.#interceptor = interceptor;
  }

  removeInterceptor(interceptor: OutputInterceptor): boolean {
    if (this.#interceptor !== interceptor) return false;
    this.#interceptor = undefined;
    return true;
  }

  setRepliesEnabled(isEnabled: boolean): void {
    this.#areRepliesEnabled = isEnabled;
  }

  /** The reply is sent after the current chunk, unless an earlier server has answered the query. */
  queueReply(text: string): void {
    const isAnswered = this.#position <= this.#options.hosted.answered;
    if (this.#areRepliesEnabled && !isAnswered) this.#pendingReplies += text;
  }

  paintText(text: string): void {
    this.insertAnnotation({ kind: "paint", text });
    this.emulator.paintText(text);
  }

  /** Inserts `annotation` into the host's copy of the stream, at the current position. */
  insertAnnotation(annotation: StreamAnnotation): void {
    const { host } = this.#dependencies;
    const message = {
      type: "memo",
      pane: this.#paneId,
      offset: this.#position,
      afterNote: this.#lastEventNumber,
      memo: addInlineVersion(annotationFormat, annotation),
    } as const;
    // A client is about to use a position. A paint can wait, since any position flushes it first.
    if (annotation.kind === "paint") host.sendDeferred(message);
    else host.send(message);
  }

  dispose(): void {
    this.activity.stopTimer();
    this.#isDisposed = true;
    this.observers.emit("onRelease");
    this.observers.clear();
  }

  #restoreGrid(state: Uint8Array, blocks: ReadonlyMap<number, Uint8Array>): void {
    try {
      this.emulator.restoreGrid(state, blocks);
    } catch (cause) {
      this.#isGridIncomplete = true;
      // Report only the name, since the message could quote the pane's text.
      this.checkpoints.reportLostGrid(`restoring the grid threw ${(cause as Error).name}`);
    }
  }

  #processOutput(chunk: Buffer, isPartial: boolean): void {
    const { answered, announced } = this.#options.hosted;
    for (const boundary of [answered, announced]) {
      const splitOffset = boundary - this.#position;
      if (splitOffset <= 0 || splitOffset >= chunk.length) continue;
      this.#processOutput(chunk.subarray(0, splitOffset), true);
      return this.#processOutput(chunk.subarray(splitOffset), isPartial);
    }
    this.#isReplaying = this.#position < announced;
    if (!this.#isReplaying) this.activity.recordOutput();
    if (this.#interceptor) this.#interceptor(chunk, this.#writeBytes);
    else this.#writeBytes(chunk);

    if (this.#pendingReplies !== "") {
      const message = { type: "answer", pane: this.#paneId, offset: this.#position } as const;
      this.#dependencies.host.send(message, [Buffer.from(this.#pendingReplies)]);
      this.#pendingReplies = "";
    }
    // A wait must not match half of what the program printed in one write.
    if (!isPartial) this.observers.emit("onChange");
    this.acknowledgeOutput();
    this.#saveCheckpointIfDue();
  }

  readonly #writeBytes = (bytes: Buffer): void => {
    this.#position += bytes.length;
    if (this.#isRendering) this.emulator.writeBytes(bytes);
    this.observers.emit("onOutput", bytes);
  };

  #processEvent(eventNumber: number, event: StreamEvent): void {
    // No checkpoint covers the exit event, so the host still has it if the checkpoint is lost.
    if (event.kind !== "exit" && !this.#exit) this.#lastEventNumber = eventNumber;
    this.#isReplaying = this.#isRecovering && event.kind !== "exit";
    if (event.kind === "resize") {
      this.emulator.resizeGrid(event.cols, event.rows);
      this.observers.emit("onResize");
    } else if (event.kind === "exit") {
      this.#exit = event.exit;
      this.activity.stopTimer();
      this.observers.emit("onExit", event.exit);
    } else return this.#processAnnotation(this.#decodeAnnotation(event.memo), event.request);
    this.observers.emit("onChange");
    this.#saveCheckpointIfDue();
  }

  /** Skips the Schema for this server's own annotations, which arrive with every key press. */
  #decodeAnnotation(value: unknown): StreamAnnotation | undefined {
    const version = getInlineVersion(value);
    if (!this.#isRecovering && version === annotationFormat.version)
      return value as StreamAnnotation;
    const key = `${getPaneKeyPrefix(this.#paneId)}annotation`;
    return this.#dependencies.stateStore.decodeNestedValue(annotationFormat, key, value, version);
  }

  #processAnnotation(
    annotation: StreamAnnotation | undefined,
    requestId: number | undefined,
  ): void {
    if (!annotation) return;
    if (annotation.kind === "paint") return this.emulator.paintText(annotation.text);
    this.#annotationReached.emit(annotation, this.#isRecovering ? undefined : requestId);
    if (annotation.kind === "position") return;
    this.observers.emit("onInput", annotation);
    if (this.#isRecovering) return;
    this.activity.recordActivity();
    this.#saveCheckpointIfDue();
  }

  #handleTick(): void {
    this.observers.emit("onTick");
    if (this.activity.isQuiet) this.observers.emit("onChange");
  }

  #handleIdle(): void {
    this.observers.emit("onIdle");
    this.observers.emit("onChange");
    this.scheduler.resetEstimate();
    this.#saveCheckpointIfDue();
  }

  #handleReset(reason: string): void {
    const { logger } = this.#dependencies;
    logger.log("error", `the emulator of pane ${this.#paneId} was reset: ${reason}`);
    this.checkpoints.invalidateBlocks();
    this.observers.emit("onReset");
    // Checkpoint right after the current chunk, so that no later server parses the same bytes.
    queueMicrotask(() => this.#saveCheckpoint());
  }

  #saveCheckpointIfDue(): void {
    if (this.#isRecovering || this.#isCheckpointing) return;
    const busyPaneCount = this.activity.isQuiet ? 0 : Math.max(1, this.#options.countBusyPanes());
    if (!isCheckpointDue(this.#savedProgress, this.#getProgress(), busyPaneCount)) return;
    if (isParserStuck(this.#savedProgress, this.#position)) this.paintText(abortSequence);
    this.#saveCheckpointIncrementally();
  }

  /** Compresses one history block for each queue item, since a full history takes many slices. */
  readonly #saveCheckpointIncrementally = (): void => {
    this.#isCheckpointing = this.emulator.grid.prepareCheckpoint();
    if (this.#isCheckpointing) this.scheduler.enqueueFirst(this.#saveCheckpointIncrementally);
    else this.#saveCheckpoint();
  };

  #saveCheckpoint(): void {
    // The host has deleted a released pane's keys, and would never delete a new one.
    if (this.#isDisposed) return;
    const progress = this.#getProgress();
    const isForced = isCheckpointOverdue(this.#savedProgress, this.#position);
    const isSaved = this.checkpoints.saveCheckpoint(
      this.emulator.grid,
      progress,
      this.#exit,
      isForced,
    );
    if (isSaved) this.#savedProgress = progress;
  }

  #getProgress(): StreamProgress {
    const { processingMs } = this.scheduler;
    return { position: this.#position, eventNumber: this.#lastEventNumber, processingMs };
  }
}
