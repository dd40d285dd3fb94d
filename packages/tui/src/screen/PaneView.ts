import type { Subscription } from "@phux/client";
import type { Size } from "@phux/protocol/Fields";
import { limits } from "@phux/protocol/Limits";
import type { Frame } from "@phux/protocol/View";
import { type Line, parseRow } from "../paint/Line.ts";
import type { Layer } from "../paint/Painter.ts";
import type { Point, Rect } from "../view-model/Rect.ts";
import type { ViewOptions } from "../ViewClient.ts";

/** Limits a size to the maximum size of a pane. */
export const clampPaneSize = ({ cols, rows }: Size): Size => ({
  cols: Math.min(limits.gridSide, cols),
  rows: Math.min(limits.gridSide, rows),
});

export interface PaneViewListener {
  /** `changedRows` are screen rows. It is undefined if the pane's size or pan offset changed. */
  onFrame(
    view: PaneView,
    changedRows: number[] | undefined,
    clipboardText: string | undefined,
  ): void;
  onStreamEnd(view: PaneView, error: unknown): void;
}

/** Subscribes to one pane's frames, and shows the latest in a rectangle of the screen. */
export class PaneView {
  readonly terminal: string;
  rect: Rect = { x: 0, y: 0, cols: 0, rows: 0 };
  frame: Frame | undefined;
  /** Whether the stream has sent a frame, or ended, since `rect` last changed size. */
  isSettled = false;
  readonly #options: ViewOptions;
  readonly #listener: PaneViewListener;
  #stream: Subscription<Frame> | undefined;
  /** A row stays a string until it is painted, so that a skipped frame is never parsed. */
  readonly #lines: (Line | string)[] = [];
  /** The first visible cell of a pane that is larger than `rect`. It keeps the cursor visible. */
  #panOffset: Point = { x: 0, y: 0 };

  constructor(options: ViewOptions, terminal: string, listener: PaneViewListener) {
    this.#options = options;
    this.#listener = listener;
    this.terminal = terminal;
  }

  setRect({ x, y, cols, rows }: Rect): void {
    const isResized = cols !== this.rect.cols || rows !== this.rect.rows;
    this.rect = { x, y, cols, rows };
    this.#panToCursor();
    if (isResized) void this.#subscribeToFrames();
  }

  close(): void {
    this.#stream?.close();
    this.#stream = undefined;
  }

  /** The layer for the part of `rect` that the pane fills. */
  get layer(): Layer {
    const { rect, frame } = this;
    return {
      ...rect,
      cols: Math.min(rect.cols, frame?.cols ?? 0),
      rows: Math.min(rect.rows, frame?.rows ?? 0),
      columnOffset: this.#panOffset.x,
      getLine: (row) => {
        const line = this.#lines[row + this.#panOffset.y];
        return typeof line === "string"
          ? (this.#lines[row + this.#panOffset.y] = parseRow(line))
          : line;
      },
    };
  }

  /** The cursor's screen position. Undefined while the cursor is hidden. */
  get cursor(): Point | undefined {
    const cursor = this.frame?.cursor;
    if (!cursor?.visible) return undefined;
    return {
      x: this.rect.x + cursor.x - this.#panOffset.x,
      y: this.rect.y + cursor.y - this.#panOffset.y,
    };
  }

  /** Converts a screen position to the nearest cell of the pane. */
  toPaneCell({ x, y }: Point): Point {
    const { cols, rows } = this.frame ?? this.rect;
    return {
      x: Math.max(0, Math.min(cols - 1, x - this.rect.x + this.#panOffset.x)),
      y: Math.max(0, Math.min(rows - 1, y - this.rect.y + this.#panOffset.y)),
    };
  }

  async #subscribeToFrames(): Promise<void> {
    const { phux, viewId, isReadOnly } = this.#options;
    const viewTarget = { view: viewId, target: this.terminal };
    const previous = this.#stream;
    // Open the new stream before closing the previous one, so that the server always has this
    // client's size.
    const stream = phux.stream("view.screen", {
      ...viewTarget,
      room: isReadOnly ? undefined : clampPaneSize(this.rect),
    });
    this.#stream = stream;
    this.isSettled = false;
    previous?.close();
    let failure: unknown;
    try {
      for await (const frame of stream) {
        this.#applyFrame(frame);
        if (frame.ack) setImmediate(() => void phux.call("view.ack", viewTarget).catch(() => {}));
      }
    } catch (error) {
      failure = error;
    }
    if (this.#stream !== stream) return;
    this.isSettled = true;
    this.#listener.onStreamEnd(this, failure);
  }

  #applyFrame(frame: Frame): void {
    const isSameSize =
      this.isSettled && frame.cols === this.frame?.cols && frame.rows === this.frame.rows;
    this.frame = frame;
    this.isSettled = true;
    this.#lines.length = frame.rows;
    for (const [y, ansi] of frame.lines) this.#lines[y] = ansi;
    const hasPanned = this.#panToCursor();
    const rows = frame.lines.map(([y]) => y - this.#panOffset.y + this.rect.y);
    this.#listener.onFrame(this, isSameSize && !hasPanned ? rows : undefined, frame.clipboard);
  }

  #panToCursor(): boolean {
    const { frame, rect } = this;
    if (!frame) return false;
    const getPanOffset = (axis: "x" | "y", dimension: "cols" | "rows"): number => {
      const cursor = frame.cursor[axis];
      const offset = Math.min(
        cursor,
        Math.max(this.#panOffset[axis], cursor - rect[dimension] + 1),
      );
      return Math.max(0, Math.min(offset, frame[dimension] - rect[dimension]));
    };
    const previousOffset = this.#panOffset;
    this.#panOffset = { x: getPanOffset("x", "cols"), y: getPanOffset("y", "rows") };
    return this.#panOffset.x !== previousOffset.x || this.#panOffset.y !== previousOffset.y;
  }
}
