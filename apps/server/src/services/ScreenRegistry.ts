import type { Size } from "@phux/protocol/Fields";
import type { Clock } from "@phux/runtime/Clock";
import { ClockService } from "@phux/runtime/Services";
import type { Pane } from "@phux/substrate/pane/Pane";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { ConfigStore } from "./ConfigStore.ts";
import { minCols } from "./PaneLauncher.ts";
import { ScreenFeed } from "./ScreenFeed.ts";

/** The open screen feeds of each pane, and the pane size that `window-size` derives from them. */
export class ScreenRegistry {
  static readonly Service = Context.Service<ScreenRegistry>("@phux/server/ScreenRegistry");
  static readonly layer = Layer.effect(
    ScreenRegistry.Service,
    Effect.gen(function* () {
      return new ScreenRegistry(yield* ConfigStore.Service, yield* ClockService);
    }),
  );

  readonly #configStore: ConfigStore;
  readonly #clock: Clock;
  /** Each pane's feeds by view id, in order of opening or last input. */
  readonly #feeds = new Map<Pane, Map<string, ScreenFeed>>();
  /** Sizes that were sent to the host and are not confirmed yet. */
  readonly #pendingSizes = new WeakMap<Pane, Size>();

  constructor(configStore: ConfigStore, clock: Clock) {
    this.#configStore = configStore;
    this.#clock = clock;
    configStore.onReload(() => {
      for (const pane of this.#feeds.keys()) this.#applyViewSize(pane);
    });
  }

  /** When the returned feed starts, it replaces any feed that `view` has for `pane`. */
  openFeed(view: string, pane: Pane, availableSize: Size | undefined): ScreenFeed {
    const feed: ScreenFeed = new ScreenFeed(pane, this.#clock, availableSize, () => {
      const feeds = this.#feeds.get(pane) ?? new Map<string, ScreenFeed>();
      const previousFeed = feeds.get(view);
      feeds.delete(view);
      this.#feeds.set(pane, feeds.set(view, feed));
      previousFeed?.close();
      this.#applyViewSize(pane);
      return () => {
        if (feeds.get(view) !== feed) return;
        feeds.delete(view);
        if (feeds.size === 0) this.#feeds.delete(pane);
        this.#applyViewSize(pane);
      };
    });
    return feed;
  }

  findFeed(view: string, pane: Pane): ScreenFeed | undefined {
    return this.#feeds.get(pane)?.get(view);
  }

  /** Records that a person typed into `pane` through `view`, which makes it the latest view. */
  recordInput(view: string, pane: Pane): void {
    const feeds = this.#feeds.get(pane);
    const feed = feeds?.get(view);
    if (!feeds || !feed) return;
    feed.resetThrottle();
    if (feeds.size === 1) return;
    feeds.delete(view);
    feeds.set(view, feed);
    this.#applyViewSize(pane);
  }

  /** Returns the size that the views of `pane` impose, or undefined if they impose none. */
  getViewSize(pane: Pane): Size | undefined {
    const policy = this.#configStore.getConfig().defaults["window-size"];
    const feeds = [...(this.#feeds.get(pane)?.values() ?? [])];
    const allSizes = feeds.flatMap(({ availableSize }) => availableSize ?? []);
    if (policy === "manual" || allSizes.length === 0) return undefined;
    const sizes = policy === "latest" || policy === "active" ? allSizes.slice(-1) : allSizes;
    const selectValue = policy === "largest" ? Math.max : Math.min;
    return {
      cols: Math.max(minCols, selectValue(...sizes.map(({ cols }) => cols))),
      rows: selectValue(...sizes.map(({ rows }) => rows)),
    };
  }

  #applyViewSize(pane: Pane): void {
    const size = this.getViewSize(pane);
    const { cols, rows } = this.#pendingSizes.get(pane) ?? pane.grid;
    if (!size || pane.hasExited || (size.cols === cols && size.rows === rows)) return;
    this.#pendingSizes.set(pane, size);
    void pane.resizeTerminal(size.cols, size.rows).then(() => {
      if (this.#pendingSizes.get(pane) === size) this.#pendingSizes.delete(pane);
    });
  }
}
