// Runs one agent for each task, concurrently, and prints each agent's reply.
//   node examples/fleet.mjs KIND TASK...
// A question blocks only the agent that asks it. It is printed, and the answer is read from stdin.
import { createInterface } from "node:readline/promises";
import { connect } from "@phux/client";

const [kind, ...tasks] = process.argv.slice(2);
const phux = await connect();
const terminal = createInterface({ input: process.stdin });
const answers = terminal[Symbol.asyncIterator]();
let questionQueue = Promise.resolve();

/** Prints a question and reads the number of a choice. Questions are asked one at a time. */
function readChoice(name, { text, question, suggestions }) {
  questionQueue = questionQueue.then(async () => {
    console.log(`${name} asks: ${text.join(" ") || question}`);
    for (const [index, label] of suggestions.entries()) console.log(`  ${index + 1}. ${label}`);
    return Number((await answers.next()).value);
  });
  return questionQueue;
}

/** Answers the agent's questions until `waitForState` returns a state other than `blocked`. */
async function answerQuestions({ agent }, name, waitForState) {
  for (;;) {
    const result = await waitForState();
    const { question } = result;
    if (result.state !== "blocked") return result;
    if (!question?.suggestions.length) throw new Error(`${name} needs you: run \`phux attach\``);
    await agent.answer({ id: question.id, choice: await readChoice(name, question) });
  }
}

/** Retries the prompt, which is not submitted if a start-up dialog appears after the input box. */
async function submitFirstPrompt(pane, name, task, remainingAttempts = 5) {
  await answerQuestions(pane, name, () => pane.agent.wait({ or_current: true }));
  return pane.agent.prompt(task).catch((error) => {
    if (remainingAttempts === 1 || !["agent_blocked", "not_submitted"].includes(error.code))
      throw error;
    return submitFirstPrompt(pane, name, task, remainingAttempts - 1);
  });
}

async function runTask(task, index) {
  const name = `worker-${index + 1}`;
  const pane = await phux.pane(await phux.new({ name, cols: 120, rows: 40 }));
  const { agent } = pane;
  await agent.start({ name, kind });
  const { turn } = await submitFirstPrompt(pane, name, task);
  const { outcome } = await answerQuestions(pane, name, () => agent.wait({ turn }));
  const { text, partial } = await agent.read({ turn });
  await pane.kill();
  return `${name} ${outcome}: ${text}${partial ? " (in part)" : ""}`;
}

for (const result of await Promise.allSettled(tasks.map(runTask))) {
  console.log(result.value ?? `failed: ${result.reason.message}`);
  if (result.status === "rejected") process.exitCode = 1;
}
terminal.close();
await phux.close();
