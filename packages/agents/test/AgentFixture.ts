import { Rulebook } from "@phux/detector";
import { ManualClock } from "@phux/runtime/ManualClock";
import { createDeadline } from "@phux/runtime/WaitOptions";
import { openMemoryStateStore } from "../../../test/support/hostState.ts";
import { deliverPrompt, type Prompt } from "../src/prompt/PromptDelivery.ts";
import { AgentPane } from "../src/state/AgentPane.ts";
import { TurnStore } from "../src/turns/TurnStore.ts";
import { turnEndStates, waitForTurn } from "../src/turns/TurnWait.ts";
import { MemoryTerminal } from "./MemoryTerminal.ts";
import { type AgentFaults, ScriptedAgent } from "./ScriptedAgent.ts";

const rulebook = new Rulebook();

/** Returns an object that gets a `value` or an `error` when `promise` settles. */
export function trackPromise<Value>(promise: Promise<Value>) {
  const result: { value?: Value; error?: unknown } = {};
  promise.then(
    (value) => (result.value = value),
    (error) => (result.error = error),
  );
  return result;
}

/** An `AgentPane` and a `TurnStore`, connected as in the server, on a manual clock. */
export class AgentFixture {
  readonly clock = new ManualClock();
  readonly terminal = new MemoryTerminal(this.clock);
  readonly hostEntries = new Map<string, Buffer>();
  readonly logLines: string[] = [];
  program: ScriptedAgent;
  agent: AgentPane;
  turns: TurnStore;
  #promptCount = 0;
  #lastStamp = 0;

  /** Resolves once the agent is idle and past its start-up. */
  static async create(faults: AgentFaults = {}) {
    const fixture = new AgentFixture();
    fixture.restartServer();
    fixture.program = new ScriptedAgent(fixture.terminal, faults);
    await fixture.clock.advanceTime(60_000);
    return fixture;
  }

  /** Replaces the agent and the turn store with ones that are read from `hostEntries`. */
  restartServer() {
    const { clock, terminal, logLines } = this;
    terminal.detachObservers();
    const stateStore = openMemoryStateStore(this.hostEntries, logLines);
    const turns = new TurnStore({
      stateStore,
      clock,
      getSubject: () => ({}),
      locateTranscripts: async () => null,
    });
    const dependencies = {
      stateStore,
      clock,
      logger: { log: (_level, message) => logLines.push(message) },
      isDetectionEnabled: true,
      getRulebook: () => rulebook,
      createStamp: () =>
        (this.#lastStamp = Math.max(this.#lastStamp + 1, clock.getEpochMs() * 1000)),
      findLastTurn: (paneId) => turns.findLastTurn(paneId),
    };
    const agent = new AgentPane(dependencies, terminal);
    agent.onUpdate(({ events }) => turns.applyTrackerEvents(agent, events));
    turns.recoverLastTurn(agent);
    [this.agent, this.turns] = [agent, turns];
  }

  get enterCount() {
    return this.terminal.writes.filter((data) => data === "\r").length;
  }

  createWaitOptions(timeoutMs?: number) {
    return { deadline: createDeadline(this.clock, timeoutMs) };
  }

  startPrompt(text: string, fields: Partial<Prompt> = {}, timeoutMs?: number) {
    const prompt = { text, idempotency_key: `key-${++this.#promptCount}`, ...fields };
    const options = this.createWaitOptions(timeoutMs);
    return trackPromise(deliverPrompt(this.turns, this.agent, prompt, options));
  }

  /** Starts a prompt, and advances the clock past every timeout of a submission. */
  async sendPrompt(text: string, fields: Partial<Prompt> = {}) {
    const result = this.startPrompt(text, fields);
    await this.clock.advanceTime(20_000);
    return result;
  }

  startTurnWait(turnId: string, timeoutMs?: number, untilStates = turnEndStates) {
    const { turns, agent } = this;
    const options = this.createWaitOptions(timeoutMs);
    return trackPromise(waitForTurn(turns, agent, turns.getTurn(turnId), untilStates, options));
  }
}
