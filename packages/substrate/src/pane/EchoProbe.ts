import type { GridReader } from "../grid/GridTypes.ts";
import { isEchoing } from "../process/LineDiscipline.ts";
import type { ProcessInfo } from "../process/ProcessInspector.ts";
import { getInteractiveShellKind, isTerminalRelay } from "../shell/ShellKind.ts";
import type { EchoTracker } from "./EchoTracker.ts";
import type { ScanStatus } from "./ForegroundLookup.ts";
import type { PaneObserver } from "./PaneObserver.ts";

interface ProbedPane {
  readonly tty: string;
  readonly grid: GridReader;
  readonly echoes: EchoTracker;
  readonly isReplaying: boolean;
  readonly processScan: ScanStatus;
  getForegroundProcess(): ProcessInfo | undefined;
}

/**
 * Reads the terminal's ECHO flag when a line is submitted without a prompt, since nothing else
 * distinguishes the echo from identical output.
 */
export function createEchoProbe(pane: ProbedPane, onEchoDisabled: () => void): PaneObserver {
  let isProbing = false;
  const probeEcho = async (reader: ProcessInfo, line: number): Promise<void> => {
    isProbing = true;
    const isEchoEnabled = await isEchoing(pane.tty).catch(() => true);
    await pane.processScan.scanNow()?.catch(() => {});
    isProbing = false;
    // A line editor also clears ECHO, but echoes the text itself. It is recognised by its prompt.
    const isAtPrompt = pane.grid.cursor.offset > 0 && pane.grid.cursor.line > line;
    if (isEchoEnabled || isAtPrompt || pane.getForegroundProcess()?.pid !== reader.pid) return;
    pane.echoes.excludeTerminalEcho(line);
    onEchoDisabled();
  };
  return {
    onInput({ submits, source }) {
      if (!submits || source !== "script" || isProbing || pane.isReplaying) return;
      const { cursor, modes } = pane.grid;
      if (cursor.offset > 0 || modes.alternateScreen) return;
      const { line } = cursor;
      const startProbe = (): void => {
        const reader = pane.getForegroundProcess();
        if (!reader || getInteractiveShellKind(reader.argv)) return;
        if (!isTerminalRelay(reader.name)) void probeEcho(reader, line);
      };
      const scan = pane.processScan.scanNow();
      if (scan) void scan.then(startProbe, () => {});
      else startProbe();
    },
  };
}
