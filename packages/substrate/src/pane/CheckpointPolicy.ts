/** How much of a pane's stream has been processed, and at what cost to this server. */
export interface StreamProgress {
  readonly position: number;
  readonly eventNumber: number;
  readonly processingMs: number;
}

const KiB = 1024;
const MiB = 1024 * KiB;
/** Busy panes share `totalBytes` of backlog, which bounds what a new server has to parse. */
const busyLimits = { totalBytes: 16 * MiB, minBytes: 256 * KiB, maxBytes: 8 * MiB, events: 4096 };
const idleLimits = { bytes: 32 * KiB, events: 128 };
const maxReplayMs = 500;
const overdueBytes = 32 * MiB;

/** `saved` is the progress at the last checkpoint. `busyPaneCount` is 0 if this pane is idle. */
export function isCheckpointDue(
  saved: StreamProgress,
  current: StreamProgress,
  busyPaneCount: number,
): boolean {
  if (current.processingMs - saved.processingMs > maxReplayMs) return true;
  const byteCount = current.position - saved.position;
  const eventCount = current.eventNumber - saved.eventNumber;
  if (busyPaneCount === 0) return byteCount > idleLimits.bytes || eventCount > idleLimits.events;
  const { totalBytes, minBytes, maxBytes, events } = busyLimits;
  const shareBytes = Math.min(maxBytes, Math.max(minBytes, totalBytes / busyPaneCount));
  return byteCount > shareBytes || eventCount > events;
}

/** Whether long control strings, such as inline images, have prevented a checkpoint for too long. */
export const isCheckpointOverdue = (saved: StreamProgress, position: number): boolean =>
  position - saved.position > overdueBytes;

/** Whether even a forced checkpoint was impossible, which takes an endless CSI or ESC sequence. */
export const isParserStuck = (saved: StreamProgress, position: number): boolean =>
  position - saved.position > overdueBytes + MiB;
