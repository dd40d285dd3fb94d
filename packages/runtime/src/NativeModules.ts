import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";

function loadNodePty(require: NodeJS.Require): void {
  try {
    require("node-pty");
  } catch (cause) {
    // node-pty reports only the last path that it tried. Loading its binary gives the real cause.
    const packageDirectory = dirname(require.resolve("node-pty/package.json"));
    const path = join(packageDirectory, `prebuilds/${process.platform}-${process.arch}/pty.node`);
    if (existsSync(path)) require(path);
    throw cause;
  }
}

function loadSqlite(require: NodeJS.Require): void {
  const Database = require("better-sqlite3") as new (path: string) => { close(): void };
  // The binary is loaded with the first database.
  new Database(":memory:").close();
}

/** Loads the native modules of the build in `directory`, or throws the dynamic linker's error. */
export function loadNativeModules(directory: string): void {
  const require = createRequire(join(directory, "host.cjs"));
  for (const [name, load] of [
    ["node-pty", loadNodePty],
    ["better-sqlite3", loadSqlite],
  ] as const) {
    try {
      load(require);
    } catch (cause) {
      const [reason] = getErrorMessage(cause).split("\n");
      throw new PhuxError("native_module_failed", `cannot load ${name}: ${reason}`);
    }
  }
}
