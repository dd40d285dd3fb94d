import type { PartialRun } from "@phux/protocol/operations/run";
import type { PhuxError } from "@phux/protocol/PhuxError";
import { sanitizeForTerminal } from "../../output/Text.ts";
import * as shared from "../../parser/SharedArguments.ts";
import * as values from "../../parser/Values.ts";
import { defineVerb } from "../Verb.ts";

const run = defineVerb({
  path: "run",
  summary: "Run a command in a pane's shell, print its output, and exit with its status.",
  details: [
    "The shell keeps its working directory and variables between runs. On a timeout, phux " +
      "prints the output so far and exits 125, and the command keeps running.",
  ],
  positionals: {
    target: shared.target,
    command: {
      description: "The shell command. Words are joined with spaces.",
      value: values.defineText("COMMAND"),
      rest: "trailing",
    },
  },
  flags: {
    timeout: shared.createTimeoutFlag("The timeout. Default: 600; 0 disables it."),
    force: {
      description:
        "Send the command even if the foreground process is not an idle shell, such as ssh.",
    },
  },
  operations: ["run"],
  examples: ["phux run work 'make test'", "phux run --json --timeout 30 @3 git status"],
  json: { schemas: ["run"], version: null },
  async run({ target, command, timeout, force }, cli) {
    const timeout_ms = await cli.connectWithTimeout(timeout, 125);
    const document = await cli
      .call("run", {
        target,
        command: command.join(" "),
        timeout_ms,
        force,
      })
      .catch(async (error: PhuxError) => {
        const partial = error.document as PartialRun | undefined;
        if (!partial) throw error;
        // A document on stdout means that the command has ended, so this one goes in the error.
        if (cli.isJson) cli.stderrTrailer = { document: partial };
        else
          await cli.printReply({
            document: undefined as never,
            formatText: () => sanitizeForTerminal(partial.output),
          });
        throw error.with({ document: undefined });
      });
    const { exit_code, output, truncated } = document;
    if (truncated && !cli.isJson) cli.printWarning("only the end of the output was kept");
    const exitCode = exit_code >= 0 && exit_code <= 255 ? exit_code : 255;
    return { document, formatText: () => sanitizeForTerminal(output), exitCode };
  },
});

export const verbs = [run];
