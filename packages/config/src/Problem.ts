import { type ErrorCode, PhuxError } from "@phux/protocol/PhuxError";
import { toPrintable } from "@phux/runtime/Printable";

/** One error or warning in a user's file. */
export interface Problem {
  readonly file: string;
  /** One-based. Null if the error has no location, as when the file cannot be read. */
  readonly line: number | null;
  /** The full key path, such as `plugins[0].manifest`. Empty for the file as a whole. */
  readonly key: string;
  readonly message: string;
}

/** Either a value or a list of problems. */
export type Checked<A> =
  | { readonly value: A; readonly problems: readonly [] }
  | { readonly value?: undefined; readonly problems: readonly Problem[] };

export const describeProblem = ({ file, line, key, message }: Problem): string =>
  toPrintable([line === null ? file : `${file}:${line}`, key, message].filter(Boolean).join(": "));

export function createProblemError(problems: readonly Problem[], code: ErrorCode): PhuxError {
  const more = problems.length > 1 ? ` (and ${problems.length - 1} more)` : "";
  return new PhuxError(code, describeProblem(problems[0]!) + more, {
    remedy: "correct the file; `phux config check` lists every problem",
  });
}

export function unwrapChecked<A>({ value, problems }: Checked<A>, code: ErrorCode): A {
  if (value === undefined) throw createProblemError(problems, code);
  return value;
}
