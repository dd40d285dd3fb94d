import { logError } from "@phux/runtime/Logger";
import type { Grid } from "../grid/Grid.ts";
import type { StateMap, StateSlot } from "../host-connection/HostStateStore.ts";
import { type ChildExit, getPaneKeyPrefix } from "../pty-host/HostProtocol.ts";
import {
  checkpointFormat,
  type CheckpointPartFormat,
  historyBlockFormat,
  type PaneCheckpoint,
} from "./CheckpointFormat.ts";
import type { StreamProgress } from "./CheckpointPolicy.ts";
import type { PaneDependencies } from "./PaneDependencies.ts";

export interface LoadedCheckpoint {
  /** Undefined if the pane has no checkpoint, or an unreadable one. */
  readonly checkpoint: PaneCheckpoint | undefined;
  readonly isLost: boolean;
  readonly blocks: ReadonlyMap<number, Uint8Array>;
}

/** Reads and writes one pane's checkpoint in the host state. */
export class CheckpointStore {
  readonly #dependencies: PaneDependencies;
  readonly #paneId: number;
  readonly #slot: StateSlot<PaneCheckpoint>;
  readonly #blocks: StateMap<Uint8Array>;
  readonly #blockIds = new Set<number>();
  readonly #parts = new Map<string, { version: number; getValue: () => unknown }>();
  /** The loaded parts that have not been registered yet. */
  readonly #loadedParts = new Map<string, { version: number | undefined; value: unknown }>();
  #areBlocksObsolete = false;

  constructor(dependencies: PaneDependencies, paneId: number) {
    this.#dependencies = dependencies;
    this.#paneId = paneId;
    this.#slot = dependencies.stateStore.openSlot(checkpointFormat, paneId);
    this.#blocks = dependencies.stateStore.openMap(historyBlockFormat, paneId);
  }

  loadCheckpoint(): LoadedCheckpoint {
    const wasStored = this.#slot.exists();
    const checkpoint = this.#slot.read();
    const blocks = new Map(Array.from(this.#blocks.readAll(), ([id, data]) => [Number(id), data]));
    for (const id of blocks.keys()) this.#blockIds.add(id);
    for (const [name, value] of Object.entries(checkpoint?.parts ?? {})) {
      this.#loadedParts.set(name, { version: checkpoint?.partVersions?.[name], value });
    }
    return { checkpoint, isLost: wasStored && !checkpoint, blocks };
  }

  /** See `Pane.registerCheckpointPart`. */
  registerPart<Value>(
    format: CheckpointPartFormat<Value>,
    getValue: () => Value,
  ): Value | undefined {
    const { name, version } = format;
    this.#parts.set(name, { version, getValue });
    const loaded = this.#loadedParts.get(name);
    if (!loaded) return undefined;
    this.#loadedParts.delete(name);
    const { stateStore } = this.#dependencies;
    return stateStore.decodeNestedValue(
      format,
      this.#formatKey(name),
      loaded.value,
      loaded.version,
    );
  }

  reportLostGrid(reason: string): void {
    this.#dependencies.stateStore.reportLostEntry(this.#formatKey("grid"), reason);
  }

  /** Makes the next checkpoint delete all stored history blocks. Call it for a new grid. */
  invalidateBlocks(): void {
    this.#areBlocksObsolete = true;
  }

  /** Returns false, and saves nothing, while `grid` is inside an escape sequence. See
   * `Grid.createCheckpoint` for `isForced`. */
  saveCheckpoint(
    grid: Grid,
    progress: StreamProgress,
    exit: ChildExit | undefined,
    isForced: boolean,
  ): boolean {
    const gridCheckpoint = grid.createCheckpoint(isForced);
    if (!gridCheckpoint) return false;
    const { state, addedBlocks, removedBlockIds } = gridCheckpoint;
    const { position, eventNumber: afterNote } = progress;
    const { cols, rows } = grid;
    // Outside the atomic write, since a part's callback may write host state of its own.
    const parts = this.#collectParts();

    const writeEntries = (): void => {
      for (const id of this.#areBlocksObsolete ? [...this.#blockIds] : removedBlockIds) {
        this.#blocks.delete(id);
        this.#blockIds.delete(id);
      }
      this.#areBlocksObsolete = false;
      for (const [id, data] of addedBlocks) {
        this.#blocks.set(id, data);
        this.#blockIds.add(id);
      }
      this.#slot.set({ position, afterNote, cols, rows, exit, grid: state, ...parts });
    };
    const trimPosition = { pane: this.#paneId, offset: position, afterNote };
    this.#dependencies.stateStore.writeAtomically(writeEntries, trimPosition);
    return true;
  }

  #collectParts(): Pick<PaneCheckpoint, "parts" | "partVersions"> {
    const parts: Record<string, unknown> = {};
    const partVersions: Record<string, number> = {};
    for (const [name, { version, getValue }] of this.#parts) {
      try {
        parts[name] = getValue();
        partVersions[name] = version;
      } catch (cause) {
        logError(this.#dependencies.logger, `cannot save '${this.#formatKey(name)}'`, cause);
      }
    }
    return { parts, partVersions };
  }

  #formatKey(partName: string): string {
    return `${getPaneKeyPrefix(this.#paneId)}checkpoint/state/${partName}`;
  }
}
