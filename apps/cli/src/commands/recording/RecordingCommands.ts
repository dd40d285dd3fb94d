import { resolve } from "node:path";
import { toPrintable } from "@phux/runtime/Printable";
import { resolveDestination } from "@phux/recording/Destination";
import type { Context } from "../../Context.ts";
import type { Reply } from "../../output/Reply.ts";
import * as shared from "../../parser/SharedArguments.ts";
import type { ValueType } from "../../parser/Syntax.ts";
import * as values from "../../parser/Values.ts";
import type { Document } from "../Documents.ts";
import { defineVerb } from "../Verb.ts";

/**
 * Signals within this window count as one, because `timeout` and `npm run` deliver a signal twice.
 */
const duplicateSignalWindowMs = 500;
const progressDelaysMs = { first: 1000, terminal: 200, log: 2000 };

/** Aborts the next of `stages` on each interrupt, and exits 130 when all are aborted. */
function abortStagesOnInterrupt(...stages: AbortController[]): void {
  let lastSignalMs = -Infinity;
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(name, () => {
      if (performance.now() - lastSignalMs < duplicateSignalWindowMs) return;
      lastSignalMs = performance.now();
      (stages.find(({ signal }) => !signal.aborted) ?? process.exit(130)).abort();
    });
  }
}

/** Prints nothing during the first `progressDelaysMs.first` of a render. */
function createProgressReporter(cli: Context): {
  showProgress: (fraction: number) => void;
  clearProgress: () => void;
} {
  const { isTTY } = process.stderr;
  let nextUpdateMs: number | undefined;
  let hasPartialLine = false;
  return {
    showProgress(fraction) {
      const now = performance.now();
      if (cli.isQuiet || cli.isJson || now < (nextUpdateMs ??= now + progressDelaysMs.first))
        return;
      nextUpdateMs = now + (isTTY ? progressDelaysMs.terminal : progressDelaysMs.log);
      const text = `rendering ${Math.floor(fraction * 100)}%`;
      if ((hasPartialLine = isTTY)) process.stderr.write(`\rphux: ${text}`);
      else cli.printWarning(text);
    },
    clearProgress() {
      if (hasPartialLine) process.stderr.write("\r\x1b[K");
    },
  };
}

function createRecordingReply(document: Document<"rec">, cli: Context): Reply<Document<"rec">> {
  const { path, format, frames, duration_ms, bytes, truncated, lost_bytes, cast } = document;
  const seconds = `${(duration_ms / 1000).toFixed(1)} s`;
  if (lost_bytes)
    cli.printWarning(`the recorder fell behind, and skipped ${lost_bytes} bytes of output`);
  if (truncated)
    cli.printWarning(
      `the file ends early, at ${seconds}: it was interrupted or reached --max-bytes`,
    );
  if (cast) cli.printWarning(`the whole recording is kept in ${cast}`);
  const count = `${frames} ${format === "cast" ? "event" : "frame"}${frames === 1 ? "" : "s"}`;
  return {
    document,
    formatText: () => `${toPrintable(path)}: ${seconds}, ${count}, ${bytes} bytes`,
  };
}

const rec = defineVerb({
  path: "rec",
  summary: "Record a pane's output as an asciicast, a GIF or an APNG.",
  details: [
    "The recording starts with the current screen, and ends on Ctrl-C, after --duration or " +
      "when the pane exits. Input is never recorded.",
    "Ctrl-C during rendering truncates the animation at the current frame.",
  ],
  positionals: { target: shared.optionalTarget },
  flags: {
    out: {
      short: "o",
      description:
        "The output file: .cast, .gif, .png or .apng. Without an extension, .gif is appended.",
      value: values.defineNonEmptyText("PATH"),
      required: true,
    },
    format: {
      description: "The output format. Overrides the file extension.",
      value: values.defineChoice("FMT", ["cast", "gif", "apng"]),
    },
    from: {
      description: "Convert this asciicast file instead of recording a pane.",
      value: values.defineNonEmptyText("FILE"),
    },
    duration: { description: "The maximum duration of the recording.", value: values.secondsAsMs },
    fps: {
      description: "Frames per second, rounded to 5, 10, 20, 25 or 50. Default: 10.",
      value: values.defineInteger("N", 1),
    },
    "idle-limit": {
      description: "The maximum length of a pause; 0 disables the limit. Default: 2.",
      value: values.secondsAsMs,
    },
    "max-bytes": {
      description: "The maximum file size. Default: 8 MiB, or unlimited for a cast.",
      value: values.defineInteger("N", 1),
    },
    "cast-version": {
      description: "The asciicast version. Default: 2.",
      value: values.defineChoice("N", ["2", "3"]),
    },
    theme: {
      ...shared.themeFlag,
      description: "dark or light. Default: the cast's colours, or else dark.",
    },
  },
  operations: ["record"],
  examples: [
    "phux rec work -o demo.gif",
    "phux rec @3 -o build.cast --duration 60",
    "phux rec --from build.cast -o build.png --fps 20",
  ],
  json: { schemas: ["rec"] },
  async run({ target, from, out, format, duration: durationMs, fps, theme, ...flags }, cli) {
    if (from && target) throw cli.createUsageError("expected either TARGET or --from");
    resolveDestination({ out, format });
    const [captureController, renderController] = [new AbortController(), new AbortController()];
    const progress = createProgressReporter(cli);
    const options = {
      out,
      format,
      fps,
      theme,
      idleLimitMs: flags["idle-limit"],
      maxBytes: flags["max-bytes"],
      castVersion: flags["cast-version"] && (Number(flags["cast-version"]) as 2 | 3),
      signal: renderController.signal,
      onProgress: progress.showProgress,
    };
    if (from) {
      cli.requireLocalMachine("rec --from");
      const { convertCast } = await import("@phux/recording/Converter");
      abortStagesOnInterrupt(renderController);
      return createRecordingReply(
        await convertCast(from, { ...options, durationMs }).finally(progress.clearProgress),
        cli,
      );
    }

    const [phux, { openRecordStream }, { recordStream }] = await Promise.all([
      cli.connect(),
      import("@phux/recording/RecordStream"),
      import("@phux/recording/Recorder"),
    ]);
    abortStagesOnInterrupt(captureController, renderController);
    const recording = recordStream(
      openRecordStream(phux, { target, durationMs, stopSignal: captureController.signal }),
      {
        ...options,
        onStart: (terminal, path) => {
          if (!cli.isQuiet && !cli.isJson)
            cli.printWarning(`recording ${terminal} to ${path}; Ctrl-C stops`);
        },
        onCaptured: () => captureController.abort(),
      },
    );
    return createRecordingReply(await recording.finally(progress.clearProgress), cli);
  },
});

const speed: ValueType<number> = {
  placeholder: "N",
  expected: "a number from 0.01 to 100",
  parse: (word) => (/^[\d.]+$/.test(word) && +word >= 0.01 && +word <= 100 ? +word : undefined),
};

const play = defineVerb({
  path: "play",
  summary: "Play an asciicast file in a new pane, and print the pane's id.",
  details: ["The verb returns immediately. The pane shows the last frame until it is killed."],
  positionals: {
    file: {
      description: "An asciicast file of version 2 or 3.",
      value: values.defineNonEmptyText("FILE"),
    },
    target: {
      ...shared.optionalTarget,
      description: "The pane to split. Default: the calling pane, or else the focused pane.",
    },
  },
  flags: {
    speed: { description: "The playback speed, from 0.01 to 100. Default: 1.", value: speed },
    "idle-limit": {
      description:
        "The maximum length of a pause; 0 disables the limit. Default: the cast's own limit.",
      value: values.secondsAsMs,
    },
    loop: {
      description: "Play N times. With 0 or no value, repeat indefinitely.",
      value: values.defineInteger("N"),
      implicitValue: "0",
    },
    "no-fit": { description: "Do not resize the pane to the cast's size." },
    close: { description: "Close the pane when playback ends." },
    ...shared.splitFlags,
  },
  operations: ["play"],
  examples: ["phux play demo.cast", "phux play demo.cast work --speed 2 --loop --split v"],
  json: { schemas: ["play"] },
  async run({ file, target, speed, loop, close, split, ratio, ...flags }, cli) {
    cli.requireLocalMachine();
    const playback = {
      speed,
      passes: loop,
      close,
      idle_limit_ms: flags["idle-limit"],
      fit: !flags["no-fit"],
    };
    const document = await cli.call("play", {
      path: resolve(file),
      target,
      split,
      ratio,
      ...playback,
    });
    return { document, formatText: () => document.terminal };
  },
});

export const verbs = [rec, play];
