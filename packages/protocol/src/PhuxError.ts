// Kept free of Schema, so that the CLI and the SDK can start without loading it.

const helpRemedy = "see `phux --help`";
const logRemedy = "see `phux server logs`";
const listPanesRemedy = "list panes with `phux pane ls`";
const treeRemedy = "see the layout with `phux tree`";

/** Each code's exit status and default remedy. */
export const errorCodes = {
  usage: [2, helpRemedy],
  invalid_argument: [2, helpRemedy],
  invalid_config: [2, "correct the file, or move it away to use the defaults"],
  invalid_frame: [2, "see spec/wire.md for the format"],
  invalid_selector: [2, "use @N, NAME, NAME:WINDOW.PANE, #TAG, %AGENT, ^KEY or ."],
  invalid_cursor: [2, "pass the cursor that an earlier `phux watch` printed"],
  invalid_pattern: [2, "use RE2 syntax, which has no look-around or back-references"],
  invalid_ratio: [2, "give a ratio strictly between 0 and 1"],
  invalid_grant: [2, "write RIGHT[,RIGHT...]@SCOPE, such as inventory,observe@session:KEY"],
  invalid_key_spec: [2, "see `phux send-keys --help` for key names"],
  invalid_session_name: [2, "choose another name"],
  invalid_position: [2, "pass a recent `position` from send-keys, paste or snapshot on this pane"],
  unknown_event_name: [2, "see `phux watch --help` for event names"],
  limit_exceeded: [2, "see docs/reference/limits.md"],
  permission_denied: [2, "connect with a grant that has this right"],
  unsupported_server: [2, "run `phux server restart`, so that the server matches this phux"],

  no_server: [1, "start one with `phux server start`, or create a session with `phux new`"],
  server_disconnected: [1, "check `phux status`"],
  server_unresponsive: [1, "the server may be stopped or overloaded; try again"],
  transport: [1, "check the socket path and its permissions"],
  unsafe_socket: [1, "remove that directory, or choose another path with --socket"],
  state_unreadable: [1, "reinstall the running version, or run `phux server restart --hard`"],
  host_too_old: [1, "run `phux server restart --hard`, then `phux restore`"],
  build_missing: [1, "run `phux server restart` with the current phux; panes keep running"],
  native_module_failed: [
    1,
    "phux needs macOS, or Linux with glibc 2.34 or later; there, reinstall it",
  ],
  server_error: [1, logRemedy],
  store_failure: [1, "free some disk space, or move a damaged store away"],
  io: [1, "check the path and its permissions"],
  cancelled: [1, "repeat the call if you still need it"],
  timed_out: [124, "look at the pane with `phux snapshot`, or allow more time"],
  outcome_unknown: [1, "check what happened before trying again"],

  no_such_target: [1, listPanesRemedy],
  selector_not_single: [2, "name one pane, as @N"],
  selector_miss: [2, listPanesRemedy],
  wrong_resource_kind: [2, listPanesRemedy],
  satellite_target: [2, "run the command on that machine"],
  session_exists: [1, "choose another name, or end that session with `phux kill`"],
  name_taken: [2, "choose another name"],
  spawn_failed: [1, "check the command and the directory"],
  pane_closed: [1, "keep a pane readable after it exits with `phux spawn --retain`"],
  pane_ended: [1, "start it again with `phux relaunch`, or remove it with `phux rm`"],
  emulator_failed: [1, "the program still runs on a blank screen; ask it to redraw"],

  cross_session: [2, "use `phux move-pane` to cross sessions"],
  same_pane: [2, "name two different panes"],
  pane_not_in_layout: [2, "a pane started by `phux exec` is not in a session"],
  pane_already_in_layout: [2, "use `phux move-pane`"],
  layout_rejected: [2, treeRemedy],

  input_not_written: [1, "nothing was written, so it is safe to try again"],
  output_lost: [1, "start the wait sooner, raise `history-limit`, or use `phux run`"],
  input_incomplete: [1, "look at the pane before sending the rest"],
  input_too_large: [2, "put the content in a file, and have the program read it"],
  canonical_limit_exceeded: [2, "send shorter lines, or pipe the data through `phux exec`"],
  unsafe_paste: [2, "omit --untrusted if you trust the text"],
  delivery_unknown: [1, "inspect the pane before you send the input again"],

  agent_pane_not_available: [2, "wait with `phux wait --free`, or pass --force"],
  run_timed_out: [
    125,
    "follow it with `phux wait --free`, or stop it with `phux send-keys TARGET C-c`",
  ],
  run_not_started: [1, "look at the pane with `phux snapshot`"],
  run_status_unknown: [1, "look at the pane with `phux snapshot`"],

  registry: [1, "see what is configured with `phux plugin list` or `phux host ls`"],
  unknown_integration: [1, "list integrations with `phux launch --list`"],
  ambiguous_integration: [2, "choose one with --integration, or disable the other plugin"],
  unsupported_agent_kind: [2, "list kinds with `phux launch --list`"],
  invalid_launch_argv: [2, "correct the arguments or the integration's template"],

  server_owned_key: [2, "choose a key of your own, outside `phux.`"],
  no_such_key: [1, "list keys with `phux meta ls`"],

  unauthorized: [2, "connect with a grant that has this right"],
  not_found: [1, "list session keys with `phux ls --json`"],
  stale: [1, "read the anchor again with `phux resource show`"],
  conflict: [1, "read the current state with `phux resource show`"],
  duplicate_operation: [1, "use a new idempotency key for a different request"],
  unsupported: [2, "run `phux server restart`, so that the server matches this phux"],
  receipt_not_retained: [1, "look for the pane in `phux pane ls` before creating it again"],
  not_empty: [1, "end the session and its panes with `phux kill`"],
  execution_uncertain: [1, "release it with `phux kill`"],

  no_agent_record: [2, "list agents with `phux agent list`"],
  agent_mismatch: [2, "see the pane's agent with `phux agent show`"],
  agent_departed: [1, "look at the pane with `phux snapshot`"],
  agent_blocked: [2, "see the question with `phux agent show`, and use `phux agent answer`"],
  agent_busy: [2, "pass --queue, or stop it with `phux agent interrupt`"],
  agent_not_ready: [2, "look at the pane with `phux snapshot`"],
  agent_has_draft: [2, "submit or clear the draft in the pane first"],
  agent_not_recognized: [2, "declare its state with `phux agent set`, or report it by OSC 7501"],
  report_ignored: [1, "see which evidence takes precedence with `phux agent explain`"],
  not_submitted: [1, "look at the pane with `phux snapshot` before prompting again"],
  not_interrupted: [1, "look at the pane with `phux snapshot`"],
  no_such_turn: [1, "pass a recent turn id from `phux agent prompt`"],
  invalid_question: [2, "see `phux ask --help`"],
  no_active_ask: [2, "see what the pane shows with `phux agent show`"],
  ask_unidentified: [2, "answer it with `phux agent send-keys`"],
  ask_stale: [2, "read the current question with `phux agent show`"],
  answer_choice_out_of_range: [2, "see the choices with `phux agent show`"],
  answer_not_suggested: [2, "pick a suggestion, or pass --allow-unlisted"],
  invalid_agent_name: [2, "use up to 32 of a-z, 0-9, _ and -, starting with a letter"],
  target_not_shell: [2, "choose a pane that is at its shell's prompt, or pass --force"],
  agent_start_timeout: [124, "look at the pane with `phux snapshot`"],
  agent_detection_unavailable: [2, "pass --no-wait, or add a manifest for that kind"],
  agent_name_conflict: [2, "choose another name"],
  agent_kind_mismatch: [1, "see the pane's agent with `phux agent show`"],
  capture_unreadable: [1, "check the path and its permissions"],
  capture_invalid: [
    1,
    "give the output of `phux snapshot --json`, or plain text with one row per line",
  ],
  unknown_agent_kind: [2, "give one of the kinds that have a manifest"],
  no_agent_session: [2, "open one with `phux agent session open`"],
  not_producer: [2, "run it on the machine that has the pane"],
  record_invalid: [2, "see `phux agent emit --help`"],
  overflow: [2, "send less data in each record"],

  confirmation_required: [2, "confirm with the user, then pass confirm: true"],
  not_a_terminal: [2, "run it in a terminal, or use `phux new --json` from a script"],
  nested_attach: [2, "switch sessions from the attached client, or set PHUX_ALLOW_NESTED=1"],
  invalid_cast: [1, "give an asciicast file of version 2 or 3"],
  render_failed: [1, "render the cast again with `phux rec --from`"],
  invalid_archive: [1, "give a file that `phux workspace save` wrote"],
  workspace: [1, "check the repository with `git status`"],

  partial_view: [1, "list the satellites' links with `phux host ls`"],
  unknown_host: [1, "list hosts with `phux host ls`"],
  host_unreachable: [1, "check that `ssh` connects to it without prompting"],
  remote_phux_missing: [1, "install phux there, on the PATH of a non-interactive shell"],
} as const satisfies Record<string, readonly [exitCode: number, remedy: string]>;

export type ErrorCode = keyof typeof errorCodes;

export const outcomes = ["not_sent", "refused", "committed", "unknown"] as const;
export type Outcome = (typeof outcomes)[number];

export interface ErrorDetails {
  readonly remedy?: string;
  readonly exit_code?: number;
  /** Whether a request with side effects took effect. */
  readonly outcome?: Outcome;
  readonly idempotency_key?: string;
  /** The number of bytes of an incomplete input that reached the pane. */
  readonly bytes_written?: number;
  /** The partial result, such as the screen when a wait timed out. */
  readonly document?: unknown;
}

type RequestEffects = Pick<ErrorDetails, "outcome" | "idempotency_key" | "bytes_written">;

export interface ErrorJson {
  readonly schema_version: 1;
  readonly error: { readonly code: ErrorCode; readonly message: string } & RequestEffects;
  readonly remedy: string;
  readonly exit_code: number;
}

/** The only error type of phux. Branch on `code`, and on `outcome` before repeating a request. */
export class PhuxError extends Error {
  readonly _tag = "PhuxError";
  override readonly name = "PhuxError";
  readonly code: ErrorCode;
  readonly remedy: string;
  readonly exit_code: number;
  readonly outcome: Outcome | undefined;
  readonly idempotency_key: string | undefined;
  readonly bytes_written: number | undefined;
  readonly document: unknown;

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(message);
    this.code = code;
    this.exit_code = details.exit_code ?? errorCodes[code][0];
    this.remedy = details.remedy ?? errorCodes[code][1];
    this.outcome = details.outcome;
    this.idempotency_key = details.idempotency_key;
    this.bytes_written = details.bytes_written;
    this.document = details.document;
  }

  static fromJson(json: ErrorJson, document?: unknown): PhuxError {
    const { code, message, ...effects } = json.error;
    const { remedy, exit_code } = json;
    return new PhuxError(code, message, { ...effects, remedy, exit_code, document });
  }

  /** Copies this error with `details` merged in, and optionally with another `code`. */
  with(details: ErrorDetails, code: ErrorCode = this.code): PhuxError {
    const { remedy, outcome, idempotency_key, bytes_written, document } = this;
    const exit_code = code === this.code ? this.exit_code : undefined;
    const currentDetails = { remedy, exit_code, outcome, idempotency_key, bytes_written, document };
    return new PhuxError(code, this.message, { ...currentDetails, ...details });
  }

  toJSON(): ErrorJson {
    const { code, message, outcome, idempotency_key, bytes_written, remedy, exit_code } = this;
    const error = { code, message, outcome, idempotency_key, bytes_written };
    return { schema_version: 1, error, remedy, exit_code };
  }
}

export const getErrorMessage = (cause: unknown): string =>
  cause instanceof Error ? cause.message : String(cause);

/** The code of a failed system call, such as `ENOENT`. */
export const getErrnoCode = (cause: unknown): string | undefined =>
  (cause as NodeJS.ErrnoException | undefined)?.code;

/** Converts any thrown value: a system error becomes `io`, and anything else `server_error`. */
export function toPhuxError(cause: unknown): PhuxError {
  if (cause instanceof PhuxError) return cause;
  if (/^E[A-Z]+$/.test(getErrnoCode(cause) ?? ""))
    return new PhuxError("io", getErrorMessage(cause));
  return new PhuxError("server_error", `internal error: ${getErrorMessage(cause)}`, {
    remedy: "this is a bug in phux; please report it with the command that you ran",
  });
}
