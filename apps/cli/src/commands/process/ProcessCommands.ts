import type { Input, Output } from "@phux/client";
import { formatTable } from "../../output/Table.ts";
import * as shared from "../../parser/SharedArguments.ts";
import * as values from "../../parser/Values.ts";
import { defineVerb } from "../Verb.ts";

const signalNames: Record<Input<"signal">["signal"], string> = {
  interrupt: "INT",
  terminate: "TERM",
  kill: "KILL",
  freeze: "STOP",
  resume: "CONT",
};

const signal = defineVerb({
  path: "signal",
  summary: "Send a signal to a pane's foreground process group.",
  positionals: {
    target: shared.target,
    signal: {
      description: `One of ${Object.entries(signalNames)
        .map(([word, name]) => `${word} (${name})`)
        .join(", ")}.`,
      value: values.defineChoice(
        "SIGNAL",
        Object.keys(signalNames) as (keyof typeof signalNames)[],
      ),
    },
  },
  operations: ["signal"],
  examples: ["phux signal @3 interrupt"],
  json: { schemas: ["signal"] },
  run: async ({ target, signal }, cli) => ({
    document: await cli.call("signal", { target, signal }),
  }),
});

function formatProcessTables({ procs, ports }: Output<"procs">): string[] {
  const processes = formatTable(
    procs,
    {
      PID: ({ pid }) => pid,
      PROCESS: ({ depth, name, foreground }) =>
        "  ".repeat(depth) + name + (foreground ? " *" : ""),
    },
    "nothing running in this pane",
  );
  if (ports.length === 0) return processes;
  const listeners = formatTable(
    ports,
    {
      PORT: ({ port }) => port,
      ADDRESS: ({ addr }) => addr,
      PID: ({ pid }) => pid,
      PROCESS: ({ name }) => name,
    },
    "",
  );
  return [...processes, "", ...listeners];
}

const procs = defineVerb({
  path: "procs",
  summary: "List a pane's processes and the ports that they listen on.",
  details: ["An asterisk marks the foreground processes."],
  positionals: { target: shared.optionalTarget },
  operations: ["procs"],
  examples: ["phux procs @3"],
  json: { schemas: ["procs"] },
  async run({ target }, cli) {
    const document = await cli.call("procs", { target });
    return { document, formatText: () => formatProcessTables(document) };
  },
});

export const verbs = [signal, procs];
