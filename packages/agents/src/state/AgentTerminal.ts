import type { WaitOptions } from "@phux/runtime/WaitOptions";
import type { GridReader } from "@phux/substrate/grid/GridTypes";
import type { ScanStatus } from "@phux/substrate/pane/ForegroundLookup";
import type { Pane } from "@phux/substrate/pane/Pane";
import type { InputWriter } from "@phux/substrate/pane/PaneInput";
import type { ProcessInfo } from "@phux/substrate/process/ProcessInspector";

/** The part of `Pane` that this package uses. Unit tests implement it in memory. */
export interface AgentTerminal {
  readonly id: number;
  readonly pid: number;
  /** The number of output bytes that the grid has parsed. */
  readonly position: number;
  readonly hasExited: boolean;
  readonly isQuiet: boolean;
  /** Whether an earlier server received the output that is being parsed. */
  readonly isReplaying: boolean;
  readonly grid: GridReader;
  readonly activity: { readonly lastActivityMs: number };
  /** The pane's shell prompt. */
  readonly prompt: { readonly isWaiting: boolean };
  readonly input: {
    withInputLock<Result>(
      options: WaitOptions,
      action: (writeInput: InputWriter) => Promise<Result>,
    ): Promise<Result>;
  };
  readonly processScan: ScanStatus;
  readonly addObserver: Pane["addObserver"];
  readonly registerCheckpointPart: Pane["registerCheckpointPart"];
  getForegroundProcess(): ProcessInfo | undefined;
  sendReply(text: string): void;
}
