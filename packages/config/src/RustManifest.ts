// Lets a plugin manifest of the Rust phux load, and reports the parts that have no effect.
import { version } from "@phux/protocol/Version";
import { hookEvents } from "./HookEvents.ts";
import { formatSuggestion } from "./Suggestion.ts";
import { listTables, removeKeys, type TomlAdapter } from "./TomlAdapter.ts";

/** An event name such as `pane.idle`, which the Rust phux accepts although it never fires. */
export const dottedEventPattern = /^[\w-]+(\.[\w-]+)+$/;

export function isNewerThanBuild(required: string): boolean {
  const parseVersion = (text: string) => text.split(".").map((part) => parseInt(part, 10));
  const [requiredParts, buildParts] = [parseVersion(required), parseVersion(version)];
  const differences = buildParts.map((part, index) => (requiredParts[index] ?? 0) - part);
  return (differences.find((difference) => difference !== 0) ?? 0) > 0;
}

/** The Rust phux numbers its releases 0.x, independently of this project. */
export const isRustVersion = (required: string): boolean => required.startsWith("0.");

export const adaptRustManifest: TomlAdapter = (document, reportWarning) => {
  removeKeys(document, [], (key) => key === "themes" || key === "sidebar", reportWarning);
  const required = document.min_phux_version;
  if (typeof required === "string" && isRustVersion(required) && isNewerThanBuild(required)) {
    const message = `not enforced: ${required} may be a version of the Rust phux, and this is ${version}`;
    reportWarning(["min_phux_version"], message);
  }
  for (const name of ["panes", "links", "widgets", "build"]) {
    if (listTables(document[name]).length > 0)
      reportWarning([name], "listed by `phux plugin list --json`, but never run");
  }
  for (const [index, { on }] of listTables(document.events)) {
    if (typeof on !== "string" || !dottedEventPattern.test(on)) continue;
    const suggestion = formatSuggestion(on, Object.keys(hookEvents));
    reportWarning(["events", index, "on"], `the event '${on}' never fires${suggestion}`);
  }
  for (const [index, { keys }] of listTables(document.actions)) {
    if (typeof keys === "string" && /\S\s+\S/.test(keys))
      reportWarning(["actions", index, "keys"], "ignored: a binding is one chord, not a sequence");
  }
};
