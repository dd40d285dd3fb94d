import { once } from "node:events";
import type { Duplex } from "node:stream";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { createSocketDialer } from "@phux/client/transport";
import { bridgeGreeting } from "@phux/protocol/Bridge";
import { encodeJsonFrame } from "@phux/protocol/Framing";
import { PhuxError } from "@phux/protocol/PhuxError";
import type { Bridged } from "@phux/protocol/Wire";
import type { Context } from "../../Context.ts";
import { writeStdout } from "../../output/Stdio.ts";

/** Pipes stdin and stdout to the server's socket, without parsing the traffic. */
export async function runBridge(cli: Context): Promise<void> {
  await writeStdout(bridgeGreeting);
  const server = await dialServer(cli).catch(async (error: unknown) => {
    if (error instanceof PhuxError) await writeStdout(encodeJsonFrame({ refused: error.toJSON() }));
    throw error;
  });
  server.write(encodeJsonFrame({ bridge: { grants: cli.grants } } satisfies Bridged));
  process.stdin.pipe(server).pipe(process.stdout, { end: false });
  // Exit 1 s after the client disconnects. A hung server never closes its socket, so each
  // reconnection would otherwise leak a bridge process.
  const clientDisconnected = finished(process.stdin).then(() => sleep(1000));
  await Promise.race([finished(server), clientDisconnected, once(process.stdout, "error")]).catch(
    () => {},
  );
  await writeStdout("");
}

async function dialServer(cli: Context): Promise<Duplex> {
  const dialer = createSocketDialer(cli.socket);
  return dialer.openStream().catch(async (error: PhuxError) => {
    if (error.code !== "no_server") throw error;
    await cli.connect({ start: true });
    return dialer.openStream().finally(() => cli.disconnect());
  });
}
