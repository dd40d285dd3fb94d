import type { MemoryTerminal } from "./MemoryTerminal.ts";

export interface AgentFaults {
  /** The number of Enter presses that do not submit. */
  ignoredEnterCount?: number;
  /** An ignored Enter produces no output. */
  isIgnoredEnterSilent?: boolean;
  ignoredEscapeCount?: number;
  ignoresPaste?: boolean;
  opensDialogOnPaste?: boolean;
  /** An interrupted prompt returns to the input box, with no banner. */
  restoresPrompt?: boolean;
}

const border = "─".repeat(60);
const choices = ["Yes", "No"];

/** Draws Claude's screens and handles its keys. A turn lasts until the test ends it. */
export class ScriptedAgent {
  /** Every prompt that was submitted. */
  readonly prompts: string[] = [];
  /** The label of every choice that was confirmed. */
  readonly answers: string[] = [];
  draft = "";

  readonly #terminal: MemoryTerminal;
  readonly #faults: AgentFaults;
  readonly #transcript = ["Welcome", ""];
  #isWorking = false;
  #selectedIndex: number | undefined;

  constructor(terminal: MemoryTerminal, faults: AgentFaults) {
    this.#terminal = terminal;
    this.#faults = { ignoredEnterCount: 0, ignoredEscapeCount: 0, ...faults };
    terminal.startJob("claude");
    terminal.handleInput = (data) => this.#handleInput(data);
    terminal.writeOutput("\x1b[?1049h\x1b[?2004h");
    this.#drawScreen();
  }

  finishTurn(reply: string) {
    this.#endTurn(`● ${reply}`, "");
  }

  failTurn() {
    this.#endTurn("  ⎿  API Error: 500");
  }

  openDialog() {
    this.#selectedIndex = 0;
    this.#drawScreen();
  }

  #endTurn(...rows: string[]) {
    this.#isWorking = false;
    this.#transcript.push(...rows);
    this.#drawScreen();
  }

  #handleInput(data: string) {
    const faults = this.#faults;
    const pastedText = /^\x1b\[200~(.*)\x1b\[201~$/s.exec(data)?.[1];
    if (this.#selectedIndex !== undefined) this.#handleDialogKey(data);
    else if (data === "\x1b") {
      if (faults.ignoredEscapeCount-- <= 0 && this.#isWorking) this.#interruptTurn();
    } else if (data === "\r") {
      if (faults.ignoredEnterCount-- <= 0) this.#startTurn();
      else if (faults.isIgnoredEnterSilent) return;
    } else if (pastedText !== undefined && faults.opensDialogOnPaste) this.#selectedIndex = 0;
    else if (pastedText !== undefined && faults.ignoresPaste) return;
    else this.draft = data.includes("\x15") ? "" : this.draft + (pastedText ?? data);
    this.#drawScreen();
  }

  #handleDialogKey(data: string) {
    if (data === "\x1b[B") this.#selectedIndex = 1;
    if (data !== "\r") return;
    this.answers.push(choices[this.#selectedIndex]);
    this.#selectedIndex = undefined;
  }

  #startTurn() {
    this.prompts.push(this.draft);
    this.#transcript.push(`❯ ${this.draft}`, "");
    // A slash command empties the input box, and never shows as working.
    this.#isWorking = !this.draft.startsWith("/");
    this.draft = "";
  }

  #interruptTurn() {
    if (!this.#faults.restoresPrompt) {
      return this.#endTurn("  ⎿  Interrupted · What should Claude do instead?");
    }
    this.draft = this.prompts.at(-1);
    this.#transcript.splice(-2);
    this.#endTurn();
  }

  #drawScreen() {
    const footer = this.#isWorking ? "  esc to interrupt" : "  ? for shortcuts";
    const choiceRows = choices.map(
      (label, index) => ` ${index === this.#selectedIndex ? "❯" : " "} ${index + 1}. ${label}`,
    );
    const controls =
      this.#selectedIndex === undefined
        ? [border, `❯ ${this.draft}`, border, footer]
        : [
            border,
            " rm notes",
            "",
            " Do you want to proceed?",
            ...choiceRows,
            "",
            " Esc to cancel",
          ];
    const rows = [...this.#transcript, ...controls].slice(-24);
    this.#terminal.writeOutput(`\x1b[H\x1b[2J${rows.join("\r\n")}`);
  }
}
