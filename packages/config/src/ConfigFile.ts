import { resolve } from "node:path";
import { getConfigPath } from "@phux/runtime/Paths";
import { PhuxError } from "@phux/protocol/PhuxError";
import lockfile from "proper-lockfile";
import { Config } from "./Config.ts";
import { renderStarterConfig } from "./ConfigReference.ts";
import { unwrapChecked } from "./Problem.ts";
import { adaptRustConfig } from "./RustConfig.ts";
import { decodeToml, readText } from "./TomlFile.ts";
import {
  createWriteError,
  resolveRealFile,
  writeFileAtomically,
  getLinkStats,
} from "./UserFile.ts";

async function runWithLock<A>(path: string, action: (file: string) => A): Promise<A> {
  try {
    const file = resolveRealFile(resolve(path));
    // The retries last longer than the 10 s after which a dead process's lock expires.
    const retries = { retries: 300, minTimeout: 5, maxTimeout: 50, randomize: true };
    const release = await lockfile.lock(file, { realpath: false, retries });
    try {
      return action(file);
    } finally {
      await release();
    }
  } catch (cause) {
    throw createWriteError(path, cause);
  }
}

/** Changes a valid config into another valid one, atomically and under a lock. */
export const editConfig = <A>(
  path: string,
  edit: (text: string, config: Config) => { readonly text: string; readonly result: A },
): Promise<A> =>
  runWithLock(path, (file) => {
    const decodeConfig = (text: string) =>
      unwrapChecked(decodeToml(Config, path, text, { adapt: adaptRustConfig }), "invalid_config");
    const saved = unwrapChecked(readText(path, ""), "invalid_config");
    const byteOrderMark = saved.startsWith("\uFEFF") ? "\uFEFF" : "";
    const { text, result } = edit(saved.slice(byteOrderMark.length), decodeConfig(saved));
    decodeConfig(text);
    if (byteOrderMark + text !== saved) writeFileAtomically(file, byteOrderMark + text);
    return result;
  });

/** Writes the commented starter file. It replaces an existing one only with `force`. */
export const initConfig = ({ force = false } = {}, path = getConfigPath()): Promise<void> =>
  runWithLock(path, (file) => {
    if (!force && getLinkStats(file)) {
      throw new PhuxError("io", `${path} already exists`, { remedy: "pass --force to replace it" });
    }
    writeFileAtomically(file, renderStarterConfig());
  });
