// A run file holds a text and then NUL bytes. It is overwritten in place, because on ext4 each
// truncation makes the shell's next close of the file start a write to disk.
import { closeSync, fstatSync, ftruncateSync, openSync, unlink, writeSync } from "node:fs";
import type { Pane } from "../pane/Pane.ts";
import { getRunFilePath } from "../shell/RunProtocol.ts";

interface RunFile {
  readonly descriptor: number;
  /** The length of the text that has not been cleared. */
  byteCount: number;
}

/** A longer text is truncated after all, so that later runs do not read its padding. */
const padding = Buffer.alloc(1024);

/** Each file stays open until its pane is released, since creating one takes a tenth of a run. */
const runFiles = new WeakMap<Pane, RunFile>();

/** Returns the pane's run file, with no text. */
function openRunFile(pane: Pane, scriptDirectory: string): RunFile {
  const previous = runFiles.get(pane);
  // A cleaner of temporary files may have deleted it.
  if (previous?.byteCount === 0 && fstatSync(previous.descriptor).nlink > 0) return previous;
  const path = getRunFilePath(scriptDirectory, pane.label.token!);
  const file = { descriptor: openSync(path, "w", 0o600), byteCount: 0 };
  runFiles.set(pane, file);
  if (previous) closeSync(previous.descriptor);
  else {
    const onRelease = (): void => {
      closeSync(runFiles.get(pane)!.descriptor);
      runFiles.delete(pane);
      unlink(path, () => {});
    };
    pane.addObserver({ onRelease }, "cleanup");
  }
  return file;
}

/** Replaces the text of the pane's run file. Throws if it cannot, as on a full disk. */
export function writeRunFile(pane: Pane, scriptDirectory: string, text: string): void {
  const file = openRunFile(pane, scriptDirectory);
  file.byteCount = writeSync(file.descriptor, text, 0);
  if (file.byteCount < Buffer.byteLength(text))
    throw new Error(`only ${file.byteCount} bytes of the run file were written`);
}

/** Erases the text once the shell has read it, since a command may contain a secret. */
export function clearRunFile(pane: Pane): void {
  const file = runFiles.get(pane);
  if (!file) return;
  try {
    // Throws if `byteCount` exceeds the padding, or on a full copy-on-write file system.
    writeSync(file.descriptor, padding, 0, file.byteCount, 0);
  } catch {
    ftruncateSync(file.descriptor);
  }
  file.byteCount = 0;
}
