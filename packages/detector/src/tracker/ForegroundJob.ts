// Tracks the foreground job, and removes a job's evidence when that job ends.
import type { StatusRecord } from "@phux/protocol/Detection";
import { isInteractiveShell, isPhuxCommand } from "../manifest/CommandLine.ts";
import type { Manifest } from "../manifest/Manifest.ts";
import type { Rulebook } from "../manifest/Rulebook.ts";
import { claimSources, type Job, type TrackerState, timing } from "./TrackerState.ts";
import type { Foreground } from "./Observation.ts";

const getStatusJob = (trackerState: TrackerState, { id }: StatusRecord): string | undefined =>
  trackerState.statusJobs[`/${id}`];

/**
 * Returns the job whose end withdraws a declaration or question made now, or null if there is none.
 */
export const getReportingJob = ({ job, agent }: TrackerState, isExternal = false): string | null =>
  isExternal || agent || !job || job.isShell || job.isPhux ? null : job.id;

function withdrawDeclaredState(trackerState: TrackerState): void {
  if (!trackerState.declared) return;
  const { attention: _, ...identity } = trackerState.declared.record;
  trackerState.declared = { record: { ...identity, state: "unknown" }, job: null };
}

export function clearAgent(trackerState: TrackerState): void {
  const job = trackerState.agent?.job;
  trackerState.status = trackerState.status.filter(
    (record) => getStatusJob(trackerState, record) !== job,
  );
  withdrawDeclaredState(trackerState);
  trackerState.claims = {};
  trackerState.title = trackerState.progress = "";
  trackerState.agent = trackerState.ask = trackerState.titleAsk = null;
  trackerState.reading = trackerState.settled = trackerState.settleAt = null;
}

export function withdrawBusyState(trackerState: TrackerState): void {
  const state = trackerState.declared?.record.state;
  if (state === "working" || state === "blocked") withdrawDeclaredState(trackerState);
}

function endJob(trackerState: TrackerState, id: string): void {
  if (trackerState.declared?.job === id) withdrawBusyState(trackerState);
  if (trackerState.ask?.job === id) trackerState.ask = null;
}

function attributeStatus(
  trackerState: TrackerState,
  job: Job,
  manifest: Manifest | undefined,
): void {
  const previous = trackerState.job;
  trackerState.statusJobs = Object.fromEntries(
    trackerState.status.map((record) => {
      // A report since the last check may come from the job that has just left the foreground.
      const isOtherApp = manifest && record.app && !manifest.binaries.includes(record.app);
      const isFromPreviousJob = previous && previous.id !== job.id && (job.isShell || isOtherApp);
      return [
        `/${record.id}`,
        getStatusJob(trackerState, record) ?? (isFromPreviousJob ? previous.id : job.id),
      ];
    }),
  );
}

/** Returns the turn outcome if the previous agent's departure is now confirmed. */
export function applyForeground(
  trackerState: TrackerState,
  rulebook: Rulebook,
  { job: id, argv, isShell = isInteractiveShell(argv) }: Foreground,
  now: number,
): "departed" | "restarted" | undefined {
  const { agent } = trackerState;
  // An agent may rewrite its own command line, so it counts as present while its job is.
  const retainedManifest = agent?.job === id && !isShell ? rulebook.find(agent.kind) : undefined;
  const manifest = rulebook.identify(argv) ?? retainedManifest;
  const job = { id, isShell: isShell && !manifest, isPhux: isPhuxCommand(argv) };
  attributeStatus(trackerState, job, manifest);
  if (trackerState.job && trackerState.job.id !== id) endJob(trackerState, trackerState.job.id);
  trackerState.job = job;

  if (agent && !manifest) {
    agent.missingSince ??= now;
    if (now - agent.missingSince < timing.departureMs) return undefined;
    clearAgent(trackerState);
    return "departed";
  }
  if (!manifest) return undefined;
  if (agent?.job === id && agent.kind === manifest.kind) {
    delete agent.missingSince;
    return undefined;
  }
  if (agent) clearAgent(trackerState);
  for (const source of claimSources) {
    const claim = trackerState.claims[source];
    if (claim && now - claim.at > timing.earlyReportMs) delete trackerState.claims[source];
  }
  trackerState.agent = { kind: manifest.kind, job: id, since: now };
  if (!agent) return undefined;
  return agent.kind === manifest.kind ? "restarted" : "departed";
}

/**
 * `getCurrentStatus` runs many times for each observation. Record lists are immutable, so they can
 * be keys.
 */
const currentStatusCache = new WeakMap<
  StatusRecord[],
  { owner: string | undefined; statusJobs: object; records: StatusRecord[] }
>();

/** Returns the status records of the agent, or else of the job that reported last. */
export function getCurrentStatus(trackerState: TrackerState): StatusRecord[] {
  const newest = trackerState.status.at(-1);
  const owner =
    trackerState.agent?.job ??
    (newest && (getStatusJob(trackerState, newest) ?? trackerState.job?.id));
  const { status, statusJobs } = trackerState;
  const cached = currentStatusCache.get(status);
  if (cached && cached.owner === owner && cached.statusJobs === statusJobs) return cached.records;
  const records = status.filter(
    (record) => (getStatusJob(trackerState, record) ?? owner) === owner,
  );
  currentStatusCache.set(status, { owner, statusJobs, records });
  return records;
}
