// The flags of each bundled agent, from its `--help`, as the `[flags]` table of a template.
const splitWords = (text: string): string[] => text.trim().split(/\s+/);

export const bundledFlags: Record<string, object> = {
  claude: {
    switches: splitWords(`--allow-account-switch --allow-dangerously-skip-permissions --bare --brief
      --ax-screen-reader --chrome --no-chrome --dangerously-skip-permissions --ide --restricted
      --disable-slash-commands --exclude-dynamic-system-prompt-sections --safe-mode --tmux --verbose
      --strict-mcp-config -c --continue --no-session-persistence --fork-session -p --print`),
    values:
      splitWords(`--agent --agents --append-system-prompt --append-system-prompt-file -d --debug
      --autocompact --debug-file --effort --fallback-model --max-budget-usd --max-turns --model -n
      --name --permission-mode --permission-prompts --plugin-dir --plugin-url --prompt-suggestions
      --remote-control --remote-control-session-name-prefix --setting-sources --settings -w --worktree
      --system-prompt --system-prompt-file --system-prompt-snapshot --teammate-mode`),
    lists: splitWords(`--add-dir --allowedTools --allowed-tools --disallowedTools --disallowed-tools
      --betas --mcp-config --tools --file`),
    once: splitWords(
      "-p --print --fork-session --file --input-format --output-format --json-schema",
    ),
  },
  codex: {
    switches:
      splitWords(`--strict-config --oss --approve-for-me --full-auto --yolo --search --worktree
      --dangerously-bypass-approvals-and-sandbox --dangerously-bypass-hook-trust --no-alt-screen
      --no-daemon --last --all`),
    values: splitWords(`-c --config --enable --disable --remote --remote-auth-token-env -m --model
      --local-provider -p --profile -s --sandbox -C --cd --add-dir -a --ask-for-approval`),
    lists: ["-i", "--image"],
    once: ["-i", "--image", "--last", "--all"],
  },
  copilot: {
    once: splitWords("-i --interactive -p --prompt --attachment -n --name"),
    positional_prompt: false,
  },
  gemini: {
    switches:
      splitWords(`-d --debug --skip-trust -s --sandbox -y --yolo --screen-reader --raw-output
      --accept-raw-output-risk`),
    values: splitWords("-m --model -w --worktree --approval-mode"),
    lists: splitWords(`--policy --admin-policy --allowed-mcp-server-names --allowed-tools -e
      --extensions --include-directories`),
    once: splitWords("-p --prompt -i --prompt-interactive -o --output-format"),
  },
  opencode: {
    switches: ["-c", "--continue", "--fork"],
    once: ["--prompt", "--fork"],
    positional_prompt: false,
  },
  pi: {
    switches:
      splitWords(`--no-tools -nt --no-builtin-tools -nbt --no-extensions -ne --no-mcp --no-skills
      -ns --no-prompt-templates -np --no-themes --no-context-files -nc --verbose --approve -a
      --no-approve -na --offline -c --continue -r --resume --no-session -p --print`),
    values:
      splitWords(`--provider --model --api-key --system-prompt --append-system-prompt --session-dir
      --agent-dir --name -n --models --tools -t --exclude-tools -xt --thinking --extension -e --skill
      --prompt-template --theme --use-theme --tui-mode`),
    once: ["-p", "--print", "--mode"],
  },
  qwen: {
    switches:
      splitWords(`-d --debug --bare --safe-mode --insecure --chat-recording -s --sandbox -y --yolo
      --experimental-lsp --telemetry --openai-logging --screen-reader -c --continue --fork-session`),
    values:
      splitWords(`-m --model --proxy --system-prompt --append-system-prompt --output-style --channel
      --sandbox-image --approval-mode --mcp-config --openai-logging-dir --openai-api-key --auth-type
      --openai-base-url --worktree --max-session-turns --max-wall-time --max-tool-calls
      --max-subagent-depth`),
    lists: splitWords(`--fallback-model --allowed-mcp-server-names --allowed-tools -e --extensions
      --include-directories --add-dir --core-tools --exclude-tools --disabled-slash-commands`),
    once: splitWords("-p --prompt -i --prompt-interactive --fork-session -o --output-format"),
  },
};
