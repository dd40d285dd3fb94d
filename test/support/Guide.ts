import { readFileSync } from "node:fs";

export const readGuide = (name: string): string =>
  readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), "utf8");

/**
 * Returns the fenced blocks of `language`. Throws if there are none, so a test cannot pass
 * vacuously.
 */
export function extractExamples(markdown: string, language: string): string[] {
  const fenced = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms");
  const examples = Array.from(markdown.matchAll(fenced), ([, block]) => block!);
  if (examples.length === 0) throw new Error(`the text has no ${language} examples`);
  return examples;
}

/** Joins all shell examples into one script that stops at the first failure. */
export const buildExampleScript = (markdown: string): string =>
  `set -e\n${extractExamples(markdown, "sh").join("")}`;
