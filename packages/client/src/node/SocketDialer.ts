import { connect } from "node:net";
import type { Duplex } from "node:stream";
import { checkSocketOwner } from "@phux/runtime/Paths";
import { getErrnoCode, PhuxError } from "@phux/protocol/PhuxError";
import type { Dialer } from "../core/Dialer.ts";

export const createSocketDialer = (path: string): Dialer<Duplex> => ({
  address: path,
  isLocal: true,
  openStream: () =>
    new Promise((resolve, reject) => {
      checkSocketOwner(path);
      const socket = connect(path, () => resolve(socket));
      socket.once("error", (cause) => reject(createConnectError(path, cause)));
    }),
});

function createConnectError(path: string, cause: Error): PhuxError {
  const errno = getErrnoCode(cause);
  if (errno === "ENOENT" || errno === "ECONNREFUSED") {
    return new PhuxError("no_server", `no server is running at ${path}`);
  }
  // EAGAIN means that the listen backlog is full: the server exists, but is not accepting.
  if (errno === "EAGAIN") {
    return new PhuxError("server_unresponsive", `the server at ${path} accepts no connections`);
  }
  return new PhuxError("transport", `cannot connect to ${path}: ${errno ?? cause.message}`);
}
