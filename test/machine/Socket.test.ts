import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@phux/client";
import { expect, it } from "vitest";
import { readServerLog } from "../support/faults.ts";
import { isRunning } from "../support/Process.ts";
import { createSharedSandbox, Sandbox } from "../support/Sandbox.ts";
import { expectFinding, expectPaneToEcho } from "./expectations.ts";

const pollOptions = { timeout: 20_000, interval: 10 };
const sharedBox = createSharedSandbox();

it.for([
  ["the socket is deleted", (socket) => rmSync(socket)],
  ["the socket is renamed", (socket) => renameSync(socket, `${socket}.old`)],
  [
    "its directory is deleted",
    (socket) => rmSync(dirname(socket), { recursive: true, maxRetries: 5 }),
  ],
] as const)("binds again after %s", async ([, removeSocket]) => {
  const { terminal } = await (await sharedBox.connect()).new({ command: ["cat"] });
  const pids = await sharedBox.getPids();
  removeSocket(sharedBox.socket);
  await expect.poll(() => existsSync(sharedBox.socket), pollOptions).toBe(true);
  expect(await sharedBox.getPids()).toEqual(pids);
  await expectPaneToEcho(await sharedBox.connect(), terminal);
});

it("starts no second host for a host that has not noticed its loss", async () => {
  await using box = new Sandbox();
  await box.createPane("cat");
  const pids = await box.getPids();
  // Moving an ancestor raises no event.
  renameSync(box.env.XDG_RUNTIME_DIR!, `${box.root}/moved`);
  expect(await box.runJson("server", "start")).toMatchObject({ started: false, ...pids });
  await expectPaneToEcho(await box.connect(), "@1");
});

it("reports and stops a host that cannot bind again", async () => {
  await using box = new Sandbox();
  await box.createPane("cat");
  const { host_pid } = await box.getPids();
  writeFileSync(`${box.socket}.new`, "");
  renameSync(`${box.socket}.new`, box.socket);
  await expect.poll(() => readServerLog(box), pollOptions).toContain("is not a socket");
  expect((await expectFinding(box, "server", "fail")).detail).toContain(`host ${host_pid}`);
  expect(await box.runJson("server", "stop")).toMatchObject({ host_pid });
  expect(isRunning(host_pid)).toBe(false);
});

it("serves the first client of `phux server` only after its session exists", async () => {
  await using box = new Sandbox({ FROM_CALLER: "inherited" });
  box.startCli("server", "--session", "demo");
  while (!existsSync(box.socket)) await sleep(1);
  await using phux = await connect({ socket: box.socket });
  const { output } = await phux.call("run", { target: "demo", command: "echo $FROM_CALLER $PWD" });
  expect(output).toContain(`inherited ${box.home}`);

  await phux.call("kill", { target: "demo" });
  await box.runOk("server", "restart");
  expect((await phux.ls()).sessions).toEqual([]);
});
