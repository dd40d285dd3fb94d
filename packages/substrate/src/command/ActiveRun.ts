import { OutputTail } from "@phux/runtime/OutputTail";
import type { Pane } from "../pane/Pane.ts";
import type { OutputInterceptor } from "../pane/PaneStreamProcessor.ts";
import type { PromptIndicators } from "../pane/PromptTracker.ts";
import type { ProcessInfo } from "../process/ProcessInspector.ts";
import { runKeys, runOscCode } from "../shell/RunProtocol.ts";
import { getInteractiveShellKind } from "../shell/ShellKind.ts";
import type { CommandDelivery } from "./CommandDelivery.ts";
import { MarkScanner } from "./MarkScanner.ts";
import { readRunOutput, type RunOutput } from "./RunOutput.ts";

export type RunEnd =
  /** The shell reported `status` for this command. */
  | { readonly kind: "status"; readonly status: number }
  /** The command may have run, but its status is unknown. */
  | { readonly kind: "unknown"; readonly reason: string }
  /** The shell left the command unread, because its line editor holds text. */
  | { readonly kind: "draft" }
  /** The command certainly did not run. */
  | { readonly kind: "not_started"; readonly reason: string };

export interface RunContext {
  readonly pane: Pane;
  readonly nonce: string;
  readonly command: string;
  /** The foreground process that receives the command. */
  readonly shell: ProcessInfo | undefined;
}

/** Whether `command` uses, outside quotes, a builtin that can end its shell with a status of 0. */
const mayExitShell = (command: string): boolean =>
  /\b(exit|logout|bye|exec)\b/.test(command.replace(/'[^']*'|"[^"]*"/g, ""));

/** Tracks one command until it ends, which may be long after its caller's timeout. */
export class ActiveRun {
  readonly delivery: CommandDelivery;
  readonly #context: RunContext;
  readonly #interceptor: OutputInterceptor;
  readonly #unsubscribe: () => void;
  readonly #promptIndicators: PromptIndicators;
  readonly #promptText: string;
  #output: OutputTail | undefined = new OutputTail();
  #isInterrupted = false;
  #isIncomplete = false;
  #isAttached = true;
  #hasStarted = false;
  #hasRequestedRecovery = false;
  #hasOwnPrompt = false;
  #end: RunEnd | undefined;

  constructor(context: RunContext, createDelivery: () => CommandDelivery) {
    const { pane, nonce } = (this.#context = context);
    this.#promptText = pane.prompt.getTextBeforeCursor();
    this.delivery = createDelivery();
    const { isIntegrated } = this.delivery;
    this.#promptIndicators = { ...pane.prompt.indicators, isIntegrated };

    pane.prompt.beginRun();
    const scanner = new MarkScanner(nonce);
    this.#interceptor = (chunk, writeBytes) =>
      scanner.scanChunk(chunk, {
        onBytes: (bytes) => {
          if (this.#hasStarted && !this.#end) this.#output?.appendChunk(Buffer.from(bytes));
          writeBytes(bytes);
        },
        onMark: (status) => this.#handleRunMark(status),
      });
    pane.setOutputInterceptor(this.#interceptor);
    this.#unsubscribe = pane.addObserver(
      {
        onMark: (kind, parameters) => {
          if (parameters.includes(`aid=${pane.label.token}`))
            this.#handleShellMark(kind, parameters);
        },
        onOsc: (code, payload) => code === runOscCode && this.#handleRefusal(payload),
        onInput: ({ interrupts, typed }) =>
          (this.#isInterrupted ||= interrupts || typed.includes("\x03")),
        onExit: ({ status, signal }) => this.#handleShellExit(signal === null ? status : null),
        onChange: () => this.#checkForPrompt(),
      },
      "requests",
    );
  }

  /** Whether the shell has printed the begin mark. */
  get hasStarted(): boolean {
    return this.#hasStarted;
  }

  get end(): RunEnd | undefined {
    return this.#end;
  }

  /** Returns the output so far, and stops buffering, since the caller no longer waits. */
  takeOutput(): RunOutput {
    const tail = this.#output;
    if (!tail) return { output: "", truncated: false };
    this.#output = undefined;
    const { pane } = this.#context;
    // A shell that skips the end mark, as after an interrupt, still marks its next prompt.
    const endMark =
      this.#end && !this.delivery.isIntegrated ? `;aid=${pane.label.token}` : undefined;
    return readRunOutput(tail, pane.grid, endMark);
  }

  detachFromPane(): void {
    if (!this.#isAttached) return;
    this.#isAttached = false;
    const { pane } = this.#context;
    this.#unsubscribe();
    // A forced run may have replaced this one, and then owns the prompt state.
    if (!pane.removeOutputInterceptor(this.#interceptor)) return;
    if (!this.#hasStarted) this.delivery.finishDelivery(false);
    pane.prompt.cancelRun();
  }

  #handleRunMark(status: number | undefined): void {
    if (!this.#isAttached) return;
    if (status === undefined) {
      if (!this.#hasStarted) this.delivery.finishDelivery(true);
      this.#hasStarted = true;
    } else if (this.#context.pane.isTerminating) this.#handleShellExit(null);
    else if (this.#hasStarted) this.#finishRun({ kind: "status", status });
    else if (this.#isIncomplete)
      this.#finishRun({ kind: "not_started", reason: "it is incomplete" });
    else
      this.#finishRun({
        kind: "unknown",
        reason: "returned to its prompt without marking the command's start",
      });
  }

  /** Handles an OSC 133 mark of the pane's integrated shell. */
  #handleShellMark(kind: string, [parameter = ""]: readonly string[]): void {
    const { pane, shell } = this.#context;
    const { isIntegrated } = this.delivery;
    if (kind === "B" && this.#hasStarted) this.#hasOwnPrompt = true;
    // The syntax check passed a command that the shell finds incomplete.
    if (isIntegrated && parameter === "k=s" && !this.#isIncomplete) {
      this.#isIncomplete = true;
      this.#sendKeys("\x03");
    }
    if (kind !== "D" || isIntegrated || !this.#hasStarted || !/^\d+$/.test(parameter)) return;
    // The wrapper's end mark is missing: it was interrupted, or its nested shell or ssh has exited.
    const status = Number(parameter);
    if (shell?.pid !== pane.pid || status === 0) this.#handleShellExit(status);
    else this.#finishRun({ kind: "status", status });
  }

  #handleRefusal(payload: string): void {
    const { pane } = this.#context;
    const [token, reason] = payload.split(";");
    if (token !== pane.label.token || reason === "ready" || this.#hasStarted) return;
    pane.prompt.declineRun();
    this.#finishRun(
      reason === "draft"
        ? { kind: "draft" }
        : { kind: "not_started", reason: "the shell could not read the command's file" },
    );
  }

  /** A shell's exit status is the command's only if the command ended the shell. */
  #handleShellExit(status: number | null): void {
    const { pane, command, shell } = this.#context;
    if (!this.#hasStarted) {
      return this.#finishRun({ kind: "not_started", reason: "the shell exited first" });
    }
    // fish also exits 0 when it is hung up.
    const isFish = shell !== undefined && getInteractiveShellKind(shell.argv) === "fish";
    const isCommandStatus =
      status !== null &&
      !pane.isTerminating &&
      (status !== 0 || (!isFish && mayExitShell(command)));
    const cause = pane.isTerminating ? "was killed" : "exited";
    this.#finishRun(
      isCommandStatus
        ? { kind: "status", status }
        : { kind: "unknown", reason: `${cause} before it reported an exit status` },
    );
  }

  /** Detects a prompt that came with no end mark, as after `exec bash` or SIGINT in dash. */
  #checkForPrompt(): void {
    const { pane, shell } = this.#context;
    if (!this.#hasStarted || !pane.isQuiet) return;
    if (!pane.processScan.isCurrent) return void pane.processScan.scanInBackground();
    const foreground = pane.getForegroundProcess();
    const kind = foreground && getInteractiveShellKind(foreground.argv);
    if (!foreground || !kind || foreground.pid !== shell?.pid) return;
    const isReplaced = foreground.argv.join() !== shell.argv.join();
    const isSamePrompt =
      this.#promptText !== "" && pane.prompt.getTextBeforeCursor() === this.#promptText;
    const hasLineEditor = pane.grid.modes.bracketedPaste;
    if (this.delivery.isIntegrated && !isReplaced) {
      // Either the command shows a prompt of its own, or it removed our hooks. bash knows which.
      const mayBeAtPrompt = this.#hasOwnPrompt || hasLineEditor || isSamePrompt;
      if (kind !== "bash" || !mayBeAtPrompt || this.#hasRequestedRecovery) return;
      this.#hasRequestedRecovery = true;
      return this.#sendKeys(runKeys.recover);
    }
    const isEditorAtPrompt = hasLineEditor && pane.prompt.isCursorAfterPrompt;
    if (!isReplaced && !isSamePrompt && !isEditorAtPrompt && !this.#isInterrupted) return;
    this.#finishRun({
      kind: "unknown",
      reason: "returned to its prompt without reporting an exit status",
    });
  }

  /** A write that fails leaves the run as it is, so its caller times out. */
  #sendKeys(data: string): void {
    const input = { data, typed: "", interrupts: false };
    this.#context.pane.input
      .withInputLock({}, (writeInput) => writeInput(input), "run")
      .catch(() => {});
  }

  #finishRun(end: RunEnd): void {
    if (this.#end) return;
    this.#end = end;
    this.detachFromPane();
    if (end.kind === "status") this.#context.pane.prompt.endRun(end.status, this.#promptIndicators);
  }
}
