import type { Input } from "@phux/protocol/Catalog";
import { PhuxError } from "@phux/protocol/PhuxError";
import { formatPaneId } from "@phux/protocol/Selector";
import type { Clock } from "@phux/runtime/Clock";
import { createLiteralPattern, createRegexPattern } from "@phux/substrate/pane/LinePattern";
import type { Pane } from "@phux/substrate/pane/Pane";
import type { PaneObserver } from "@phux/substrate/pane/PaneObserver";
import { findLastLine, TextSearch } from "@phux/substrate/pane/TextSearch";
import type { Request } from "../../request/Request.ts";
import { getTailRowCount } from "../../services/ScreenDocuments.ts";

type WaitInput = Input<"wait">;

export interface WaitCondition extends Pick<PaneObserver, "onScroll" | "onBeforeErase"> {
  /** Called at the start and after each change. May call `requestCheck` later, from a timer. */
  isMet(requestCheck: () => void): boolean;
  readonly getMatch?: () => string | undefined;
  /** Whether text was discarded before the wait could search it. */
  readonly hasLostText?: () => boolean;
  readonly dispose?: () => void;
}

const defaultIdleMs = 500;

function createTextCondition(pane: Pane, wait: WaitInput, request: Request): WaitCondition {
  const pattern = wait.regex ? createRegexPattern(wait.regex) : createLiteralPattern(wait.until!);
  const since = wait.since === undefined ? undefined : pane.baselines.getBaseline(wait.since);
  if (wait.since !== undefined && !since) {
    const message = `\`since\` (${wait.since}) is not a recent position of @${pane.id}`;
    throw new PhuxError("invalid_position", message);
  }
  const { grid } = pane;
  const tail = getTailRowCount(wait.tail);
  const firstTailLine = tail && findLastLine(grid) - tail + 1;
  const from =
    wait.from_line ??
    Math.max(0, since?.main.top ?? 0, firstTailLine ?? (since ? 0 : grid.topLine));
  const input = wait.output_only ? "skip_lines" : wait.include_input ? "match" : "skip";
  if (wait.output_only && pane.prompt.state.phase === "unmarked" && !pane.label.token) {
    request.sendNotice(
      `@${pane.id} has no shell integration, so only echoes of input sent through phux are skipped`,
    );
  }
  const from_position = wait.since ?? wait.from_position ?? pane.capturePosition();
  request.setResumeInput({ target: formatPaneId(pane.id), from_line: from, from_position });

  const start = pane.baselines.getBaseline(from_position);
  const firstScreenNumber = start ? (start.main.screenNumber ?? 0) : pane.erasedScreens.nextNumber;
  const search = new TextSearch(pane, pattern, { from, tail, since, input, firstScreenNumber });
  return {
    onScroll: (batch) => search.readScrolled(batch),
    onBeforeErase: () => search.readScreen(),
    hasLostText: () => search.isIncomplete || (!start && firstScreenNumber > 0),
    isMet() {
      search.readScreen();
      return search.match !== undefined;
    },
    getMatch: () => search.match,
  };
}

/** Met when the text on the screen has not changed for `idle_ms`. */
function createIdleCondition(pane: Pane, wait: WaitInput, clock: Clock): WaitCondition {
  const idleMs = wait.idle_ms ?? defaultIdleMs;
  if (wait.timeout_ms === 0) {
    return { isMet: () => clock.getMonotonicMs() - pane.activity.lastActivityMs >= idleMs };
  }
  const tail = getTailRowCount(wait.tail);
  let lastText: string | undefined;
  let isIdle = false;
  let cancelTimer: (() => void) | undefined;
  return {
    isMet(requestCheck) {
      const { grid } = pane;
      const lastLine = findLastLine(grid);
      const from = Math.max(grid.topLine, lastLine - (tail ?? Infinity) + 1);
      const text = `${lastLine}\n${Array.from(grid.readLines(from), (line) => line.text).join("\n")}`;
      if (text === lastText) return isIdle;
      lastText = text;
      isIdle = false;
      cancelTimer?.();
      const confirmIdle = (): void => {
        isIdle = lastText === text;
        requestCheck();
      };
      // Timers run before I/O callbacks, so `setImmediate` lets pending output be read first.
      cancelTimer = clock.startTimer(idleMs, () => setImmediate(confirmIdle));
      return false;
    },
    dispose: () => cancelTimer?.(),
  };
}

export function createWaitCondition(
  pane: Pane,
  wait: WaitInput,
  request: Request,
  clock: Clock,
): WaitCondition {
  if (wait.until !== undefined || wait.regex !== undefined) {
    return createTextCondition(pane, wait, request);
  }
  request.setResumeInput({ target: formatPaneId(pane.id) });
  if (wait.exit) return { isMet: () => pane.hasExited };
  if (wait.free) return { isMet: () => pane.prompt.isWaiting };
  return createIdleCondition(pane, wait, clock);
}
