// The terminal that the client runs in. A pane's modes never reach it, because input is decoded
// here and re-encoded for each pane. One fixed sequence therefore restores it on exit.
import type { Gesture } from "@phux/protocol/View";
import { toPrintable } from "@phux/runtime/Printable";
import { Emitter } from "@phux/runtime/Emitter";
import type { Rgb } from "../paint/Theme.ts";
import { InputDecoder, type TerminalEvent } from "./InputDecoder.ts";

export interface TerminalListener {
  onGestures(gestures: Gesture[]): void;
  /** Called when the terminal's size or colours change, or its contents become unknown. */
  onChange(): void;
}

export interface TerminalModes {
  readonly mouse: "none" | "drag" | "any";
  readonly cursorShape: number;
  readonly title: string;
}

// Enables the alternate screen, saves the title, disables autowrap, and enables bracketed paste,
// focus events, modifyOtherKeys and the kitty keyboard protocol.
const enterSequence = "\x1b[?1049h\x1b[22;0t\x1b[?7l\x1b[?2004h\x1b[?1004h\x1b[>4;2m\x1b[>5u";
const mouseOffSequence = "\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?1006l";
const leaveSequence = `\x1b[?2026l\x1b[<u\x1b[>4m\x1b[?1004l\x1b[?2004l${mouseOffSequence}\x1b[?7h\x1b[0m\x1b[0 q\x1b[?25h\x1b[23;0t\x1b[?1049l`;
const mouseOnSequences = {
  none: "",
  drag: "\x1b[?1002h\x1b[?1006h",
  any: "\x1b[?1003h\x1b[?1006h",
};

const colorQuery = "\x1b]10;?\x1b\\\x1b]11;?\x1b\\";
/** ssh does not forward COLORTERM, so this sets an RGB colour and reads it back with DECRQSS. */
const trueColorQuery = "\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[0m";
/** Every terminal replies to DA1, and replies are ordered, so this reply marks the last one. */
const attributesQuery = "\x1b[c";
const replyTimeoutMs = 250;

const terminationSignals = [
  "SIGINT",
  "SIGTERM",
  "SIGHUP",
  "SIGQUIT",
  "SIGUSR2",
  "SIGALRM",
] as const;

export class OuterTerminal {
  foreground: Rgb | undefined;
  background: Rgb | undefined;
  hasTrueColor: boolean;
  /** The state in the terminal's last focus event. */
  isFocused = true;
  readonly #written = new Emitter<[text: string]>();
  readonly #decoder = new InputDecoder();
  readonly #disposers: (() => void)[] = [];
  #listener: TerminalListener | undefined;
  #bufferedGestures: Gesture[] = [];
  #modes: Partial<TerminalModes> = {};
  #isActive = false;
  #repliesReceived: Promise<void> = Promise.resolve();
  #resolveReplies = (): void => {};
  #flushTimer: NodeJS.Timeout | undefined;

  /** Fires with the text of each `write`. */
  readonly onWrite = this.#written.subscribe;

  constructor({ COLORTERM = "", TERM = "", TMUX } = process.env) {
    this.hasTrueColor =
      /^(truecolor|24bit)$/.test(COLORTERM) ||
      /direct|kitty|ghostty|alacritty|foot|wezterm/.test(TERM) ||
      (TMUX !== undefined && /^(tmux|screen)/.test(TERM));
  }

  get cols(): number {
    return process.stdout.columns || 80;
  }

  get rows(): number {
    return process.stdout.rows || 24;
  }

  /** Resolves when the terminal has replied to the last queries, or after `replyTimeoutMs`. */
  waitForReplies(): Promise<void> {
    return this.#repliesReceived;
  }

  /** Calls `onTerminate` on a termination signal, or with SIGHUP if the terminal is closed. */
  open(onTerminate: (signal: NodeJS.Signals) => void): void {
    const addListener = (
      source: NodeJS.EventEmitter,
      event: string,
      listener: (data: string) => void,
    ) => {
      source.on(event, listener);
      this.#disposers.push(() => source.off(event, listener));
    };
    const createSignalHandler = (signal: NodeJS.Signals) => () => onTerminate(signal);
    for (const signal of terminationSignals)
      addListener(process, signal, createSignalHandler(signal));
    // These listeners are never removed, because the final writes to a closed terminal fail too.
    for (const stream of [process.stdin, process.stdout])
      stream.on("error", createSignalHandler("SIGHUP"));
    addListener(process.stdin, "end", createSignalHandler("SIGHUP"));
    addListener(process, "exit", () => this.#restoreModes());
    addListener(process, "SIGTSTP", () => {
      this.#restoreModes();
      process.kill(process.pid, "SIGSTOP");
    });
    addListener(process, "SIGCONT", () => {
      this.#enableModes();
      this.#listener?.onChange();
    });
    addListener(process.stdout, "resize", () => this.#listener?.onChange());
    this.#enableModes();
    addListener(process.stdin.setEncoding("utf8"), "data", (chunk) =>
      this.#handleEvents(this.#decoder.decodeChunk(chunk)),
    );
  }

  /** `listener` immediately receives the input that was buffered since `open`. */
  setListener(listener: TerminalListener): void {
    this.#listener = listener;
    listener.onGestures(this.#bufferedGestures.splice(0));
  }

  async close(): Promise<void> {
    this.#listener = undefined;
    // A reply that arrived after the exit would become input for the user's shell.
    await this.#repliesReceived;
    clearTimeout(this.#flushTimer);
    this.#restoreModes();
    for (const dispose of this.#disposers.splice(0)) dispose();
    process.stdin.pause();
  }

  write(text: string): void {
    if (text === "" || !this.#isActive) return;
    process.stdout.write(text);
    this.#written.emit(text);
  }

  /** Records `modes` as current, and returns the sequences that switch the terminal to them. */
  updateModes(modes: TerminalModes): string {
    const { mouse, cursorShape, title } = this.#modes;
    this.#modes = modes;
    return (
      (modes.mouse === mouse ? "" : mouseOffSequence + mouseOnSequences[modes.mouse]) +
      (modes.cursorShape === cursorShape ? "" : `\x1b[${Number(modes.cursorShape)} q`) +
      (modes.title === title ? "" : `\x1b]2;${toPrintable(modes.title)}\x1b\\`)
    );
  }

  writeClipboard(text: string): void {
    // Bypass `write`, so that a recording does not contain the clipboard's text.
    process.stdout.write(`\x1b]52;c;${Buffer.from(text).toString("base64")}\x1b\\`);
  }

  #enableModes(): void {
    if (this.#isActive) return;
    this.#isActive = true;
    this.#modes = {};
    process.stdin.setRawMode(true);
    this.write(enterSequence);
    this.#sendQueries(colorQuery + (this.hasTrueColor ? "" : trueColorQuery));
  }

  #restoreModes(): void {
    if (!this.#isActive) return;
    this.write(leaveSequence);
    this.#isActive = false;
    process.stdin.setRawMode(false);
  }

  #sendQueries(queries: string): void {
    process.stdout.write(queries + attributesQuery);
    this.#repliesReceived = new Promise((resolve) => {
      this.#resolveReplies = resolve;
      setTimeout(resolve, replyTimeoutMs);
    });
  }

  #handleEvents(events: TerminalEvent[]): void {
    clearTimeout(this.#flushTimer);
    const { flushDelayMs } = this.#decoder;
    if (flushDelayMs)
      this.#flushTimer = setTimeout(() => this.#handleEvents(this.#decoder.flush()), flushDelayMs);
    const gestures: Gesture[] = [];
    for (const event of events) {
      if ("answer" in event) this.#handleReply(event.answer);
      else gestures.push(event);
      if (!("focus" in event)) continue;
      // The user may have changed the terminal's theme while it was unfocused.
      if (event.focus && !this.isFocused && this.background) this.#sendQueries(colorQuery);
      this.isFocused = event.focus;
    }
    if (this.#listener) this.#listener.onGestures(gestures);
    else this.#bufferedGestures = this.#bufferedGestures.concat(gestures);
  }

  #handleReply(reply: string): void {
    const previousCapabilities = String([this.foreground, this.background, this.hasTrueColor]);
    const [, code, ...digits] = /^\x1b\](1[01]);rgba?:(\w+)\/(\w+)\/(\w+)/.exec(reply) ?? [];
    const rgb = digits.map((hex) =>
      Math.round((Number(`0x${hex}`) * 255) / (16 ** hex.length - 1)),
    );
    if (code && !rgb.some(Number.isNaN)) {
      this[code === "10" ? "foreground" : "background"] = rgb as unknown as Rgb;
    } else if (/[:;]1[:;]2[:;]3m/.test(reply)) this.hasTrueColor = true;
    else if (reply.endsWith("c")) this.#resolveReplies();
    if (String([this.foreground, this.background, this.hasTrueColor]) !== previousCapabilities)
      this.#listener?.onChange();
  }
}
