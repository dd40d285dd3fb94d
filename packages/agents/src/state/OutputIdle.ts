import { getRemainingMs, type WaitOptions, waitForDelay } from "@phux/runtime/WaitOptions";
import type { AgentPane } from "./AgentPane.ts";

/** Resolves when the pane has had no input or output for `idleMs`, or at `options.deadline`. */
export async function waitForOutputIdle(
  { clock, pane }: AgentPane,
  idleMs: number,
  options: WaitOptions,
): Promise<void> {
  const { deadline = Infinity } = options;
  const getDelayMs = (): number =>
    getRemainingMs(clock, Math.min(pane.activity.lastActivityMs + idleMs, deadline));
  while (getDelayMs() > 0) await waitForDelay(clock, options, getDelayMs());
}
