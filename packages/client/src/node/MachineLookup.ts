import { readFileSync } from "node:fs";
import { getConfigPath } from "@phux/runtime/Paths";
import { getErrnoCode, getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";
import { parseEndpoint, type SshEndpoint } from "@phux/runtime/SshEndpoint";
import { parse } from "smol-toml";

type MachineEntries = readonly { readonly name?: unknown; readonly endpoint?: unknown }[];

/**
 * Resolves an `ssh://` URL, or the name of a remote or satellite in the config file. The rest of
 * the file is not validated.
 */
export function resolveEndpoint(machine: string): SshEndpoint {
  if (machine.includes("://")) return parseEndpoint(machine);
  const entry = readMachineEntries(getConfigPath()).find(({ name }) => name === machine);
  if (entry) return parseEndpoint(String(entry.endpoint));
  throw new PhuxError("unknown_host", `no host is named '${machine.slice(0, 80)}'`, {
    remedy: "add it with `phux host add NAME ssh://HOST`, or give ssh://HOST in place of a name",
  });
}

function readMachineEntries(path: string): MachineEntries {
  try {
    const { remote = [], satellites = [] } = parse(new TextDecoder().decode(readFileSync(path)));
    return [remote, satellites].flat() as MachineEntries;
  } catch (cause) {
    if (getErrnoCode(cause) === "ENOENT") return [];
    throw new PhuxError("invalid_config", `${path}: ${getErrorMessage(cause).split("\n")[0]}`, {
      remedy: "see what is wrong with `phux config check`",
    });
  }
}
