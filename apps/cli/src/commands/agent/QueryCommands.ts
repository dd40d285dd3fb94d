import { readFileSync } from "node:fs";
import { getAgentRulesDirectory } from "@phux/runtime/Paths";
import { limits } from "@phux/protocol/Limits";
import { type ErrorCode, getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";
import type { Reply } from "../../output/Reply.ts";
import { readStdinText } from "../../output/Stdio.ts";
import * as shared from "../../parser/SharedArguments.ts";
import * as values from "../../parser/Values.ts";
import type { Document } from "../Documents.ts";
import { defineVerb } from "../Verb.ts";
import { importAgentText } from "./LazyAgentText.ts";

const list = defineVerb({
  path: "agent list",
  aliases: ["agent ls"],
  summary: "List each pane's agent, with its state and any pending question.",
  positionals: {
    target: {
      ...shared.target,
      description: "List only the panes that this selector matches.",
      optional: true,
    },
  },
  operations: ["agent.list"],
  examples: ["phux agent list", "phux agent list --json"],
  json: { schemas: ["agent.list"] },
  async run({ target }, cli) {
    let document = await cli.call("agent.list", {});
    if (target !== undefined) {
      const { terminals } = await cli.call("tag.ls", { target });
      const paneIds = new Set(terminals.map(({ terminal }) => terminal));
      document = {
        ...document,
        agents: document.agents.filter(({ terminal }) => paneIds.has(terminal)),
      };
    }
    for (const notice of document.unreachable) cli.printWarning(notice);
    if (cli.isJson) return { document };
    const [{ formatTable }, { getAgentName, getDisplayState }] = await Promise.all([
      import("../../output/Table.ts"),
      importAgentText(),
    ]);
    const formatText = () =>
      formatTable(
        document.agents,
        {
          PANE: ({ terminal }) => terminal,
          SESSION: ({ session }) => session,
          NAME: getAgentName,
          KIND: ({ record }) => record?.kind,
          STATE: getDisplayState,
          QUESTION: ({ question }) => question?.question.slice(0, 80),
        },
        "no panes",
      );
    return { document, formatText };
  },
});

const show = defineVerb({
  path: "agent show",
  summary: "Show a pane's agent, with any pending question and its choices.",
  positionals: { target: shared.optionalTarget },
  operations: ["agent.show"],
  examples: ["phux agent show %reviewer"],
  json: { schemas: ["agent.show"] },
  async run({ target }, cli) {
    const document = await cli.call("agent.show", { target });
    const { formatAgentEntry } = await importAgentText();
    return { document, formatText: () => document.agents.flatMap(formatAgentEntry) };
  },
});

async function readCaptureFile(path: string): Promise<string> {
  if (path === "-") return readStdinText(limits.inputBytes);
  try {
    return readFileSync(path, "utf8");
  } catch (cause) {
    throw new PhuxError("capture_unreadable", `cannot read ${path}: ${getErrorMessage(cause)}`);
  }
}

interface CaptureOptions {
  readonly path: string;
  readonly kind: string;
  readonly title: string | undefined;
  readonly format: "auto" | "json" | "text" | undefined;
}

async function explainCaptureFile(
  options: CaptureOptions,
): Promise<Reply<Document<"agent.explain-file">>> {
  const detector = await import("@phux/detector");
  const { formatExplanation, formatManifestProblems } = await importAgentText();
  const text = await readCaptureFile(options.path);
  const rulebook = new detector.Rulebook(detector.readRulesFolder(getAgentRulesDirectory()));
  try {
    const document = detector.explainCapture(rulebook, { ...options, text });
    const missingTitleNotice =
      "the capture has no title, so title rules cannot match; give one with --title";
    const lines = [
      ...formatManifestProblems(document.manifest_problems),
      ...(document.capture.title === "" ? [missingTitleNotice] : []),
      ...formatExplanation(document.explain),
    ];
    return { document, formatText: () => lines };
  } catch (cause) {
    if (!(cause instanceof detector.DetectorError)) throw cause;
    throw new PhuxError(cause.code as ErrorCode, cause.message);
  }
}

const explain = defineVerb({
  path: "agent explain",
  summary: "Show the evidence for an agent's state, or evaluate the rules on a saved screen.",
  details: [
    "The agent manifests are reloaded, and invalid ones are reported. --file needs no server.",
  ],
  positionals: { target: shared.optionalTarget },
  flags: {
    file: {
      description:
        "The output of `phux snapshot --json`, or text with one row per line. - is standard input.",
      value: values.defineNonEmptyText("PATH"),
    },
    kind: {
      description: "The agent kind whose rules are evaluated, such as claude.",
      value: values.defineNonEmptyText("KIND"),
    },
    title: {
      description: "The terminal title of the saved screen.",
      value: values.defineText("TEXT"),
    },
    format: {
      description: "The file's format. Default: auto, which means json if the file starts with {.",
      value: values.defineChoice("FORMAT", ["auto", "json", "text"]),
    },
  },
  requires: { file: "kind", kind: "file", title: "file", format: "file" },
  operations: ["agent.explain"],
  examples: ["phux agent explain @3", "phux agent explain --file screen.txt --kind codex"],
  json: { schemas: ["agent.explain", "agent.explain-file"] },
  async run({ target, file, kind, title, format }, cli) {
    if (file !== undefined) {
      if (target !== undefined) throw cli.createUsageError("--file takes no TARGET");
      return explainCaptureFile({ path: file, kind: kind!, title, format });
    }
    const document = await cli.call("agent.explain", { target });
    const { formatAgentEntry, formatExplanation, formatManifestProblems, formatSources } =
      await importAgentText();
    const formatText = () => [
      ...formatManifestProblems(document.manifest_problems),
      ...document.agents.flatMap((entry) => [...formatAgentEntry(entry), ...formatSources(entry)]),
      ...(document.explain ? formatExplanation(document.explain) : []),
    ];
    return { document, formatText };
  },
});

export const verbs = [list, show, explain];
