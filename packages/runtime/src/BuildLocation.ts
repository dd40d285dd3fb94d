// A host runs for weeks, during which its Node may be upgraded and phux itself may be moved.
import { execFile } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { PhuxError } from "@phux/protocol/PhuxError";
import { isExecutableFile } from "./ProgramSearch.ts";
import { ensureRuntimeDirectory } from "./RuntimeDirectory.ts";

export interface Build {
  readonly nodePath: string;
  /** The `dist` directory, which holds `server.cjs` and the other programs. */
  readonly directory: string;
}

const findNodeTimeoutMs = 10_000;

export const getServerEntryPath = ({ directory }: Build): string => join(directory, "server.cjs");

const getRegistrationPath = (socket: string): string =>
  join(ensureRuntimeDirectory(socket), "build");

/** Offers `build` to the host and the server of `socket`, for when their own is missing. */
export function registerBuild(socket: string, { nodePath, directory }: Build): void {
  writeFileSync(getRegistrationPath(socket), `${nodePath}\0${directory}`, { mode: 0o600 });
}

function readRegisteredBuild(socket: string): Partial<Build> {
  try {
    const [nodePath, directory] = readFileSync(getRegistrationPath(socket), "utf8").split("\0");
    return nodePath && directory ? { nodePath, directory } : {};
  } catch {
    return {};
  }
}

const hasServerEntry = (build: Build): boolean =>
  statSync(getServerEntryPath(build), { throwIfNoEntry: false }) !== undefined;

async function findNode(directory: string): Promise<string | undefined> {
  const script = join(directory, "../scripts/find-node");
  return promisify(execFile)(script, ["--no-fetch"], { timeout: findNodeTimeoutMs }).then(
    ({ stdout }) => stdout.slice(0, -1),
    () => undefined,
  );
}

/**
 * Returns `current`, with each missing part replaced by the registered one. A missing Node is also
 * searched for as the launcher does. Rejects with `build_missing` if a part has no replacement.
 */
export async function locateBuild(socket: string, current: Build): Promise<Build> {
  const build = hasServerEntry(current) ? current : { ...current, ...readRegisteredBuild(socket) };
  if (!hasServerEntry(build)) {
    const message = `phux was moved or removed: ${getServerEntryPath(current)} no longer exists`;
    throw new PhuxError("build_missing", message);
  }
  if (isExecutableFile(build.nodePath)) return build;
  const nodePath =
    [readRegisteredBuild(socket).nodePath ?? []].flat().find(isExecutableFile) ??
    (await findNode(build.directory));
  if (nodePath) return { ...build, nodePath };
  throw new PhuxError("build_missing", `Node was removed: ${build.nodePath} no longer exists`);
}
