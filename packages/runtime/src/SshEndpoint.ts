import { isIPv6 } from "node:net";
import { PhuxError } from "@phux/protocol/PhuxError";

/** Null leaves the choice to ~/.ssh/config. An IPv6 `host` has no brackets. */
export interface SshEndpoint {
  readonly user: string | null;
  readonly host: string;
  readonly port: number | null;
}

// Neither part starts with `-`, or holds anything that a ProxyCommand's shell would expand.
const endpointPattern =
  /^ssh:\/\/(?:(?<user>\w[\w.@+-]*)@)?(?:(?<name>\w[\w.+-]*)|\[(?<address>[\da-f:.]+(?:%\w+)?)\])(?::(?<port>\d+))?\/?$/i;

/** The endpoint, or what is wrong with it. */
export function tryParseEndpoint(text: string): SshEndpoint | string {
  const scheme = /^([a-z][a-z\d+.-]*):\/\//i.exec(text)?.[1]?.toLowerCase();
  if (scheme && scheme !== "ssh") return `${scheme}:// is not supported; use ssh://HOST`;
  const { user, name, address, port } = endpointPattern.exec(text)?.groups ?? {};
  const host = address && isIPv6(address) ? address : name;
  if (!host || text.length > 512) return "expected ssh://[USER@]HOST[:PORT]";
  if (port && (Number(port) < 1 || Number(port) > 65_535)) return "the port must be 1 to 65535";
  return { user: user ?? null, host, port: port ? Number(port) : null };
}

export function parseEndpoint(text: string): SshEndpoint {
  const endpoint = tryParseEndpoint(text);
  if (typeof endpoint !== "string") return endpoint;
  // The text is not repeated, since it may hold a password.
  throw new PhuxError("invalid_argument", `endpoint: ${endpoint}`, {
    remedy: "write ssh://[USER@]HOST[:PORT], and keep keys and other options in ~/.ssh/config",
  });
}

/** The arguments that make ssh connect there. They end its options, so a command may follow. */
export const buildSshDestination = ({ user, host, port }: SshEndpoint): string[] => [
  ...(user === null ? [] : ["-l", user]),
  ...(port === null ? [] : ["-p", String(port)]),
  "--",
  host,
];
