import type { Clock } from "@phux/runtime/Clock";
import { Mutex } from "@phux/runtime/Mutex";
import { Grid } from "@phux/substrate/grid/Grid";
import type { PaneObserver } from "@phux/substrate/pane/PaneObserver";
import type { AgentTerminal } from "../src/state/AgentTerminal.ts";

const shellProcess = { pid: 100, pgid: 100, name: "bash", argv: ["-bash"], stopped: false };

/** A pane with a real grid and no PTY. The test supplies its output and its foreground process. */
export class MemoryTerminal implements AgentTerminal {
  readonly id = 7;
  readonly pid = shellProcess.pid;
  readonly hasExited = false;
  readonly isReplaying = false;
  readonly isQuiet = true;
  readonly activity = { lastActivityMs: 0 };
  readonly prompt = { isWaiting: true };
  readonly grid: Grid;
  /** The data of each write to the program. */
  readonly writes: string[] = [];
  position = 0;
  /** Receives each write, 1 ms after it was made. */
  handleInput = (_data: string) => {};

  readonly #clock: Clock;
  readonly #inputMutex: Mutex;
  readonly #observers = new Set<PaneObserver>();
  #foregroundProcess = shellProcess;

  readonly input = {
    withInputLock: async (options, action) => {
      const releaseLock = await this.#inputMutex.acquireLock(options);
      const writeInput = async ({ data, typed }) => this.#writeInput(data, typed, "script");
      return action(writeInput).finally(releaseLock);
    },
  };

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#inputMutex = new Mutex(clock);
    const ignoreEvent = () => {};
    this.grid = new Grid(
      { cols: 80, rows: 24, history: { rows: 1000, bytes: 1 << 20 } },
      {
        onReply: ignoreEvent,
        onBell: ignoreEvent,
        onTitle: ignoreEvent,
        onMark: ignoreEvent,
        onErased: ignoreEvent,
        onOsc: (...args) => this.#emitEvent("onOsc", ...args),
      },
    );
  }

  addObserver(observer: PaneObserver) {
    this.#observers.add(observer);
    return () => void this.#observers.delete(observer);
  }

  registerCheckpointPart() {
    return undefined;
  }

  readonly processScan = {
    isCurrent: true,
    hasMissedActivity: false,
    scanNow: () => undefined,
    scanInBackground: async () => {},
  };

  getForegroundProcess() {
    return this.#foregroundProcess;
  }

  sendReply() {}

  startJob(name: string) {
    const pid = this.#foregroundProcess.pid + 1;
    this.#foregroundProcess = { pid, pgid: pid, name, argv: [name], stopped: false };
    this.prompt.isWaiting = false;
  }

  returnToShell() {
    this.#foregroundProcess = shellProcess;
    this.prompt.isWaiting = true;
    this.handleInput = () => {};
    this.writeOutput("\x1b[H\x1b[2J$ ");
  }

  writeOutput(text: string) {
    const bytes = Buffer.from(text);
    this.grid.write(bytes);
    this.position += bytes.length;
    this.activity.lastActivityMs = this.#clock.getMonotonicMs();
    this.#emitEvent("onOutput", bytes);
    this.#emitEvent("onChange");
  }

  typeAsUser(text: string) {
    this.#writeInput(text, text, "person");
  }

  /** Releases and removes every observer, as the exit of a server does. */
  detachObservers() {
    this.#emitEvent("onRelease");
    this.#observers.clear();
  }

  #writeInput(data: string, typed: string, source: "script" | "person") {
    this.writes.push(data);
    this.activity.lastActivityMs = this.#clock.getMonotonicMs();
    this.#emitEvent("onInput", { source, typed });
    this.#clock.startTimer(1, () => this.handleInput(data));
  }

  #emitEvent(name: keyof PaneObserver, ...args) {
    for (const observer of Array.from(this.#observers)) observer[name]?.(...args);
  }
}
