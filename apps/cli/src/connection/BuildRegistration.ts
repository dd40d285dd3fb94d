import { dirname } from "node:path";
import type { PhuxError } from "@phux/protocol/PhuxError";
import { type Build, registerBuild } from "@phux/runtime/BuildLocation";

export const getOwnBuild = (): Build => ({
  nodePath: process.execPath,
  directory: dirname(process.argv[1]!),
});

/** Handles a `build_missing` refusal from `socket`: offers this build, and calls `retry`. */
export async function retryWithOwnBuild<Result>(
  socket: string,
  retry: () => Promise<Result>,
): Promise<Result> {
  registerBuild(socket, getOwnBuild());
  // The host may have been in the middle of a search that began before the registration.
  return retry().catch((error: PhuxError) => {
    if (error.code !== "build_missing") throw error;
    return retry();
  });
}
