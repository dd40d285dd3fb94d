export type Environment = Readonly<Record<string, string>>;

// These variables mean "running inside X". They would be false in a pane, and agents that
// see their own marker refuse to start or stop saving their history. Settings are not listed.
const outerIdentityPattern = new RegExp(
  `^(${[
    "PHUX_(TERMINAL_ID|SOCKET)",
    "TMUX(_PANE)?|STY|WINDOW|ZELLIJ(_(SESSION_NAME|PANE_ID))?|TTY7_(PANE|WS)|HERDR_(ENV|.*_ID|SOCKET.*)",
    "TERM|TERM_(PROGRAM|PROGRAM_VERSION|SESSION_ID)|TERMCAP|COLUMNS|LINES|WINDOWID|COLORFGBG",
    "LC_TERMINAL(_VERSION)?|ITERM_(SESSION_ID|PROFILE)|VTE_VERSION|WT_(SESSION|PROFILE_ID)",
    "KITTY_(WINDOW_ID|PID|LISTEN_ON|PUBLIC_KEY|SHELL_INTEGRATION)|WEZTERM_(PANE|UNIX_SOCKET)",
    "(GHOSTTY|KONSOLE|ALACRITTY|GNOME_TERMINAL)_.*|TERMINAL_EMULATOR|INSIDE_EMACS|NVIM|VIM_TERMINAL",
    "XTERM_(VERSION|SHELL|LOCALE)|TERM_FEATURES|TERMINAL_(NAME|VERSION_STRING)|MLTERM|TERMINOLOGY",
    "TERMINATOR_(UUID|DBUS_.*)|TILIX_ID|WEZTERM_EXECUTABLE(_DIR)?|WARP_(IS_LOCAL_.*|SESSION_ID)",
    "NVIM_LISTEN_ADDRESS|VIM_SERVERNAME|ZED_TERM|EMACS_VTERM_PATH",
    "VSCODE_(INJECTION|SHELL_INTEGRATION|NONCE)|SSH_TTY|GPG_TTY|SHLVL|OLDPWD|_",
    "CLAUDECODE|CLAUDE_(PID|PROJECT_DIR|ENV_FILE)|CLAUDE_AGENT_SDK_VERSION",
    "CLAUDE_CODE_(ENTRYPOINT|EXECPATH|SSE_PORT|CHILD_SESSION|SESSION_ID|MESSAGING_.*)",
    "CODEX_(SANDBOX.*|THREAD_ID|SESSION_ID|CI|MANAGED_BY_.*)|GEMINI_CLI(_NO_RELAUNCH)?|QWEN_CODE",
    "OPENCODE(_PID)?|COPILOT_CLI|PI_CODING_AGENT|CURSOR_(AGENT|TRACE_ID)|AI_AGENT",
  ].join("|")})$`,
);

const omitVariables = (env: NodeJS.ProcessEnv, isOmitted: (name: string) => boolean): Environment =>
  Object.fromEntries(
    Object.entries(env).filter(([name, value]) => value !== undefined && !isOmitted(name)),
  ) as Environment;

/** `env` without the variables that identify an outer terminal, multiplexer or agent. */
export const omitOuterIdentity = (env: NodeJS.ProcessEnv): Environment =>
  omitVariables(env, (name) => outerIdentityPattern.test(name));

// git exports these to aliases and hooks. They bind a command to one repository, in any directory.
const gitContextPattern = new RegExp(
  `^GIT_(${[
    "DIR|COMMON_DIR|(IMPLICIT_)?WORK_TREE|(INDEX|GRAFT|SHALLOW)_FILE|(INTERNAL_SUPER_)?PREFIX",
    "OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|NAMESPACE|REFLOG_ACTION",
  ].join("|")})$`,
);

/** `env` without the variables that tie git to the caller's repository, or to its commit. */
export function omitGitContext(env: NodeJS.ProcessEnv): Environment {
  // A commit hook also gets that commit's author and date, and `:` as its editor.
  const isCommitHook = env.GIT_INDEX_FILE !== undefined && env.GIT_AUTHOR_DATE !== undefined;
  const isCommitVariable = (name: string): boolean =>
    name.startsWith("GIT_AUTHOR_") || (name === "GIT_EDITOR" && env[name] === ":");
  return omitVariables(
    env,
    (name) => gitContextPattern.test(name) || (isCommitHook && isCommitVariable(name)),
  );
}
