// Recognizes the bindings of the Rust phux, so that a missing feature is not reported as a typo.
import { parseChord } from "../terminal/Chords.ts";

/** A binding as the config file declares it, before validation. */
export interface RawBinding {
  readonly action: string;
  readonly [parameter: string]: unknown;
}

const unsupportedActions = new Set(
  `agents-filter close-view context-menu copy-text delete-empty-session enter-mode exit-mode
  find-path focus-pane getting-started give-input go-to-directory insert-path kill-session
  last-session last-window move-pane move-window new-worktree next-session organize
  organize-session organize-undo plugin-pane popup previous-session rec-mark reload-config
  reopen-views report-bug session-actions set-pane settings signal-terminal switch-host
  switch-session take-input toggle-project-group url-picker`.split(/\s+/),
);

const unsupportedParameters = new Map([
  ["split-pane", ["host", "resource"]],
  ["new-window", ["cwd"]],
  ["kill-window", ["terminals"]],
  ["rename-window", ["name"]],
  ["rename-session", ["name"]],
  ["new-session", ["name", "cwd", "host"]],
]);

/** Returns the equivalent binding if the action has another name here, and otherwise `binding`. */
export function translateBinding(binding: RawBinding): RawBinding {
  const { action, signal, ...parameters } = binding;
  const isEquivalent = action === "signal-terminal" && (signal === "freeze" || signal === "resume");
  return isEquivalent ? { action: `${signal}-pane`, ...parameters } : binding;
}

/** Names the action or parameter of `binding` that only the Rust phux supports, if any. */
export function findUnsupportedAction(binding: RawBinding): string | undefined {
  if (unsupportedActions.has(binding.action)) return `the action '${binding.action}'`;
  const name = unsupportedParameters.get(binding.action)?.find((name) => name in binding);
  return name && `the '${name}' parameter of ${binding.action}`;
}

/** Names the kind of keys in `word` that only the Rust phux supports, if any. */
export function findUnsupportedKeys(word: string): string | undefined {
  if (/^([CMSA]-)*F(1[3-9]|2[0-4])$/.test(word)) return "the keys F13 to F24";
  const chords = word.trim().split(/\s+/);
  return chords.length > 1 && chords.every(parseChord) ? "a sequence of chords" : undefined;
}
