// `server.cjs --check`: reports whether this build could take over. `RestartCheck.ts` calls it.
import { once } from "node:events";
import type { Duplex } from "node:stream";
import { loadConfig } from "@phux/config/Config";
import { Store } from "@phux/organization/Store";
import type { LostEntry } from "@phux/substrate/host-connection/HostStateStore";
import { parseEntry } from "@phux/substrate/host-connection/StateFormat";
import { HostStateChecker } from "@phux/substrate/pane/HostStateChecker";
import { Channel, hostProtocolVersion } from "@phux/substrate/pty-host/HostProtocol";
import * as Schema from "effect/Schema";
import { type CheckReport, CheckRequest } from "./RestartCheck.ts";
import { checkpointPartFormats, stateFormats } from "./StateFormats.ts";

/** Throws if the configuration or the store is unreadable. Modifies nothing. */
export async function createCheckReport(args: readonly string[]): Promise<CheckReport> {
  loadConfig();
  if (!args.includes("--state")) return { hostProtocolVersion };
  return { hostProtocolVersion, unreadableEntries: await checkState(process.stdin) };
}

async function checkState(input: Duplex): Promise<readonly LostEntry[]> {
  const frames: [message: unknown, body: Buffer][] = [];
  const _channel = new Channel(input, (message, body) => frames.push([message, Buffer.from(body)]));
  await once(input, "end");

  const checker = new HostStateChecker(stateFormats, checkpointPartFormats);
  const decodeRequest = Schema.decodeUnknownSync(CheckRequest);
  for (const [message, body] of frames) {
    const request = decodeRequest(message);
    if (request.type === "store") await Store.checkReadable(request.path);
    else if (request.type === "entry") checker.checkEntry(request.key, parseEntry(body));
    else if (request.type === "label") checker.checkLabel(request.pane, request.label);
    else checker.checkAnnotation(request.annotation);
  }
  checker.checkCheckpoints();
  return checker.unreadableEntries;
}
