import { limitTimeout, type WaitOptions } from "@phux/runtime/WaitOptions";
import { encodePaste } from "@phux/substrate/input/PasteEncoder";
import { encodeKeys } from "@phux/substrate/input/SendKeysEncoder";
import type { InputWriter } from "@phux/substrate/pane/PaneInput";
import type { AgentPane } from "../state/AgentPane.ts";

const maxErasedRows = 200;
const eraseRowTimeoutMs = 300;

/** Runs `action` under the pane's input lock, so that no other script's input is interleaved. */
export const withKeyboard = <Result>(
  agent: AgentPane,
  options: WaitOptions,
  action: (keyboard: AgentKeyboard) => Promise<Result>,
): Promise<Result> =>
  agent.pane.input.withInputLock(options, async (writeInput) => {
    // The agent may have exited while the lock was awaited.
    await agent.pane.processScan.scanNow();
    return action(new AgentKeyboard(agent, writeInput));
  });

export class AgentKeyboard {
  readonly #agent: AgentPane;
  readonly #writeInput: InputWriter;

  constructor(agent: AgentPane, writeInput: InputWriter) {
    this.#agent = agent;
    this.#writeInput = writeInput;
  }

  async pressKeys(keys: readonly string[]): Promise<void> {
    await this.#writeInput(encodeKeys(keys, {}, this.#agent.pane.grid.modes));
  }

  async pasteText(text: string): Promise<void> {
    const data = encodePaste(text, this.#agent.pane.grid.modes);
    await this.#writeInput({ data, typed: text, interrupts: false });
  }

  /** Returns whether the input box is empty afterwards. */
  async eraseDraft(): Promise<boolean> {
    const agent = this.#agent;
    for (let rowCount = 0; rowCount < maxErasedRows && !agent.hasDeparted; rowCount++) {
      const draft = agent.readInputBox()?.draft;
      if (!draft) return true;
      // C-u clears one row, and Backspace the line break before it.
      await this.pressKeys(["C-e", "C-u", "Backspace"]);
      const hasChanged = await agent.waitUntil(
        () => agent.readInputBox()?.draft !== draft,
        limitTimeout(agent.clock, {}, eraseRowTimeoutMs),
      );
      // Erasing a repeated or blank row changes nothing visible, so allow about ten timeouts.
      if (!hasChanged) rowCount += maxErasedRows / 10;
    }
    return false;
  }
}
