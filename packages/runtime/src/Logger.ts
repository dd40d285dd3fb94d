export type LogLevel = "info" | "warn" | "error";

export interface Logger {
  log(level: LogLevel, message: string): void;
}

/** Logs the stack of `cause` at the error level, after `context`. */
export function logError(logger: Logger, context: string, cause: unknown): void {
  const details = cause instanceof Error ? (cause.stack ?? cause.message) : String(cause);
  logger.log("error", `${context}: ${details}`);
}
