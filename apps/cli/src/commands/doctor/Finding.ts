import type { Document } from "../Documents.ts";

/** One row of `phux doctor`. */
export type Finding = Document<"doctor">["checks"][number];

export type CheckResult = Omit<Finding, "name">;

export const createPass = (detail: string): CheckResult => ({ status: "pass", detail, hint: null });
export const createWarning = (detail: string, hint: string): CheckResult => ({
  status: "warn",
  detail,
  hint,
});
export const createFailure = (detail: string, hint: string): CheckResult => ({
  status: "fail",
  detail,
  hint,
});
