/** An OSC 9;4 progress report. `percent` is 0 to 100, or null if absent. */
export interface Progress {
  readonly state: "remove" | "set" | "error" | "indeterminate" | "paused";
  readonly percent: number | null;
}

const states = ["remove", "set", "error", "indeterminate", "paused"] as const;

/**
 * Parses the payload of an OSC 9. Returns null unless it is `4;STATE[;PERCENT]`.
 *
 * @example
 * ```ts
 * parseProgress("4;1;40"); // { state: "set", percent: 40 }
 * ```
 */
export function parseProgress(payload: string): Progress | null {
  const [, code, percent] = /^4;([0-4])(?:;(\d{0,8}))?;?$/.exec(payload) ?? [];
  const state = states[Number(code)];
  return state ? { state, percent: percent ? Math.min(100, Number(percent)) : null } : null;
}
