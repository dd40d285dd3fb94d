import type { Exit } from "@phux/protocol/Fields";
import { toPrintable } from "@phux/runtime/Printable";

export const formatCount = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;

export const formatExit = ({ status, signal }: Pick<Exit, "status" | "signal">): string =>
  signal === null ? `exited with status ${status}` : `ended by signal ${signal}`;

/** Returns `text` unchanged for a file or pipe, and without control characters for a terminal. */
export const sanitizeForTerminal = (text: string): string =>
  process.stdout.isTTY ? text.replace(/[^\n\t]+/g, toPrintable) : text;
