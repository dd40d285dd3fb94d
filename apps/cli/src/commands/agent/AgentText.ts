// Formats agents as human-readable text.
import type { AgentEntry, LiveQuestion } from "@phux/protocol/Agent";
import type { Evidence, Explain, ManifestProblem } from "@phux/protocol/Detection";
import { toPrintable } from "@phux/runtime/Printable";
import { formatColumns, formatFields } from "../../output/Table.ts";

export const getAgentName = ({ agent }: AgentEntry): string | undefined =>
  agent.kind === "unknown" ? undefined : agent.id;

export const getDisplayState = ({ state, error }: AgentEntry): string => (error ? "error" : state);

export function formatQuestion(liveQuestion: LiveQuestion | null): string[] {
  if (!liveQuestion) return [];
  const { id, question, text, suggestions } = liveQuestion;
  return [
    id === "" ? "asks, with no id to answer to:" : `asks (--id ${id}):`,
    ...(text.length > 0 ? text : [question]).map((row) => `  ${row}`),
    ...suggestions.map((suggestion, index) => `  ${index + 1}. ${suggestion}`),
  ].map(toPrintable);
}

export function formatAgentEntry(entry: AgentEntry): string[] {
  const { terminal, record, explanation, turn, agent_session, title, cwd, attention } = entry;
  const lines = formatFields({
    pane: terminal,
    name: getAgentName(entry),
    kind: record?.kind,
    state: getDisplayState(entry),
    because: explanation,
    attention,
    turn: turn && `${turn.id} (${turn.outcome ?? "going on"})`,
    session: agent_session && `${agent_session.resource} ${agent_session.native_id ?? ""}`,
    title,
    cwd,
  });
  return [...lines, ...formatQuestion(entry.question)];
}

const indentLine = (line: string): string => `  ${line}`;

export const formatSources = ({ sources }: AgentEntry): string[] => [
  "evidence, strongest first:",
  ...formatColumns(sources.map(({ kind, signal, observed }) => [kind, signal, observed])).map(
    indentLine,
  ),
];

const formatEvidence = ({ op, pattern = "", matched, children = [] }: Evidence): string[] => [
  `${matched ? "yes" : "no "} ${op} ${pattern}`.trimEnd(),
  ...children.flatMap(formatEvidence).map(indentLine),
];

export function formatExplanation(explain: Explain): string[] {
  const { kind, detector_state, matched_rule, fallback_reason, regions } = explain;
  return [
    ...regions.flatMap(({ region, empty, lines }) => [
      `region ${region}${empty ? " is empty" : ":"}`,
      ...(empty ? [] : lines.map((line) => `  | ${line}`)),
    ]),
    ...explain.evaluated_rules.flatMap(({ id, state, region, priority, matched, evidence }) => [
      `rule ${id} (${state ?? "no state"}, ${region}, priority ${priority}): ${matched ? "matches" : "no match"}`,
      ...formatEvidence(evidence).map(indentLine),
    ]),
    `${kind}: the screen says ${detector_state} (${matched_rule ?? fallback_reason ?? "no rule"})`,
  ].map(toPrintable);
}

export const formatManifestProblems = (problems: readonly ManifestProblem[]): string[] =>
  problems.map(({ file, line, message }) => toPrintable(`ignored ${file}:${line}: ${message}`));
