import type { ServerOptions } from "@phux/protocol/Handshakes";
import { PhuxError } from "@phux/protocol/PhuxError";
import { type Build, locateBuild } from "@phux/runtime/BuildLocation";
import type { Clock } from "@phux/runtime/Clock";
import { createHexId } from "@phux/runtime/Ids";
import * as Context from "effect/Context";

/** After `restart` the host keeps the panes and starts another server. */
export type ExitMode = "stop" | "restart";

/** The identity and options of this server process. */
export class ServerInstance {
  static readonly Service = Context.Service<ServerInstance>("@phux/server/ServerInstance");

  readonly id = createHexId();
  readonly options: ServerOptions;
  readonly startedAtMs: number;
  readonly requestExit: (mode: ExitMode) => void;
  readonly #build: Build = { nodePath: process.execPath, directory: import.meta.dirname };

  constructor(options: ServerOptions, clock: Clock, requestExit: (mode: ExitMode) => void) {
    this.options = options;
    this.startedAtMs = clock.getEpochMs();
    this.requestExit = requestExit;
  }

  /** Returns the build to run other programs from, which differs from this one's if it is missing. */
  locateBuild(): Promise<Build> {
    return locateBuild(this.options.socket, this.#build);
  }

  /** Returns the build from which the host would start the next server. */
  async locateSuccessor(): Promise<Build> {
    const build = await this.locateBuild();
    if (this.options.locatesBuild || build === this.#build) return build;
    const message =
      "Node or phux was moved or removed, and the running host cannot find the new one";
    throw new PhuxError("host_too_old", message);
  }
}
