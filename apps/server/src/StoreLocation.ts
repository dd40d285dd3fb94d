import { createHash } from "node:crypto";
import { join } from "node:path";
import { getCanonicalPath, getStateDirectory } from "@phux/runtime/Paths";

export const getDigest = (text: string, length: number): string =>
  createHash("sha256").update(text).digest("hex").slice(0, length);

/** The path of the first store of `socket`, without its extension, whichever link names the socket. */
export const getStoreBasePath = (socket: string): string =>
  join(getStateDirectory(), `store-${getDigest(getCanonicalPath(socket), 16)}`);
