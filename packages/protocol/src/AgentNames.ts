// Kept free of Schema, so that the CLI can check its flags without loading it.

export const agentStates = ["unknown", "idle", "working", "blocked", "done"] as const;
export const awaitableStates = ["idle", "working", "blocked", "done"] as const;
export const reportableStates = ["working", "blocked", "done"] as const;
export const attentionLevels = ["none", "low", "normal", "high"] as const;

export const sessionEventTypes = [
  "session_start",
  "prompt",
  "tool_start",
  "tool_end",
  "ask",
  "notification",
  "state",
  "stop",
  "session_end",
  "provider_raw",
] as const;
export type SessionEventType = (typeof sessionEventTypes)[number];

/** Keys of a pane's metadata. */
export const agentKeys = {
  record: "phux.agent/v1",
  resume: "phux.agent-session/v1",
  occupant: "phux.pane-occupant/v1",
  status: "phux.program-status/v1",
  statusRecord: "phux.program-status.record/v1/",
} as const;
