/** The values of `DetectorError.code`. */
export type DetectorErrorCode =
  | "capture_invalid"
  | "unknown_agent_kind"
  | "invalid_question"
  | "saved_state_invalid";

/**
 * The error that this package throws for invalid input. Match on `code`, not on `message`.
 *
 * @example
 * ```ts
 * try {
 *   new Rulebook().get("robo");
 * } catch (error) {
 *   if (error instanceof DetectorError) console.log(error.code); // "unknown_agent_kind"
 * }
 * ```
 */
export class DetectorError extends Error {
  override readonly name = "DetectorError";
  readonly code: DetectorErrorCode;

  constructor(code: DetectorErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
