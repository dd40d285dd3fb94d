// Ranks the evidence: a declared state, an agent session, OSC 7501, a hook, the screen.
import type {
  AgentRecord,
  AgentState,
  Attention,
  Detection,
  Source,
} from "@phux/protocol/Detection";
import { toPrintable } from "@phux/runtime/Printable";
import type { Manifest } from "../manifest/Manifest.ts";
import { findActiveRecord, projectStatus } from "../sequences/StatusStore.ts";
import type { ClaimSource, TrackerState } from "./TrackerState.ts";
import { getCurrentStatus } from "./ForegroundJob.ts";
import { isPositive } from "./SettledReading.ts";

export interface StateEvidence {
  readonly state: AgentState;
  readonly error: boolean;
  readonly explanation: string;
  readonly source: Source;
}

const attentionByState = {
  blocked: "high",
  working: "normal",
  done: "low",
  unknown: "low",
  idle: "none",
} as const;

/**
 * Returns the record's `attention`, or the default for its `state`.
 *
 * @example
 * ```ts
 * attentionOf({ name: "claude", state: "blocked" }); // "high"
 * ```
 */
export const attentionOf = ({ attention, state }: AgentRecord): Attention =>
  attention ?? attentionByState[state];

const confidenceBySource: Record<Source["kind"], number> = {
  agent_record: 1,
  ask: 0.98,
  title_ask: 0.98,
  stream: 0.97,
  program_status: 0.95,
  hook: 0.9,
  prompt: 0.9,
  screen: 0.85,
  plugin_report: 0,
  identity: 0.3,
};

function createEvidence(
  kind: Source["kind"],
  signal: string,
  state: AgentState,
  explanation: string,
  error = false,
): StateEvidence {
  const source = {
    kind,
    signal,
    confidence: confidenceBySource[kind],
    observed: error ? "error" : state,
  };
  return { state, error, explanation, source };
}

function getScreenEvidence({ agent, settled }: TrackerState): StateEvidence | undefined {
  if (!agent) return undefined;
  if (!settled) return createEvidence("identity", agent.kind, "unknown", "the agent is starting");
  if (!isPositive(settled)) {
    return createEvidence("identity", agent.kind, "idle", "no rule matches, so idle is assumed");
  }
  const { rule, state, banner } = settled;
  const explanation = banner
    ? `the screen says: ${banner.text}`
    : `the screen matches the rule ${rule}`;
  return createEvidence(
    "screen",
    rule ?? "banner",
    state,
    explanation,
    banner?.outcome === "error",
  );
}

function getStatusEvidence(trackerState: TrackerState): StateEvidence | undefined {
  const record = findActiveRecord(getCurrentStatus(trackerState));
  if (!record) return undefined;
  const explanation = `the program reports ${record.state}${record.msg ? `: ${record.msg}` : ""}`;
  const { state } = projectStatus(record);
  return createEvidence("program_status", "OSC 7501", state, explanation, record.state === "error");
}

const claimExplanations = {
  stream: "the agent session reports",
  hook: "a hook reports",
  prompt: "it took a prompt and is",
};

/** Returns the evidence for the state, strongest first. Questions are excluded. */
export function collectStateEvidence(trackerState: TrackerState): StateEvidence[] {
  const [status, screen] = [getStatusEvidence(trackerState), getScreenEvidence(trackerState)];
  const visibleState = status?.state ?? trackerState.reading?.state;
  const getClaimEvidence = (source: ClaimSource) => {
    const claim = trackerState.agent ? trackerState.claims[source] : undefined;
    if (!claim) return undefined;
    // A claim never overrides a visible dialog, and a `done` in mid-turn comes from a sub-agent.
    const hidesDialog = claim.state !== "blocked" && trackerState.settled?.state === "blocked";
    const isPrematureStop =
      claim.state === "done" && (visibleState === "working" || visibleState === "blocked");
    if (hidesDialog || isPrematureStop) return undefined;
    const explanation = `${claimExplanations[source]} ${claim.state}`;
    return createEvidence(source, claim.signal, claim.state, explanation, claim.error);
  };
  const state = trackerState.declared?.record.state ?? "unknown";
  return [
    state === "unknown"
      ? undefined
      : createEvidence("agent_record", "phux.agent/v1", state, `declared ${state}`),
    getClaimEvidence("stream"),
    getClaimEvidence("prompt"),
    status,
    status ? undefined : getClaimEvidence("hook"),
    screen,
  ].filter((found) => found !== undefined);
}

export const getLiveQuestion = ({ ask, titleAsk }: TrackerState) => ask?.question ?? titleAsk;

function collectAllEvidence(trackerState: TrackerState): StateEvidence[] {
  const evidence = collectStateEvidence(trackerState);
  const question = getLiveQuestion(trackerState);
  if (!question) return evidence;
  const kind = trackerState.ask ? "ask" : "title_ask";
  const questionEvidence = createEvidence(
    kind,
    question.id,
    "blocked",
    `it asks: ${question.question}`,
  );
  return evidence.toSpliced(
    evidence[0]?.source.kind === "agent_record" ? 1 : 0,
    0,
    questionEvidence,
  );
}

export function buildRecord(
  trackerState: TrackerState,
  manifest: Manifest | undefined,
): AgentRecord | null {
  const [strongest] = collectAllEvidence(trackerState);
  const declared = trackerState.declared?.record;
  if (declared && strongest?.source.kind === "agent_record") return declared;
  const status = findActiveRecord(getCurrentStatus(trackerState));
  const derived = manifest ?? (status && projectStatus(status));
  const name = declared?.name ?? derived?.name;
  if (name === undefined) return null;
  const kind = declared?.kind ?? derived?.kind;
  const attention = strongest?.error ? "high" : declared?.attention;
  return {
    name,
    ...(kind !== undefined && { kind }),
    state: strongest?.state ?? "unknown",
    ...(attention && { attention }),
    ...(declared?.session !== undefined && { session: declared.session }),
  };
}

export function buildDetection(
  trackerState: TrackerState,
  manifest: Manifest | undefined,
): Detection {
  const evidence = collectAllEvidence(trackerState);
  const [strongest] = evidence;
  const record = buildRecord(trackerState, manifest);
  const state = strongest?.state ?? "unknown";
  const id = record?.name ?? "unknown";
  const sources = evidence.map(({ source }) => source);
  if (trackerState.declared?.record.state === "unknown") {
    sources.push({ kind: "agent_record", signal: "phux.agent/v1", confidence: 0, observed: state });
  }
  return {
    agent: {
      id,
      label: manifest && id === manifest.name ? manifest.label : (record?.name ?? "Unknown"),
      kind: manifest?.kind ?? (record ? "declared" : "unknown"),
    },
    state,
    error: strongest?.error ?? false,
    confidence: strongest?.source.confidence ?? 0,
    attention: attentionOf(record ?? { name: id, state }),
    explanation: toPrintable(strongest?.explanation ?? "no agent is known to be here"),
    sources,
  };
}
