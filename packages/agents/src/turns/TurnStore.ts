import { readBanner, type TrackerEvent, type Turn } from "@phux/detector";
import type { Subject } from "@phux/protocol/Grant";
import { limits } from "@phux/protocol/Limits";
import type { Clock } from "@phux/runtime/Clock";
import type { HostStateStore } from "@phux/substrate/host-connection/HostStateStore";
import type { AgentPane } from "../state/AgentPane.ts";
import { BoundedHostMap, type Capacity } from "../state/BoundedHostMap.ts";
import type { TranscriptLocation } from "../transcripts/TranscriptLocation.ts";
import { readScreenReply } from "./ScreenReply.ts";
import {
  formatTurnId,
  parseTurnNumber,
  type PromptAttempt,
  promptAttemptFormat,
  turnFormat,
  type TurnRecord,
} from "./TurnRecord.ts";

export interface TurnStoreDependencies {
  readonly stateStore: HostStateStore;
  readonly clock: Clock;
  getSubject(paneId: number): Subject;
  locateTranscripts(agentKind: string, pid: number): Promise<TranscriptLocation | null>;
}

/** An agent can report `done` this long before it draws the end of its reply. */
export const replyDrawDelayMs = 400;
/** A turn that starts later than this after Enter is not attributed to the prompt. */
const maxTurnStartDelayMs = 30_000;
/** The longest time from a prompt that phux did not submit to the detection of its turn. */
const maxDetectionLagMs = 2000;

const getCapacity = (): Capacity => ({ maxEntries: limits.turns, maxBytes: limits.turnTotalBytes });

/** The recent turns and prompt attempts of all panes. They outlive their panes and the server. */
export class TurnStore {
  readonly #dependencies: TurnStoreDependencies;
  readonly #turns: BoundedHostMap<TurnRecord>;
  readonly #attempts: BoundedHostMap<PromptAttempt>;
  /** The id of each agent's ended turn whose reply may still be being drawn. */
  readonly #transcriptLookups = new Map<string, Promise<void>>();
  readonly #drawingTurnIds = new WeakMap<AgentPane, string>();

  constructor(dependencies: TurnStoreDependencies) {
    const { stateStore } = dependencies;
    this.#dependencies = dependencies;
    this.#turns = new BoundedHostMap(stateStore.openMap(turnFormat), getCapacity);
    this.#attempts = new BoundedHostMap(stateStore.openMap(promptAttemptFormat), getCapacity);
  }

  /** Resolves when the record of turn `id` has its `transcript`, which is found asynchronously. */
  async waitForTranscriptLookup(id: string): Promise<void> {
    await this.#transcriptLookups.get(id);
  }

  getTurn(turnId: string): TurnRecord | undefined {
    return this.#turns.get(turnId);
  }

  getNewestTurn({ pane, newestTurn }: AgentPane): TurnRecord | undefined {
    return newestTurn ? this.getTurn(formatTurnId(pane.id, newestTurn.number)) : undefined;
  }

  /** Rebuilds the tracker's `lastTurn` from the records. An open turn counts as `departed`. */
  findLastTurn(paneId: number): Turn | null {
    const record = this.#turns.values().findLast(({ pane }) => pane === paneId);
    if (!record) return null;
    return {
      number: parseTurnNumber(record.id),
      started_at_ms: record.fromMs,
      ended_at_ms: record.endedMs ?? this.#dependencies.clock.getEpochMs(),
      outcome: record.outcome ?? "departed",
    };
  }

  getAttempt(idempotencyKey: string): PromptAttempt | undefined {
    return this.#attempts.get(idempotencyKey);
  }

  /** Attributes the agent's next turn to `prompt`. */
  recordAttempt(agent: AgentPane, prompt: Pick<PromptAttempt, "key" | "digest" | "text">): void {
    const { pane } = agent;
    const [atMs, line] = [this.#dependencies.clock.getEpochMs(), pane.grid.cursor.line + 1];
    this.#attempts.set(prompt.key, { ...prompt, pane: pane.id, atMs, line, turn: null });
    agent.setPendingPromptKey(prompt.key);
  }

  deleteAttempt(idempotencyKey: string): void {
    this.#attempts.delete(idempotencyKey);
  }

  applyTrackerEvents(agent: AgentPane, events: readonly TrackerEvent[]): void {
    for (const event of events) {
      if (event.type === "turn_started") this.#startTurn(agent, event.turn);
      if (event.type === "turn_ended") this.#endTurn(agent, event.turn);
    }
  }

  /** Records the end of the agent's last turn, if the previous server exited before doing so. */
  recoverLastTurn(agent: AgentPane): void {
    const { lastTurn } = agent.tracker;
    if (lastTurn && this.getTurn(formatTurnId(agent.pane.id, lastTurn.number))?.outcome === null) {
      this.#endTurn(agent, lastTurn);
    }
  }

  /** Reads the reply from the screen again, if the turn is in progress or has just ended. */
  refreshReply(agent: AgentPane, turnId: string): void {
    const record = this.getTurn(turnId);
    if (!record || (record.outcome && this.#drawingTurnIds.get(agent) !== turnId)) return;
    if (record.reply.source === "transcript" || (agent.hasDeparted && record.reply.text)) return;
    const { text, partial } = readScreenReply(agent, record);
    const isUnfinished = record.outcome === null || record.outcome === "departed";
    this.setReply(record, { text, partial: partial || isUnfinished, source: "screen" });
  }

  /** Reads the previous turn's reply from the screen for the last time. */
  finalizeReply(agent: AgentPane): void {
    const turnId = this.#drawingTurnIds.get(agent);
    if (turnId) this.refreshReply(agent, turnId);
    this.#drawingTurnIds.delete(agent);
  }

  setReply(record: TurnRecord, reply: TurnRecord["reply"]): TurnRecord {
    const updatedRecord = { ...record, reply };
    this.#turns.set(record.id, updatedRecord);
    return updatedRecord;
  }

  #startTurn(agent: AgentPane, turn: Turn): void {
    const { pane } = agent;
    const id = formatTurnId(pane.id, turn.number);
    const pending = this.getAttempt(agent.takePendingPromptKey() ?? "");
    const attempt =
      pending && turn.started_at_ms - pending.atMs < maxTurnStartDelayMs ? pending : undefined;
    if (attempt) this.#attempts.set(attempt.key, { ...attempt, text: "", turn: id });
    this.#drawingTurnIds.delete(agent);
    const previousEndMs = this.getTurn(formatTurnId(pane.id, turn.number - 1))?.endedMs ?? 0;
    const [kind, pid] = [agent.tracker.manifest?.kind, agent.foreground.process?.pid];
    this.#turns.set(id, {
      id,
      pane: pane.id,
      subject: this.#dependencies.getSubject(pane.id),
      prompt: attempt?.text ?? null,
      fromMs: attempt?.atMs ?? Math.max(previousEndMs, turn.started_at_ms - maxDetectionLagMs),
      endedMs: null,
      outcome: null,
      line: attempt?.line ?? pane.grid.cursor.line,
      transcript: null,
      reply: { text: "", partial: true, source: "screen" },
    });
    if (!kind || !pid) return;
    const lookup = this.#dependencies.locateTranscripts(kind, pid).then((transcript) => {
      this.#transcriptLookups.delete(id);
      const record = this.getTurn(id);
      if (record && transcript) this.#turns.set(id, { ...record, transcript });
    });
    this.#transcriptLookups.set(id, lookup);
  }

  #endTurn(agent: AgentPane, turn: Turn): void {
    const id = formatTurnId(agent.pane.id, turn.number);
    // `done` means that the turn finished before any interrupt keys reached the agent.
    if (agent.state === "done") agent.clearInterruptMark();
    // A slash command that calls no model is reported like an interrupt, but draws no banner.
    const mayBeSlashCommand =
      turn.outcome === "interrupted" &&
      !agent.wasInterruptSent(turn) &&
      this.getTurn(id)?.prompt?.startsWith("/");
    if (!mayBeSlashCommand) this.#recordOutcome(agent, turn);
    this.#drawingTurnIds.set(agent, id);
    this.refreshReply(agent, id);
    this.#dependencies.clock.startTimer(replyDrawDelayMs, () => {
      if (mayBeSlashCommand) {
        const { manifest } = agent.tracker;
        if (manifest && !readBanner(manifest, agent.screen) && !agent.readInputBox()?.draft) {
          agent.markSlashCommand(turn);
        }
        this.#recordOutcome(agent, turn);
        // The check wakes the waits on this turn.
        agent.runCheck();
      }
      if (this.#drawingTurnIds.get(agent) === id) this.finalizeReply(agent);
    });
  }

  #recordOutcome(agent: AgentPane, turn: Turn): void {
    const record = this.getTurn(formatTurnId(agent.pane.id, turn.number));
    const outcome = agent.getTurnEnding(turn);
    // Only an interrupt can put the prompt back in the input box.
    if (outcome !== "interrupted") agent.releaseDraft();
    if (record) this.#turns.set(record.id, { ...record, endedMs: turn.ended_at_ms, outcome });
  }
}
