import type { Output } from "@phux/client";
import { awaitableStates } from "@phux/protocol/AgentNames";
import { limits } from "@phux/protocol/Limits";
import { toPrintable } from "@phux/runtime/Printable";
import { readStdinText } from "../../output/Stdio.ts";
import { sanitizeForTerminal } from "../../output/Text.ts";
import * as shared from "../../parser/SharedArguments.ts";
import type { Arguments, Flags, ValueType } from "../../parser/Syntax.ts";
import * as values from "../../parser/Values.ts";
import { defineVerb } from "../Verb.ts";
import { importAgentText } from "./LazyAgentText.ts";

const expectFlags = {
  "expect-agent": {
    description: "Fail unless the agent has this name.",
    value: values.defineNonEmptyText("NAME"),
  },
  "expect-kind": {
    description: "Fail unless the agent is of this kind.",
    value: values.defineNonEmptyText("KIND"),
  },
} as const satisfies Flags;

const getExpectationInput = (args: Arguments<{}, typeof expectFlags>) => ({
  expect_agent: args["expect-agent"],
  expect_kind: args["expect-kind"],
});

const untilFlag = {
  description: "A state to wait for. Default: idle, blocked or done.",
  value: values.defineChoice("STATE", awaitableStates),
  repeat: true,
} as const;

const cursor: ValueType<string | number> = {
  ...values.defineText("CURSOR"),
  parse: (word) => (/^\d+$/.test(word) ? Number(word) : word),
};
const turnId = values.defineNonEmptyText("ID");

/**
 * These outcomes exit 1, so that `phux agent prompt --wait && next-step` stops on an incomplete
 * turn.
 */
const isFailedOutcome = (outcome: string | null): boolean =>
  outcome === "error" || outcome === "interrupted";

/** Returns a formatter for one tab-separated line of `words`, followed by any question. */
async function createSummaryFormatter(
  words: (string | null | false)[],
  { question }: Pick<Output<"agent.wait">, "question">,
) {
  const questionLines = question ? (await importAgentText()).formatQuestion(question) : [];
  return () => [
    words.flatMap((word) => (word ? toPrintable(word) : [])).join("\t"),
    ...questionLines,
  ];
}

const start = defineVerb({
  path: "agent start",
  summary: "Start an agent at a shell's prompt, name it, and wait until it is ready.",
  details: ["A start-up dialog counts as ready: the state is then `blocked`, with the question."],
  positionals: {
    name: {
      description: "The agent's name, for %NAME selectors.",
      value: values.defineText("NAME"),
    },
    args: {
      ...shared.command,
      description: "Arguments for the agent.",
      value: values.defineText("ARGS"),
    },
  },
  flags: {
    kind: {
      description: "The agent's kind, such as claude or codex.",
      value: values.defineNonEmptyText("KIND"),
      required: true,
    },
    target: { ...shared.target, description: "A pane at its shell's prompt.", required: true },
    integration: {
      description: "The integration's id. Default: the integration for --kind.",
      value: values.defineNonEmptyText("ID"),
    },
    "no-wait": { description: "Return after sending the command, without waiting for the agent." },
    force: { description: "Send the command even if the pane's shell is not at its prompt." },
    timeout: shared.createTimeoutFlag("Exit 124 after this timeout. Default: 60."),
  },
  operations: ["agent.start"],
  examples: ["phux agent start reviewer --kind codex --target @3"],
  json: { schemas: ["agent.start"] },
  async run({ name, args, kind, target, integration, force, timeout, ...rest }, cli) {
    const timeout_ms = await cli.connectWithTimeout(timeout);
    const input = { name, args, kind, target, integration, force, timeout_ms };
    const document = await cli.call("agent.start", { ...input, no_wait: rest["no-wait"] });
    return {
      document,
      formatText: await createSummaryFormatter([document.terminal, name, document.state], document),
    };
  },
});

const prompt = defineVerb({
  path: "agent prompt",
  summary: "Submit a prompt to an agent, and print the id of the turn that it starts.",
  details: [
    "The verb succeeds only after the agent has accepted the prompt. It sends nothing to an " +
      "agent that is blocked, is working or has exited, or whose input box contains a draft.",
    "With --wait, the exit code is 1 if the turn ends in an error or is interrupted.",
  ],
  positionals: {
    target: shared.target,
    text: {
      description: "The prompt. If omitted or -, it is read from standard input.",
      value: values.defineText("TEXT"),
      optional: true,
    },
  },
  flags: {
    ...expectFlags,
    queue: { description: "If the agent is working, wait for its turn to end first." },
    force: { description: "Send the prompt even if the agent's input box is not detected." },
    wait: {
      description: "Wait until the turn ends or the agent is blocked, and print the outcome.",
    },
    until: untilFlag,
    timeout: shared.createTimeoutFlag(
      "The timeout for --queue and --wait; exits 124. Default: no timeout.",
    ),
    "idempotency-key": {
      description: "32 hex digits. A retry with the same key returns the original turn.",
      value: values.defineNonEmptyText("KEY"),
    },
  },
  requires: { until: "wait" },
  operations: ["agent.prompt"],
  examples: [
    "phux agent prompt %reviewer 'Review the last commit' --wait --timeout 600",
    "git diff | phux agent prompt --queue @3",
  ],
  json: { schemas: ["agent.prompt"] },
  async run(args, cli) {
    const { target, queue, force, wait, timeout } = args;
    if (timeout !== undefined && !wait && !queue)
      throw cli.createUsageError("--timeout needs --wait or --queue");
    const isFromStdin = args.text === undefined || args.text === "-";
    if (args.text === undefined && process.stdin.isTTY)
      throw cli.createUsageError("TEXT is missing");
    const text = isFromStdin ? await readStdinText(limits.promptBytes) : args.text;
    const timeout_ms = await cli.connectWithTimeout(timeout);
    const document = await (
      await cli.connect()
    ).agents.prompt({
      target,
      text,
      ...getExpectationInput(args),
      queue,
      force,
      wait,
      until: shared.omitIfEmpty(args.until),
      timeout_ms,
      idempotency_key: args["idempotency-key"],
    });
    const outcome = Boolean(wait) && (document.outcome ?? document.agent.state);
    return {
      document,
      formatText: await createSummaryFormatter([document.turn, outcome], document),
      exitCode: wait && isFailedOutcome(document.outcome) ? 1 : 0,
    };
  },
});

const wait = defineVerb({
  path: "agent wait",
  summary: "Wait until a turn ends, or until an agent changes state.",
  details: [
    "Without --turn or --or-current, only a state change ends the wait, so an agent that " +
      "stays idle times out. The exit code is 124 on a timeout, and 1 if the agent exits. " +
      "With --turn, it is 0 if the outcome is finished or blocked, and 1 if it is interrupted " +
      "or error.",
  ],
  positionals: { targets: { ...shared.optionalTarget, rest: "words" } },
  flags: {
    turn: { description: "Wait for this turn, even if it has already ended.", value: turnId },
    any: {
      description: "Wait for the first of several targets, or of all agents if there is no target.",
    },
    until: untilFlag,
    "or-current": { description: "Also accept the current state, and mark that result as stale." },
    since: {
      description: "Count changes after this `cursor` of an earlier wait.",
      value: cursor,
    },
    timeout: shared.createTimeoutFlag("The timeout. Default: no timeout."),
  },
  exclusive: [
    ["turn", "any"],
    ["turn", "or-current"],
    ["turn", "since"],
  ],
  operations: ["agent.wait"],
  examples: [
    "phux agent wait --turn 3-1 --timeout 600",
    "phux agent wait --any %api %web --until blocked --or-current",
  ],
  json: { schemas: ["agent.wait"] },
  async run({ targets, turn, any, until, since, timeout, ...rest }, cli) {
    if (targets.length > 1 && !any) throw cli.createUsageError("several targets need --any");
    const document = await cli.call("agent.wait", {
      ...(any ? { any, targets: shared.omitIfEmpty(targets) } : { target: targets[0] }),
      turn,
      until: shared.omitIfEmpty(until),
      or_current: rest["or-current"],
      since,
      timeout_ms: await cli.connectWithTimeout(timeout),
    });
    const { terminal, outcome, edge, state, stale } = document;
    const finalState = turn ? (outcome ?? state) : (edge?.to ?? state);
    const failedOutcome = !turn && isFailedOutcome(outcome) && outcome;
    return {
      document,
      formatText: await createSummaryFormatter(
        [terminal, finalState, failedOutcome, stale && "stale"],
        document,
      ),
      exitCode: turn && isFailedOutcome(outcome) ? 1 : 0,
    };
  },
});

const read = defineVerb({
  path: "agent read",
  summary: "Print an agent's reply in a turn.",
  positionals: { target: shared.optionalTarget },
  flags: {
    turn: { description: "The turn's id. Default: the pane's latest turn.", value: turnId },
  },
  operations: ["agent.read"],
  examples: ["phux agent read --turn 3-1", "phux agent read %reviewer"],
  json: { schemas: ["agent.read"] },
  async run({ target, turn }, cli) {
    const document = await cli.call("agent.read", { target, turn });
    if (document.partial && !cli.isJson) cli.printWarning("this may be only a part of the reply");
    return { document, formatText: () => sanitizeForTerminal(document.text) };
  },
});

const answer = defineVerb({
  path: "agent answer",
  summary: "Answer an agent's question or dialog, if the question has not changed.",
  positionals: { target: shared.target },
  flags: {
    id: {
      description: "The question's id, from `phux agent show`.",
      value: values.defineText("ID"),
      required: true,
    },
    choice: { description: "A suggestion's number, from 1.", value: values.defineInteger("N") },
    text: { description: "A suggestion's text.", value: values.defineText("TEXT") },
    "allow-unlisted": { description: "Allow --text that matches no suggestion." },
  },
  exclusive: [["choice", "text"]],
  requires: { "allow-unlisted": "text" },
  operations: ["agent.answer"],
  examples: ["phux agent answer @7 --id deploy-7 --choice 1"],
  json: { schemas: ["agent.answer"] },
  async run({ target, id, choice, text, "allow-unlisted": allow_unlisted }, cli) {
    if (choice === undefined && text === undefined)
      throw cli.createUsageError("expected --choice or --text");
    const document = await cli.call("agent.answer", { target, id, choice, text, allow_unlisted });
    return { document, formatText: () => toPrintable(document.answer) };
  },
});

const interrupt = defineVerb({
  path: "agent interrupt",
  summary: "Interrupt an agent's turn with its interrupt keys, and verify that it stopped.",
  positionals: { target: shared.target },
  flags: {
    ...expectFlags,
    timeout: shared.createTimeoutFlag("The timeout. Default: 10."),
  },
  operations: ["agent.interrupt"],
  examples: ["phux agent interrupt %reviewer"],
  json: { schemas: ["agent.interrupt"] },
  async run(args, cli) {
    const input = { target: args.target, ...getExpectationInput(args), timeout_ms: args.timeout };
    const document = await cli.call("agent.interrupt", input);
    const { turn, outcome } = document;
    return { document, formatText: () => (turn ? `${turn}\t${outcome}` : "no turn was going on") };
  },
});

const sendKeys = defineVerb({
  path: "agent send-keys",
  summary: "Send text and named keys to a pane, if its agent is still running.",
  details: [
    "The key names are those of `phux send-keys`, but an invalid chord such as C-cc is rejected.",
  ],
  positionals: {
    target: shared.target,
    keys: {
      description: "Key names and text.",
      value: values.defineText("KEYS"),
      rest: "trailing",
    },
  },
  flags: expectFlags,
  operations: ["agent.send-keys"],
  examples: ["phux agent send-keys --expect-kind claude @3 BackTab"],
  json: { schemas: ["agent.send-keys"] },
  async run(args, cli) {
    const { target, keys } = args;
    return {
      document: await cli.call("agent.send-keys", { target, keys, ...getExpectationInput(args) }),
    };
  },
});

export const verbs = [start, prompt, wait, read, answer, interrupt, sendKeys];
