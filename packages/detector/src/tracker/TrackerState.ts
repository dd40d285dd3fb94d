// The state of a tracker, as plain JSON. The field names are stored keys, which `SavedTracker` also
// declares. A job is one foreground process group, with an id from the caller. Evidence carries the
// id of its job, so that it can be removed when that job ends.
import type {
  AgentRecord,
  AgentState,
  Question,
  RuleState,
  StatusRecord,
  Turn,
} from "@phux/protocol/Detection";
import type { Banner } from "../screen/Transcript.ts";

export const timing = {
  checkMs: 100,
  checkWithoutAgentMs: 500,
  departureMs: 300,
  /** Longer than a partly drawn frame stays on screen. */
  blockedMs: 100,
  /** Agents look idle for a moment between the steps of a turn. */
  idleMs: 400,
  unmatchedIdleMs: 700,
  /** The idle delay when no rule matches although the manifest has a composer. */
  coveredIdleMs: 1500,
  earlyReportMs: 1500,
  /** How long the screen may lag behind a hook. */
  hookLeadMs: 1500,
  /** How long after a dialog has closed its hook may still arrive. */
  hookLagMs: 3000,
} as const;

export interface Job {
  readonly id: string;
  readonly isShell: boolean;
  readonly isPhux: boolean;
}

export interface RecognizedAgent {
  readonly kind: string;
  readonly job: string;
  readonly since: number;
  /** The time of the first check that found another job in the foreground. */
  missingSince?: number;
}

/**
 * The result of the rules on one screen. `rule` is null if none matched and `idle` is the fallback.
 */
export interface ScreenReading {
  readonly state: RuleState;
  readonly rule: string | null;
  readonly banner: Banner | null;
  /** The time of the first screen with this result. */
  readonly since: number;
  /** The SHA-256 of the transcript rows. */
  readonly digest: string;
}

/** The state last reported by a hook or an agent session, or implied by a submitted prompt. */
export interface Claim {
  readonly state: "working" | "blocked" | "done";
  readonly signal: string;
  readonly at: number;
  readonly error?: boolean;
}

export const claimSources = ["stream", "hook", "prompt"] as const;
export type ClaimSource = (typeof claimSources)[number];

export interface TrackerState {
  readonly version: 1;
  exited: boolean;
  job: Job | null;
  agent: RecognizedAgent | null;
  title: string;
  progress: string;
  /** The time of the check that output or another observation has scheduled. */
  checkAt: number | null;
  checkedAt: number | null;
  outputAt: number | null;
  reading: ScreenReading | null;
  /** The time of the last transcript change. */
  grewAt: number | null;
  /** The time at which `reading` settles. */
  settleAt: number | null;
  settled: ScreenReading | null;
  /** The newest prompt on screen during the current turn. */
  echo: string | null;
  status: StatusRecord[];
  /** The job id of each status record, by `/ID`. Absent until the next foreground check. */
  statusJobs: Record<string, string>;
  declared: { readonly record: AgentRecord; readonly job: string | null } | null;
  claims: { [Source in ClaimSource]?: Claim };
  ask: { readonly question: Question; readonly job: string | null } | null;
  titleAsk: Question | null;
  /** The state, ignoring questions. */
  state: AgentState;
  /** The time at which the agent last showed or reported a dialog, or true while it does. */
  dialogAt: number | true | null;
  turn: Turn | null;
  lastTurn: Turn | null;
}

export const createInitialState = (): TrackerState => ({
  version: 1,
  exited: false,
  job: null,
  agent: null,
  title: "",
  progress: "",
  checkAt: 0,
  checkedAt: null,
  outputAt: null,
  reading: null,
  grewAt: null,
  settleAt: null,
  settled: null,
  echo: null,
  status: [],
  statusJobs: {},
  declared: null,
  claims: {},
  ask: null,
  titleAsk: null,
  state: "unknown",
  dialogAt: null,
  turn: null,
  lastTurn: null,
});
