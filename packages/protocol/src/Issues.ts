import * as SchemaIssue from "effect/SchemaIssue";

/** Formats a decoding failure as one user-facing message for each field. */
export const listIssues = SchemaIssue.makeFormatterStandardSchemaV1({
  leafHook: (issue) =>
    issue._tag === "UnexpectedKey" || (issue._tag === "InvalidType" && issue.ast._tag === "Never")
      ? "unknown key"
      : issue._tag === "MissingKey"
        ? "required"
        : SchemaIssue.defaultLeafHook(issue),
});
