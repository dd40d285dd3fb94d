import { execFile } from "node:child_process";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { catalog } from "@phux/protocol/Catalog";
import { PhuxError } from "@phux/protocol/PhuxError";
import { formatPaneId } from "@phux/protocol/Selector";
import { ErrorDocument } from "@phux/protocol/Wire";
import type { Build } from "@phux/runtime/BuildLocation";
import { ClockService } from "@phux/runtime/Services";
import { limitTimeout } from "@phux/runtime/WaitOptions";
import { HostStateStore } from "@phux/substrate/host-connection/HostStateStore";
import { PaneTable } from "@phux/substrate/pane/PaneTable";
import { RecordingRegistry } from "@phux/substrate/recording/RecordingRegistry";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import * as Struct from "effect/Struct";
import { resolvePlacement } from "../../request/PanePlacement.ts";
import { defineHandlers } from "../../request/Request.ts";
import { describeTerminal } from "../../services/PaneDocuments.ts";
import { PaneLauncher } from "../../services/PaneLauncher.ts";
import { ServerInstance } from "../../services/ServerInstance.ts";
import { RecordFeed } from "./RecordFeed.ts";

/** What the player prints in `describe` mode: the result of `play`, without the pane. */
const CastDescription = catalog.play.output.mapFields(Struct.omit(["terminal", "terminal_id"]));
type CastDescription = typeof CastDescription.Type;
const decodePlayerOutput = Schema.decodeUnknownSync(
  Schema.fromJsonString(Schema.Union([CastDescription, ErrorDocument])),
);

const playerStartTimeoutMs = 5000;

const createPlayerArgs = (build: Build, mode: "describe" | "play", options: object): string[] => [
  join(build.directory, "player.cjs"),
  mode,
  JSON.stringify(options),
];

/** Parses the cast in a child process, so that a large file does not block the event loop. */
async function describeCast(
  build: Build,
  options: object,
  signal: AbortSignal,
): Promise<CastDescription> {
  const args = createPlayerArgs(build, "describe", options);
  const { stdout } = await promisify(execFile)(build.nodePath, args, { signal });
  const result = decodePlayerOutput(stdout);
  if ("error" in result) throw PhuxError.fromJson(result);
  return result;
}

export const recordingHandlers = Effect.gen(function* () {
  const panes = yield* PaneTable.Service;
  const launcher = yield* PaneLauncher.Service;
  const instance = yield* ServerInstance.Service;
  const clock = yield* ClockService;
  const recordings = new RecordingRegistry(yield* HostStateStore.Service, panes);

  return defineHandlers({
    record({ target, after }, request) {
      const pane = request.targets.resolvePane(target, "lingering");
      const feed = new RecordFeed(pane, recordings, after);
      request.setResumeInput({ target: formatPaneId(pane.id) });
      return feed;
    },

    async play({ target: selector, split, ratio, ...playback }, request) {
      const target = formatPaneId(request.targets.resolveTarget(selector).id);
      const options = { ...playback, path: resolve(request.caller?.cwd ?? "/", playback.path) };
      const build = await instance.locateBuild();
      const cast = await describeCast(build, options, request.signal);
      const command = [build.nodePath, ...createPlayerArgs(build, "play", options)];
      const size = playback.fit === false ? {} : { cols: cast.cols, rows: cast.rows };
      const placement = resolvePlacement({ target, split, ratio }, request);
      const id = await launcher.launchPane({ command, ...size }, placement, request.caller);
      // The player's first output shows that it has opened the file, which the caller may delete.
      const pane = panes.get(id);
      await pane?.waitUntil(
        () => pane.position > 0 || pane.hasExited,
        limitTimeout(clock, {}, playerStartTimeoutMs),
      );
      return { ...cast, ...describeTerminal(id) };
    },
  });
});
