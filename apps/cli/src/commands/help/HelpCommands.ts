import { formatHelp } from "../../parser/Help.ts";
import { resolveRoute } from "../../parser/Router.ts";
import * as values from "../../parser/Values.ts";
import { defineVerb } from "../Verb.ts";

export const verbs = [
  defineVerb({
    path: "help",
    summary: "List the verbs, or show the help for one.",
    positionals: {
      path: {
        description: "The verb to show help for.",
        value: values.defineText("VERB"),
        rest: "words",
        optional: true,
      },
    },
    operations: [],
    examples: ["phux help window new"],
    json: {
      noDocumentReason: "It prints text for people; `capabilities` describes the verbs as JSON.",
    },
    async run({ path }, { registry }) {
      const lines = await formatHelp(registry, await resolveRoute(registry, path));
      return { formatText: () => lines };
    },
  }),
];
