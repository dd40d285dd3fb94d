import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { expect, it } from "vitest";
import { buildCloseOnExecPreload, canPreloadLibrary } from "../support/closeOnExec.ts";
import { killServer, readServerLog } from "../support/faults.ts";
import { Sandbox } from "../support/Sandbox.ts";
import { expectPaneToEcho } from "./expectations.ts";

const listMasterFds = (pid: number): string[] =>
  readdirSync(`/proc/${pid}/fd`).filter((fd) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${fd}`).endsWith("/ptmx");
    } catch {
      // A client connection closed after the directory was read.
      return false;
    }
  });

function isCloseOnExec(pid: number, fd: string): boolean {
  const [, flags] = /flags:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/fdinfo/${fd}`, "utf8"))!;
  return (Number.parseInt(flags!, 8) & 0o2000000) !== 0;
}

it.skipIf(!canPreloadLibrary()).for([
  ["inherits", false],
  ["does not inherit", true],
] as const)("keeps the panes when a new server %s the PTY masters", async ([, isPreloaded]) => {
  await using box = new Sandbox();
  if (isPreloaded) box.env.LD_PRELOAD = buildCloseOnExecPreload(box.root);
  const phux = await box.connect();
  for (const name of ["a", "b", "c"]) await phux.new({ name, command: ["cat"] });
  const { host_pid } = await box.getPids();
  expect(listMasterFds(host_pid).map((fd) => isCloseOnExec(host_pid, fd))).toEqual(
    Array(3).fill(isPreloaded),
  );

  await box.runOk("server", "restart");
  await killServer(phux);
  for (const target of ["@1", "@2", "@3"]) await expectPaneToEcho(phux, target);
  expect(listMasterFds((await box.getPids()).pid)).toEqual([]);
  expect(readServerLog(box).match(/ended with .*/g)).toEqual([
    "ended with status 0",
    "ended with SIGKILL",
  ]);
});
