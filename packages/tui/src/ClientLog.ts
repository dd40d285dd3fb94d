import { appendFileSync, globSync, mkdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { getStateDirectory } from "@phux/runtime/Paths";
import { toPrintable } from "@phux/runtime/Printable";

const retentionMs = 7 * 86_400_000;

/** Appends `message` to the log that `phux logs --client` reads, and deletes expired logs. */
export function appendClientLog(message: string): void {
  try {
    const directory = getStateDirectory();
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    const line = `${new Date().toISOString()} ${toPrintable(message)}\n`;
    appendFileSync(join(directory, `client-${process.pid}.log`), line, { mode: 0o600 });
    for (const name of globSync("client-*.log", { cwd: directory })) {
      if (Date.now() - statSync(join(directory, name)).mtimeMs > retentionMs)
        rmSync(join(directory, name));
    }
  } catch {
    // Logging is best effort: the status bar shows the message anyway.
  }
}
