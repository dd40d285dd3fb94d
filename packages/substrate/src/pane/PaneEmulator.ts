import { Grid } from "../grid/Grid.ts";
import type { GridListener, HistoryLimit } from "../grid/GridTypes.ts";
import { validateGridState } from "./GridStateSchema.ts";
import type { ObserverList } from "./ObserverList.ts";

export interface PaneEmulatorOptions {
  readonly history: HistoryLimit;
  readonly observers: ObserverList;
  /** Receives the reply to a terminal query. */
  readonly onReply: (text: string) => void;
  /** Called after an empty grid has replaced the previous one. */
  readonly onReset: (reason: string) => void;
}

interface GridSize {
  readonly cols: number;
  readonly rows: number;
}

/** Owns a pane's grid, and replaces it if it throws, so that the failure affects only that pane. */
export class PaneEmulator {
  readonly #options: PaneEmulatorOptions;
  readonly #listener: GridListener;
  #grid: Grid;
  #isPainting = false;

  constructor(size: GridSize, options: PaneEmulatorOptions) {
    const { observers, onReply } = (this.#options = options);
    this.#listener = {
      onReply,
      onTitle: (title) => observers.emit("onTitle", title),
      onBell: () => observers.emit("onBell"),
      onMark: (kind, parameters) => this.#isPainting || observers.emit("onMark", kind, parameters),
      onOsc: (...sequence) => observers.emit("onOsc", ...sequence),
      onErased: (scope) => this.#isPainting || observers.emit("onErased", scope),
      onAlternateScreenExit: () => observers.emit("onAlternateScreenExit"),
    };
    this.#grid = this.#createEmptyGrid(size);
  }

  get grid(): Grid {
    return this.#grid;
  }

  /** Throws, and keeps the empty grid, if `state` or one of `blocks` is unreadable. */
  restoreGrid(state: Uint8Array, blocks: ReadonlyMap<number, Uint8Array>): void {
    this.#grid = Grid.restore(state, blocks, this.#listener, validateGridState);
  }

  writeBytes(bytes: Uint8Array): void {
    this.#runGuarded(() => this.#grid.write(bytes));
  }

  /** Writes `text` without emitting `onMark` or `onErased` for it. */
  paintText(text: string): void {
    this.#isPainting = true;
    this.writeBytes(Buffer.from(text));
    this.#isPainting = false;
    this.#options.observers.emit("onPaint", text);
  }

  resizeGrid(cols: number, rows: number): void {
    this.#runGuarded(() => this.#grid.resize(cols, rows));
  }

  /** Scrolled and erased lines are expensive, so the grid reports them only while observed. */
  updateGridListeners(): void {
    const { observers } = this.#options;
    this.#grid.onScrolled = observers.hasListener("onScroll")
      ? (batch) => observers.emit("onScroll", batch)
      : undefined;
    this.#grid.setEraseListener(
      observers.hasListener("onBeforeErase")
        ? () => this.#isPainting || observers.emit("onBeforeErase")
        : undefined,
    );
  }

  resetGrid(reason: string): void {
    this.#grid = this.#createEmptyGrid(this.#grid);
    this.updateGridListeners();
    this.#options.onReset(reason);
  }

  #createEmptyGrid({ cols, rows }: GridSize): Grid {
    return new Grid({ cols, rows, history: this.#options.history }, this.#listener);
  }

  #runGuarded(updateGrid: () => void): void {
    try {
      updateGrid();
    } catch (cause) {
      // Report only the name, since the message could quote the pane's text.
      this.resetGrid(cause instanceof Error ? cause.name : "the grid threw a non-Error value");
    }
  }
}
