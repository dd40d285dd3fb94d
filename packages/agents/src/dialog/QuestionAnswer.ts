import type { LiveQuestion } from "@phux/protocol/Agent";
import type { Input } from "@phux/protocol/Catalog";
import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";
import { limitTimeout, type WaitOptions, waitForDelay } from "@phux/runtime/WaitOptions";
import { type AgentKeyboard, withKeyboard } from "../prompt/AgentKeyboard.ts";
import { createNotSentError } from "../state/AgentErrors.ts";
import type { AgentPane } from "../state/AgentPane.ts";

type AnswerInput = Omit<Input<"agent.answer">, "target">;

/** How long the effect of a key may take to show. */
const keyEffectTimeoutMs = 5000;
/** Agents ignore keys this soon after a dialog opens, so that typing ahead cannot answer it. */
const minDialogAgeMs = 300;

const createStaleError = (agent: AgentPane, id: string): PhuxError =>
  createNotSentError(agent, "ask_stale", `the question has changed, and is no longer '${id}'`);

function resolveQuestion(agent: AgentPane, id: string): LiveQuestion {
  agent.runCheck();
  const { question } = agent;
  if (!question) throw createNotSentError(agent, "no_active_ask", "no question is being asked");
  if (question.id === "") {
    throw createNotSentError(agent, "ask_unidentified", "its question has no id");
  }
  if (question.id !== id || (question.source === "dialog" && !agent.dialog)) {
    throw createStaleError(agent, id);
  }
  if (agent.tracker.leaving || agent.pane.prompt.isWaiting) {
    const reason = `the program that asked '${id}' has gone, and a shell would run the answer`;
    throw createNotSentError(agent, "agent_departed", reason);
  }
  return question;
}

function resolveAnswerText(agent: AgentPane, question: LiveQuestion, input: AnswerInput): string {
  const { id, suggestions, source } = question;
  const { choice, text, allow_unlisted } = input;
  if (text === undefined) {
    const suggestion = suggestions[choice! - 1];
    if (suggestion !== undefined) return suggestion;
    const reason = `\`choice\` is ${choice}, but question '${id}' has ${suggestions.length} choices`;
    throw createNotSentError(agent, "answer_choice_out_of_range", reason);
  }
  if (suggestions.includes(text)) return text;
  if (source !== "dialog" && (allow_unlisted || suggestions.length === 0)) return text;
  const reason = `\`text\` ('${text.slice(0, 80)}') is not a choice of question '${id}'`;
  const remedy = "pick one of its choices, or type into it with `phux agent send-keys`";
  throw createNotSentError(
    agent,
    "answer_not_suggested",
    reason,
    source === "dialog" ? remedy : undefined,
  );
}

/** Moves the selection one key at a time, and confirms only a choice that is visibly selected. */
async function selectChoice(
  agent: AgentPane,
  keyboard: AgentKeyboard,
  choiceNumber: number,
  options: WaitOptions,
): Promise<void> {
  const { clock, terminal } = agent;
  const { fingerprint } = agent.dialog!;
  const { id } = agent.question!;
  const getRemainingKeys = (): readonly string[] | null | undefined => {
    const dialog = agent.readVisibleDialog();
    return dialog?.fingerprint === fingerprint ? dialog.choices[choiceNumber - 1]?.keys : undefined;
  };
  const createIgnoredError = (reason: string): PhuxError =>
    new PhuxError("not_submitted", `${terminal} did not take choice ${choiceNumber}: ${reason}`);
  const limitToKeyEffect = (): WaitOptions => limitTimeout(clock, options, keyEffectTimeoutMs);

  const dialogAgeMs = clock.getEpochMs() - agent.questionChangedAtMs;
  await waitForDelay(clock, options, minDialogAgeMs - dialogAgeMs);
  let keys = getRemainingKeys();
  if (keys === undefined) throw createStaleError(agent, id);
  if (keys === null) {
    throw createNotSentError(agent, "ask_unidentified", "the dialog shows no selected choice");
  }
  while (keys.length > 1) {
    const keyCount: number = keys.length;
    await keyboard.pressKeys([keys[0]!]);
    keys = await agent.waitUntil(() => {
      const remainingKeys = getRemainingKeys();
      return remainingKeys && remainingKeys.length < keyCount && remainingKeys;
    }, limitToKeyEffect());
    if (!keys) throw createIgnoredError("the selection did not move");
  }
  await keyboard.pressKeys([keys[0]!]);
  // Returning earlier would let the caller's next wait find the agent blocked on the same question.
  const isAnswered = await agent.waitUntil(() => agent.question?.id !== id, limitToKeyEffect());
  if (!isAnswered) throw createIgnoredError("the dialog is still open");
}

async function typeAnswer(
  agent: AgentPane,
  keyboard: AgentKeyboard,
  text: string,
  options: WaitOptions,
): Promise<void> {
  const { question } = agent;
  if (text !== "") await keyboard.pasteText(text);
  await waitForDelay(agent.clock, options, agent.tracker.manifest?.input.pastePauseMs ?? 0);
  await keyboard.pressKeys(["Enter"]);
  // The program may already have asked its next question.
  if (agent.question === question) agent.reportObservation({ type: "answered" });
}

/** Answers the live question, if its id is `input.id`. */
export async function answerQuestion(
  agent: AgentPane,
  input: AnswerInput,
  options: WaitOptions,
): Promise<{ question: LiveQuestion; answer: string }> {
  const { choice, text } = input;
  if ((choice === undefined) === (text === undefined)) {
    throw new PhuxError("invalid_argument", "exactly one of `choice` and `text` is required");
  }
  if (text && (/\p{Cc}/u.test(text) || Buffer.byteLength(text) > limits.answerBytes)) {
    const message = `\`text\` must be one line of at most ${limits.answerBytes} bytes, without control characters`;
    throw new PhuxError("invalid_argument", message);
  }
  return withKeyboard(agent, options, async (keyboard) => {
    const question = resolveQuestion(agent, input.id);
    const answer = resolveAnswerText(agent, question, input);
    const choiceNumber = choice ?? question.suggestions.indexOf(answer) + 1;
    if (question.source === "dialog") await selectChoice(agent, keyboard, choiceNumber, options);
    else await typeAnswer(agent, keyboard, answer, options);
    return { question, answer };
  });
}
