import type { GridReader } from "../grid/GridTypes.ts";
import type { CheckpointPartFormat } from "./CheckpointFormat.ts";

/** The members of `Pane` that all of its trackers use. */
export interface TrackedPane {
  readonly grid: GridReader;
  readonly isQuiet: boolean;
  registerCheckpointPart<Value>(
    format: CheckpointPartFormat<Value>,
    getValue: () => Value,
  ): Value | undefined;
}
