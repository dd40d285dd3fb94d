// Plays a recording through the real grid and a tracker, the way the server connects them.
// A recording is an asciicast whose header also has the foreground `argv`. A bare marker is a change
// of the true state; `STATE:WHAT` is a settled checkpoint.
import { readdirSync, readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import { Rulebook, screenFromAnsi, Tracker } from "@phux/detector";
import { Grid } from "../../packages/substrate/src/grid/Grid.ts";

const recordingsDirectory = new URL("recordings/", import.meta.url);
export const rulebook = new Rulebook();
export const recordings = readdirSync(recordingsDirectory)
  .filter((file) => file.endsWith(".cast.br"))
  .map((file) => file.replace(".cast.br", ""))
  .toSorted();

export const getAgentKind = (recording) => recording.split("-")[0];

/**
 * `ignoredSources` lists the evidence to withhold from the tracker: "status" (OSC 7501) or "title".
 */
export function replayRecording(name, ignoredSources = []) {
  const cast = brotliDecompressSync(readFileSync(new URL(`${name}.cast.br`, recordingsDirectory)));
  const [header, ...events] = cast
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const tracker = new Tracker(rulebook);
  const shell = { job: "shell", argv: ["bash"] };
  const result = { labels: [], states: [], turns: [], checkpoints: [], reportsStatus: false };
  let [now, foreground] = [0, shell];

  const sendObservation = (observation) => {
    for (const event of tracker.observe(observation, now)) {
      if (event.type === "turn_ended") result.turns.push(event.turn);
      if (event.type === "record") result.states.push({ at: now, state: event.record?.state });
    }
  };
  const grid = new Grid(
    { cols: header.width, rows: header.height, history: { rows: 1000, bytes: 1 << 20 } },
    {
      onReply() {},
      onBell() {},
      onTitle: (title) =>
        ignoredSources.includes("title") || sendObservation({ type: "title", title }),
      onMark: (kind) => kind === "A" && sendObservation({ type: "prompt_mark" }),
      onErased: (what) => what === "reset" && sendObservation({ type: "reset" }),
      onOsc(code, payload) {
        result.reportsStatus ||= code === 7501 && payload !== "?";
        if (code !== 7501 || !ignoredSources.includes("status"))
          sendObservation({ type: "osc", code, payload });
      },
    },
  );
  const readScreen = () => ({ rows: grid.readViewport().map(({ text }) => text) });

  for (const [seconds, kind, data] of events) {
    const at = Math.round(seconds * 1000);
    while ((tracker.nextCheckAt ?? Infinity) <= at) {
      now = Math.max(now, tracker.nextCheckAt);
      sendObservation({ type: "check", foreground, screen: readScreen });
    }
    now = at;
    if (kind === "o") {
      grid.write(Buffer.from(data));
      sendObservation({ type: "output" });
    } else if (kind === "m" && data.includes(":")) {
      const styled = screenFromAnsi(grid.readViewport("ansi").map(({ text }) => text));
      result.checkpoints.push({ at, name: data, screen: { ...styled, title: grid.title } });
    } else if (kind === "m") {
      result.labels.push({ at, state: data });
      foreground = data === "exited" ? shell : { job: "agent", argv: header.argv };
    }
  }
  result.labels.push({ at: now, state: "end" });
  return result;
}
