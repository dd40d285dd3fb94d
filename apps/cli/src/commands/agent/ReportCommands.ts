import type { Input, Output } from "@phux/client";
import type { SessionRecord } from "@phux/protocol/Agent";
import {
  agentStates,
  attentionLevels,
  reportableStates,
  sessionEventTypes,
} from "@phux/protocol/AgentNames";
import { limits } from "@phux/protocol/Limits";
import { getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";
import { toPrintableJson } from "@phux/runtime/Printable";
import { readStdinText } from "../../output/Stdio.ts";
import * as shared from "../../parser/SharedArguments.ts";
import * as values from "../../parser/Values.ts";
import { createInterruptSignal } from "../../terminal/InterruptSignal.ts";
import { defineVerb } from "../Verb.ts";

const { pid } = process;
const sessionTarget = { ...shared.target, description: "An agent session's @N, or its pane." };

const createRecordReply = (document: Output<"agent.set">) => ({
  document,
  formatText: () => `${document.terminal}\t${toPrintableJson(document.record)}`,
});

const set = defineVerb({
  path: "agent set",
  summary: "Name a pane's agent, and optionally declare its state.",
  details: [
    "Replaces the whole agent record. Without --state, state detection continues under the " +
      "new name.",
  ],
  positionals: { target: shared.optionalTarget },
  flags: {
    name: {
      description: "The agent's name, for %NAME selectors.",
      value: values.defineNonEmptyText("NAME"),
      required: true,
    },
    kind: {
      description: "The agent's kind, such as claude or terraform.",
      value: values.defineNonEmptyText("KIND"),
    },
    state: {
      description: "The state, which overrides detection.",
      value: values.defineChoice("STATE", agentStates),
    },
    attention: {
      description: "The attention level. Default: derived from the state.",
      value: values.defineChoice("LEVEL", attentionLevels),
    },
    session: {
      description: "An arbitrary label, such as a job name.",
      value: values.defineNonEmptyText("LABEL"),
    },
  },
  operations: ["agent.set"],
  examples: ["phux agent set @3 --name reviewer", "phux agent set --name deploy --state working"],
  json: { schemas: ["agent.set"] },
  run: async ({ target, name, kind, state, attention, session }, cli) =>
    createRecordReply(
      await cli.call("agent.set", { target, name, kind, state, attention, session }),
    ),
});

const clear = defineVerb({
  path: "agent clear",
  summary: "Remove the declared record of a pane's agent.",
  positionals: { target: shared.optionalTarget },
  operations: ["agent.clear"],
  examples: ["phux agent clear @3"],
  json: { schemas: ["agent.clear"] },
  async run({ target }, cli) {
    const document = await cli.call("agent.clear", { target });
    return { document, formatText: () => `${document.terminal}\t-` };
  },
});

const reportState = defineVerb({
  path: "agent report-state",
  summary: "Report a recognised agent's state from one of its hooks.",
  positionals: {
    target: shared.target,
    state: {
      description: "The agent's current state.",
      value: values.defineChoice("STATE", reportableStates),
    },
  },
  operations: ["agent.report-state"],
  examples: ["phux agent report-state . working"],
  json: { schemas: ["agent.report-state"] },
  run: async ({ target, state }, cli) => ({
    document: await cli.call("agent.report-state", { target, state, pid }),
  }),
});

const ask = defineVerb({
  path: "ask",
  summary: "Raise a question for a pane's program, or withdraw it.",
  details: ["The answer is sent to the program as one line of input."],
  positionals: {
    target: shared.target,
    question: {
      description: "The question's text.",
      value: values.defineText("QUESTION"),
      optional: true,
    },
  },
  flags: {
    id: {
      description: "The question's id. A question without an id cannot be answered.",
      value: values.defineText("ID"),
    },
    suggest: { description: "A possible answer.", value: values.defineText("TEXT"), repeat: true },
    "elapsed-seconds": {
      description: "How long the program has already waited.",
      value: values.defineInteger("SECS"),
    },
    withdraw: { description: "Withdraw the question. With --id, only if the id matches." },
  },
  operations: ["ask"],
  examples: ["phux ask . --id deploy-7 --suggest yes --suggest no 'Deploy now?'"],
  json: { schemas: ["ask"] },
  async run({ target, question, id, suggest, withdraw, "elapsed-seconds": elapsed_seconds }, cli) {
    if (question === undefined && !withdraw) throw cli.createUsageError("QUESTION is missing");
    const input = { target, question, id, suggestions: suggest, elapsed_seconds, withdraw };
    const document = await cli.call("ask", input);
    const raisedMessage = `${document.terminal} asks; in an attached client, C-a q goes there and C-a Q returns`;
    return { document, formatText: () => (withdraw ? "" : raisedMessage) };
  },
});

const open = defineVerb({
  path: "agent session open",
  summary: "Open or update a pane's agent session, the event log that its hooks append to.",
  positionals: { target: shared.target },
  flags: {
    provider: {
      description: "The provider's name, such as claude.",
      value: values.defineNonEmptyText("NAME"),
      required: true,
    },
    "native-id": {
      description: "The agent's own id for the conversation, used to resume it.",
      value: values.defineNonEmptyText("ID"),
    },
  },
  operations: ["agent.session.open"],
  examples: ["phux agent session open . --provider claude --native-id 4f2a"],
  json: { schemas: ["agent.session.open"] },
  async run({ target, provider, "native-id": native_id }, cli) {
    const document = await cli.call("agent.session.open", { target, provider, native_id, pid });
    return { document, formatText: () => document.resource };
  },
});

const close = defineVerb({
  path: "agent session close",
  summary: "Close an agent session and delete its log. The pane keeps running.",
  positionals: { target: sessionTarget },
  operations: ["agent.session.close"],
  examples: ["phux agent session close @3"],
  json: { schemas: ["agent.session.close"] },
  run: async ({ target }, cli) => ({
    document: await cli.call("agent.session.close", { target, pid }),
  }),
});

function parseRecordData(text: string): Input<"agent.emit">["data"] {
  try {
    return JSON.parse(text) as Input<"agent.emit">["data"];
  } catch (cause) {
    throw new PhuxError("record_invalid", `--data is not JSON: ${getErrorMessage(cause)}`);
  }
}

const emit = defineVerb({
  path: "agent emit",
  summary: "Append a record to an agent session.",
  details: [`Types: ${sessionEventTypes.join(", ")}.`],
  positionals: { target: sessionTarget },
  flags: {
    type: { description: "The record's type.", value: values.defineText("TYPE"), required: true },
    data: {
      description: "The record's data, as a JSON object. - is standard input.",
      value: values.defineText("JSON"),
    },
  },
  operations: ["agent.emit"],
  examples: [`phux agent emit . --type tool_start --data '{"tool":"Bash"}'`],
  json: { schemas: ["agent.emit"] },
  async run({ target, type, data = "{}" }, cli) {
    const text = data === "-" ? await readStdinText(limits.inputBytes) : data;
    return {
      document: await cli.call("agent.emit", { target, type, data: parseRecordData(text), pid }),
    };
  },
});

const formatRecord = ({ seq, ts_ms, type, data }: SessionRecord): string =>
  [String(seq), new Date(ts_ms).toISOString(), type, toPrintableJson(data)].join("\t");

const log = defineVerb({
  path: "agent log",
  summary: "Print an agent session's records.",
  positionals: { target: sessionTarget },
  flags: {
    tail: { description: "Print only the last N records.", value: values.defineInteger("N") },
    follow: { short: "f", description: "Stream one record per line until the session closes." },
  },
  operations: ["agent.log", "agent.follow"],
  examples: ["phux agent log %reviewer --tail 20"],
  json: { schemas: ["agent.log", "agent.follow"] },
  async run({ target, tail, follow }, cli) {
    if (!follow) {
      const document = await cli.call("agent.log", { target, tail });
      return { document, formatText: () => document.records.map(formatRecord) };
    }
    const phux = await cli.connect();
    for await (const record of phux.stream(
      "agent.follow",
      { target, tail },
      { signal: createInterruptSignal() },
    )) {
      await cli.printReply({ document: record, formatText: () => formatRecord(record) });
    }
    return {};
  },
});

export const verbs = [set, clear, reportState, ask, open, close, emit, log];
