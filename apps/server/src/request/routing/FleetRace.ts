// Runs one wait on several machines. The first result wins, and the other waits are cancelled.
import type { Fields } from "@phux/client/transport";
import { type ErrorCode, PhuxError } from "@phux/protocol/PhuxError";
import type { RaceRouting } from "@phux/protocol/Operation";
import type { Clock } from "@phux/runtime/Clock";
import {
  createDeadline,
  getRemainingMs,
  limitTimeout,
  waitForEvent,
} from "@phux/runtime/WaitOptions";
import {
  type Cursors,
  parseFleetCursor,
  getMachineInput,
  formatFleetCursor,
  localMachine,
} from "./FleetCursor.ts";
import { type RoutedCall, type LocalHandler, relayCall, deriveCall } from "./Relay.ts";
import { satelliteTimeoutMs, type Satellite } from "../../services/fleet/Satellite.ts";

/** One machine's wait. No `satellite` means the hub, and no `targets` means all of its panes. */
export interface RaceParticipant {
  readonly satellite?: Satellite | undefined;
  readonly targets?: readonly string[];
}

/** These errors end only one machine's wait. If all waits end so, the first listed is reported. */
const inconclusiveCodes: readonly ErrorCode[] = [
  "timed_out",
  "host_unreachable",
  "server_unresponsive",
  "no_agent_record",
];

interface RaceContext {
  readonly clock: Clock;
  readonly call: RoutedCall;
  readonly race: RaceRouting;
  readonly handleLocally: LocalHandler;
}

export const raceMachines = (
  context: RaceContext,
  participants: readonly RaceParticipant[],
): Promise<Fields> => new FleetRace(context).runWaits(participants);

class FleetRace {
  readonly #clock: Clock;
  readonly #race: RaceRouting;
  readonly #call: RoutedCall;
  readonly #handleLocally: LocalHandler;
  readonly #abortController = new AbortController();
  readonly #waitOptions: { readonly signal: AbortSignal; readonly deadline: number };
  readonly #cursors: Cursors;
  /** Participants whose wait was sent, but has not yet reported its cursor. */
  readonly #unregistered = new Set<RaceParticipant>();
  #onAllRegistered: (() => void) | undefined;

  constructor({ clock, call, race, handleLocally }: RaceContext) {
    this.#clock = clock;
    this.#race = race;
    this.#call = call;
    this.#handleLocally = handleLocally;
    this.#cursors = parseFleetCursor(call) ?? new Map();
    this.#waitOptions = {
      signal: AbortSignal.any([call.request.signal, this.#abortController.signal]),
      deadline: createDeadline(this.#clock, call.input.timeout_ms as number | undefined),
    };
  }

  async runWaits(participants: readonly RaceParticipant[]): Promise<Fields> {
    try {
      const { machine, outcome } = await this.#waitForWinner(participants);
      await this.#waitForRegistrations();
      const document = (outcome instanceof PhuxError ? outcome.document : outcome) as
        | Fields
        | undefined;
      if (typeof document?.cursor === "number") this.#cursors.set(machine, document.cursor);
      const mergedDocument = document && { ...document, cursor: formatFleetCursor(this.#cursors) };
      if (outcome instanceof PhuxError) throw outcome.with({ document: mergedDocument });
      return mergedDocument!;
    } finally {
      this.#abortController.abort();
    }
  }

  #waitForWinner(
    participants: readonly RaceParticipant[],
  ): Promise<{ machine: string; outcome: Fields | PhuxError }> {
    return new Promise((resolve, reject) => {
      const ended: { machine: string; outcome: PhuxError; rank: number }[] = [];
      for (const participant of participants) {
        const machine = participant.satellite?.name ?? localMachine;
        const handleFailure = (outcome: unknown): void => {
          if (!(outcome instanceof PhuxError)) return reject(outcome);
          const codeRank = inconclusiveCodes.indexOf(outcome.code);
          // The caller did not select this satellite, so its refusal must not end the other waits.
          const isRefused =
            codeRank < 0 && participant.satellite && !participant.targets && !outcome.document;
          if (codeRank < 0 && !isRefused) return resolve({ machine, outcome });
          const isUnobserved = isRefused || outcome.code === "server_unresponsive";
          if (isUnobserved && !this.#waitOptions.signal.aborted)
            this.#call.request.sendNotice(outcome.message);
          ended.push({ machine, outcome, rank: isRefused ? inconclusiveCodes.length : codeRank });
          if (ended.length === participants.length)
            resolve(ended.sort((a, b) => a.rank - b.rank)[0]!);
        };
        this.#waitOnMachine(participant, machine).then(
          (outcome) => resolve({ machine, outcome }),
          handleFailure,
        );
      }
    });
  }

  /** An unreachable satellite starts its wait when its link reconnects. */
  async #waitOnMachine(participant: RaceParticipant, machine: string): Promise<Fields> {
    const { satellite } = participant;
    for (;;) {
      const problem = satellite?.problem;
      if (problem) {
        this.#call.request.sendNotice(problem.message);
        if (!(await satellite.waitUntilReachable(this.#waitOptions))) throw problem;
      }
      try {
        return await this.#sendWait(participant, machine);
      } catch (error) {
        if (!satellite?.problem || (error as PhuxError).code !== "host_unreachable") throw error;
      }
    }
  }

  async #sendWait(participant: RaceParticipant, machine: string): Promise<Fields> {
    const { signal, deadline } = this.#waitOptions;
    const { cursorField, selectorsField } = this.#race;
    const input = {
      ...getMachineInput(machine, this.#call),
      ...(this.#cursors.has(machine) && { [cursorField]: this.#cursors.get(machine) }),
      ...(deadline < Infinity && { timeout_ms: getRemainingMs(this.#clock, deadline) }),
      [selectorsField]: participant.targets,
    };
    const markRegistered = (): void => {
      this.#unregistered.delete(participant);
      if (this.#unregistered.size === 0) this.#onAllRegistered?.();
    };
    const updateCursor = (resumeInput: Fields): void => {
      this.#cursors.set(machine, resumeInput[cursorField] as number);
      this.#call.request.setResumeInput({ [cursorField]: formatFleetCursor(this.#cursors) });
      markRegistered();
    };
    const call = deriveCall(this.#call, input, { signal, setResumeInput: updateCursor });
    this.#unregistered.add(participant);
    try {
      return (await (participant.satellite
        ? relayCall(participant.satellite, call)
        : this.#handleLocally(call))) as Fields;
    } finally {
      markRegistered();
    }
  }

  /** Waits until every machine has reported its cursor, so that the next wait misses no change. */
  async #waitForRegistrations(): Promise<void> {
    if (this.#unregistered.size === 0) return;
    await waitForEvent<void>(
      this.#clock,
      limitTimeout(this.#clock, { signal: this.#waitOptions.signal }, satelliteTimeoutMs),
      (settle) => {
        this.#onAllRegistered = settle;
        return () => {};
      },
    );
  }
}
