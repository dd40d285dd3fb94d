import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";

const env = process.env;
const getProfileDirectoryName = (): string =>
  env.PHUX_PROFILE ? `phux-${env.PHUX_PROFILE}` : "phux";
const getXdgDirectory = (variable: string, fallback: string): string =>
  env[variable] || join(homedir(), fallback);

export const getConfigDirectory = (): string =>
  join(getXdgDirectory("XDG_CONFIG_HOME", ".config"), "phux");
export const getConfigPath = (): string => join(getConfigDirectory(), "config.toml");
export const getDataDirectory = (): string =>
  join(getXdgDirectory("XDG_DATA_HOME", ".local/share"), "phux");
export const getStateDirectory = (): string =>
  join(getXdgDirectory("XDG_STATE_HOME", ".local/state"), getProfileDirectoryName());
export const getServerLogPath = (): string => join(getStateDirectory(), "server.log");
/** The directory of the user's detection manifests. */
export const getAgentRulesDirectory = (): string =>
  process.env.PHUX_AGENT_RULES_DIR || join(getConfigDirectory(), "agent-rules");

export const getDefaultSocketDirectory = (): string =>
  env.XDG_RUNTIME_DIR
    ? join(env.XDG_RUNTIME_DIR, getProfileDirectoryName())
    : `/tmp/${getProfileDirectoryName()}-${process.getuid!()}`;

/**
 * The `XDG_RUNTIME_DIR` that the user's shells probably have, for a process that was not given it.
 * They have none if a socket is in `fallback`, the directory that is used without one.
 */
export function guessRuntimeDirectory(candidate: string, fallback: string): string | undefined {
  if (statSync(candidate, { throwIfNoEntry: false })?.uid !== process.getuid!()) return undefined;
  return existsSync(join(fallback, "phux.sock")) ? undefined : candidate;
}

/** The explicit path, else `PHUX_SOCKET`, else the default. */
export function resolveSocketPath(explicit?: string): string {
  const path = resolve(
    explicit || env.PHUX_SOCKET || join(getDefaultSocketDirectory(), "phux.sock"),
  );
  if (Buffer.byteLength(path) <= limits.socketPathBytes) return path;
  throw new PhuxError("invalid_argument", `socket path too long: ${path}`, {
    remedy: `choose a path of at most ${limits.socketPathBytes} bytes`,
  });
}

/**
 * Refuses a socket that another user could have planted: they would receive our environment and
 * everything that we type. A path that does not exist is accepted.
 */
export function checkSocketOwner(socket: string): void {
  const uid = process.getuid!();
  const directory = dirname(socket);
  const throwUnsafeSocket = (path: string, reason: string): never => {
    throw new PhuxError("unsafe_socket", `refusing ${path}: ${reason}`);
  };
  // The default directories have predictable names, so a symbolic link there is never trusted.
  const isPredictable = /\/phux(-[^/]+)?$/.test(directory) && socket.endsWith("/phux.sock");
  const stats = (isPredictable ? lstatSync : statSync)(directory, { throwIfNoEntry: false });
  if (!stats) return;
  if (!stats.isDirectory()) throwUnsafeSocket(directory, "it is a link or a file, not a directory");
  if (stats.uid !== uid && (isPredictable || stats.uid !== 0))
    throwUnsafeSocket(directory, "another user owns it");
  const stickyBit = 0o1000;
  const worldWritableBit = 0o002;
  if (stats.mode & worldWritableBit && !(stats.mode & stickyBit))
    throwUnsafeSocket(directory, "anyone can write to it");

  // After a plain stat of a socket, Node's `require` stops resolving links. A bigint stat avoids that.
  const owner = lstatSync(socket, { throwIfNoEntry: false, bigint: true })?.uid ?? uid;
  if (Number(owner) !== uid) throwUnsafeSocket(socket, "another user owns it");
}

/** Resolves the symbolic links among the ancestors of the absolute `path`, as far as they exist. */
export function getCanonicalPath(path: string): string {
  const parent = dirname(path);
  return join(existsSync(parent) ? realpathSync(parent) : getCanonicalPath(parent), basename(path));
}

/** Replaces a leading `~` component of `path` with the home directory. */
export const expandHome = (path: string): string => path.replace(/^~(?=\/|$)/, homedir);
