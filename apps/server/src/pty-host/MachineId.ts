import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statfsSync } from "node:fs";
import { hostname } from "node:os";
import { getDigest } from "../StoreLocation.ts";

/** Linux's `f_type` of NFS, SMB, CIFS, SMB2, AFS, kAFS, Ceph, Lustre, GPFS and BeeGFS. */
const networkFileSystems = new Set([
  0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x5346414f, 0x6b414653, 0x00c36400, 0x0bd00bd0,
  0x47504653, 0x19830326,
]);

function readMacId(): string {
  const args = ["-rd1", "-c", "IOPlatformExpertDevice"];
  const { stdout } = spawnSync("/usr/sbin/ioreg", args, { encoding: "utf8" });
  return /"IOPlatformUUID" = "(.*)"/.exec(stdout)?.[1] ?? "";
}

function readLinuxId(directory: string): string {
  const id = existsSync("/etc/machine-id") ? readFileSync("/etc/machine-id", "utf8").trim() : "";
  // Cluster nodes that boot one image share its id. Elsewhere the host name is left out, because it
  // changes with the network, and with each new container.
  return networkFileSystems.has(statfsSync(directory).type >>> 0) ? `${id} ${hostname()}` : id;
}

/** Distinguishes the machines that share `directory`. The id is the same after a reboot. */
export const getMachineId = (directory: string): string =>
  getDigest(`phux ${process.platform === "darwin" ? readMacId() : readLinuxId(directory)}`, 8);
