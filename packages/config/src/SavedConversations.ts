// Claude, Gemini and Qwen save a conversation at its first prompt, and exit if asked to resume one
// that they have not saved.
import { existsSync, globSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

interface ConversationFiles {
  getDirectory(env: NodeJS.ProcessEnv, home: string): string;
  getPattern(id: string): string;
  hasPrompt?(file: string): boolean;
}

/** A larger Gemini file has more than its initial context. */
const maxContextBytes = 1024 * 1024;

const filesByIntegration: Record<string, ConversationFiles> = {
  claude: {
    getDirectory: (env, home) => env.CLAUDE_CONFIG_DIR || join(home, ".claude"),
    getPattern: (id) => `projects/*/${id}.jsonl`,
  },
  gemini: {
    getDirectory: (env, home) => join(env.GEMINI_CLI_HOME || home, ".gemini"),
    getPattern: (id) => `tmp/*/chats/session-*-${id.slice(0, 8)}.json*`,
    // Gemini creates the file at start-up, with its context as a message from the user.
    hasPrompt: (file) =>
      statSync(file).size > maxContextBytes ||
      /"type": ?"(gemini"|user"(?!,"content":\[\{"text":"<session_context>))/.test(
        readFileSync(file, "utf8"),
      ),
  },
  qwen: {
    getDirectory: (env, home) => env.QWEN_RUNTIME_DIR || env.QWEN_HOME || join(home, ".qwen"),
    getPattern: (id) => `projects/*/chats/**/${id}.jsonl`,
  },
};

/** Whether a bundled agent, run with `env`, has not saved conversation `id`. False if unknown. */
export function isConversationMissing(
  integration: string,
  id: string,
  env: NodeJS.ProcessEnv,
): boolean {
  const files = filesByIntegration[integration];
  if (!files || !/^[\da-f-]{36}$/.test(id)) return false;
  const cwd = files.getDirectory(env, env.HOME ?? homedir());
  // Without this directory the agent keeps its files elsewhere, as it does in a container.
  if (!existsSync(cwd)) return false;
  try {
    return !globSync(files.getPattern(id), { cwd }).some(
      (name) => files.hasPrompt?.(join(cwd, name)) ?? true,
    );
  } catch {
    return false;
  }
}
