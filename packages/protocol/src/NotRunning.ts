import type { PhuxError } from "./PhuxError.ts";

/** Creates the `status` document for a `socket` with no server. `cause` is the `no_server` error. */
export function createNotRunningStatus(socket: string, cause: PhuxError) {
  const { schema_version, error, remedy } = cause.toJSON();
  return { schema_version, running: false, pid: null, socket, error, remedy };
}
