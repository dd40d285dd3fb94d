import { toPrintable } from "@phux/runtime/Printable";
import * as values from "../../parser/Values.ts";
import { defineVerb } from "../Verb.ts";

const install = defineVerb({
  path: "agent install-claude",
  summary:
    "Install a `claude` shim that runs Claude inside phux, with hooks that report its activity.",
  details: [
    "Writes a shim and hook settings to the phux data directory, and one marked block to " +
      "your shell's rc file. Claude and its own settings are not modified.",
  ],
  flags: {
    shell: {
      description: "The shell whose rc file is edited. Default: $SHELL.",
      value: values.defineChoice("SHELL", ["bash", "zsh", "fish"]),
    },
    real: {
      description: "The path of the claude executable. Default: found on PATH.",
      value: values.defineNonEmptyText("PATH"),
    },
  },
  operations: [],
  examples: ["phux agent install-claude"],
  json: { schemas: ["agent.install-claude"] },
  async run(args) {
    const { installShim } = await import("./claude/ShimInstaller.ts");
    const document = installShim(args);
    const { status, shim, rc, schema, previous_schema } = document;
    const change = status === "upgraded" ? ` (schema ${previous_schema} -> ${schema})` : "";
    const lines = [
      `${status} ${shim}${change}`,
      `${rc} puts it on PATH; open a new shell to use it`,
    ];
    return { document, formatText: () => lines.map(toPrintable) };
  },
});

const uninstall = defineVerb({
  path: "agent uninstall-claude",
  summary: "Remove the claude shim, its hook settings and its block in your rc files.",
  operations: [],
  examples: ["phux agent uninstall-claude"],
  json: { schemas: ["agent.uninstall-claude"] },
  async run() {
    const { uninstallShim } = await import("./claude/ShimInstaller.ts");
    const document = uninstallShim();
    const lines = [
      ...document.removed.map((path) => `removed ${path}`),
      ...document.restored.map((path) => `restored ${path}`),
    ];
    return {
      document,
      formatText: () => (lines.length > 0 ? lines.map(toPrintable) : "nothing was installed"),
    };
  },
});

const hook = defineVerb({
  path: "agent hook",
  summary: "Report a Claude hook event from standard input. The shim configures this hook.",
  details: ["The verb prints nothing, and always exits 0 within two seconds."],
  positionals: {
    provider: {
      description: "The agent that calls the hook.",
      value: values.defineChoice("AGENT", ["claude"]),
    },
  },
  operations: [],
  examples: ["phux agent hook claude"],
  json: { noDocumentReason: "Claude interprets a hook's output, so it prints nothing." },
  async run(_, cli) {
    const { reportHook } = await import("./claude/HookReporter.ts");
    await reportHook(cli);
    return {};
  },
});

export const verbs = [install, uninstall, hook];
