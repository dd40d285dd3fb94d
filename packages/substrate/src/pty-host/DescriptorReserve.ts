import { closeSync, openSync } from "node:fs";
import { getErrnoCode } from "@phux/protocol/PhuxError";

/** Enough for one pane, for starting a server, and for the connections that arrive meanwhile. */
const reservedFdCount = 32;

/** Throws if another pane would leave the host too few descriptors to accept clients. */
export function checkDescriptorReserve(): void {
  // Node cannot read the limit, or count the open descriptors on every platform.
  const fds: number[] = [];
  try {
    while (fds.length < reservedFdCount) fds.push(openSync("/dev/null", "r"));
  } catch (cause) {
    if (getErrnoCode(cause) !== "EMFILE") throw cause;
    throw new Error("the host is at the limit on open files (ulimit -n) that it started with", {
      cause,
    });
  } finally {
    for (const fd of fds) closeSync(fd);
  }
}
