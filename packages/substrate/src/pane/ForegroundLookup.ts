import type { ProcessDependencies, ProcessInfo } from "../process/ProcessInspector.ts";
import type { ActivityStatus } from "./ActivityMonitor.ts";
import type { PaneObserver } from "./PaneObserver.ts";

/** The foreground job can change without input or output, so every scan expires. */
const maxScanAgeMs = 500;

interface InspectedPane extends ProcessDependencies {
  readonly pid: number;
  readonly label: { readonly argv: readonly string[] };
  readonly activity: ActivityStatus;
}

/** Whether the inspector's last scan still describes a pane. With /proc it always does. */
export interface ScanStatus {
  /** False if the pane's foreground job may have changed. Continuous output alone does not count. */
  readonly isCurrent: boolean;
  /** Whether the pane has had any input or output since the scan started. */
  readonly hasMissedActivity: boolean;
  /** Scans at once. Returns undefined if no scan is needed, as with /proc. */
  scanNow(): Promise<void> | undefined;
  /** Scans at a limited rate, and then wakes the pane's waits. It never rejects. */
  scanInBackground(): Promise<void>;
}

/** Finds a pane's foreground process. */
export class ForegroundLookup implements ScanStatus {
  readonly #pane: InspectedPane;
  readonly #onScanned: () => void;
  /** The time of the last prompt mark, submitted line or interrupt, on `Clock.getMonotonicMs`. */
  #commandBoundaryMs: number;
  #backgroundScan: Promise<void> | undefined;

  readonly observer: PaneObserver = {
    onMark: () => this.#recordCommandBoundary(),
    onInput: ({ submits, interrupts }) => (submits || interrupts) && this.#recordCommandBoundary(),
  };

  constructor(pane: InspectedPane, onScanned: () => void) {
    this.#pane = pane;
    this.#onScanned = onScanned;
    this.#commandBoundaryMs = pane.clock.getMonotonicMs();
  }

  get isCurrent(): boolean {
    const { inspector, activity, clock } = this.#pane;
    if (!inspector.scanner) return true;
    const { startMs, endMs } = inspector.scanner.lastScan;
    if (startMs < this.#commandBoundaryMs || (activity.isQuiet && this.hasMissedActivity)) {
      return false;
    }
    return clock.getMonotonicMs() - endMs < maxScanAgeMs;
  }

  get hasMissedActivity(): boolean {
    const { inspector, activity } = this.#pane;
    return (inspector.scanner?.lastScan.startMs ?? Infinity) < activity.lastActivityMs;
  }

  getProcess(): ProcessInfo | undefined {
    const { inspector, pid, label } = this.#pane;
    const process = inspector.getForegroundProcess(pid);
    // `ps` does not show where an argument ends, but the child's own arguments are known.
    const isLaunchCommand =
      inspector.scanner && process?.pid === pid && process.argv.join(" ") === label.argv.join(" ");
    return isLaunchCommand ? { ...process, argv: label.argv } : process;
  }

  scanNow(): Promise<void> | undefined {
    return this.#pane.inspector.scanner?.scanRows();
  }

  scanInBackground(): Promise<void> {
    const finishScan = (): void => {
      this.#backgroundScan = undefined;
      this.#onScanned();
    };
    // After a failure `isCurrent` stays false, so a woken wait requests the next scan.
    return (this.#backgroundScan ??= Promise.resolve(
      this.#pane.inspector.scanner?.scanRowsInBackground(() => !this.isCurrent),
    ).then(finishScan, finishScan));
  }

  #recordCommandBoundary(): void {
    this.#commandBoundaryMs = this.#pane.clock.getMonotonicMs();
  }
}
