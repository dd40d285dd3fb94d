const KiB = 1024;
const MiB = 1024 * KiB;

/** Every stated limit. Input past one is refused before it has any effect. */
export const limits = {
  /** The first frame of a connection. */
  helloBytes: 64 * KiB,
  /** One request, or one message to `phux mcp`. */
  requestBytes: 48 * MiB,
  /** One reply. */
  replyBytes: 500 * MiB,
  /** Open requests on one connection. */
  concurrentRequests: 4096,
  /** Items that a stream may send ahead of its reader. */
  streamWindow: 256,
  /** Panes of one server. */
  panes: 1024,
  /** A pane's columns, and its rows. */
  gridSide: 1000,
  /** One paste, or one batch of keys. */
  inputBytes: 16 * MiB,
  /** The command of a `run`. */
  commandBytes: 128 * KiB,
  /** The output of `run` and `exec --json`. Longer output is truncated to its end. */
  runOutputBytes: 32 * MiB,
  /** The characters of a wait's text or pattern. */
  patternLength: 4096,
  /** The size of a wait's pattern once its repeat counts and Unicode classes are expanded. */
  regexInstructions: 4096,
  /** The rows that `--tail` reads. A larger number is clamped. */
  tailRows: 10_000,
  /** A name, a tag or a metadata key. */
  nameBytes: 256,
  /** The words of a new pane's command. */
  argvItems: 4096,
  /** Tags on one pane. */
  tagsPerPane: 256,
  /** One metadata value. */
  metadataValueBytes: 256 * KiB,
  /** Keys of one pane, of one session, or of the global scope. */
  metadataKeysPerScope: 1024,
  /** All metadata of a server. */
  metadataTotalBytes: 256 * MiB,
  /** The nesting depth of splits. */
  layoutDepth: 64,
  /** The stored layout of one session. */
  arrangementBytes: 256 * KiB,
  /** How long a pane stays readable after its program exits. */
  retainSeconds: 86_400,
  /** Grants on one connection. */
  grants: 64,
  /** The JSON of one MCP result. A longer result is truncated to its end. */
  mcpResultCharacters: 20_000,
  /** The long MCP results kept for `phux_more`. The oldest are evicted first. */
  mcpKeptCharacters: 64_000_000,
  /** The calls that `phux_operation_status` reports. */
  mcpLedgerEntries: 100,
  /** The `timeout_secs` of an MCP tool. */
  mcpWaitSeconds: 3600,
  /** Receipts of `terminal create`. The oldest are evicted. */
  receipts: 10_000,
  /** How long a receipt is kept. */
  receiptAgeMs: 86_400_000,
  /** One prompt to an agent. */
  promptBytes: MiB,
  /** One answer to an agent's question. */
  answerBytes: 4 * KiB,
  /** The data of one record of an agent session. */
  agentRecordBytes: 16 * KiB,
  /** Turns of all panes together. The oldest are evicted. */
  turns: 4096,
  /** The total size of the stored turns. */
  turnTotalBytes: 64 * MiB,
  /** One reply of `agent read`. A longer reply is truncated to its end. */
  agentReplyBytes: 4 * MiB,
  /** The config, a plugin manifest or an integration template. */
  configFileBytes: MiB,
  /** A workspace archive. */
  archiveBytes: 16 * MiB,
  /** Sessions in a workspace archive. */
  archiveSessions: 4096,
  /** Each of a plugin action's two output streams. */
  actionOutputBytes: 16 * MiB,
  /** Hooks that run at once. Others queue. */
  concurrentHooks: 8,
  /** Hooks that wait to run. */
  queuedHooks: 4096,
  /** How long a hook may run. */
  hookMs: 30_000,
  /** Columns times rows of a screen that is drawn as a PNG, GIF or APNG. */
  pictureCells: 100_000,
  /** One line of an asciicast file. The file itself may be of any length. */
  castLineBytes: 64 * MiB,
  /** The largest time in an asciicast file: a year. */
  castSeconds: 31_536_000,
  /** How far a recorder may fall behind its pane before it skips to the current screen. */
  recordingBacklogBytes: 64 * MiB,
  /** A socket's path. This is the limit of macOS, which is lower than Linux's. */
  socketPathBytes: 103,
} as const;
