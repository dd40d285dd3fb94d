// The transport classes that the bridge and the hub use directly. This entry point is not published.
export { Connection } from "./core/Connection.ts";
export type { Fields, RequestHandle, RequestOptions } from "./core/PendingRequest.ts";
export { createSocketDialer } from "./node/SocketDialer.ts";
export type { Link } from "./core/Link.ts";
export { createSshDialer } from "./node/SshDialer.ts";
