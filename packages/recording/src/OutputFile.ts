import {
  chmodSync,
  closeSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { dirname, join, parse } from "node:path";
import { getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";
import { createHexId } from "@phux/runtime/Ids";

/** Runs `operation`, and converts a failure into an `io` error that names `path`. */
export function runFileOperation<Result>(
  verb: "read" | "write",
  path: string,
  operation: () => Result,
): Result {
  try {
    return operation();
  } catch (cause) {
    if (cause instanceof PhuxError) throw cause;
    const reason = getErrorMessage(cause).replace(/^E[A-Z]+: ([^,]*),.*/s, "$1");
    throw new PhuxError("io", `cannot ${verb} ${path}: ${reason}`);
  }
}

/** A file that is written sequentially. */
export class OutputFile {
  byteCount = 0;
  readonly #path: string;
  readonly #fd: number;

  /** Errors name `displayPath`, which differs from `path` for a temporary file. */
  constructor(path: string, displayPath = path) {
    this.#path = displayPath;
    this.#fd = runFileOperation("write", displayPath, () => openSync(path, "w"));
  }

  appendBytes(data: Uint8Array): void {
    runFileOperation("write", this.#path, () => writeFileSync(this.#fd, data));
    this.byteCount += data.length;
  }

  overwriteBytes(position: number, data: Uint8Array): void {
    runFileOperation("write", this.#path, () =>
      writeSync(this.#fd, data, 0, data.length, position),
    );
  }

  close(): void {
    closeSync(this.#fd);
  }
}

/** Returns a path with a random suffix and `extension`, in the directory of `path`. */
export const createSiblingPath = (path: string, extension: string): string =>
  join(dirname(path), `${parse(path).name.slice(0, 50)}-${createHexId(4)}${extension}`);

/** Returns the stats of `path` if it exists. Throws if it is not a regular file. */
export function checkReplaceable(path: string): Stats | undefined {
  const existing = runFileOperation("write", path, () => statSync(path, { throwIfNoEntry: false }));
  if (!existing || existing.isFile()) return existing;
  throw new PhuxError("io", `cannot write ${path}: not a regular file`);
}

/** Writes a temporary file with `writeContent`, and renames it to `path` on success. */
export async function replaceFile<Result>(
  path: string,
  writeContent: (file: OutputFile) => Result | Promise<Result>,
): Promise<Result> {
  const existing = checkReplaceable(path);
  const destination = existing ? realpathSync(path) : path;
  const temporaryPath = createSiblingPath(destination, ".part");
  const file = new OutputFile(temporaryPath, path);
  try {
    if (existing) chmodSync(temporaryPath, existing.mode);
    const result = await writeContent(file);
    runFileOperation("write", path, () => renameSync(temporaryPath, destination));
    return result;
  } finally {
    file.close();
    rmSync(temporaryPath, { force: true });
  }
}
