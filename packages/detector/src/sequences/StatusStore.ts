// A pane's OSC 7501 records, as a list with the least recently updated first.
import type { AgentRecord, StatusRecord } from "@phux/protocol/Detection";
import { toPrintable } from "@phux/runtime/Printable";
import type { StatusReport } from "./StatusReport.ts";

const maxRecords = 256;
const urgency = { blocked: 4, error: 3, done: 2, working: 1, idle: 0 };

export function applyStatusReport(
  records: readonly StatusRecord[],
  report: StatusReport,
): StatusRecord[] {
  const others = records.filter(({ id }) => id !== report.id);
  if (report.state !== "clear") return [...others, report].slice(-maxRecords);
  return report.id === "" ? [] : others.filter(({ id }) => !id.startsWith(`${report.id}/`));
}

/** Returns the records that remain after a shell prompt, or after the pane's process exits. */
export const removeBusyRecords = (records: readonly StatusRecord[]): StatusRecord[] =>
  records.filter(({ state }) => state !== "working" && state !== "blocked");

/** Returns `record` with the `app` of its nearest ancestor that has one. */
export function inheritApp(records: readonly StatusRecord[], record: StatusRecord): StatusRecord {
  let { id, app } = record;
  while (app === undefined && id !== "") {
    const parent = id.slice(0, Math.max(0, id.lastIndexOf("/")));
    app = records.find((other) => other.id === parent)?.app;
    id = parent;
  }
  return app === undefined ? record : { ...record, app };
}

/** Returns the most urgent record. The newest wins a tie. */
export function findActiveRecord(records: readonly StatusRecord[]): StatusRecord | undefined {
  let active: StatusRecord | undefined;
  for (const record of records) {
    if (!active || urgency[record.state] >= urgency[active.state]) active = record;
  }
  return active && inheritApp(records, active);
}

export function projectStatus({ state, app, title = "" }: StatusRecord): AgentRecord {
  const identity = {
    name: toPrintable(title).trim() || (app ?? "Program"),
    kind: app ?? "program",
  };
  return state === "error"
    ? { ...identity, state: "done", attention: "high" }
    : { ...identity, state };
}
