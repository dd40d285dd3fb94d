import { toPrintable } from "@phux/runtime/Printable";
import { defineVerb } from "../Verb.ts";
import type { Finding } from "./Finding.ts";

const formatFinding = ({ name, status, detail, hint }: Finding): string[] => [
  `${status}  ${name.padEnd(10)} ${toPrintable(detail)}`,
  ...(hint === null ? [] : [`${" ".repeat(17)}${toPrintable(hint)}`]),
];

const doctor = defineVerb({
  path: "doctor",
  summary: "Check the installation, and print a remedy for each problem.",
  details: [
    "Checks the native modules, configuration, plugins, agent manifests, shell, state directory, Claude " +
      "shim, socket, server version, recent crashes and the calling pane's environment " +
      "variables. Nothing is started or repaired. The exit code is 1 if a check fails, and 0 " +
      "if there are only warnings.",
  ],
  operations: [],
  examples: ["phux doctor", "phux doctor --json | jq '.checks[] | select(.hint)'"],
  json: { schemas: ["doctor"] },
  async run(_, cli) {
    const document = await (await import("./Doctor.ts")).runDoctorChecks(cli);
    const formatText = (): string[] => document.checks.flatMap(formatFinding);
    return { document, formatText, exitCode: document.ok ? 0 : 1 };
  },
});

export const verbs = [doctor];
