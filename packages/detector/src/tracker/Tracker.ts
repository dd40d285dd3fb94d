import { isDeepStrictEqual } from "node:util";
import type {
  AgentRecord,
  Detection,
  ProgramStatus,
  Question,
  StatusRecord,
  Turn,
} from "@phux/protocol/Detection";
import { DetectorError } from "../DetectorError.ts";
import type { Manifest } from "../manifest/Manifest.ts";
import type { Rulebook } from "../manifest/Rulebook.ts";
import { parseAskTitle, questionProblem } from "../sequences/Ask.ts";
import { parseProgress } from "../sequences/Progress.ts";
import { parseStatusReport } from "../sequences/StatusReport.ts";
import {
  findActiveRecord,
  applyStatusReport,
  removeBusyRecords,
  inheritApp,
} from "../sequences/StatusStore.ts";
import { buildDetection, getLiveQuestion, buildRecord } from "./Arbitration.ts";
import {
  removeContradictedClaims,
  addClaim,
  applySessionEvent,
  expireClaims,
  getPromptClaimDeadline,
} from "./Claims.ts";
import { createInitialState, type TrackerState, timing } from "./TrackerState.ts";
import type { Observation, TrackerEvent } from "./Observation.ts";
import {
  getCurrentStatus,
  clearAgent,
  applyForeground,
  getReportingJob,
  withdrawBusyState,
} from "./ForegroundJob.ts";
import { isPositive, applyScreen } from "./SettledReading.ts";
import { endTurn, updateTurn, startTurn } from "./Turns.ts";

/**
 * Tracks the state and turns of the agent in one pane. It has no clock or timer: each call takes
 * the time in milliseconds, and the caller observes a `check` at `nextCheckAt`.
 *
 * @example
 * ```ts
 * const tracker = new Tracker(new Rulebook());
 * tracker.observe({ type: "output" }, Date.now());
 * // At tracker.nextCheckAt:
 * const foreground = { job: "4242", argv: ["claude"] };
 * tracker.observe({ type: "check", foreground, screen: { rows } }, Date.now());
 * console.log(tracker.detection.state);
 * ```
 */
export class Tracker {
  /** The manifests in use. Assign a new rulebook when the user's manifests change. */
  rulebook: Rulebook;
  readonly #state: TrackerState;

  /** `saved` is a result of `toJSON`. Throws `saved_state_invalid` if it has another version. */
  constructor(rulebook: Rulebook, saved?: unknown) {
    const state = createInitialState();
    if (saved !== undefined && (saved as Partial<TrackerState> | null)?.version !== state.version) {
      throw new DetectorError(
        "saved_state_invalid",
        `\`saved\` is not a saved tracker of version ${state.version}`,
      );
    }
    this.rulebook = rulebook;
    this.#state = Object.assign(state, structuredClone(saved), { checkAt: 0 });
  }

  /** Returns a JSON-compatible copy of the state, for the constructor of a later tracker. */
  toJSON(): unknown {
    return structuredClone(this.#state);
  }

  /** The recognised agent's manifest. Without one, hooks and session events have no effect. */
  get manifest(): Manifest | undefined {
    const { agent } = this.#state;
    return agent ? this.rulebook.find(agent.kind) : undefined;
  }

  /** The state and its evidence, with the deciding source first. */
  get detection(): Detection {
    return buildDetection(this.#state, this.manifest);
  }

  /** The agent record, or null if no agent is recognised, declared or reporting. */
  get record(): AgentRecord | null {
    return buildRecord(this.#state, this.manifest);
  }

  /** The question from `ask` or from the title, or null. Use `readDialog` for dialogs. */
  get question(): Question | null {
    return getLiveQuestion(this.#state);
  }

  /** The turn in progress, or null. */
  get turn(): Turn | null {
    return this.#state.turn;
  }

  /** The last turn that ended, or null. */
  get lastTurn(): Turn | null {
    return this.#state.lastTurn;
  }

  /**
   * Whether the agent has left the foreground, perhaps only briefly. Send no input while this is
   * true.
   */
  get leaving(): boolean {
    return this.#state.agent?.missingSince !== undefined;
  }

  /** The last OSC 9;4 payload, to pass to `explain` as the screen's `progress`. */
  get progress(): string {
    return this.#state.progress;
  }

  /** The OSC 7501 records, least recently updated first. */
  get statusRecords(): StatusRecord[] {
    const { status } = this.#state;
    return status.map((record) => inheritApp(status, record));
  }

  /** The ids of the OSC 7501 records and the most urgent record, or null if there are none. */
  get programStatus(): ProgramStatus | null {
    const { status } = this.#state;
    const active = findActiveRecord(getCurrentStatus(this.#state)) ?? findActiveRecord(status);
    return active ? { record_ids: status.map(({ id }) => id).toSorted(), active } : null;
  }

  /**
   * The time at which to observe the next `check`, possibly in the past. Null if none is needed.
   */
  get nextCheckAt(): number | null {
    const { exited, checkAt, checkedAt, settleAt, agent } = this.#state;
    const missingSince = agent?.missingSince;
    const deadlines =
      missingSince === undefined
        ? [settleAt, getPromptClaimDeadline(this.#state)]
        : [missingSince + timing.departureMs];
    const earliestAt = Math.min(...[checkAt, ...deadlines].map((time) => time ?? Infinity));
    if (exited || earliestAt === Infinity) return null;
    // A check that could not settle anything must not be repeated at once.
    return checkedAt !== null && earliestAt <= checkedAt && earliestAt !== checkAt
      ? checkedAt + timing.checkWithoutAgentMs
      : earliestAt;
  }

  /**
   * Applies `observation` at time `now`, and returns the resulting events. Throws
   * `invalid_question`.
   */
  observe(observation: Observation, now: number): TrackerEvent[] {
    const state = this.#state;
    if (observation.type === "output") {
      state.outputAt = now;
      this.#scheduleCheck(now, state.agent ? timing.checkMs : timing.checkWithoutAgentMs);
      return [];
    }
    const [previous, previousQuestion, status] = [this.record, this.question, state.status];
    const events: TrackerEvent[] = [];
    const isRetracted = this.#applyObservation(observation, now, events);
    events.push(...updateTurn(state, this.manifest, isRetracted, now));
    const { record, question } = this;
    if (!isDeepStrictEqual(status, state.status)) events.push({ type: "status" });
    if (!isDeepStrictEqual(previous, record)) events.push({ type: "record", record, previous });
    if (!isDeepStrictEqual(previousQuestion, question)) events.push({ type: "question", question });
    return events;
  }

  #scheduleCheck(now: number, intervalMs: number): void {
    const state = this.#state;
    const earliestAt = Math.max(now, (state.checkedAt ?? -Infinity) + intervalMs);
    state.checkAt = Math.min(state.checkAt ?? Infinity, earliestAt);
  }

  /** Returns whether `observation` retracted evidence. */
  #applyObservation(
    observation: Exclude<Observation, { type: "output" }>,
    now: number,
    events: TrackerEvent[],
  ) {
    const state = this.#state;
    if (observation.type !== "check") this.#scheduleCheck(now, timing.checkMs);
    switch (observation.type) {
      case "check":
        return this.#applyCheck(observation, now, events);
      case "title":
        if (observation.title !== state.title) state.titleAsk = parseAskTitle(observation.title);
        state.title = observation.title;
        return false;
      case "osc":
        if (observation.code === 9 && parseProgress(observation.payload))
          state.progress = observation.payload;
        return observation.code === 7501 && this.#applyStatusPayload(observation.payload, now);
      case "prompt_mark":
        // Some agents emit OSC 133 marks around their own messages.
        if (!state.agent) state.status = removeBusyRecords(state.status);
        return true;
      case "reset":
        state.status = [];
        state.progress &&= "4;0;";
        return true;
      case "exit":
        state.exited = true;
        state.status = removeBusyRecords(state.status);
        withdrawBusyState(state);
        if (state.agent) clearAgent(state);
        state.ask = state.titleAsk = null;
        return true;
      case "declare":
        state.declared = observation.record && {
          record: observation.record,
          job: getReportingJob(state, observation.external),
        };
        return (observation.record?.state ?? "unknown") === "unknown";
      case "session":
        applySessionEvent(state, observation.event, observation.data, now);
        return observation.event === "session_end";
      case "hook":
        addClaim(state, "hook", { state: observation.state, signal: "report-state", at: now });
        return false;
      case "ask": {
        const { question, external } = observation;
        const problem = question && questionProblem(question);
        if (problem) throw new DetectorError("invalid_question", problem);
        state.ask = question && { question, job: getReportingJob(state, external) };
        return false;
      }
      case "answered":
        if (state.ask) state.ask = null;
        else state.titleAsk = null;
        return false;
      case "submitted":
        if (!state.turn) addClaim(state, "prompt", { state: "working", signal: "prompt", at: now });
        events.push(...startTurn(state, now));
        return false;
    }
  }

  #applyStatusPayload(payload: string, now: number): boolean {
    const state = this.#state;
    const report = parseStatusReport(payload);
    if (!report) return false;
    state.status = applyStatusReport(state.status, report);
    delete state.statusJobs[`/${report.id}`];
    const active = findActiveRecord(getCurrentStatus(state));
    if (active) {
      removeContradictedClaims(state, active.state, now);
      delete state.claims.hook;
    }
    return report.state === "clear" && !active;
  }

  #applyCheck(
    observation: Extract<Observation, { type: "check" }>,
    now: number,
    events: TrackerEvent[],
  ) {
    const state = this.#state;
    const { checkedAt, outputAt, declared } = state;
    const departureOutcome =
      observation.foreground && applyForeground(state, this.rulebook, observation.foreground, now);
    if (departureOutcome) events.push(...endTurn(state, departureOutcome, now));
    // A command's echo precedes its start, so check once more after the last output.
    const isCommandStarting =
      !state.agent && (checkedAt === null || (outputAt ?? -Infinity) >= checkedAt);
    state.checkAt = isCommandStarting ? now + timing.checkWithoutAgentMs : null;
    state.checkedAt = now;

    const { manifest } = this;
    if (manifest && observation.screen && !this.leaving) {
      const screen =
        typeof observation.screen === "function" ? observation.screen() : observation.screen;
      const { title = state.title, progress = state.progress } = screen;
      const isFirstReading = state.settled === null;
      const settled = applyScreen(state, manifest, { ...screen, title, progress }, now);
      // The first idle screen may be older than a report that came during start-up.
      if (
        settled &&
        isPositive(settled) &&
        !(isFirstReading && settled.state === "idle" && !settled.banner)
      ) {
        removeContradictedClaims(state, settled.banner?.outcome ?? settled.state, settled.since);
      }
    }
    expireClaims(state, now);
    return declared !== state.declared;
  }
}
