import type { Input, Output } from "@phux/protocol/Catalog";
import { toExitCode } from "@phux/protocol/ExitCode";
import { PhuxError } from "@phux/protocol/PhuxError";
import { createHexId } from "@phux/runtime/Ids";
import { Pane } from "./Pane.ts";
import { type CallOptions, maxLinkLosses } from "./PendingRequest.ts";
import { type Options, Requests } from "./Requests.ts";

/** The options of `Phux.exec`. */
export interface ExecOptions extends Options<
  "exec.start",
  "command" | "stdin" | "no_pager" | "start_key" | "retry_host"
> {
  /** The command's standard input, byte for byte. Without it, the command reads its terminal. */
  readonly stdin?: string | Uint8Array | AsyncIterable<Uint8Array | string>;
  /**
   * Receives each chunk in place of `output`. A returned promise pauses reading until it resolves.
   */
  readonly onOutput?: (chunk: Buffer) => unknown;
  /** Receives the command's pane once the command has started. */
  readonly onStart?: (pane: Pane) => void;
  /**
   * Set this if the output goes to a real terminal: lines keep their CRLF, and pagers may start.
   * With `interactive`, `stdin` carries that terminal's keys and its replies to the command's
   * queries.
   */
  readonly terminal?: "output" | "interactive";
}

/** The result of `Phux.exec`. */
export interface ExecResult {
  /** The selector of the pane that ran the command, such as `@7`. */
  readonly terminal: string;
  readonly terminal_id: number;
  /** The exit status, or 128 plus the signal's number if a signal ended the command. */
  readonly exit_code: number;
  /** The number of the signal that ended the command, or null. */
  readonly signal: number | null;
  /** Standard output and error as the terminal received them. Empty with `onOutput`. */
  readonly output: string;
}

const maxWriteBytes = 256 * 1024;
const carriageReturn = 0x0d;

export async function execCommand(
  callerRequests: Requests,
  command: readonly string[],
  options: ExecOptions,
): Promise<ExecResult> {
  const { stdin, onOutput, onStart, terminal, signal, onNotice, ...launchOptions } = options;
  const finishController = new AbortController();
  const requests = callerRequests.withSignal(signal).withSignal(finishController.signal);
  const mode = terminal === "interactive" ? "viewer" : stdin === undefined ? "terminal" : "pipe";
  const { terminal: target, terminal_id } = await startCommandOnce(
    requests,
    { ...launchOptions, command, stdin: mode, no_pager: !terminal },
    { onNotice },
  );

  const outputChunks: Buffer[] = [];
  const emitOutput = onOutput ?? ((chunk: Buffer) => outputChunks.push(chunk));
  const readOutput = async (): Promise<ExecResult> => {
    const translateNewlines = terminal ? (chunk: Buffer) => chunk : createNewlineTranslator();
    for (let offset = 0; ;) {
      const { data, exit } = await requests.callOperation("exec.read", { target, offset });
      const raw = Buffer.from(data, "base64");
      offset += raw.length;
      const chunk = translateNewlines(raw, exit !== null);
      if (chunk.length > 0) await emitOutput(chunk);
      if (!exit) continue;
      const output = Buffer.concat(outputChunks).toString();
      const exit_code = toExitCode(exit.status, exit.signal);
      return { terminal: target, terminal_id, exit_code, signal: exit.signal, output };
    }
  };

  try {
    onStart?.(new Pane(callerRequests, target));
    // While `onOutput` blocks, this request alone makes the connection follow a server restart.
    if (onOutput) requests.callOperation("exec.hold", { target }).catch(() => {});
    const outputResult = readOutput();
    const inputResult = stdin === undefined ? outputResult : writeStdin(requests, target, stdin);
    return await Promise.race([outputResult, inputResult.then(() => outputResult)]);
  } catch (error) {
    // The failed request's own outcome, such as `not_sent`, says nothing about the command.
    throw error instanceof PhuxError ? error.with({ outcome: "committed" }) : error;
  } finally {
    finishController.abort();
    // Send `exec.release` without the signals, because it must end the pane after an abort too.
    await new Requests(callerRequests.connection)
      .callOperation("exec.release", { target })
      .catch(() => {});
  }
}

/** Sends `exec.start`, and retries with the same key if the connection lost the reply. */
async function startCommandOnce(
  requests: Requests,
  input: Input<"exec.start">,
  options: CallOptions,
): Promise<Output<"exec.start">> {
  const { connection } = requests;
  // A server without `exec.hold` also rejects `start_key`.
  if (!Object.hasOwn(connection.welcome.operations, "exec.hold"))
    return requests.callOperation("exec.start", input, options);
  const start_key = createHexId();
  let retry_host: string | undefined;
  let lostReplyError: PhuxError | undefined;
  for (let attempt = 1; ; attempt++) {
    try {
      return await requests.callOperation(
        "exec.start",
        { ...input, start_key, retry_host },
        options,
      );
    } catch (error) {
      if (!(error instanceof PhuxError)) throw error;
      if (error.code === "outcome_unknown" && attempt < maxLinkLosses) {
        lostReplyError ??= error;
        retry_host ??= connection.welcome.host;
      } else if (!lostReplyError || error.code === "spawn_failed") throw error;
      else throw error.code === "cancelled" ? lostReplyError.with({}, "cancelled") : lostReplyError;
    }
  }
}

async function writeStdin(
  requests: Requests,
  target: string,
  source: NonNullable<ExecOptions["stdin"]>,
): Promise<void> {
  let offset = 0;
  const writeChunk = (bytes: Buffer, end: boolean): Promise<{ open: boolean }> => {
    const input = { target, offset, data: bytes.toString("base64"), end };
    offset += bytes.length;
    return requests.callOperation("exec.write", input);
  };
  const chunks = typeof source === "string" || source instanceof Uint8Array ? [source] : source;
  try {
    for await (const chunk of chunks) {
      const bytes = Buffer.from(chunk);
      for (let chunkOffset = 0; chunkOffset < bytes.length; chunkOffset += maxWriteBytes) {
        if (
          !(await writeChunk(bytes.subarray(chunkOffset, chunkOffset + maxWriteBytes), false)).open
        )
          return;
      }
    }
    await writeChunk(Buffer.alloc(0), true);
  } catch (error) {
    // If the pane was killed, `readOutput` reports its exit status.
    if (!(error instanceof PhuxError && error.code === "no_such_target")) throw error;
  }
}

/** Returns a function that converts CRLF back to LF. It buffers a CR at the end of a chunk. */
function createNewlineTranslator(): (chunk: Buffer, isLast: boolean) => Buffer {
  let pendingCarriageReturn = "";
  return (chunk, isLast) => {
    const text = pendingCarriageReturn + chunk.toString("latin1");
    pendingCarriageReturn = !isLast && chunk.at(-1) === carriageReturn ? "\r" : "";
    return Buffer.from(
      text.slice(0, text.length - pendingCarriageReturn.length).replaceAll("\r\n", "\n"),
      "latin1",
    );
  };
}
