import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { PhuxError } from "@phux/protocol/PhuxError";
import { SocketClaim } from "./SocketClaim.ts";
import { StoreClaim } from "./StoreClaim.ts";

export interface Claims {
  readonly socket: SocketClaim;
  readonly store: StoreClaim;
}

const claimTimeoutMs = 15_000;
/** Asks a host to bind its socket again. A process without a handler ignores it. */
const rebindSignal = "SIGURG";

/** Makes this process the only host of `path` and its store. Returns undefined if another is. */
export async function acquireClaims(
  path: string,
  onClient: (client: Socket) => void,
): Promise<Claims | undefined> {
  const socket = new SocketClaim(path, onClient);
  let problem = `a host holds ${path}.lock but does not listen`;
  for (const startedAtMs = Date.now(); Date.now() - startedAtMs < claimTimeoutMs; await sleep(20)) {
    const state = await socket.tryLock();
    if (state === "served") return undefined;
    if (state === "contended") continue;

    const store = StoreClaim.acquire(path);
    if (store instanceof StoreClaim) {
      await socket.listen();
      process.on(rebindSignal, () => void socket.rebindIfLost());
      return { socket, store };
    }
    socket.unlock();
    process.kill(store.hostPid, rebindSignal);
    problem = `host ${store.hostPid} has lost ${path}, and does not bind it again`;
  }
  throw new PhuxError("server_unresponsive", problem, { remedy: "run `phux server stop`" });
}
