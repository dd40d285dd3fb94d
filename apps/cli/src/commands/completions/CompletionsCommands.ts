import * as values from "../../parser/Values.ts";
import { defineVerb } from "../Verb.ts";
import { completionScripts } from "./CompletionScripts.ts";

const completions = defineVerb({
  path: "completions",
  summary: "Print a shell completion script for verbs, flags, sessions and panes.",
  details: [
    'For bash, put `eval "$(phux completions bash)"` in ~/.bashrc. For zsh, put ' +
      '`eval "$(phux completions zsh)"` in ~/.zshrc, after compinit. For fish, put ' +
      "`phux completions fish | source` in config.fish.",
  ],
  positionals: {
    shell: {
      description: "bash, zsh or fish.",
      value: values.defineChoice("SHELL", ["bash", "zsh", "fish"]),
    },
    words: {
      description: "Print the candidates for the last of these words, instead of the script.",
      value: values.defineText("WORDS"),
      rest: "after-dashes",
      optional: true,
    },
  },
  operations: [],
  examples: ["phux completions zsh", "phux completions bash -- window re"],
  json: { noDocumentReason: "It prints a shell script, or candidates for that script." },
  async run({ shell, words }, cli) {
    if (words.length === 0) return { formatText: () => completionScripts[shell] };
    const lines = await (await import("./Completion.ts")).completeWords(cli.registry, words);
    return { formatText: () => lines };
  },
});

export const verbs = [completions];
