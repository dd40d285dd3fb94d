/** The result of a verb, or one item of its stream. */
export interface Reply<Document = unknown> {
  /** Printed with `--json`. */
  readonly document?: Document;
  /** Returns the lines to print without `--json`. It must sanitize untrusted text itself. */
  readonly formatText?: () => string | readonly string[];
  /** Default: 0. */
  readonly exitCode?: number;
}
