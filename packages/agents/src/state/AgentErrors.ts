import { type ErrorCode, PhuxError } from "@phux/protocol/PhuxError";

/** Creates the error for a request that was refused before any input was written. */
export const createNotSentError = (
  { terminal }: { readonly terminal: string },
  code: ErrorCode,
  reason: string,
  remedy?: string,
): PhuxError => new PhuxError(code, `${terminal}: ${reason}`, { outcome: "not_sent", remedy });
