// The program that runs in the pane created by `phux play`.
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, type Input, type Output, type Pane } from "@phux/client";
import { type Size, parseSize } from "./cast/Cast.ts";
import { CastFile, type Timing } from "./cast/CastFile.ts";

export type Playback = Omit<Input<"play">, "target" | "split" | "ratio">;

const MAX_SLEEP_MS = 2 ** 31 - 1;
/** The minimum duration of a pass, so that looping a zero-length cast does not flood the pane. */
const MIN_PASS_MS = 100;
const RESET = "\x18\x1bc";

const getTiming = (cast: CastFile, { idle_limit_ms }: Playback): Timing => ({
  idleLimitMs: idle_limit_ms ?? cast.header.idleLimitMs ?? 0,
});

export function describePlayback(
  playback: Playback,
): Omit<Output<"play">, "terminal" | "terminal_id"> {
  const { path, speed = 1, passes = 1 } = playback;
  const cast = new CastFile(path);
  const timing = getTiming(cast, playback);
  const { eventCount, durationMs } = cast.readSummary(timing);
  const { cols, rows } = cast.header;
  const idle_limit = timing.idleLimitMs / 1000 || null;
  const duration_ms = Math.round(durationMs / speed);
  return {
    schema_version: 1,
    path,
    cols,
    rows,
    events: eventCount,
    speed,
    idle_limit,
    duration_ms,
    passes: passes || null,
  };
}

async function sleepUntil(deadlineMs: number): Promise<void> {
  for (let remainingMs; (remainingMs = deadlineMs - performance.now()) >= 1;)
    await sleep(Math.min(remainingMs, MAX_SLEEP_MS));
}

/** The pane in which this process runs. */
class PlaybackPane {
  #printedBytes = 0;
  #pane: Promise<Pane> | undefined;

  constructor() {
    // The cast contains its own carriage returns, and replies to its queries must not be echoed.
    execFileSync("stty", ["-opost", "-echo", "-icanon", "-ixon"], { stdio: "inherit" });
    process.stdin.resume();
  }

  writeOutput(text: string): void {
    this.#printedBytes += Buffer.byteLength(text);
    process.stdout.write(text);
  }

  async resize(size: Size): Promise<void> {
    const pane = await (this.#pane ??= connect().then((phux) => phux.pane()));
    // Output goes through the PTY and the resize through the socket, so wait for the output first.
    while ((await pane.capture()).position < this.#printedBytes) await sleep(1);
    await pane.resize(size);
  }
}

/** Resolves after the last pass. The open stdin then keeps the process alive. */
export async function playCast(playback: Playback): Promise<void> {
  const { path, speed = 1, passes = 1, fit = true } = playback;
  const cast = new CastFile(path);
  const playbackPane = new PlaybackPane();
  const { cols, rows } = cast.header;
  let wasResized = false;
  for (let pass = 1; ; pass++) {
    playbackPane.writeOutput(RESET);
    if (wasResized) await playbackPane.resize({ cols, rows });
    const startMs = performance.now();
    for (const { ms, code, data } of cast.readEvents(getTiming(cast, playback))) {
      await sleepUntil(startMs + ms / speed);
      if (code === "o") playbackPane.writeOutput(data);
      if (code !== "r" || !fit) continue;
      await playbackPane.resize(parseSize(data)!);
      wasResized = true;
    }
    if (pass === passes) return;
    await sleepUntil(startMs + MIN_PASS_MS);
  }
}
