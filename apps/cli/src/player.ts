// The server runs this program twice for `play`: to validate the cast, then in the pane to play it.
import { getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";
import { toPrintable } from "@phux/runtime/Printable";
import { describePlayback, playCast, type Playback } from "@phux/recording/Player";

const [mode, options] = process.argv.slice(2);
const playback = JSON.parse(options!) as Playback;

if (mode === "describe") {
  try {
    console.log(JSON.stringify(describePlayback(playback)));
  } catch (error) {
    if (!(error instanceof PhuxError)) throw error;
    console.log(JSON.stringify(error));
  }
} else {
  void playCast(playback)
    .then(
      () => 0,
      (cause: unknown) => {
        process.stderr.write(`\r\nphux: ${toPrintable(getErrorMessage(cause))}\r\n`);
        return 1;
      },
    )
    .then((exitCode) => playback.close && process.exit(exitCode));
}
