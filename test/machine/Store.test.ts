import { copyFileSync, existsSync, readdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { expect, it } from "vitest";
import { killHost, killServer } from "../support/faults.ts";
import { canUnshareMounts, unshareCommand } from "../support/namespaces.ts";
import { Sandbox } from "../support/Sandbox.ts";
import { expectPaneToEcho } from "./expectations.ts";

const listSessionNames = ({ sessions }): string[] => sessions.map(({ name }) => name);

it("writes a deleted store again, with all its contents", async () => {
  await using box = new Sandbox();
  const phux = await box.connect();
  await phux.new({ name: "first", command: ["cat"] });
  const { store } = await phux.status();
  rmSync(dirname(store), { recursive: true, maxRetries: 5 });
  await box.runOk("server", "restart");
  expect(await phux.new({ name: "second", command: ["cat"] })).toMatchObject({ terminal: "@2" });
  await expectPaneToEcho(phux, "first");

  rmSync(dirname(store), { recursive: true, maxRetries: 5 });
  await expect.poll(() => existsSync(store), { timeout: 20_000 }).toBe(true);
  await phux.new({ name: "third", command: ["cat"] });
  await killHost(box);
  await box.runOk("restore");
  expect(listSessionNames(await box.runJson("ls"))).toEqual(["first", "second", "third"]);
});

it.for([
  ["deleted", ["recovered", "recovered-2"]],
  ["replaced by an older copy", ["first", "recovered"]],
] as const)("lists live panes if the store is %s while no server runs", async ([fate, names]) => {
  await using box = new Sandbox();
  const phux = await box.connect();
  await phux.new({ name: "first", command: ["cat"] });
  await box.runOk("server", "restart");
  const { store, pid } = await phux.status();
  copyFileSync(store, `${box.root}/copy`);
  await phux.new({ name: "second", command: ["cat"] });

  process.kill(pid, "SIGSTOP");
  for (const suffix of ["", "-wal", "-shm"]) rmSync(store + suffix);
  if (fate !== "deleted") copyFileSync(`${box.root}/copy`, store);
  await killServer(phux, pid);
  const listing = await phux.ls();
  expect(listing.terminals).toEqual(["@1", "@2"]);
  expect(listSessionNames(listing)).toEqual(names);
  expect(await phux.new({ name: "third", command: ["cat"] })).toMatchObject({ terminal: "@3" });
  await expectPaneToEcho(phux, "@2");
  await phux.call("kill", { target: "@2" });
  expect((await phux.ls()).terminals).toEqual(["@1", "@3"]);
});

it("finds a store that has no owner, as 0.1.0 leaves it", async () => {
  await using box = new Sandbox();
  await box.createPane("cat");
  const { store } = await box.runJson("status");
  expect(store).toMatch(/\/store-[\da-f]{16}\.sqlite$/);
  await box.runOk("server", "stop");
  for (const name of readdirSync(dirname(store)))
    if (!name.endsWith(".sqlite")) rmSync(`${dirname(store)}/${name}`);
  await box.runOk("restore");
  expect(listSessionNames(await box.runJson("ls"))).toEqual(["session1"]);
});

it("starts no server on a store that is in use without a lock, as by a 0.1.0 host", async () => {
  await using box = new Sandbox();
  await box.createPane("cat");
  const { store } = await box.runJson("status");
  const { host_pid } = await box.getPids();
  process.kill(host_pid, "SIGSTOP");
  for (const path of [box.socket, `${box.socket}.lock`, store.replace(/sqlite$/, "lock")])
    rmSync(path);
  const { message } = await box.runFailing("server", "start");
  process.kill(host_pid, "SIGCONT");
  expect(message).toContain(`${store} is in use`);
});

/** Runs `script` with the home of `box`, a runtime directory of its own, and `machineId`. */
function startOnMachine(box: Sandbox, machineId: string, script: string) {
  const setup = `set -e
    mount -t tmpfs -o mode=700 none "$XDG_RUNTIME_DIR"
    mount --bind ${box.writeFile(`id-${machineId}`, machineId)} /etc/machine-id
    trap 'phux server stop >/dev/null' EXIT`;
  return box.spawn(...unshareCommand, "bash", "-c", `${setup}\n${script}`);
}

const canSimulateMachines = canUnshareMounts() && existsSync("/etc/machine-id");

it.skipIf(!canSimulateMachines)("gives each machine of a shared home its own store", async () => {
  await using box = new Sandbox();
  for (const machineId of ["a", "b"]) {
    const script = `phux new --json -s on-${machineId} -- cat`;
    expect(await startOnMachine(box, machineId, script).finished).toMatchObject({ code: 0 });
  }
  for (const machineId of ["b", "a"]) {
    const { stdout } = await startOnMachine(box, machineId, "phux restore >&2; phux ls --json")
      .finished;
    expect(listSessionNames(JSON.parse(stdout))).toEqual([`on-${machineId}`]);
  }
});

it.skipIf(!canSimulateMachines)("never shares a store between machines with one id", async () => {
  await using box = new Sandbox();
  const createScript = (name: string, pause: string) => `
    phux new --json -s ${name} -- cat >&2
    ${pause}
    phux server restart >&2
    phux ls --json >${name}.json`;
  const first = startOnMachine(
    box,
    "a",
    `mkfifo resume; ${createScript("first", "echo ready; cat resume")}`,
  );
  await first.waitForOutput("ready");
  await startOnMachine(box, "a", createScript("second", ": >resume")).finished;
  await first.finished;
  for (const name of ["first", "second"])
    expect(listSessionNames(JSON.parse(box.readFile(`${name}.json`)))).toEqual([name]);
});
