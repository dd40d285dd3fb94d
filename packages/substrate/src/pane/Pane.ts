import type { Clock } from "@phux/runtime/Clock";
import { limitTimeout, type WaitOptions, waitForEvent, waitUntil } from "@phux/runtime/WaitOptions";
import type { Grid } from "../grid/Grid.ts";
import type { ProcessInfo, ProcessInspector } from "../process/ProcessInspector.ts";
import type { ChildExit, HostedPane } from "../pty-host/HostProtocol.ts";
import { getInteractiveShellKind } from "../shell/ShellKind.ts";
import type { ActivityStatus } from "./ActivityMonitor.ts";
import { BackgroundOutputTracker } from "./BackgroundOutputTracker.ts";
import { BaselineStore } from "./BaselineStore.ts";
import { CanonicalLineGuard } from "./CanonicalLineGuard.ts";
import type { CheckpointPartFormat } from "./CheckpointFormat.ts";
import { createEchoProbe } from "./EchoProbe.ts";
import { EchoTracker } from "./EchoTracker.ts";
import { ErasedScreenLog } from "./ErasedScreenLog.ts";
import { ForegroundLookup, type ScanStatus } from "./ForegroundLookup.ts";
import type { PaneDependencies } from "./PaneDependencies.ts";
import { PaneInput } from "./PaneInput.ts";
import type { PaneLabel } from "./PaneLabel.ts";
import type { ObserverPhase, PaneObserver } from "./PaneObserver.ts";
import type { OutputInterceptor, PaneStreamProcessor } from "./PaneStreamProcessor.ts";
import { PromptTracker } from "./PromptTracker.ts";
import type { StreamAnnotation } from "./StreamAnnotation.ts";

/** How long scripted input waits for a shell's first prompt, and for the prompt after a `run`. */
const firstPromptTimeoutMs = 5000;
const nextPromptTimeoutMs = 1000;

/** The server's model of one terminal: its grid, its input and the state of its program. */
export class Pane {
  readonly id: number;
  readonly pid: number;
  readonly tty: string;
  /** The launch time, on `Clock.getEpochMs`. */
  readonly startedAt: number;
  readonly label: PaneLabel;
  readonly clock: Clock;
  readonly inspector: ProcessInspector;
  readonly activity: ActivityStatus;
  readonly input: PaneInput;
  readonly prompt: PromptTracker;
  readonly baselines: BaselineStore;
  readonly erasedScreens: ErasedScreenLog;
  readonly echoes: EchoTracker;
  readonly background: BackgroundOutputTracker;

  readonly #host: PaneDependencies["host"];
  readonly #stream: PaneStreamProcessor;
  #isTerminating = false;
  readonly #foreground: ForegroundLookup;

  constructor(
    dependencies: PaneDependencies,
    hosted: HostedPane,
    label: PaneLabel,
    stream: PaneStreamProcessor,
  ) {
    ({ pane: this.id, pid: this.pid, tty: this.tty, startedAt: this.startedAt } = hosted);
    ({ clock: this.clock, inspector: this.inspector, host: this.#host } = dependencies);
    this.label = label;
    this.#stream = stream;
    this.activity = stream.activity;
    this.#foreground = new ForegroundLookup(this, () => stream.observers.emit("onChange"));
    this.addObserver(this.#foreground.observer, "core");

    const isShell = getInteractiveShellKind(label.argv) !== undefined && !label.exec;
    const lineGuard = new CanonicalLineGuard(this);
    this.addObserver(lineGuard.observer, "core");
    this.input = new PaneInput(this.#host, this, stream.scheduler, lineGuard);
    this.prompt = new PromptTracker(this, isShell);
    this.erasedScreens = new ErasedScreenLog(this);
    this.baselines = new BaselineStore(this, this.erasedScreens);
    this.echoes = new EchoTracker(this);
    this.background = new BackgroundOutputTracker(this);
    const echoProbe = createEchoProbe(this, () => stream.observers.emit("onChange"));
    // `background` is first, since it reads the state that `prompt` had before an input.
    for (const { observer } of [this.background, this.prompt, this.baselines, this.echoes]) {
      this.addObserver(observer, "core");
    }
    this.addObserver(echoProbe, "core");
    stream.onAnnotation((annotation, requestId) => this.#handleAnnotation(annotation, requestId));
  }

  /** Do not cache the grid: an emulator reset replaces it. */
  get grid(): Grid {
    return this.#stream.emulator.grid;
  }

  /** The number of output bytes that have been processed. */
  get position(): number {
    return this.#stream.position;
  }

  get exit(): ChildExit | undefined {
    return this.#stream.exit;
  }

  /** Whether an earlier server received this part of the stream, and may have reported it. */
  get isReplaying(): boolean {
    return this.#stream.isReplaying;
  }

  get hasExited(): boolean {
    return this.exit !== undefined;
  }

  get isQuiet(): boolean {
    return this.activity.isQuiet;
  }

  /** The output bytes that were retained and not yet released. */
  get unreadBytes(): number {
    return this.#stream.flowControl.unreadBytes;
  }

  /** The pane's child as it was launched, if it is a shell with our integration. */
  get markedShell(): Pick<ProcessInfo, "pid" | "argv"> | undefined {
    return this.label.token ? { pid: this.pid, argv: this.label.argv } : undefined;
  }

  /** Whether the pane's shell shows text that has been typed but not submitted. */
  get hasDraft(): boolean {
    return this.prompt.state.phase === "prompt" ? this.prompt.hasMarkedDraft : this.echoes.hasDraft;
  }

  /** Whether the server has begun to end the pane's processes. */
  get isTerminating(): boolean {
    return this.#isTerminating;
  }

  markTerminating(): void {
    this.#isTerminating = true;
  }

  get processScan(): ScanStatus {
    return this.#foreground;
  }

  /** Without /proc, the result is as old as `processScan`. */
  getForegroundProcess(): ProcessInfo | undefined {
    return this.exit ? undefined : this.#foreground.getProcess();
  }

  /** Without /proc, the result is as old as the last `ProcessInspector.scanDirectories`. */
  getCwd(): string | undefined {
    if (this.exit) return undefined;
    const { inspector, pid } = this;
    return inspector.getCwd(this.getForegroundProcess()?.pid ?? pid) ?? inspector.getCwd(pid);
  }

  /** Returns the function that removes `observer`. `observerPhases` describes each `phase`. */
  addObserver(observer: PaneObserver, phase: ObserverPhase): () => void {
    const { observers, emulator } = this.#stream;
    const removeObserver = observers.add(observer, phase);
    emulator.updateGridListeners();
    return () => {
      removeObserver();
      emulator.updateGridListeners();
    };
  }

  /**
   * Stores the result of `getValue` in each later checkpoint. Returns the part's value in the
   * checkpoint that the pane was recovered from, or undefined if it is absent or unreadable.
   */
  registerCheckpointPart<Value>(
    format: CheckpointPartFormat<Value>,
    getValue: () => Value,
  ): Value | undefined {
    return this.#stream.checkpoints.registerPart(format, getValue);
  }

  /**
   * Resolves with the first result of `check` that is not false, null or undefined, or with
   * undefined at the deadline. `check` runs at once, and after each change of the pane.
   */
  waitUntil<Result>(
    check: () => Result | false | null | undefined,
    options: WaitOptions,
  ): Promise<Result | undefined> {
    const subscribe = (onChange: () => void): (() => void) =>
      this.addObserver({ onChange }, "requests");
    return waitUntil(this.clock, options, subscribe, check);
  }

  /** Waits, for a limited time, until a shell that is about to show a prompt has shown it. */
  async waitForInputReady(options: WaitOptions): Promise<void> {
    const { prompt, clock } = this;
    const isReady = (): boolean =>
      this.hasExited || !(prompt.state.starting || prompt.isPromptPending);
    const timeoutMs = prompt.state.starting
      ? this.startedAt + firstPromptTimeoutMs - clock.getEpochMs()
      : nextPromptTimeoutMs;
    if (timeoutMs <= 0 || isReady()) return;
    await this.waitUntil(isReady, limitTimeout(clock, options, timeoutMs));
  }

  /** Returns `position`, and stores a screen baseline so that `wait` accepts it as `since`. */
  capturePosition(): number {
    const isNew = this.baselines.captureBaseline(this.position);
    if (isNew) this.#stream.insertAnnotation({ kind: "position" });
    return this.position;
  }

  /** Resolves when both the PTY and the grid have the new size, or the pane is released. */
  async resizeTerminal(cols: number, rows: number): Promise<void> {
    await waitForEvent<true>(this.clock, {}, (settle) => {
      this.#host.send({ type: "resize", pane: this.id, cols, rows });
      const onResize = (): unknown =>
        this.grid.cols === cols && this.grid.rows === rows && settle(true);
      return this.addObserver({ onResize, onRelease: () => settle(true) }, "requests");
    });
  }

  /** Writes `text` to the grid, not to the program. Observers receive no marks from it. */
  paintGrid(text: string): void {
    this.#stream.paintText(text);
  }

  /** Replies to a terminal query, in order with the grid's replies. Call it from an observer. */
  sendReply(text: string): void {
    this.#stream.queueReply(text);
  }

  /** Disable replies while a real terminal receives the raw output and answers queries itself. */
  setQueryRepliesEnabled(isEnabled: boolean): void {
    this.#stream.setRepliesEnabled(isEnabled);
  }

  /** Replaces any earlier interceptor. */
  setOutputInterceptor(interceptor: OutputInterceptor): void {
    this.#stream.setInterceptor(interceptor);
  }

  /** Returns false if `interceptor` has already been removed or replaced. */
  removeOutputInterceptor(interceptor: OutputInterceptor): boolean {
    return this.#stream.removeInterceptor(interceptor);
  }

  /** Marks `byteCount` more output bytes as unread. The host pauses the program if many are. */
  retainOutput(byteCount: number): void {
    this.#stream.flowControl.adjustUnreadBytes(byteCount);
  }

  /** Marks `byteCount` retained bytes as read, which lets a paused program continue. */
  releaseOutput(byteCount: number): void {
    this.#stream.flowControl.adjustUnreadBytes(-byteCount);
    this.#stream.acknowledgeOutput();
  }

  /** Passes the queued output to observers without parsing it, so that a kill need not wait. */
  skipQueuedRendering(): void {
    this.#stream.skipQueuedRendering();
  }

  #handleAnnotation(annotation: StreamAnnotation, requestId: number | undefined): void {
    const hasClientPosition = annotation.kind !== "input" || annotation.source === "script";
    if (hasClientPosition) this.baselines.captureBaseline(this.position);
    if (requestId !== undefined) this.input.recordWritePosition(requestId, this.position);
  }
}
