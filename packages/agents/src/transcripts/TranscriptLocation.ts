import { join } from "node:path";
import type { ProcessInspector } from "@phux/substrate/process/ProcessInspector";
import * as Schema from "effect/Schema";

/** Part of a stored turn record, so the field names are stored keys. */
export const TranscriptLocation = Schema.Struct({
  kind: Schema.Literals(["claude", "codex"]),
  /** The directory that holds the transcripts of every conversation, at any depth. */
  folder: Schema.String,
});
export type TranscriptLocation = typeof TranscriptLocation.Type;

const locationsByKind = {
  claude: { variable: "CLAUDE_CONFIG_DIR", defaultDirectory: ".claude", subdirectory: "projects" },
  codex: { variable: "CODEX_HOME", defaultDirectory: ".codex", subdirectory: "sessions" },
};

/** Returns where process `pid` writes its transcripts, or null if agents of `kind` write none. */
export async function locateTranscripts(
  inspector: Pick<ProcessInspector, "readEnvironments">,
  kind: string,
  pid: number,
): Promise<TranscriptLocation | null> {
  if (kind !== "claude" && kind !== "codex") return null;
  const agentEnv = (await inspector.readEnvironments([pid]).catch(() => undefined))?.get(pid);
  // The process may have exited, or have overwritten its environment with its title.
  const env = agentEnv?.HOME ? agentEnv : process.env;
  const { variable, defaultDirectory, subdirectory } = locationsByKind[kind];
  const configDirectory = env[variable] || join(env.HOME ?? "/", defaultDirectory);
  return { kind, folder: join(configDirectory, subdirectory) };
}
