import { defineVerb } from "../Verb.ts";

const capabilities = defineVerb({
  path: "capabilities",
  aliases: ["--capabilities"],
  summary: "Describe this build as JSON: its verbs, documents and error codes.",
  details: [
    "This verb does not contact a server. Use `phux status` to describe the running server.",
  ],
  operations: [],
  examples: ["phux --capabilities --json | jq .commands"],
  json: { schemas: ["capabilities"], isAlwaysOn: true },
  async run(_, cli) {
    cli.requireLocalMachine();
    return {
      document: await (await import("./Capabilities.ts")).describeCapabilities(cli.registry),
    };
  },
});

export const verbs = [capabilities];
