import type { Output } from "@phux/client";

/** Returns one line for each thing that a relaunched pane did not get back. */
export const formatRestoreWarnings = ({
  warnings = [],
}: Pick<Output<"restore">, "warnings">): string[] =>
  warnings.map(({ terminal, message }) => `${terminal}: ${message}`);
