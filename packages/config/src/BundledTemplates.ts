import * as Schema from "effect/Schema";
import { bundledFlags } from "./BundledFlags.ts";
import { identityPlaceholder, Template } from "./Template.ts";

interface BundledAgent {
  readonly name: string;
  /** Arguments for every launch. */
  readonly args?: readonly string[];
  /** The flag that gives a new session an id of our choice, if the agent has one. */
  readonly fresh?: string;
  readonly resume: string;
  /** Other arguments that choose a session, and so conflict with `fresh` and `resume`. */
  readonly others: readonly string[];
}

/** Each key is the integration's id, the agent's kind and its command. */
const agents: Record<string, BundledAgent> = {
  claude: {
    name: "Claude Code",
    fresh: "--session-id",
    resume: "--resume",
    others: ["-r", "-c", "--continue", "--from-pr", "--teleport", "--no-session-persistence"],
  },
  codex: {
    name: "Codex",
    // Its shared daemon would be a child of the first pane, and `kill` would disconnect other panes.
    args: ["-c", "features.daemon_auto_start=false"],
    resume: "resume",
    others: ["fork"],
  },
  copilot: {
    name: "GitHub Copilot",
    fresh: "--session-id",
    resume: "--session-id",
    others: ["-r", "--resume", "--continue", "--connect"],
  },
  gemini: {
    name: "Gemini CLI",
    fresh: "--session-id",
    resume: "--resume",
    others: ["-r", "--session-file"],
  },
  opencode: { name: "OpenCode", resume: "--session", others: ["-s", "-c", "--continue"] },
  pi: {
    name: "Pi",
    fresh: "--session-id",
    resume: "--session-id",
    others: ["-r", "--resume", "-c", "--continue", "--session", "--fork", "--no-session"],
  },
  qwen: {
    name: "Qwen Code",
    fresh: "--session-id",
    resume: "--resume",
    others: ["-r", "-c", "--continue"],
  },
};

/** Product names that also find a bundled integration. */
export const bundledAliases: ReadonlyMap<string, string> = new Map([
  ["claude-code", "claude"],
  ["gemini-cli", "gemini"],
  ["qwen-code", "qwen"],
]);

export const bundledTemplates: readonly Template[] = Object.entries(agents).map(
  ([id, { name, args = [], fresh, resume, others }]) =>
    Schema.decodeSync(Template)({
      id,
      display_name: name,
      kind: "terminal-agent",
      agent_identity: { name: id, kind: id },
      launch: { command: [id, ...args] },
      flags: bundledFlags[id],
      session_identity: {
        native_env: `PHUX_${id.toUpperCase()}_SESSION_ID`,
        fresh_args: fresh ? [fresh, identityPlaceholder] : [],
        resume_args: [resume, identityPlaceholder],
        session_flags: [...(fresh ? [fresh] : []), resume, ...others],
      },
    }),
);
