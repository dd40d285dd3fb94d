import { limits } from "./Limits.ts";
import { PhuxError } from "./PhuxError.ts";

export type Selector =
  | { readonly kind: "current" }
  | { readonly kind: "id"; readonly id: number }
  | { readonly kind: "remote"; readonly host: string; readonly id: number }
  | { readonly kind: "tag"; readonly tag: string }
  | { readonly kind: "agent"; readonly name: string }
  | { readonly kind: "key"; readonly prefix: string }
  | {
      readonly kind: "session";
      readonly name: string;
      readonly window?: string;
      readonly pane?: number;
    };

export const agentNamePattern = /^[a-z][a-z0-9_-]{0,31}$/;

export function parseSelector(text: string): Selector {
  const throwInvalidSelector = (reason: string): never => {
    throw new PhuxError("invalid_selector", `invalid selector '${text.slice(0, 80)}': ${reason}`);
  };
  const parseNumber = (digits: string, label: string): number =>
    /^\d{1,10}$/.test(digits) && Number(digits) < 2 ** 32
      ? Number(digits)
      : throwInvalidSelector(`${label} must be a whole number`);

  const rest = text.slice(1);
  if (text === "") return throwInvalidSelector("it is empty");
  if (text === ".") return { kind: "current" };
  if (text === "=") return throwInvalidSelector("only an attached client has a previous pane");
  if (text[0] === "%") {
    return agentNamePattern.test(rest)
      ? { kind: "agent", name: rest }
      : throwInvalidSelector(
          "an agent name is up to 32 of a-z, 0-9, _ and -, starting with a letter",
        );
  }
  if (text[0] === "^") {
    return /^[a-z2-7]{6,26}$/i.test(rest)
      ? { kind: "key", prefix: rest.toLowerCase() }
      : throwInvalidSelector("a key is 6 to 26 of a-z and 2-7");
  }
  const slash = text.lastIndexOf("/@");
  if (slash === 0) return throwInvalidSelector("the host is missing");
  if (slash > 0) {
    return {
      kind: "remote",
      host: text.slice(0, slash),
      id: parseNumber(text.slice(slash + 2), "the id"),
    };
  }
  if (text[0] === "@") return { kind: "id", id: parseNumber(rest, "the id") };
  if (text[0] === "#")
    return rest ? { kind: "tag", tag: rest } : throwInvalidSelector("the tag is missing");

  const [, name, window, pane] = /^([^:]*)(?::([^.]*)(?:\.(.*))?)?$/s.exec(text)!;
  if (!name) return throwInvalidSelector("the session is missing");
  if (window === "") return throwInvalidSelector("the window is missing");
  return {
    kind: "session",
    name,
    window,
    pane: pane === undefined ? undefined : parseNumber(pane, "the pane index"),
  };
}

function findSessionNameProblem(name: string): string | undefined {
  if (name === "") return "it is empty";
  if (Buffer.byteLength(name) > limits.nameBytes) return `it is over ${limits.nameBytes} bytes`;
  if (/\p{Cc}/u.test(name)) return "it has a control character";
  const [syntax] = /^[.=]$|^[@#%^]|:|\/@/.exec(name) ?? [];
  return syntax && `'${syntax}' there would be read as part of a selector`;
}

/** Throws if no selector could select a session named `name`. */
export function checkSessionName(name: string): void {
  const problem = findSessionNameProblem(name);
  if (!problem) return;
  const message = `invalid session name '${name.slice(0, 80)}': ${problem}`;
  throw new PhuxError("invalid_session_name", message);
}

export const formatPaneId = (id: number): string => `@${id}`;
