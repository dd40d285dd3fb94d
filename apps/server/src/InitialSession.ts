import type { ServerOptions } from "@phux/protocol/Handshakes";
import type { PhuxError } from "@phux/protocol/PhuxError";
import { omitOuterIdentity } from "@phux/runtime/Environment";
import type { Exchange, RequestDispatcher } from "./transport/Exchange.ts";

/** Creates the session of `phux server`. Clients are admitted only afterwards, so they find it. */
export async function createInitialSession(
  dispatcher: RequestDispatcher,
  { name, cwd }: NonNullable<ServerOptions["initialSession"]>,
): Promise<void> {
  const { signal } = new AbortController();
  const exchange: Exchange = {
    client: { id: 0, grants: [], isRemote: false, terminalId: undefined, disconnectSignal: signal },
    caller: { cwd, env: omitOuterIdentity(process.env) },
    signal,
    cancel() {},
    sendNotice() {},
    setResumeInput() {},
    streamFeed: () => Promise.resolve(),
  };
  try {
    await dispatcher.dispatchRequest("new", { name }, exchange);
  } catch (error) {
    if ((error as PhuxError).code !== "session_exists") throw error;
  }
}
