import { limits } from "./Limits.ts";
import { PhuxError } from "./PhuxError.ts";

export const rights = [
  "inventory",
  "observe",
  "create",
  "bind",
  "input",
  "signal",
  "organize",
  "terminate",
] as const;
export type Right = (typeof rights)[number];

export interface Grant {
  readonly rights: readonly Right[];
  /** `global`, `host`, `host:NAME`, `session:KEY` or `resource:KEY`. */
  readonly scope: string;
}

/** The object of a request: a satellite, or keys. With no field set, the whole server. */
export interface Subject {
  readonly satellite?: string | undefined;
  readonly session?: string | undefined;
  readonly resource?: string | undefined;
}

const scopePattern = /^(global|host|host:\S+|(session|resource):[a-z2-7]{26})$/i;

export function parseGrants(texts: readonly string[]): Grant[] {
  if (texts.length > limits.grants) {
    throw new PhuxError("invalid_grant", `${texts.length} is more than ${limits.grants} grants`);
  }
  return texts.map((text) => {
    const throwInvalidGrant = (reason: string): never => {
      throw new PhuxError("invalid_grant", `invalid grant '${text.slice(0, 120)}': ${reason}`);
    };
    const [, names, scope] =
      /^([^@]*)@(.*)$/s.exec(text) ?? throwInvalidGrant("the scope is missing");
    if (!scopePattern.test(scope!))
      throwInvalidGrant("the scope is not global, host, host:NAME, session:KEY or resource:KEY");
    const parseRight = (name: string): Right =>
      rights.find((known) => known === name) ??
      throwInvalidGrant(`the rights are ${rights.join(", ")}`);
    return {
      rights: names === "*" ? rights : names!.split(",").map(parseRight),
      scope: scope!.toLowerCase(),
    };
  });
}

export const coversSubject = ({ scope }: Grant, subject: Subject): boolean =>
  scope === "global" ||
  (subject.satellite === undefined
    ? scope === "host" ||
      scope === `session:${subject.session}` ||
      scope === `resource:${subject.resource}`
    : scope === `host:${subject.satellite.toLowerCase()}`);
