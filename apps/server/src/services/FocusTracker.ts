import { HostStateStore, type StateSlot } from "@phux/substrate/host-connection/HostStateStore";
import { defineStateFormat } from "@phux/substrate/host-connection/StateFormat";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Schema from "effect/Schema";

export const recentFocusFormat = defineStateFormat({
  key: "recent-focus",
  version: 1,
  encoding: "json",
  schema: Schema.Array(Schema.Int),
});

const maxRecentPanes = 256;

/** The focused pane, and the focus history, which survives a server restart. */
export class FocusTracker {
  static readonly Service = Context.Service<FocusTracker>("@phux/server/FocusTracker");
  static readonly layer = Layer.effect(
    FocusTracker.Service,
    Effect.map(
      HostStateStore.Service,
      (stateStore) => new FocusTracker(stateStore.openSlot(recentFocusFormat)),
    ),
  );

  readonly #slot: StateSlot<readonly number[]>;
  #focusedPaneId: number | undefined;
  #recentPaneIds: readonly number[];

  constructor(slot: StateSlot<readonly number[]>) {
    this.#slot = slot;
    this.#recentPaneIds = slot.read() ?? [];
  }

  /** The focused pane of the attached client that last sent input. */
  get focusedPaneId(): number | undefined {
    return this.#focusedPaneId;
  }

  /** Most recent first. A client that attaches opens on the first pane that still exists. */
  get recentPaneIds(): readonly number[] {
    return this.#recentPaneIds;
  }

  setFocusedPane(paneId: number | undefined): void {
    this.#focusedPaneId = paneId;
    if (paneId !== undefined && paneId !== this.#recentPaneIds[0]) this.addRecentPanes([]);
  }

  /** Moves `paneIds` to the front of the history, behind the focused pane if there is one. */
  addRecentPanes(paneIds: readonly number[]): void {
    const orderedIds = [this.#focusedPaneId ?? [], paneIds, this.#recentPaneIds].flat();
    this.#recentPaneIds = [...new Set(orderedIds)].slice(0, maxRecentPanes);
    this.#slot.set(this.#recentPaneIds);
  }

  /** Returns the most recently focused of `paneIds`. */
  findMostRecent(paneIds: readonly number[]): number | undefined {
    return this.#recentPaneIds.find((id) => paneIds.includes(id));
  }
}
