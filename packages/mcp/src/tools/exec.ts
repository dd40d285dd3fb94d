import { execDocuments } from "@phux/protocol/documents/exec";
import { optional } from "@phux/protocol/Fields";
import { PhuxError } from "@phux/protocol/PhuxError";
import { OutputTail } from "@phux/runtime/OutputTail";
import { toPrintable } from "@phux/runtime/Printable";
import * as Schema from "effect/Schema";
import {
  createTimeoutField,
  defaultCommandSecs,
  defineTool,
  deriveToolTraits,
  getInputFields,
} from "../Tool.ts";

const exec = defineTool({
  ...deriveToolTraits("exec.start"),
  name: "exec",
  description:
    "Run a program in a fresh pane, without a shell, and return its status and output. A timeout ends it, unless kept.",
  set: "panes",
  operations: ["exec.start", "exec.read", "exec.write", "exec.hold", "exec.release"],
  output: execDocuments.exec,
  fields: {
    ...getInputFields("exec.start", "stdin", "no_pager", "start_key", "retry_host"),
    stdin: optional(Schema.String),
    timeout_secs: createTimeoutField(`Default ${defaultCommandSecs}.`),
  },
  startsServer: true,
  async invokeTool({ command, stdin = "", timeout_secs = defaultCommandSecs, ...launch }, context) {
    const deadline = AbortSignal.timeout(Math.ceil(timeout_secs * 1000));
    const tail = new OutputTail();
    const kept = Boolean(launch.keep);
    let terminal: string | undefined;
    try {
      const result = await context.useServer((phux) =>
        phux.exec(command, {
          ...launch,
          stdin,
          signal: deadline,
          onNotice: context.onNotice,
          onStart: (pane) => (terminal = pane.terminal),
          onOutput(chunk) {
            tail.appendChunk(chunk);
            const line = chunk.subarray(-200).toString().trimEnd().split("\n").at(-1);
            if (line) context.reportProgress(toPrintable(line));
          },
        }),
      );
      return { schema_version: 1, ...result, kept, ...tail.readOutput() };
    } catch (error) {
      if (!(error instanceof PhuxError && error.code === "cancelled" && terminal)) throw error;
      const document = { terminal, kept, ...tail.readOutput() };
      const consequence = kept ? `keeps running in ${terminal}` : "was ended";
      if (!deadline.aborted)
        throw new PhuxError("cancelled", `the command ${consequence}`, { document });
      const remedy = "allow more time, or start it with phux_spawn";
      throw new PhuxError("timed_out", `the command timed out and ${consequence}`, {
        document,
        remedy,
      });
    }
  },
});

export const execTools = [exec];
