// Node or phux itself is removed, moved or broken.
import {
  cpSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
  copyFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { connect } from "@phux/client";
import { expect, it } from "vitest";
import { copyBuild } from "../support/builds.ts";
import { killServer } from "../support/faults.ts";
import { isRunning, waitForExit } from "../support/Process.ts";
import { Sandbox } from "../support/Sandbox.ts";
import { expectFinding, expectPaneToEcho } from "./expectations.ts";

const checkout = join(import.meta.dirname, "../..");

function copyInstall(box: Sandbox): string {
  const root = join(box.root, "install");
  copyBuild(checkout, root);
  for (const path of ["bin", "scripts/find-node"])
    cpSync(join(checkout, path), join(root, path), { recursive: true });
  return root;
}

/** Gives `root` a Node of its own, and returns that Node's directory. */
function copyNode(root: string): string {
  const source = realpathSync(process.execPath);
  const directory = join(root, "../node");
  mkdirSync(join(directory, "bin"), { recursive: true });
  copyFileSync(source, join(directory, "bin/node"));
  symlinkSync(join(dirname(source), "../lib"), join(directory, "lib"));
  rmSync(join(root, "dist/node"), { force: true });
  symlinkSync(join(directory, "bin/node"), join(root, "dist/node"));
  return directory;
}

async function startFrom(box: Sandbox, root: string, env = {}) {
  const args = ["new", "--json", "-s", "work", "--", "/bin/cat"];
  expect(await box.spawn(join(root, "bin/phux"), ...args, { env }).finished).toMatchObject({
    code: 0,
  });
  return box.getPids();
}

async function crashServer(pid: number): Promise<void> {
  process.kill(pid, "SIGKILL");
  await waitForExit(pid);
}

it("finds another Node after a crash, without help from the CLI", async () => {
  await using box = new Sandbox();
  const root = copyInstall(box);
  const nodeDirectory = copyNode(root);
  const { host_pid } = await startFrom(box, root);
  const phux = await box.connect();
  rmSync(nodeDirectory, { recursive: true });
  await killServer(phux);
  expect(await phux.status()).toMatchObject({ host_pid });
  await expectPaneToEcho(phux, "@1");
});

it("takes the CLI's Node if the host's PATH has none", async () => {
  await using box = new Sandbox();
  const root = copyInstall(box);
  const nodeDirectory = copyNode(root);
  const { pid } = await startFrom(box, root, { PATH: join(nodeDirectory, "bin") });
  rmSync(nodeDirectory, { recursive: true });
  expect(await box.runJson("server", "restart")).toMatchObject({ previous_pid: pid });
  await expectPaneToEcho(await box.connect(), "@1");
});

it.for(["running", "crashed"])("moves a %s server to an install that was moved", async (state) => {
  await using box = new Sandbox();
  const root = copyInstall(box);
  const { pid, host_pid } = await startFrom(box, root);
  renameSync(root, `${root}-moved`);
  const launcher = `${root}-moved/bin/phux`;
  if (state === "crashed") {
    await crashServer(pid);
    await expect(connect({ socket: box.socket })).rejects.toMatchObject({
      code: "build_missing",
      message: expect.stringContaining(`${root}/dist/server.cjs`),
    });
    expect((await expectFinding(box, "server", "fail", launcher)).hint).toContain("server restart");
  }
  const { stdout } = await box.spawn(launcher, "server", "restart", "--json").finished;
  expect(JSON.parse(stdout)).toMatchObject({ host_pid });
  const phux = await box.connect();
  await expectPaneToEcho(phux, "@1");
  await phux.new({ name: "later", command: ["cat"] });
  await expectPaneToEcho(phux, "@2");
});

it.for([["stop"], ["restart", "--hard"]])(
  "server %s works if no server can start",
  async (verb) => {
    await using box = new Sandbox();
    const root = copyInstall(box);
    const { pid, host_pid } = await startFrom(box, root);
    writeFileSync(join(root, "dist/server.cjs"), "process.exit(3)");
    await crashServer(pid);
    await box.runFailing("--grant", "inventory@global", "server", ...verb);
    expect(isRunning(host_pid)).toBe(true);

    await box.runOk("server", ...verb);
    expect(isRunning(host_pid)).toBe(false);
    await box.runOk("restore");
    expect((await box.runJson("ls")).terminals).toEqual(["@2"]);
  },
);

it.for(["node-pty", "better-sqlite3"])("names the cause if %s cannot load", async (name) => {
  await using box = new Sandbox();
  const root = copyInstall(box);
  const packageDirectory = join(root, "dist/node_modules", name);
  const isBinary = (path: string) => path.endsWith(".node");
  cpSync(realpathSync(join(checkout, "node_modules", name)), packageDirectory, {
    recursive: true,
    filter: (path) => !/\/(deps|third_party|win32-\w+)$/.test(path),
  });
  for (const path of readdirSync(packageDirectory, { recursive: true, encoding: "utf8" }))
    if (isBinary(path)) writeFileSync(join(packageDirectory, path), "not a library");

  const launcher = join(root, "bin/phux");
  const { stderr } = await box.spawn(launcher, "server", "start", "--json").finished;
  const { error, remedy } = JSON.parse(stderr);
  expect(error.code).toBe("native_module_failed");
  expect(error.message).toContain(`${packageDirectory}/prebuilds/`);
  expect(remedy).toContain("glibc 2.34");
  expect((await expectFinding(box, "modules", "fail", launcher)).detail).toBe(error.message);
});
