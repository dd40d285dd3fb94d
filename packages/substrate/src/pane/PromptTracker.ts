// Determines whether a pane's shell is waiting for a command. OSC 133 marks report that exactly.
// Without them (dash, a nested shell, `exec bash`), it is inferred from the foreground process and
// an idle screen.
import * as Schema from "effect/Schema";
import type { Mutable } from "effect/Types";
import type { Line } from "../grid/GridTypes.ts";
import type { ProcessInfo } from "../process/ProcessInspector.ts";
import { runOscCode } from "../shell/RunProtocol.ts";
import { getInteractiveShellKind, type ShellKind } from "../shell/ShellKind.ts";
import { defineCheckpointPart } from "./CheckpointFormat.ts";
import type { ScanStatus } from "./ForegroundLookup.ts";
import type { PaneObserver } from "./PaneObserver.ts";
import type { InputAnnotation } from "./StreamAnnotation.ts";
import type { TrackedPane } from "./TrackedPane.ts";

const PromptState = Schema.Struct({
  /** Set by the last mark. In a shell with marks, submitting a line also sets `busy`. */
  phase: Schema.Literals(["unmarked", "drawing", "prompt", "continuation", "busy"]),
  // Not `Int`: version 0.1.0 stored NaN for a mark without a numeric status.
  lastExitCode: Schema.NullOr(Schema.Number),
  /** Whether the pane's child is a shell that has not shown its first prompt. */
  starting: Schema.Boolean,
  /** The line on which input was submitted, while the cursor is still on it. */
  submittedOn: Schema.UndefinedOr(Schema.Int),
  /** The text of the last prompt of a shell without marks. */
  known: Schema.UndefinedOr(Schema.String),
  /** The cursor's location at the last B mark, where typed input starts. */
  inputStart: Schema.optional(Schema.Struct({ line: Schema.Int, offset: Schema.Int })),
  /** Whether the current prompt has announced the run key of our integration. */
  acceptsRunKey: Schema.optional(Schema.Boolean),
});
export type PromptState = typeof PromptState.Type;

export const promptPartFormat = defineCheckpointPart({
  name: "prompt",
  version: 1,
  schema: PromptState,
});

interface PromptPane extends TrackedPane {
  readonly position: number;
  readonly label: { readonly token?: string | undefined };
  readonly markedShell: Pick<ProcessInfo, "pid" | "argv"> | undefined;
  readonly processScan: ScanStatus;
  getForegroundProcess(): ProcessInfo | undefined;
}

/** How the shell indicated the prompt at which a `run` was typed. */
export interface PromptIndicators {
  readonly hasMarks: boolean;
  /** The integration ran the command, so it also marks the next prompt. */
  readonly isIntegrated: boolean;
  readonly hasBracketedPaste: boolean;
}

const promptPattern = /[$#%>❯»➜λ] ?$/;
const continuationPattern = /^[a-z ]*> $/;

export class PromptTracker {
  readonly #state: Mutable<PromptState>;
  #isRunActive = false;
  /** The status of the last `run`. After a wrapper, the shell's own mark may report another. */
  #runStatus: number | undefined;
  #afterRun: { readonly position: number; readonly indicators: PromptIndicators } | undefined;
  /** Whether input arrived while the shell was busy, so that the next prompt may consume it. */
  #hasTypeAhead = false;
  /** Whether fish has marked a command's end. It sets its modes before it computes the prompt. */
  #isFishPromptPending = false;
  #hasUserInput = true;
  readonly #pane: PromptPane;

  readonly observer: PaneObserver = {
    onMark: (kind, parameters) => this.#handleMark(kind, parameters),
    onOsc: (code, payload) => {
      if (code === runOscCode && payload === `${this.#pane.label.token};ready`)
        this.#state.acceptsRunKey = true;
    },
    onInput: (annotation) => this.#handleInput(annotation),
    onErased: () => (this.#state.submittedOn = undefined),
    onChange: () => this.#handleChange(),
  };

  constructor(pane: PromptPane, isShell: boolean) {
    this.#pane = pane;
    const savedState = pane.registerCheckpointPart(promptPartFormat, () => this.#state);
    this.#state = savedState ?? {
      phase: "unmarked",
      lastExitCode: null,
      starting: isShell,
      submittedOn: undefined,
      known: undefined,
    };
  }

  get state(): PromptState {
    return this.#state;
  }

  /** Whether a `run` has ended and the shell has not drawn its next prompt. */
  get isPromptPending(): boolean {
    if (!this.#afterRun || this.#state.phase === "prompt") return false;
    const { grid, position, isQuiet } = this.#pane;
    const { hasMarks, isIntegrated, hasBracketedPaste } = this.#afterRun.indicators;
    if (isIntegrated) return true;
    // Marks are the most reliable indicator, but the command may have disabled them.
    if (hasMarks && (!isQuiet || this.#isFishPromptPending)) return true;
    if (hasBracketedPaste) return !grid.modes.bracketedPaste;
    return position === this.#afterRun.position && !isQuiet;
  }

  get isWaiting(): boolean {
    return this.getWaitingShell() !== undefined;
  }

  /** Returns the shell's process if it is waiting for a command. */
  getWaitingShell(): ProcessInfo | undefined {
    const { phase, submittedOn } = this.#state;
    const { isQuiet } = this.#pane;
    if (this.#isRunActive || this.isPromptPending || submittedOn !== undefined) return undefined;
    if (phase === "continuation" || (this.#hasTypeAhead && !isQuiet)) return undefined;
    const isCertain = phase === "prompt" || this.#afterRun !== undefined;
    if (!isCertain && !isQuiet) return undefined;

    const { processScan, markedShell } = this.#pane;
    const foreground = this.#pane.getForegroundProcess();
    // Consecutive runs need no scan: the integration reports its prompt, and no key has followed.
    const isReported =
      this.acceptsRunKey && !this.#hasUserInput && foreground?.pid === markedShell?.pid;
    if (!isReported && !processScan.isCurrent) return void processScan.scanInBackground();
    const kind = foreground && getInteractiveShellKind(foreground.argv);
    if (!foreground || !kind) return undefined;
    return isCertain || this.#isPromptVisible(foreground, kind) ? foreground : undefined;
  }

  /** Whether `process` is the shell that was launched with our integration, and not replaced. */
  isIntegratedShell(process: ProcessInfo): boolean {
    const shell = this.#pane.markedShell;
    return process.pid === shell?.pid && process.argv.join() === shell.argv.join();
  }

  /** Whether the text before the cursor ends as a shell's prompt usually does. */
  get isCursorAfterPrompt(): boolean {
    return promptPattern.test(this.getTextBeforeCursor());
  }

  get acceptsRunKey(): boolean {
    return this.#state.phase === "prompt" && this.#state.acceptsRunKey === true;
  }

  /** Whether a person or a script has typed since the last `run`. */
  get hasUserInput(): boolean {
    return this.#hasUserInput;
  }

  #isPromptVisible(foreground: ProcessInfo, kind: ShellKind): boolean {
    const { known, starting } = this.#state;
    const { grid } = this.#pane;
    const text = this.getTextBeforeCursor();
    if (text !== known && continuationPattern.test(text) && !starting) return false;
    const isIntegratedShell = this.isIntegratedShell(foreground);
    const hasLineEditor = grid.modes.bracketedPaste && kind !== "sh";
    // An unmarked line editor in the integrated shell is `read -e`, unless the hooks were removed.
    if (isIntegratedShell && !starting) return hasLineEditor && promptPattern.test(text);
    if (hasLineEditor) return true;
    return (
      text === known || promptPattern.test(text) || (starting && !isIntegratedShell && text !== "")
    );
  }

  /** Whether the marks show that a line submitted now is the next one that the shell reads. */
  get isReadingNextLine(): boolean {
    const { phase, submittedOn } = this.#state;
    return phase === "prompt" && submittedOn === undefined && !this.#hasTypeAhead;
  }

  /** Whether the marks show unsubmitted text in the shell's line editor. */
  get hasMarkedDraft(): boolean {
    if (this.#state.phase !== "prompt" || !this.#hasUserInput) return false;
    const { line, offset } = this.#pane.grid.cursor;
    const { text, input } = this.#getCursorLine();
    // A shell may redraw only its prompt's last line, with no A mark, which makes that line input.
    const { inputStart } = this.#state;
    const startOffset = inputStart?.line === line ? inputStart.offset : input?.[0];
    // Text beyond the cursor cell is ignored, since it can be a right-side prompt.
    return startOffset !== undefined && text.slice(startOffset, offset + 1).trim() !== "";
  }

  /** Ends the start-up phase, and takes the text before the cursor as the prompt. */
  markShellStarted(): void {
    this.#state.starting = false;
    this.#state.known = this.getTextBeforeCursor();
  }

  get indicators(): PromptIndicators {
    const { bracketedPaste } = this.#pane.grid.modes;
    return {
      hasMarks: this.#state.phase === "prompt",
      isIntegrated: false,
      hasBracketedPaste: bracketedPaste,
    };
  }

  beginRun(): void {
    this.#isRunActive = true;
  }

  /** Ends a `run` without a status. */
  cancelRun(): void {
    this.#isRunActive = false;
  }

  /** Ends a `run` whose key the shell declined, and so left its prompt as it was. */
  declineRun(): void {
    this.#state.phase = "prompt";
    this.#state.submittedOn = undefined;
    this.#hasUserInput = true;
  }

  endRun(status: number, indicators: PromptIndicators): void {
    this.#isRunActive = false;
    this.#runStatus = this.#state.lastExitCode = status;
    this.#afterRun = { position: this.#pane.position, indicators };
  }

  #handleMark(kind: "A" | "B" | "C" | "D", parameters: readonly string[]): void {
    const state = this.#state;
    const shell = this.#pane.markedShell;
    if (kind !== "A") this.#isFishPromptPending = false;
    if (kind === "D" && shell) {
      this.#isFishPromptPending = getInteractiveShellKind(shell.argv) === "fish";
    }
    if (kind === "A") state.phase = parameters.includes("k=s") ? "continuation" : "drawing";
    else if (kind === "B") {
      if (state.phase !== "continuation") state.phase = "prompt";
      state.starting = false;
      const { line, offset } = this.#pane.grid.cursor;
      state.inputStart = { line, offset };
    } else {
      state.acceptsRunKey = false;
      state.phase = "busy";
      state.submittedOn = undefined;
    }
    if (kind === "D") {
      const code = /^-?\d{1,9}$/.test(parameters[0] ?? "") ? Number(parameters[0]) : null;
      state.lastExitCode = this.#runStatus ?? code;
    }
    this.#runStatus = undefined;
  }

  #handleInput({ submits, interrupts, source }: InputAnnotation): void {
    const state = this.#state;
    this.#hasUserInput = source !== "run";
    if (!submits && !interrupts) return;
    const isAtPrompt = state.phase === "prompt" && state.submittedOn === undefined;
    this.#hasTypeAhead ||= source !== "run" && (interrupts || !isAtPrompt);
    if (this.#afterRun && source !== "run" && !this.isPromptPending) {
      state.known = this.getTextBeforeCursor();
    }
    this.#afterRun = this.#runStatus = undefined;
    if (!submits) return;
    if (state.phase !== "unmarked") state.phase = "busy";
    state.submittedOn = this.#pane.grid.cursor.line;
  }

  #handleChange(): void {
    const state = this.#state;
    const { grid, isQuiet } = this.#pane;
    if (state.submittedOn !== undefined && state.submittedOn !== grid.cursor.line) {
      state.submittedOn = undefined;
    }
    if (!isQuiet) return;
    // A prompt on an idle screen means that the shell has consumed the type-ahead.
    if (state.phase === "prompt" || state.phase === "unmarked") this.#hasTypeAhead = false;
    if (state.starting && this.isWaiting) this.markShellStarted();
  }

  #getCursorLine(): Line {
    const { grid } = this.#pane;
    const [line] = grid.readLines(grid.cursor.line);
    return line ?? { index: grid.cursor.line, text: "" };
  }

  getTextBeforeCursor(): string {
    const { offset } = this.#pane.grid.cursor;
    return this.#getCursorLine()
      .text.padEnd(offset)
      .slice(Math.max(0, offset - 512), offset);
  }
}
