import { createStrictDecoder } from "@phux/protocol/Decode";
import { getConfigPath } from "@phux/runtime/Paths";
import { PhuxError } from "@phux/protocol/PhuxError";
import { parseEndpoint } from "@phux/runtime/SshEndpoint";
import { type Config, loadConfig, Remote, Satellite } from "./Config.ts";
import { editConfig } from "./ConfigFile.ts";
import { appendEntry, removeEntry, updateEntry } from "./TomlEdit.ts";

export type HostRole = "remote" | "satellite";

export interface Host {
  readonly name: string;
  readonly role: HostRole;
  readonly endpoint: string;
  /** Null for a remote. */
  readonly enabled: boolean | null;
  /** Null for a satellite. */
  readonly session: string | null;
}

export interface NewHost {
  readonly name: string;
  readonly endpoint: string;
  readonly role?: HostRole;
  readonly session?: string;
  readonly enabled?: boolean;
}

const tables = { remote: "remote", satellite: "satellites" } as const;

const toHost = (role: HostRole, { name, endpoint, session, enabled }: NewHost): Host => ({
  name,
  role,
  endpoint,
  enabled: role === "satellite" ? (enabled ?? true) : null,
  session: session ?? null,
});

/** Remotes, then satellites. */
const collectHosts = (config: Config, role?: HostRole): Host[] =>
  (role ? [role] : (["remote", "satellite"] as const)).flatMap((candidate) =>
    config[tables[candidate]].map((entry) => toHost(candidate, entry)),
  );

function findHost(config: Config, name: string, role?: HostRole): Host {
  const host = collectHosts(config, role).find((candidate) => candidate.name === name);
  if (host) return host;
  throw new PhuxError("registry", `no ${role ?? "host"} is named '${name}'`, {
    remedy: "list hosts with `phux host ls`",
  });
}

export const listHosts = (role?: HostRole, path = getConfigPath()) => ({
  schema_version: 1 as const,
  hosts: collectHosts(loadConfig(path), role),
});

function checkNewHost({ name, endpoint, role = "remote", session, enabled }: NewHost): void {
  parseEndpoint(endpoint);
  if (role === "remote" ? enabled !== undefined : session !== undefined) {
    const property = role === "remote" ? "be enabled or disabled" : "have a session";
    throw new PhuxError("invalid_argument", `a ${role} cannot ${property}`);
  }
  const decode = createStrictDecoder(role === "remote" ? Remote : Satellite, "invalid_argument");
  decode({ name, endpoint, ...(session !== undefined && { session }) });
}

/** For an existing name, updates only the given fields, and returns the old entry as `previous`. */
export async function addHost(host: NewHost, path = getConfigPath()) {
  checkNewHost(host);
  const { name, endpoint, role = "remote", session, enabled } = host;
  return editConfig(path, (text, config) => {
    const hosts = collectHosts(config, role);
    const index = hosts.findIndex((candidate) => candidate.name === name);
    const previous = hosts[index] ?? null;
    const merged = {
      session: session ?? previous?.session ?? undefined,
      enabled: enabled ?? previous?.enabled ?? undefined,
    };
    const added = toHost(role, { name, endpoint, ...merged });
    return {
      text: previous
        ? updateEntry(text, tables[role], index, { endpoint, session, enabled })
        : appendEntry(text, tables[role], { name, endpoint, session, enabled }),
      result: { schema_version: 1 as const, host: added, previous },
    };
  });
}

/** With no role, removes the remote of that name or, if there is none, the satellite. */
export const removeHost = (name: string, role?: HostRole, path = getConfigPath()) =>
  editConfig(path, (text, config) => {
    const host = findHost(config, name, role);
    const index = config[tables[host.role]].findIndex((entry) => entry.name === name);
    return {
      text: removeEntry(text, tables[host.role], index),
      result: { schema_version: 1 as const, removed: { name, role: host.role } },
    };
  });
