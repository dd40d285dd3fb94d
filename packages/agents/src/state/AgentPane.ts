// Connects one pane to its tracker. Hook reports and declarations are not in the pane's stream, so
// the tracker is saved on every change, with the number of escape sequences that it has observed.
// A new server replays the stream from an older checkpoint, and skips that many sequences.
import { isDeepStrictEqual } from "node:util";
import {
  type AgentState,
  type Composer,
  type Dialog,
  isPhuxCommand,
  type Observation,
  readComposer,
  readDialog,
  type Rulebook,
  type Screen,
  screenFromAnsi,
  statusQueryReply,
  Tracker,
  type TrackerEvent,
  type Turn,
} from "@phux/detector";
import type { LiveQuestion, TurnEndOutcome } from "@phux/protocol/Agent";
import { formatPaneId } from "@phux/protocol/Selector";
import type { Clock } from "@phux/runtime/Clock";
import { Emitter } from "@phux/runtime/Emitter";
import { type Logger, logError } from "@phux/runtime/Logger";
import { Mutex } from "@phux/runtime/Mutex";
import { type WaitOptions, waitUntil } from "@phux/runtime/WaitOptions";
import type { HostStateStore, StateSlot } from "@phux/substrate/host-connection/HostStateStore";
import { defineCheckpointPart } from "@phux/substrate/pane/CheckpointFormat";
import type { PaneObserver } from "@phux/substrate/pane/PaneObserver";
import type { ProcessInfo } from "@phux/substrate/process/ProcessInspector";
import * as Schema from "effect/Schema";
import { buildLiveQuestion } from "../dialog/LiveQuestion.ts";
import { createNotSentError } from "./AgentErrors.ts";
import {
  type AgentFacts,
  agentStateFormat,
  createInitialFacts,
  type PersistedAgentState,
  type StateEdge,
} from "./AgentFacts.ts";
import type { AgentTerminal } from "./AgentTerminal.ts";
import { CheckTimer } from "./CheckTimer.ts";
import { ForegroundMonitor } from "./ForegroundMonitor.ts";

export interface AgentDependencies {
  readonly stateStore: HostStateStore;
  readonly clock: Clock;
  readonly logger: Logger;
  /** False disables identification by command line. Reports and declarations still count. */
  readonly isDetectionEnabled: boolean;
  getRulebook(): Rulebook;
  /** Returns the next `StateEdge.stamp`. */
  createStamp(): number;
  /** Called if a pane's saved state is unreadable, so that its turn numbers are not reused. */
  findLastTurn(paneId: number): Turn | null;
}

/** The result of one observation other than plain output. */
export interface AgentUpdate {
  readonly events: readonly TrackerEvent[];
  /** Set if `AgentPane.question` has changed. */
  readonly questionChange?: QuestionChange | undefined;
}

export interface QuestionChange {
  readonly question: LiveQuestion | null;
  readonly previous: LiveQuestion | null;
  /** How long the asker had already waited, if it reported that. */
  readonly elapsedSeconds: number | null;
}

const maxEdges = 32;
/** How long an unchanged screen is attributed to the previous command. */
const staleScreenTimeoutMs = 10_000;

/** The number of escape sequences that were observed before the checkpoint. */
export const agentPartFormat = defineCheckpointPart({
  name: "agent",
  version: 1,
  schema: Schema.Natural,
});

export class AgentPane<Terminal extends AgentTerminal = AgentTerminal> {
  readonly pane: Terminal;
  /** The pane's name, such as `@7`. */
  readonly terminal: string;
  readonly clock: Clock;
  /** Whether the state saved by the previous server was unreadable, and was reset. */
  readonly hasLostState: boolean;

  readonly #dependencies: AgentDependencies;
  readonly #slot: StateSlot<PersistedAgentState>;
  readonly #tracker: Tracker;
  readonly #facts: AgentFacts;
  readonly #foreground: ForegroundMonitor;
  readonly #checkTimer: CheckTimer;
  readonly #promptMutex: Mutex;
  readonly #updated = new Emitter<[AgentUpdate]>();
  /** Wakes `waitUntil`, after every `#updated` listener has run. */
  readonly #changed = new Emitter();
  #dialog: Dialog | null = null;
  #questionChangedAtMs = 0;
  #isSubmitting = false;
  #ownsDraft = false;
  /** The number of escape sequences seen in the stream, including replayed ones. */
  #sequenceCount: number;
  /** The viewport when the current command started. A killed agent leaves its last frame there. */
  #staleViewport: string | undefined;
  #hasDeferredEvents = false;
  #isUnsaved = false;
  #cachedScreen: Screen | undefined;

  readonly onUpdate = this.#updated.subscribe;

  constructor(dependencies: AgentDependencies, pane: Terminal) {
    const { clock, logger, stateStore } = dependencies;
    this.pane = pane;
    this.terminal = formatPaneId(pane.id);
    this.clock = clock;
    this.#dependencies = dependencies;
    this.#foreground = new ForegroundMonitor(clock);
    this.#promptMutex = new Mutex(clock);

    this.#slot = stateStore.openSlot(agentStateFormat, pane.id);
    const hadEntry = this.#slot.exists();
    const saved = this.#slot.read();
    this.hasLostState = hadEntry && !saved;
    const savedTracker = this.hasLostState
      ? { version: 1, lastTurn: dependencies.findLastTurn(pane.id) }
      : saved?.tracker;
    this.#tracker = new Tracker(dependencies.getRulebook(), savedTracker);
    this.#facts = { ...(saved?.facts ?? createInitialFacts()) };
    if (this.hasLostState) this.#saveState();

    this.#checkTimer = new CheckTimer(clock, pane, this.#tracker, () => {
      try {
        this.runCheck();
      } catch (cause) {
        logError(logger, `agent detection in ${this.terminal} failed`, cause);
      }
    });
    const saveSequenceCount = (): number => {
      if (this.#isUnsaved) this.#saveState();
      return this.#sequenceCount;
    };
    this.#sequenceCount = pane.registerCheckpointPart(agentPartFormat, saveSequenceCount) ?? 0;
    pane.addObserver(this.#createObserver(), "state");
    this.#checkTimer.scheduleCheck();
  }

  get tracker(): Readonly<Omit<Tracker, "observe">> {
    return this.#tracker;
  }

  get foreground(): Omit<ForegroundMonitor, "updateProcess"> {
    return this.#foreground;
  }

  get isDetectionEnabled(): boolean {
    return this.#dependencies.isDetectionEnabled;
  }

  get state(): AgentState {
    return this.#tracker.record?.state ?? "unknown";
  }

  /** The newest state transitions, oldest first. */
  get edges(): readonly StateEdge[] {
    return this.#facts.edges;
  }

  /** The turn in progress, or else the last one. */
  get newestTurn(): Turn | null {
    return this.#tracker.turn ?? this.#tracker.lastTurn;
  }

  get question(): LiveQuestion | null {
    return this.#facts.question;
  }

  /** The epoch time at which `question` last changed. */
  get questionChangedAtMs(): number {
    return this.#questionChangedAtMs;
  }

  /** The dialog at the last check, while the state is `blocked`. */
  get dialog(): Dialog | null {
    return this.#dialog;
  }

  /** Whether the program that the agent record describes, or described, has left the foreground. */
  get hasDeparted(): boolean {
    if (this.pane.hasExited || this.#tracker.leaving) return true;
    const { speaker } = this.#facts;
    return !this.#tracker.manifest && speaker !== null && speaker !== this.#foreground.jobId;
  }

  /** Whether the foreground job has ever shown its input box. */
  get hasShownInputBox(): boolean {
    return this.#facts.boxSeenIn === this.#foreground.jobId;
  }

  /** Whether `withPromptLock` is running an action. */
  get isSubmitting(): boolean {
    return this.#isSubmitting;
  }

  /** Whether any text in the input box is from a prompt that phux typed, and so may be erased. */
  get ownsDraft(): boolean {
    return this.#ownsDraft;
  }

  get screen(): Screen {
    return (this.#cachedScreen ??= screenFromAnsi(
      this.pane.grid.readViewport("ansi").map(({ text }) => text),
    ));
  }

  /** Reads the dialog from the current screen, without waiting for that screen to settle. */
  readVisibleDialog(): Dialog | null {
    const { manifest, leaving } = this.#tracker;
    return manifest && !leaving ? readDialog(manifest, this.screen) : null;
  }

  /** Returns null if no manifest describes the agent's input box. */
  readInputBox(): Composer | null {
    const { manifest } = this.#tracker;
    const inputBox = manifest ? readComposer(manifest, this.screen) : null;
    if (inputBox?.ready) this.#facts.boxSeenIn = this.#foreground.jobId ?? null;
    return inputBox;
  }

  setRulebook(rulebook: Rulebook): void {
    this.#tracker.rulebook = rulebook;
  }

  /** Passes the current foreground process and screen to the tracker. */
  runCheck(): void {
    if (this.pane.hasExited) return;
    const process = this.#refreshForeground();
    this.#checkTimer.recordCheck();
    const { jobId, isShell, ageMs } = this.#foreground;
    const foreground = process
      ? { job: jobId!, argv: this.isDetectionEnabled ? process.argv : [], isShell }
      : null;
    if (this.#staleViewport !== undefined && this.#staleViewport !== this.#serializeViewport()) {
      this.#staleViewport = undefined;
    }
    const isScreenStale = this.#staleViewport !== undefined && ageMs < staleScreenTimeoutMs;
    const screen = isScreenStale ? undefined : () => this.screen;
    this.#handleObservation({ type: "check", foreground, screen });
  }

  /**
   * Applies and saves an observation that is not in the pane's stream, such as a hook report.
   * `elapsedSeconds` goes into the `QuestionChange` that an `ask` observation causes.
   */
  reportObservation(observation: Observation, elapsedSeconds: number | null = null): void {
    this.runCheck();
    if (observation.type === "declare") this.#attributeRecordToForeground();
    this.#handleObservation(observation, elapsedSeconds);
    this.#saveState();
  }

  /** Like the runtime's `waitUntil`. `check` runs after each observation and each pane change. */
  waitUntil<Result>(
    check: () => Result | false | null | undefined,
    options: WaitOptions,
  ): Promise<Result | undefined> {
    const subscribe = (listener: () => void): (() => void) => {
      const unsubscribe = this.#changed.subscribe(listener);
      const removeObserver = this.pane.addObserver({ onChange: listener }, "requests");
      return () => (unsubscribe(), removeObserver());
    };
    return waitUntil(this.clock, options, subscribe, check);
  }

  /** Runs `action` while no other prompt is being submitted. Throws `timed_out` at the deadline. */
  async withPromptLock<Result>(
    options: WaitOptions,
    action: () => Promise<Result>,
  ): Promise<Result> {
    const releaseLock = await this.#promptMutex.acquireLock(options);
    if (!releaseLock) {
      throw createNotSentError(this, "timed_out", "an earlier prompt is still being submitted");
    }
    this.#isSubmitting = true;
    try {
      return await action();
    } finally {
      this.#isSubmitting = false;
      releaseLock();
    }
  }

  /** Sets `ownsDraft`. Other input, a new job or `releaseDraft` clears it. */
  claimDraft(): void {
    this.#ownsDraft = true;
  }

  /** Has no effect during a submission, whose text is in the input box. */
  releaseDraft(): void {
    if (!this.#isSubmitting) this.#ownsDraft = false;
  }

  /** Attributes the next turn to the prompt with `idempotencyKey`, across a server restart too. */
  setPendingPromptKey(idempotencyKey: string): void {
    this.#facts.attempt = idempotencyKey;
    this.#saveState();
  }

  takePendingPromptKey(): string | null {
    const { attempt } = this.#facts;
    this.#facts.attempt = null;
    return attempt;
  }

  markInterruptSent(turn: Turn): void {
    this.#facts.interrupted = turn.number;
  }

  /** Records that the interrupt keys had no effect on the turn. */
  clearInterruptMark(): void {
    this.#facts.interrupted = null;
  }

  wasInterruptSent(turn: Turn): boolean {
    return this.#facts.interrupted === turn.number;
  }

  markSlashCommand(turn: Turn): void {
    this.#facts.command = turn.number;
  }

  /** Corrects the tracker's outcome with what phux sent. Returns null for a turn in progress. */
  getTurnEnding(turn: Turn): TurnEndOutcome | null {
    if (turn.number === this.#facts.command) return "finished";
    // The process that received the prompt is gone, even if another of its kind has started.
    if (turn.outcome === "restarted") return "departed";
    // Some agents stop on an interrupt without showing a banner.
    return turn.outcome === "finished" && this.wasInterruptSent(turn)
      ? "interrupted"
      : turn.outcome;
  }

  #createObserver(): PaneObserver {
    return {
      onOutput: () => {
        this.#handleScreenChange();
        this.#flushDeferredEvents();
      },
      onResize: () => this.#handleScreenChange(),
      onReset: () => this.#handleScreenChange(),
      onTitle: (title) => this.#handleSequence({ type: "title", title }),
      onMark: (kind) => {
        if (kind === "C" && this.edges.length > 0) this.#staleViewport = this.#serializeViewport();
        if (kind === "A") this.#handleSequence({ type: "prompt_mark" });
      },
      onErased: (scope) => scope === "reset" && this.#handleSequence({ type: "reset" }),
      onOsc: (code, payload, terminator) => {
        const reply = code === 7501 && statusQueryReply(payload, terminator);
        if (reply) this.pane.sendReply(reply);
        else if (code === 7501 || code === 9) this.#handleSequence({ type: "osc", code, payload });
      },
      onInput: ({ source, typed }) => {
        if (source === "person" || typed.trim() !== "") this.releaseDraft();
      },
      onIdle: () => this.#checkTimer.handleIdle(),
      onExit: () => this.#handleObservation({ type: "exit" }),
      onRelease: () => this.#checkTimer.cancelCheck(),
    };
  }

  #handleScreenChange(): void {
    this.#cachedScreen = undefined;
    this.#tracker.observe({ type: "output" }, this.clock.getEpochMs());
    this.#checkTimer.scheduleCheck();
  }

  #handleObservation(observation: Observation, elapsedSeconds: number | null = null): void {
    const events = this.#applyObservation(observation);
    this.#updated.emit({ events, questionChange: this.#updateQuestion(elapsedSeconds) });
    if (events.length > 0) this.#saveState();
    this.#changed.emit();
  }

  /** One chunk can hold thousands of sequences, so `status` events and saves wait for its end. */
  #handleSequence(observation: Observation): void {
    // Either count can be lost with its host state entry. Without the saved state, observing a
    // replayed sequence would repeat its turn. Output that is not a replay is always new.
    this.#sequenceCount++;
    if (this.pane.isReplaying && this.#sequenceCount <= this.#facts.heard) return;
    this.#facts.heard = this.#sequenceCount;
    if (this.pane.isReplaying && this.hasLostState) return;
    this.#cachedScreen = undefined;
    const events = this.#applyObservation(observation);
    this.#hasDeferredEvents ||= events.length > 0;
    this.#updated.emit({
      events: events.filter(({ type }) => type !== "status"),
      questionChange: this.#updateQuestion(null),
    });
  }

  #flushDeferredEvents(): void {
    if (!this.#hasDeferredEvents) return;
    this.#hasDeferredEvents = false;
    this.#updated.emit({ events: [{ type: "status" }] });
    this.#saveState();
  }

  #applyObservation(observation: Observation): TrackerEvent[] {
    const [tracker, facts] = [this.#tracker, this.#facts];
    const from = this.state;
    const events = tracker.observe(observation, this.clock.getEpochMs());
    const to = this.state;
    if (tracker.manifest && !tracker.leaving) {
      facts.speaker = this.#foreground.jobId ?? facts.speaker;
    } else if (observation.type === "osc" && from !== to && to !== "unknown") {
      this.#refreshForeground();
      if (!this.#foreground.isShell) this.#attributeRecordToForeground();
    }
    if (from !== to) {
      const edge = { from, to, stamp: this.#dependencies.createStamp() };
      facts.edges = [...facts.edges, edge].slice(-maxEdges);
      if (to === "blocked") facts.blocks++;
    }
    if (to !== "blocked") this.#dialog = null;
    else if (observation.type === "check") this.#dialog = this.readVisibleDialog();

    this.#isUnsaved = true;
    this.#checkTimer.scheduleCheck();
    return events;
  }

  #updateQuestion(elapsedSeconds: number | null): QuestionChange | undefined {
    const previous = this.#facts.question;
    const question = buildLiveQuestion(this.#dialog, this.#tracker, this.#facts.blocks);
    // The dialog is absent before a new server's first check, and briefly during a redraw.
    const isDialogPending = !question && previous?.source === "dialog" && this.state === "blocked";
    if (isDialogPending || isDeepStrictEqual(previous, question)) return undefined;
    this.#facts.question = question;
    this.#questionChangedAtMs = this.clock.getEpochMs();
    this.#saveState();
    return { question, previous, elapsedSeconds };
  }

  #saveState(): void {
    this.#isUnsaved = false;
    this.#slot.set({ tracker: this.#tracker.toJSON(), facts: this.#facts });
  }

  #serializeViewport(): string {
    return JSON.stringify(this.pane.grid.readViewport());
  }

  #refreshForeground(): ProcessInfo | undefined {
    const process = this.pane.getForegroundProcess();
    if (process && this.#foreground.updateProcess(process)) this.#ownsDraft = false;
    return process;
  }

  #attributeRecordToForeground(): void {
    // A record declared by a shell, or by `phux` run from one, describes a program yet to start.
    const { isShell, process, jobId } = this.#foreground;
    this.#facts.speaker = isShell || isPhuxCommand(process?.argv ?? []) ? null : (jobId ?? null);
  }
}
