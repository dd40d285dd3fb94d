const paneEventNames = [
  "agent_state",
  "ask_ended",
  "asked",
  "bell",
  "command_finished",
  "command_started",
  "dirty",
  "emulator_reset",
  "idle",
  "pane_closed",
  "pane_resized",
  "pane_spawned",
  "title_changed",
] as const;

export const sessionEventNames = [
  "arrangement_changed",
  "session_created",
  "session_deleted",
  "session_renamed",
] as const;

export const resourceEventNames = [
  "activation_changed",
  "membership_changed",
  "resource_created",
  "resource_removed",
] as const;

export const eventNames = [
  ...paneEventNames,
  ...sessionEventNames,
  ...resourceEventNames,
  "journal_gap",
  "link_changed",
  "source_gap",
  "state_lost",
] as const;
