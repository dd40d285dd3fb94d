import { limits } from "@phux/protocol/Limits";
import { getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";
import { tokenizeRegex } from "@phux/protocol/RegexSyntax";
import { formatExit, sanitizeForTerminal } from "../../output/Text.ts";
import * as shared from "../../parser/SharedArguments.ts";
import * as values from "../../parser/Values.ts";
import { defineVerb } from "../Verb.ts";

async function checkPattern(pattern: string): Promise<void> {
  if (pattern.length > limits.patternLength) {
    throw new PhuxError(
      "limit_exceeded",
      `--regex has ${pattern.length} characters, over the limit of ${limits.patternLength}`,
    );
  }
  tokenizeRegex(pattern);
  const { RE2JS } = await import("re2js");
  try {
    RE2JS.compile(pattern);
  } catch (cause) {
    throw new PhuxError("invalid_pattern", getErrorMessage(cause));
  }
}

const wait = defineVerb({
  path: "wait",
  summary: "Wait until a pane prints matching text, becomes idle, returns to its prompt, or exits.",
  details: [
    "Text is matched within one logical line, regardless of wrapping, and typed input is " +
      "excluded. Without a condition, the wait ends when the pane is idle. The exit code is " +
      "124 on a timeout, and 1 if the pane closes first or output was discarded unsearched; " +
      "--json prints the last screen in each case.",
  ],
  positionals: { target: shared.optionalTarget },
  flags: {
    until: { description: "Wait for this text.", value: values.defineNonEmptyText("TEXT") },
    regex: {
      description: "Wait for this RE2 pattern. \\w and \\s match Unicode; \\d and \\b only ASCII.",
      value: values.defineNonEmptyText("PATTERN"),
    },
    idle: {
      description: "How long the text must be unchanged for the pane to be idle. Default: 500.",
      value: values.milliseconds,
    },
    free: { description: "Wait until the shell is back at its prompt." },
    exit: { description: "Wait until the pane's program exits." },
    since: {
      description: "Match only output after this `position` from send-keys, paste or snapshot.",
      value: values.defineInteger("POSITION"),
    },
    tail: {
      description:
        "Search the last N lines, including scrollback. No value means 80; 0 means 10,000.",
      value: values.defineInteger("N"),
      implicitValue: "80",
    },
    "include-input": { description: "Match typed input too." },
    "output-only": { description: "Skip whole lines that the shell marked as input." },
    timeout: shared.createTimeoutFlag("The timeout. 0 checks once. Default: no timeout."),
  },
  exclusive: [
    ["until", "regex", "free", "exit"],
    ["include-input", "output-only"],
  ],
  operations: ["wait"],
  examples: ["phux wait work --until listening --timeout 30", "phux wait @3 --free"],
  json: { schemas: ["wait"], version: 3 },
  async run(args, cli) {
    const { target, until, regex, free, exit, since, tail } = args;
    if (regex !== undefined) await checkPattern(regex);
    const document = await cli.call("wait", {
      target,
      until,
      regex,
      free,
      exit,
      since,
      tail,
      idle_ms: args.idle,
      include_input: args["include-input"],
      output_only: args["output-only"],
      timeout_ms: await cli.connectWithTimeout(args.timeout),
    });
    const exitText = document.exit ? formatExit(document.exit) : "";
    return { document, formatText: () => sanitizeForTerminal(document.match ?? exitText) };
  },
});

export const verbs = [wait];
