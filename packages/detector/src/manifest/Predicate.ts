import type { Evidence } from "@phux/protocol/Detection";
import { RE2JS } from "re2js";
import { InvalidManifestError, type KeyPath, manifestLimits } from "./ManifestFormat.ts";

/** RE2 runs in linear time, and itself skips text that lacks a pattern's literals. */
export type Pattern = RE2JS;

export type Predicate =
  | { readonly op: "contains"; readonly pattern: string; readonly lowered: string }
  | { readonly op: "regex" | "line-regex"; readonly pattern: string; readonly regex: Pattern }
  | { readonly op: "all" | "any" | "not"; readonly children: readonly Predicate[] };

function validatePatternText(value: unknown, path: KeyPath): string {
  if (typeof value !== "string") throw new InvalidManifestError(path, "must be a string");
  if (value.length > manifestLimits.patternLength) {
    throw new InvalidManifestError(path, `over ${manifestLimits.patternLength} characters`);
  }
  return value;
}

export function compilePattern(value: string, path: KeyPath): Pattern {
  const pattern = validatePatternText(value, path);
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    throw new InvalidManifestError(path, (error as Error).message);
  }
}

export function compilePredicate(value: unknown, path: KeyPath, depth = 1): Predicate {
  if (depth > manifestLimits.depth) {
    throw new InvalidManifestError(path, `nested more than ${manifestLimits.depth} deep`);
  }
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
  if (entries.length !== 1 || Array.isArray(value)) {
    throw new InvalidManifestError(
      path,
      "needs exactly one of contains, regex, line-regex, all, any and not",
    );
  }
  const [op, operand] = entries[0] as [string, unknown];
  const operandPath = [...path, op];
  switch (op) {
    case "contains": {
      const pattern = validatePatternText(operand, operandPath);
      return { op, pattern, lowered: pattern.normalize().toLowerCase() };
    }
    case "regex":
    case "line-regex": {
      const pattern = validatePatternText(operand, operandPath);
      return { op, pattern, regex: compilePattern(pattern.normalize(), operandPath) };
    }
    case "not":
      return { op, children: [compilePredicate(operand, operandPath, depth + 1)] };
    case "all":
    case "any":
      if (!Array.isArray(operand) || operand.length === 0) {
        throw new InvalidManifestError(operandPath, "must be a list of one or more predicates");
      }
      if (operand.length > manifestLimits.matchersPerRule) {
        throw new InvalidManifestError(
          operandPath,
          `over ${manifestLimits.matchersPerRule} matchers in one rule`,
        );
      }
      return {
        op,
        children: operand.map((child, index) =>
          compilePredicate(child, [...operandPath, index], depth + 1),
        ),
      };
    default:
      throw new InvalidManifestError(operandPath, "unknown key");
  }
}

export const countMatchers = (predicate: Predicate): number =>
  "children" in predicate
    ? predicate.children.reduce((count, child) => count + countMatchers(child), 1)
    : 1;

/** Compares in Unicode NFC, since composed and decomposed accents look the same on screen. */
export function matchesPredicate(predicate: Predicate, rows: readonly string[]): boolean {
  switch (predicate.op) {
    case "contains":
      return rows.join("\n").normalize().toLowerCase().includes(predicate.lowered);
    case "regex":
      return predicate.regex.test(rows.join("\n").normalize());
    case "line-regex":
      return rows.some((row) => predicate.regex.test(row.normalize()));
    case "all":
      return predicate.children.every((child) => matchesPredicate(child, rows));
    case "any":
      return predicate.children.some((child) => matchesPredicate(child, rows));
    case "not":
      return !predicate.children.some((child) => matchesPredicate(child, rows));
  }
}

/** Evaluates every node, including those that `matchesPredicate` would short-circuit. */
export function collectEvidence(predicate: Predicate, rows: readonly string[]): Evidence {
  const { op } = predicate;
  const matched = matchesPredicate(predicate, rows);
  return "children" in predicate
    ? { op, matched, children: predicate.children.map((child) => collectEvidence(child, rows)) }
    : { op, pattern: predicate.pattern, matched };
}

/** Returns `row` without the first match of `pattern`, or undefined if there is no match. */
export const removeMatch = (pattern: Pattern, row: string): string | undefined =>
  pattern.test(row) ? pattern.matcher(row).replaceFirst("") : undefined;
