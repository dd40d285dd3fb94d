import type { GridListener, ScrolledBatch } from "../grid/GridTypes.ts";
import type { ChildExit } from "../pty-host/HostProtocol.ts";
import type { InputAnnotation } from "./StreamAnnotation.ts";

/** The order in which observers receive each event. Within a phase, it is subscription order. */
export const observerPhases = [
  // The pane's own trackers: prompt, echoes, baselines and background output.
  "core",
  // State derived from the stream, such as an agent's tracker or an output buffer.
  "state",
  // Journal events, which describe the updated state.
  "events",
  // Waits, runs and feeds, whose clients must not get a result before its event exists.
  "requests",
  // Removal of the pane's records, which the earlier phases still read.
  "cleanup",
] as const;
export type ObserverPhase = (typeof observerPhases)[number];

/**
 * Receives a pane's stream, synchronously and in order. A new server replays the stream from the
 * last checkpoint, and `Pane.isReplaying` is true for the part that an earlier server received.
 */
export interface PaneObserver extends Partial<Omit<GridListener, "onReply">> {
  /** The grid has parsed `bytes` of the program's output. */
  onOutput?(bytes: Buffer): void;
  /** The grid has parsed `text` from `Pane.paintGrid`. */
  onPaint?(text: string): void;
  /** The lines of `batch` have scrolled into history. */
  onScroll?(batch: ScrolledBatch): void;
  /** Text is about to leave the screen without entering history. See `Grid.setEraseListener`. */
  onBeforeErase?(): void;
  onInput?(annotation: InputAnnotation): void;
  onResize?(): void;
  /** Any state that a wait condition reads may have changed. */
  onChange?(): void;
  /** Output has started after an idle period. */
  onDirty?(): void;
  /** Called every 100 ms while the pane has input or output. */
  onTick?(): void;
  onIdle?(): void;
  /** The emulator failed, and an empty grid has replaced the screen and history. */
  onReset?(): void;
  /** Called after the last output. */
  onExit?(exit: ChildExit): void;
  /** The pane has been disposed. No event follows. */
  onRelease?(): void;
}
