import { closest, distance } from "fastest-levenshtein";

/** Returns the suffix for an error about `word`: the closest choice, or else every choice. */
export function formatSuggestion(word: string, choices: readonly string[]): string {
  if (choices.length === 0) return "";
  const nearest = closest(word.toLowerCase(), choices);
  const isClose = distance(word.toLowerCase(), nearest) <= Math.max(2, word.length / 3);
  return isClose ? `; did you mean '${nearest}'?` : `; expected one of ${choices.join(", ")}`;
}

/** Returns the choice that `word` misspells. It is stricter than `formatSuggestion`. */
export function findTypoTarget(word: string, choices: readonly string[]): string | undefined {
  const text = word.trim().toLowerCase();
  const sortLetters = (letters: string) => letters.split("").sort().join("");
  return choices.find((choice) => {
    if (Math.abs(choice.length - text.length) > 2) return false;
    const editCount = distance(text, choice);
    // Two edits turn one short word into another, unless they only swap letters.
    const isTwoEditTypo = choice.length > 5 || sortLetters(text) === sortLetters(choice);
    return editCount <= (isTwoEditTypo ? 2 : 1);
  });
}
