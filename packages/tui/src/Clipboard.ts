import { openConfirmation } from "./modes/Dialogs.ts";
import type { OverlayManager } from "./modes/Overlay.ts";
import type { Settings } from "./Settings.ts";
import type { StatusMessages } from "./StatusMessages.ts";
import type { OuterTerminal } from "./terminal/OuterTerminal.ts";
import { writeSystemClipboard } from "./terminal/SystemClipboard.ts";

interface ClipboardDependencies {
  readonly terminal: Pick<OuterTerminal, "writeClipboard">;
  readonly settings: Settings;
  readonly messages: StatusMessages;
  readonly overlays: OverlayManager;
}

/** Writes to the terminal's and the system's clipboard, and keeps the text for `paste`. */
export class Clipboard {
  readonly #dependencies: ClipboardDependencies;
  #lastCopiedText = "";
  #isWriting = false;

  constructor(dependencies: ClipboardDependencies) {
    this.#dependencies = dependencies;
  }

  get lastCopiedText(): string {
    return this.#lastCopiedText;
  }

  copyText(text: string): void {
    this.#lastCopiedText = text;
    this.#dependencies.terminal.writeClipboard(text);
    if (!this.#isWriting) void this.#writeLastText();
  }

  /** Applies `defaults.clipboard-write` to an OSC 52 write by the program in `pane`. */
  handleProgramWrite(pane: string, text: string): void {
    const { settings, overlays } = this.#dependencies;
    const policy = settings.config.defaults["clipboard-write"];
    if (policy === "allow") return this.copyText(text);
    // Never replace an open dialog: a `y` meant for that dialog would approve this write.
    if (policy === "deny" || overlays.current) return;
    const question = `${pane} wants to put ${Buffer.byteLength(text)} bytes on your clipboard. Allow it?`;
    openConfirmation(overlays, "Clipboard", question, () => this.copyText(text));
  }

  /** Runs one clipboard tool at a time, so that the last text wins. */
  async #writeLastText(): Promise<void> {
    const text = this.#lastCopiedText;
    this.#isWriting = true;
    const isCopied = await writeSystemClipboard(text).catch(() => false);
    this.#isWriting = false;
    if (text !== this.#lastCopiedText) return this.#writeLastText();
    const size = `${Buffer.byteLength(text)} bytes`;
    this.#dependencies.messages.showMessage(
      isCopied ? `copied ${size}` : `asked the terminal to copy ${size} (OSC 52)`,
    );
  }
}
