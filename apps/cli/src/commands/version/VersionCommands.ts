import { version, wireVersion } from "@phux/protocol/Version";
import { defineVerb } from "../Verb.ts";

export const verbs = [
  defineVerb({
    path: "version",
    aliases: ["--version", "-V"],
    summary: "Print the phux version.",
    operations: [],
    examples: ["phux --version"],
    json: { schemas: ["version"] },
    async run() {
      return {
        document: { schema_version: 1, version, protocol: wireVersion },
        formatText: () => `phux ${version}`,
      };
    },
  }),
];
