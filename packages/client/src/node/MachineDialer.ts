import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { limits } from "@phux/protocol/Limits";
import { checkSocketOwner, getDefaultSocketDirectory } from "@phux/runtime/Paths";
import type { SshEndpoint } from "@phux/runtime/SshEndpoint";
import type { Dialer } from "../core/Dialer.ts";
import { resolveEndpoint } from "./MachineLookup.ts";
import { createSshDialer, getSshProgram } from "./SshDialer.ts";

/** The bytes that ssh adds to the path: the expansion of `%C`, and a temporary suffix. */
const sshSuffixBytes = 38 + 17;

/** Connects to `machine` through an ssh control master, which stays open for 60 s for reuse. */
export function createMachineDialer(machine: string): Dialer {
  const endpoint = resolveEndpoint(machine);
  return createSshDialer(machine, endpoint, () => prepareSharedConnection(endpoint));
}

function prepareSharedConnection(endpoint: SshEndpoint): string[] {
  const directory = getDefaultSocketDirectory();
  // With `%C` alone, two aliases of one account would share a connection despite different keys.
  const route = JSON.stringify([getSshProgram(), endpoint]);
  const path = join(
    directory,
    `${createHash("sha256").update(route).digest("hex").slice(0, 10)}%C`,
  );
  const isWithinLimit = Buffer.byteLength(path) + sshSuffixBytes <= limits.socketPathBytes;
  if (!isWithinLimit || /["%$\\]/.test(directory)) return [];

  mkdirSync(directory, { recursive: true, mode: 0o700 });
  checkSocketOwner(join(directory, "phux.sock"));
  return ["ControlMaster=auto", `ControlPath="${path}"`, "ControlPersist=60"];
}
