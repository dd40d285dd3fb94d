import { once } from "node:events";
import { constants } from "node:os";
import type { ExecOptions, Pane } from "@phux/client";
import { limits } from "@phux/protocol/Limits";
import { OutputTail } from "@phux/runtime/OutputTail";
import type { Context } from "../../Context.ts";
import { writeStdout } from "../../output/Stdio.ts";
import * as shared from "../../parser/SharedArguments.ts";
import * as values from "../../parser/Values.ts";
import { createInterruptSignal } from "../../terminal/InterruptSignal.ts";
import { enterRawMode, leaveRawMode } from "../../terminal/RawMode.ts";
import { defineVerb } from "../Verb.ts";

function getTerminalSize(): { cols: number; rows: number } | undefined {
  const cols = Math.min(process.stdout.columns, limits.gridSide);
  const rows = Math.min(process.stdout.rows, limits.gridSide);
  return cols > 0 && rows > 0 ? { cols, rows } : undefined;
}

/** Returns the options that connect the command to this process's standard streams. */
function getStdioOptions(cli: Context, hasFixedSize: boolean): ExecOptions {
  const { stdin, stdout } = process;
  // Read keyboard input only if the command owns the screen, since a pager or the shell may need
  // it.
  const pipedStdin = stdin.isTTY ? undefined : stdin;
  if (!stdout.isTTY || cli.isJson || cli.isQuiet) return { stdin: pipedStdin };

  const onStart = (pane: Pane): void => {
    if (!pipedStdin) enterRawMode();
    stdout.on("resize", () => {
      const size = getTerminalSize();
      if (size && !hasFixedSize) pane.resize(size).catch(() => {});
    });
  };
  return { stdin, terminal: pipedStdin ? "output" : "interactive", onStart, ...getTerminalSize() };
}

const exec = defineVerb({
  path: "exec",
  summary: "Run a command in a new pane, stream its output, and exit with its status.",
  details: [
    "Piped input is forwarded byte for byte. With piped output, lines end in LF and pagers " +
      "are disabled. If a signal terminates the command, the exit code is 128 plus the signal " +
      "number.",
    "Interrupting phux terminates the pane, unless --keep is set. A server is started if needed.",
  ],
  positionals: {
    command: {
      description: "The program and its arguments, run without a shell.",
      value: values.defineText("COMMAND"),
      rest: "trailing",
    },
  },
  flags: {
    keep: {
      description: "Add the pane to a session, and keep it readable after the command exits.",
    },
    session: {
      short: "s",
      description: "The session for --keep. Default: the calling pane's, or else the focused one.",
      value: values.defineSelector("SESSION"),
    },
    ...shared.launchFlags,
  },
  requires: { session: "keep" },
  operations: ["exec.start", "exec.read", "exec.write", "exec.hold", "exec.release"],
  examples: ["phux exec -- git log --oneline -3", "echo hello | phux exec --json -- wc -c"],
  json: { schemas: ["exec"] },
  async run(args, cli) {
    const { keep, session } = args;
    const { command: _, ...launch } = shared.getLaunchInput(args);
    const phux = await cli.connect({ start: true });
    const signal = createInterruptSignal();
    const tail = new OutputTail();

    // A write that blocks on a stalled reader must not delay an interrupt.
    let resolvePendingWrite = (): void => {};
    void once(signal, "abort").then(() => resolvePendingWrite());
    const writeChunk = (chunk: Buffer): Promise<void> =>
      new Promise((resolve, reject) => {
        resolvePendingWrite = resolve;
        writeStdout(chunk).then(resolve, reject);
        if (signal.aborted) resolve();
      });

    try {
      const { output: _, ...result } = await phux
        .exec(args.command, {
          ...getStdioOptions(cli, args.size !== undefined),
          ...launch,
          keep,
          session,
          signal,
          onNotice: cli.printWarning,
          onOutput: cli.isQuiet
            ? () => {}
            : cli.isJson
              ? (chunk) => tail.appendChunk(chunk)
              : writeChunk,
        })
        .finally(leaveRawMode);
      if (keep && !cli.isJson && !cli.isQuiet) cli.printWarning(`kept as ${result.terminal}`);
      return {
        document: { schema_version: 1, ...result, kept: Boolean(keep), ...tail.readOutput() },
        exitCode: result.exit_code,
      };
    } catch (error) {
      if (!signal.aborted) throw error;
      return { exitCode: 128 + constants.signals[signal.reason as NodeJS.Signals] };
    }
  },
});

export const verbs = [exec];
