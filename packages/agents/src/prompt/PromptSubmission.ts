// Types a prompt, and determines whether the agent accepted it. The waits here ignore the request's
// deadline, because stopping midway would leave the text in the input box as a draft.
import type { Turn } from "@phux/detector";
import { PhuxError } from "@phux/protocol/PhuxError";
import { limitTimeout, type WaitOptions, waitForDelay } from "@phux/runtime/WaitOptions";
import { createNotSentError } from "../state/AgentErrors.ts";
import type { AgentPane } from "../state/AgentPane.ts";
import { waitForOutputIdle } from "../state/OutputIdle.ts";
import type { AgentKeyboard } from "./AgentKeyboard.ts";

/** For the text to show in the input box. */
const inputBoxTimeoutMs = 10_000;
/** For any output after the paste, if no input box is known. */
const echoTimeoutMs = 1000;
/** Between the paste and Enter, if there is no manifest or no bracketed paste. */
const defaultPastePauseMs = 250;
/** For evidence that Enter was accepted. */
const enterTimeoutMs = 5000;
/** Before repeating an Enter that only redrew the input box. */
const enterRetryDelayMs = 1500;
/** For `working` to show once the input box is empty. A slash command never shows it. */
const workingTimeoutMs = 1000;
const maxEnterCount = 3;

const createNotSubmittedError = ({ terminal }: AgentPane, reason: string): PhuxError =>
  new PhuxError("not_submitted", `${terminal} did not take the prompt: ${reason}`, {
    outcome: "refused",
  });

const createTimeout = ({ clock }: AgentPane, timeoutMs: number): WaitOptions =>
  limitTimeout(clock, {}, timeoutMs);

/** Resolves once the agent can no longer read Enter as part of `text`. */
async function typePrompt(agent: AgentPane, keyboard: AgentKeyboard, text: string) {
  const { pane, tracker } = agent;
  if (!(await keyboard.eraseDraft())) {
    const reason = "its input box still holds an earlier prompt";
    throw createNotSentError(agent, "agent_has_draft", reason);
  }
  const { position } = pane;
  const hasInputBox = agent.readInputBox()?.ready ?? false;
  agent.claimDraft();
  await keyboard.pasteText(text);
  const hasReacted = await agent.waitUntil(
    () =>
      agent.hasDeparted ||
      agent.state === "blocked" ||
      (hasInputBox ? agent.readInputBox()?.draft !== "" : pane.position > position),
    createTimeout(agent, hasInputBox ? inputBoxTimeoutMs : echoTimeoutMs),
  );
  if (hasInputBox && !hasReacted) {
    const reason = `the text did not show in ${inputBoxTimeoutMs} ms, so Enter was not sent`;
    throw createNotSubmittedError(agent, reason);
  }
  // Agents treat text followed at once by Enter as a single paste.
  const { input } = tracker.manifest ?? {};
  const pauseMs =
    input && pane.grid.modes.bracketedPaste ? input.pastePauseMs : defaultPastePauseMs;
  if (pauseMs > 0) await waitForDelay(agent.clock, {}, pauseMs);
  return { hasInputBox, wasEchoed: pane.position > position };
}

/** `onBeforeEnter` is called once, just before the first key that can start a turn. */
export async function submitPrompt(
  agent: AgentPane,
  keyboard: AgentKeyboard,
  text: string,
  onBeforeEnter: () => void,
): Promise<{ turn: Turn; enterCount: number }> {
  const { pane, tracker } = agent;
  const { jobId } = agent.foreground;
  const previousTurnNumber = agent.newestTurn?.number ?? 0;
  const findNewTurn = (): Turn | undefined => {
    const turn = agent.newestTurn;
    return turn && turn.number > previousTurnNumber ? turn : undefined;
  };
  const canPressEnter = async (): Promise<boolean> => {
    await pane.processScan.scanNow();
    agent.runCheck();
    const isSameAgent = agent.foreground.jobId === jobId && !agent.hasDeparted;
    return isSameAgent && agent.state !== "blocked" && !findNewTurn();
  };

  const { hasInputBox, wasEchoed } = await typePrompt(agent, keyboard, text);
  if (!(await canPressEnter())) {
    const state = agent.hasDeparted ? "gone" : agent.state;
    throw createNotSubmittedError(agent, `its agent was ${state} before Enter could be sent`);
  }
  const previousEdge = agent.edges.at(-1);
  const hasStateChanged = (): boolean =>
    agent.edges.at(-1) !== previousEdge && agent.state !== "unknown";
  // Latched, because a dialog may cover the empty input box in the next chunk.
  let wasBoxEmptied = false;
  const checkBoxEmptied = (): boolean => {
    const inputBox = hasInputBox && !agent.hasDeparted ? agent.readInputBox() : null;
    // A declared state would hide the end of a turn that was inferred from the empty box.
    const isStateDeclared = tracker.detection.sources[0]?.kind === "agent_record";
    return (wasBoxEmptied ||= inputBox?.ready === true && !inputBox.draft && !isStateDeclared);
  };
  const hasDraft = (): boolean => hasInputBox && Boolean(agent.readInputBox()?.draft);
  const hasEnterEffect = (): boolean =>
    findNewTurn() !== undefined || hasStateChanged() || checkBoxEmptied() || agent.hasDeparted;
  const hasTurnEvidence = (): boolean =>
    findNewTurn() !== undefined || hasStateChanged() || agent.hasDeparted;

  onBeforeEnter();
  for (let enterCount = 1; ; enterCount++) {
    const { position } = pane;
    await keyboard.pressKeys(["Enter"]);
    if (!(await agent.waitUntil(hasEnterEffect, createTimeout(agent, enterRetryDelayMs)))) {
      if (enterCount < maxEnterCount && pane.position > position && hasDraft()) {
        await waitForOutputIdle(
          agent,
          defaultPastePauseMs,
          createTimeout(agent, enterRetryDelayMs),
        );
        if ((await canPressEnter()) && hasDraft()) continue;
      }
      const remainingMs = enterTimeoutMs - enterRetryDelayMs;
      await agent.waitUntil(hasEnterEffect, createTimeout(agent, remainingMs));
    }
    if (checkBoxEmptied()) {
      await agent.waitUntil(hasTurnEvidence, createTimeout(agent, workingTimeoutMs));
    }
    const isAccepted = hasStateChanged() || (wasBoxEmptied && !agent.hasDeparted);
    if (!findNewTurn() && isAccepted) agent.reportObservation({ type: "submitted" });

    const turn = findNewTurn();
    if (turn) return { turn, enterCount };
    const isTextPending = hasInputBox ? hasDraft() : wasEchoed && pane.position === position;
    if (isTextPending && !agent.hasDeparted) {
      throw createNotSubmittedError(agent, "the text is still in its input box");
    }
    const reason = agent.hasDeparted ? "its agent has gone" : "nothing shows that it was accepted";
    const message = `${agent.terminal} was sent the prompt, but ${reason}`;
    throw new PhuxError("delivery_unknown", message);
  }
}
