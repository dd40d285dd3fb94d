// Claude's conversation gets a new id on `/clear`, and only a hook can tell phux of it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { getDataDirectory } from "@phux/runtime/Paths";

const report = { type: "command", command: "phux agent hook claude" };
// Not at start-up, because phux generates that id itself.
const entry = { matcher: "clear|resume", hooks: [report] };
const onSessionStart = JSON.stringify({ hooks: { SessionStart: [entry] } });

/** Claude takes one set of extra settings: the user's, else the shim's, which has more hooks. */
export function getClaudeHookArguments(extra: readonly string[]): string[] {
  if (extra.some((word) => /^--settings(=|$)/.test(word))) return [];
  const shimHooks = join(getDataDirectory(), "shims/claude-hooks.json");
  return ["--settings", existsSync(shimHooks) ? shimHooks : onSessionStart];
}
