import { lstatSync, mkdirSync } from "node:fs";
import { PhuxError } from "@phux/protocol/PhuxError";
import { checkSocketOwner } from "./Paths.ts";

/** A private directory for shell integration scripts and FIFOs. The host removes it on exit. */
export const getRuntimeDirectory = (socket: string): string => `${socket}.d`;

/**
 * Creates the runtime directory of `socket` if it is missing, and returns its path. Call it before
 * each use: a /tmp cleaner may have deleted the directory, and another user may have replaced it.
 */
export function ensureRuntimeDirectory(socket: string): string {
  const directory = getRuntimeDirectory(socket);
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  checkSocketOwner(socket);
  const stats = lstatSync(directory);
  if (stats.isDirectory() && stats.uid === process.getuid!()) return directory;
  throw new PhuxError("unsafe_socket", `refusing ${directory}: it is a link, or another user's`);
}
