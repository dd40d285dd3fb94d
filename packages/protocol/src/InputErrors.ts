export const inputErrors = [
  "input_too_large",
  "canonical_limit_exceeded",
  "input_not_written",
  "input_incomplete",
] as const;
