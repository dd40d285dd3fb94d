import type { Input, Output } from "@phux/protocol/Catalog";
import { limits } from "@phux/protocol/Limits";
import type { PartialRun } from "@phux/protocol/operations/run";
import { PhuxError } from "@phux/protocol/PhuxError";
import { createHexId } from "@phux/runtime/Ids";
import { Mutex } from "@phux/runtime/Mutex";
import { limitTimeout, createDeadline, type WaitOptions } from "@phux/runtime/WaitOptions";
import type { Pane } from "../pane/Pane.ts";
import type { ProcessInfo } from "../process/ProcessInspector.ts";
import { getInteractiveShellKind, isTerminalRelay } from "../shell/ShellKind.ts";
import { ActiveRun } from "./ActiveRun.ts";
import { deliverAsWrapper, deliverThroughIntegration } from "./CommandDelivery.ts";

const defaultTimeoutMs = 600_000;
const timeoutsMs = {
  /** How long the pane may be busy, to allow for a command that is about to end. */
  busy: 1000,
  /** How long the prompt after a `run` may take. */
  nextPrompt: 10_000,
  /** How long after its launch a shell without marks is assumed to be at its prompt. */
  firstPrompt: 5000,
  /** How long the pane may be idle before a wrapper prints the begin mark. */
  start: 5000,
};

const runLocks = new WeakMap<Pane, Mutex>();

/** Runs `command` in the shell of `pane`. Runs on one pane are serialized. */
export async function runCommand(
  pane: Pane,
  { command, force = false, timeout_ms = defaultTimeoutMs }: Input<"run">,
  { signal, scriptDirectory }: { readonly signal: AbortSignal; readonly scriptDirectory: string },
): Promise<Output<"run">> {
  const commandBytes = Buffer.byteLength(command);
  if (commandBytes > limits.commandBytes) {
    const message = `\`command\` has ${commandBytes} bytes, but may have at most ${limits.commandBytes} bytes`;
    throw new PhuxError("input_too_large", message);
  }
  const { clock } = pane;
  const waitOptions = { signal, deadline: createDeadline(clock, timeout_ms || undefined) };
  if (!runLocks.has(pane)) runLocks.set(pane, new Mutex(clock));
  const releaseLock = await runLocks.get(pane)!.acquireLock(waitOptions);
  if (!releaseLock) throw createNotTypedError(pane, "an earlier run is still in progress");

  let activeRun: ActiveRun | undefined;
  try {
    let startMs = 0;
    // Skip `waitForShell` on the first attempt: its foreground lookup dominates a short run, and is
    // repeated under the input lock.
    for (let isFirstAttempt = !pane.input.isLocked; !activeRun; isFirstAttempt = false) {
      if (force) await pane.waitForInputReady(waitOptions);
      else if (!isFirstAttempt) await waitForShell(pane, waitOptions);
      await pane.input.withInputLock(
        waitOptions,
        async (writeInput) => {
          if (force) await pane.processScan.scanNow();
          // Other input may have taken the lock first, and changed the shell's state.
          const foreground = force ? pane.getForegroundProcess() : getAvailableShell(pane);
          if (!force && !foreground) return;
          startMs = clock.getMonotonicMs();
          const run = (activeRun = startRun(pane, command, foreground, scriptDirectory));
          await writeInput({ data: run.delivery.input, typed: "", interrupts: false }).catch(
            (error: PhuxError) => {
              // With no byte written, nothing can start the command later.
              if (!error.bytes_written) run.detachFromPane();
              throw error;
            },
          );
        },
        "run",
      );
    }
    await waitForEnd(pane, activeRun, waitOptions);
    // The error for a run without a status names the foreground program.
    if (activeRun.end?.kind !== "status") await pane.processScan.scanNow()?.catch(() => {});
    const duration_ms = Math.round(clock.getMonotonicMs() - startMs);
    const { output, truncated } = activeRun.takeOutput();
    const { end } = activeRun;
    if (end?.kind === "status")
      return { command, exit_code: end.status, output, duration_ms, truncated };
    throw createRunError(pane, activeRun, { command, output, duration_ms, truncated }, waitOptions);
  } finally {
    activeRun?.takeOutput();
    if (activeRun && !activeRun.delivery.isIntegrated && !activeRun.hasStarted)
      scheduleDetach(pane, activeRun);
    releaseLock();
  }
}

function startRun(
  pane: Pane,
  command: string,
  foreground: ProcessInfo | undefined,
  scriptDirectory: string,
): ActiveRun {
  const nonce = createHexId(4);
  const request = {
    pane,
    command,
    nonce,
    shell: foreground && getInteractiveShellKind(foreground.argv),
  };
  const canUseIntegration =
    foreground?.pid === pane.pid && pane.prompt.acceptsRunKey && !pane.hasDraft;
  return new ActiveRun(
    { pane, command, nonce, shell: foreground },
    () =>
      (canUseIntegration && deliverThroughIntegration(request, scriptDirectory)) ||
      deliverAsWrapper(request),
  );
}

const getAvailableShell = (pane: Pane): ProcessInfo | undefined =>
  pane.hasDraft ? undefined : pane.prompt.getWaitingShell();

const isShellAvailable = (pane: Pane): boolean => getAvailableShell(pane) !== undefined;

async function waitForShell(
  pane: Pane,
  waitOptions: WaitOptions & { deadline: number },
): Promise<void> {
  const { prompt, clock } = pane;
  const isReadyOrExited = (): boolean => pane.hasExited || isShellAvailable(pane);

  if (prompt.state.starting) {
    const remainingMs = pane.startedAt + timeoutsMs.firstPrompt - clock.getEpochMs();
    const hasStarted = (): boolean => pane.hasExited || !prompt.state.starting;
    const hasStartedInTime = await pane.waitUntil(
      hasStarted,
      pane.label.token ? waitOptions : limitTimeout(clock, waitOptions, remainingMs),
    );
    if (!hasStartedInTime && clock.getMonotonicMs() < waitOptions.deadline - 1) {
      prompt.markShellStarted();
    }
  }
  await pane.waitUntil(
    () => pane.hasExited || !prompt.isPromptPending,
    limitTimeout(clock, waitOptions, timeoutsMs.nextPrompt),
  );
  if (!isReadyOrExited()) await pane.processScan.scanNow();
  const idleMs = pane.isQuiet ? clock.getMonotonicMs() - pane.activity.lastActivityMs : 0;
  const isReady = await pane.waitUntil(
    isReadyOrExited,
    limitTimeout(clock, waitOptions, timeoutsMs.busy - idleMs),
  );

  if (!isReady) await pane.processScan.scanNow();
  if (pane.hasExited) throw new PhuxError("pane_ended", `@${pane.id} has ended`);
  if (isReady || isShellAvailable(pane)) return;
  if (prompt.state.starting) throw createNotTypedError(pane, "the shell has shown no prompt");
  const foreground = pane.getForegroundProcess();
  if (prompt.isWaiting) throw createDraftError(pane);
  if (foreground && getInteractiveShellKind(foreground.argv)) {
    throw createUnavailableError(
      pane,
      "has a shell that is not at its prompt",
      "wait for the prompt with `phux wait --free`",
    );
  }
  const name = foreground?.name ?? "a program";
  throw createUnavailableError(
    pane,
    `is running ${name}, not a shell`,
    isTerminalRelay(name)
      ? `pass --force if ${name} shows a shell's prompt`
      : `type into ${name} with \`phux send-keys\`, or wait for it to exit with \`phux wait --free\``,
  );
}

/** Resolves at the run's end, at the deadline, or when a wrapper shows no sign of starting. */
async function waitForEnd(
  pane: Pane,
  activeRun: ActiveRun,
  waitOptions: WaitOptions & { deadline: number },
): Promise<void> {
  const { clock } = pane;
  const hasResponded = (): boolean => activeRun.hasStarted || activeRun.end !== undefined;
  while (!activeRun.delivery.isIntegrated && !hasResponded()) {
    const remainingMs = pane.activity.lastActivityMs + timeoutsMs.start - clock.getMonotonicMs();
    if (remainingMs <= 0 || clock.getMonotonicMs() >= waitOptions.deadline) return;
    await pane.waitUntil(hasResponded, limitTimeout(clock, waitOptions, remainingMs));
  }
  await pane.waitUntil(() => activeRun.end, waitOptions);
}

function createRunError(
  pane: Pane,
  { end, hasStarted }: ActiveRun,
  progress: Omit<PartialRun, "foreground">,
  { deadline }: { readonly deadline: number },
): PhuxError {
  if (end?.kind === "draft") return createDraftError(pane);
  if (end?.kind === "not_started") {
    return new PhuxError(
      "run_not_started",
      `the command did not start in @${pane.id}: ${end.reason}`,
    );
  }
  const foreground = pane.getForegroundProcess()?.name ?? null;
  const document: PartialRun = { ...progress, foreground };
  if (end?.kind === "unknown") {
    return new PhuxError("run_status_unknown", `the shell of @${pane.id} ${end.reason}`, {
      document,
    });
  }
  const location = `@${pane.id}${foreground ? `, with ${foreground} in the foreground` : ""}`;
  if (hasStarted) {
    const message = `the command exceeded its timeout, and is still running in ${location}`;
    return new PhuxError("run_timed_out", message, { document });
  }
  const code = pane.clock.getMonotonicMs() >= deadline - 1 ? "run_timed_out" : "outcome_unknown";
  const message = `the command was sent to ${location}, and has shown no sign of starting; it may still run`;
  return new PhuxError(code, message, { outcome: "unknown", document });
}

const createUnavailableError = (pane: Pane, reason: string, remedy: string): PhuxError =>
  new PhuxError("agent_pane_not_available", `@${pane.id} ${reason}`, { remedy });

const createDraftError = (pane: Pane): PhuxError =>
  createUnavailableError(
    pane,
    "has typed text at its prompt",
    "submit it, or clear it with `phux send-keys T C-c`",
  );

/** Detaches `activeRun` unless the shell starts it within `timeoutsMs.start`. */
function scheduleDetach({ clock }: Pane, activeRun: ActiveRun): void {
  clock.startTimer(timeoutsMs.start, () => activeRun.hasStarted || activeRun.detachFromPane());
}

const createNotTypedError = (pane: Pane, reason: string): PhuxError =>
  new PhuxError(
    "run_timed_out",
    `timed out before the command was typed in @${pane.id}: ${reason}`,
    {
      outcome: "not_sent",
      remedy: "inspect the pane with `phux snapshot`",
    },
  );
