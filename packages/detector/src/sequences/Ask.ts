import type { Question } from "@phux/protocol/Detection";

/**
 * The size limits of a question and its answer. Byte counts are UTF-8.
 *
 * @example
 * ```ts
 * questionLimits.suggestions; // 16
 * ```
 */
export const questionLimits = {
  idBytes: 128,
  questionBytes: 4096,
  suggestions: 16,
  suggestionBytes: 512,
  answerBytes: 4096,
} as const;

/**
 * Returns the reason why a question is invalid, or null if it is valid.
 *
 * @example
 * ```ts
 * questionProblem({ id: "q", question: " ", suggestions: [] }); // "the question is blank"
 * ```
 */
export function questionProblem({ id, question, suggestions }: Question): string | null {
  const { idBytes, questionBytes, suggestionBytes, suggestions: maxSuggestions } = questionLimits;
  const findTextProblem = (fieldName: string, text: string, maxBytes: number) => {
    if (text.trim() === "") return `${fieldName} is blank`;
    return Buffer.byteLength(text) > maxBytes ? `${fieldName} is over ${maxBytes} bytes` : null;
  };
  if (Buffer.byteLength(id) > idBytes) return `the id is over ${idBytes} bytes`;
  if (suggestions.length > maxSuggestions) return `there are over ${maxSuggestions} suggestions`;
  return suggestions.reduce(
    (problem, suggestion) =>
      problem ?? findTextProblem("a suggestion", suggestion, suggestionBytes),
    findTextProblem("the question", question, questionBytes),
  );
}

/**
 * Parses a title of the form `phux-ask[ID]:QUESTION?s=A|B`. Returns null for any other title, and
 * for a question that exceeds `questionLimits`.
 *
 * @example
 * ```ts
 * parseAskTitle("phux-ask[d1]:Deploy??s=yes|no");
 * // { id: "d1", question: "Deploy?", suggestions: ["yes", "no"] }
 * ```
 */
export function parseAskTitle(title: string): Question | null {
  const [prefix, id = ""] = /^phux-ask(?:\[([^\]]*)\])?:/.exec(title) ?? [];
  if (prefix === undefined) return null;
  const [question = "", ...rest] = title.slice(prefix.length).split("?s=");
  const suggestions = rest.join("?s=").split("|");
  const parsedQuestion = {
    id,
    question,
    suggestions: suggestions.filter((answer) => answer.trim() !== ""),
  };
  return questionProblem(parsedQuestion) ? null : parsedQuestion;
}
