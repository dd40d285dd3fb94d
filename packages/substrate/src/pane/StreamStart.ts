import type { HostedPane } from "../pty-host/HostProtocol.ts";
import type { LoadedCheckpoint } from "./CheckpointStore.ts";

export interface StreamStart {
  /** The position of the backlog's first byte. */
  readonly position: number;
  /** The maximum by which `position` is too low. */
  readonly errorBytes: number;
  /** Whether the state at `position` is unknown, because the checkpoint is lost. */
  readonly isStateLost: boolean;
}

/** Finds where the replay of a pane with `backlogBytes` of output in the host begins. */
export function findStreamStart(
  { backlogOffset, announced }: HostedPane,
  { checkpoint, isLost }: LoadedCheckpoint,
  backlogBytes: number,
): StreamStart {
  if (checkpoint) return { position: checkpoint.position, errorBytes: 0, isStateLost: false };
  // The 0.1.0 host sends no `backlogOffset`, but its backlog always spans the offset `announced`.
  const position = backlogOffset ?? Math.max(0, announced - backlogBytes);
  const isStateLost = isLost || position > 0;
  const errorBytes = isStateLost && backlogOffset === undefined ? announced - position : 0;
  return { position, errorBytes, isStateLost };
}
