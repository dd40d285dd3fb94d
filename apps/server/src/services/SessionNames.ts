import { randomInt } from "node:crypto";
import { basename } from "node:path";

const adjectives =
  "amber brisk calm coral eager gentle golden hazy keen lucky mellow nimble quiet rapid silver vivid";
const nouns =
  "aspen badger brook canyon comet falcon fjord harbor heron lagoon maple meadow otter pebble summit willow";

function pickRandomWord(text: string): string {
  const words = text.split(" ");
  return words[randomInt(words.length)]!;
}

/** Expands `session-name-template` to a valid session name, for a session that starts in `cwd`. */
export const expandSessionName = (template: string, cwd: string): string =>
  template
    .replaceAll("${random-name}", () => `${pickRandomWord(adjectives)}-${pickRandomWord(nouns)}`)
    .replaceAll("${cwd-basename}", () => basename(cwd))
    .replace(/[:\p{Cc}]|\/@|^[@#%^]|^[.=]$/gu, "_")
    .slice(0, 60)
    .toWellFormed() || "root";
