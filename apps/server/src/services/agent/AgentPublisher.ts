import { isDeepStrictEqual } from "node:util";
import type { AgentPane, AgentUpdate, QuestionChange } from "@phux/agents/state/AgentPane";
import { type AgentRecord, attentionOf, readAgentRecord } from "@phux/detector";
import { getScopeTerminalId } from "@phux/metadata/MetadataTable";
import { agentKeys } from "@phux/protocol/AgentNames";
import type { NewEvent } from "@phux/protocol/Events";
import { getErrorMessage } from "@phux/protocol/PhuxError";
import type { Logger } from "@phux/runtime/Logger";
import type { EventJournal } from "@phux/substrate/events/EventJournal";
import type { Pane } from "@phux/substrate/pane/Pane";
import { readJsonMetadata } from "../PaneDocuments.ts";
import type { PaneInventory } from "../PaneInventory.ts";

/** Publishes agent state as pane metadata and as journal events. */
export class AgentPublisher {
  readonly #inventory: PaneInventory;
  readonly #journal: EventJournal;
  readonly #logger: Logger;
  #isWriting = false;

  constructor(inventory: PaneInventory, journal: EventJournal, logger: Logger) {
    this.#inventory = inventory;
    this.#journal = journal;
    this.#logger = logger;
  }

  /** Emitted when other code writes a pane's record key, after that key's subscribers. */
  onExternalRecordWrite(listener: (paneId: number, record: AgentRecord | null) => void): void {
    this.#inventory.metadata.onAfterWrite((scope, key) => {
      const paneId = getScopeTerminalId(scope);
      if (key !== agentKeys.record || this.#isWriting || paneId === undefined) return;
      listener(paneId, this.readRecord(paneId));
    });
  }

  publishUpdate(agent: AgentPane<Pane>, { events, questionChange }: AgentUpdate): void {
    for (const event of events) {
      if (event.type === "status") this.#writeStatus(agent);
      if (event.type !== "record") continue;
      this.writeRecord(agent);
      this.#appendStateEvent(agent, event.record, event.previous);
    }
    if (questionChange) this.#appendQuestionEvent(agent, questionChange);
    const { foreground, pane } = agent;
    if (!foreground.process || pane.hasExited) return;
    this.writeMetadata(agent, agentKeys.occupant, {
      foreground: foreground.process.name,
      is_pane_shell: foreground.isShell && foreground.process.pid === pane.pid,
    });
  }

  readRecord(paneId: number): AgentRecord | null {
    return readAgentRecord(readJsonMetadata(this.#inventory, paneId, agentKeys.record));
  }

  /** Keeps a client's own JSON text if it decodes to the tracker's record. */
  writeRecord(agent: AgentPane): void {
    const { record } = agent.tracker;
    if (isDeepStrictEqual(this.readRecord(agent.pane.id), record)) return;
    this.writeMetadata(agent, agentKeys.record, record);
  }

  /** A null `value` deletes `key`. A failure, such as a full scope, is only logged. */
  writeMetadata({ pane }: AgentPane, key: string, value: object | null): void {
    this.#isWriting = true;
    try {
      this.#inventory.metadata.set(`terminal:${pane.id}`, key, value && JSON.stringify(value));
    } catch (cause) {
      this.#logger.log("warn", `cannot write ${key} of pane ${pane.id}: ${getErrorMessage(cause)}`);
    }
    this.#isWriting = false;
  }

  #writeStatus(agent: AgentPane): void {
    const { statusRecords, programStatus } = agent.tracker;
    const prefix = agentKeys.statusRecord;
    const recordsByKey = new Map(statusRecords.map((record) => [prefix + record.id, record]));
    const storedKeys = this.#inventory.metadata.listKeys(`terminal:${agent.pane.id}`, prefix);
    for (const key of new Set([...storedKeys, ...recordsByKey.keys()])) {
      this.writeMetadata(agent, key, recordsByKey.get(key) ?? null);
    }
    this.writeMetadata(agent, agentKeys.status, programStatus);
  }

  #appendStateEvent(
    { pane, terminal, tracker }: AgentPane<Pane>,
    record: AgentRecord | null,
    previous: AgentRecord | null,
  ): void {
    const { name, kind, session } = (record ?? previous)!;
    this.#appendEvent(pane, {
      event: "agent_state",
      terminal,
      name,
      kind,
      session,
      state: record?.state ?? null,
      attention: record ? attentionOf(record) : "none",
      from: previous?.state,
      error: tracker.detection.error || undefined,
    });
  }

  #appendQuestionEvent({ pane, terminal }: AgentPane<Pane>, change: QuestionChange): void {
    if (!change.question) {
      return this.#appendEvent(pane, { event: "ask_ended", terminal, id: change.previous!.id });
    }
    const { id, question, suggestions } = change.question;
    const fields = { id, question, suggestions, elapsed_seconds: change.elapsedSeconds };
    this.#appendEvent(pane, { event: "asked", terminal, ...fields });
  }

  #appendEvent(pane: Pane, event: NewEvent): void {
    this.#journal.appendEvent(event, this.#inventory.getPaneSubject(pane));
  }
}
