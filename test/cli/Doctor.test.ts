import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { encodeJsonFrame } from "../../packages/protocol/src/Framing.ts";
import { waitForExit } from "../support/Process.ts";
import { Sandbox } from "../support/Sandbox.ts";

/** Returns the warnings and failures by check name, and asserts that each has a remedy. */
async function getFindings(sandbox: Sandbox, ...invocation: Parameters<Sandbox["runCli"]>) {
  const { code, stdout } = await sandbox.runCli("doctor", "--json", ...invocation);
  const { ok, failed, checks } = JSON.parse(stdout);
  const problems = checks.filter(({ status }) => status !== "pass");
  for (const { hint } of problems) expect(hint).toMatch(/\S/);
  expect(failed).toBe(problems.filter(({ status }) => status === "fail").length);
  expect({ ok, code }).toEqual(failed ? { ok: false, code: 1 } : { ok: true, code: 0 });
  return Object.fromEntries(
    problems.map(({ name, status, detail }) => [name, `${status}: ${detail}`]),
  );
}

it("warns of a stopped server without starting one, and passes a running one", async () => {
  await using sandbox = new Sandbox();
  expect(await getFindings(sandbox)).toEqual({ server: "warn: none is running" });
  expect(await sandbox.runOk("doctor")).toMatch(
    /^warn {2}server +none is running\n +start one with/m,
  );
  expect(existsSync(sandbox.socket)).toBe(false);
  await sandbox.createPane();
  expect(await getFindings(sandbox)).toEqual({});
});

it("reports the file and line of each configuration error", async () => {
  await using sandbox = new Sandbox();
  const config = ".config/phux/config.toml";
  sandbox.writeFile(config, '[defaults]\nmoose = true\n\n[[plugins]]\nmanifest = "missing"\n');
  sandbox.writeFile(".config/phux/agent-rules/robo.toml", "kind = \n");
  expect(await getFindings(sandbox)).toMatchObject({
    config: expect.stringMatching(/^fail: .*config\.toml:2: defaults\.moose/),
    plugins: expect.stringMatching(/^fail: .*config\.toml:5: .*missing/),
    manifests: expect.stringMatching(/^warn: .*robo\.toml:1/),
  });

  sandbox.writeFile(config, '[defaults]\nshell = "no-such-shell"\n');
  expect(
    await getFindings(sandbox, { env: { XDG_STATE_HOME: sandbox.writeFile("file", "") } }),
  ).toMatchObject({
    shell: "fail: new panes cannot run no-such-shell",
    state: expect.stringMatching(/^fail: .*home\/file$/),
  });
});

it("fails a socket that is too long, unsafe or stale", async () => {
  await using sandbox = new Sandbox();
  const longPath = join(sandbox.root, "s".repeat(120));
  expect((await getFindings(sandbox, "--socket", longPath)).socket).toMatch(
    /^fail: socket path too long/,
  );
  const writableDirectory = dirname(sandbox.writeFile("open/file", ""));
  chmodSync(writableDirectory, 0o777);
  expect((await getFindings(sandbox, "--socket", `${writableDirectory}/s`)).socket).toMatch(
    /anyone can write/,
  );

  await sandbox.createPane();
  const { pid, host_pid } = await sandbox.getPids();
  process.kill(host_pid, "SIGKILL");
  await Promise.all([waitForExit(host_pid), waitForExit(pid)]);
  expect((await getFindings(sandbox)).server).toMatch(/^fail: nothing listens/);
});

it("counts crashes, but not restarts", async () => {
  await using sandbox = new Sandbox();
  await sandbox.createPane();
  await sandbox.runOk("server", "restart");
  expect(await getFindings(sandbox)).toEqual({});
  for (const expected of ["warn: 1", "warn: 2", "fail: 3"]) {
    const { pid } = await sandbox.getPids();
    process.kill(pid, "SIGKILL");
    await waitForExit(pid);
    expect(await getFindings(sandbox)).toEqual({ crashes: `${expected} in the last 10 minutes` });
  }
});

it("warns about a server of another version", async () => {
  await using sandbox = new Sandbox();
  const real = await sandbox.connect();
  const [welcome, result] = [{ ...real.welcome, version: "0.0.1" }, await real.status()];
  const socket = join(sandbox.root, "old/s");
  mkdirSync(dirname(socket));
  await using oldServer = createServer((client) => {
    client
      .on("error", () => {})
      .on("data", (frame) => {
        const id = /"id":(\d+)/.exec(frame.toString())?.[1];
        client.write(encodeJsonFrame(id ? { id: Number(id), result } : welcome));
      });
  });
  await once(oldServer.listen(socket), "listening");
  expect((await getFindings(sandbox, "--socket", socket)).version).toMatch(
    /^warn: .* phux 0\.0\.1/,
  );
});

it("warns about PHUX_TERMINAL_ID of a closed pane", async () => {
  await using sandbox = new Sandbox();
  const pane = await sandbox.createPane();
  const inside = { env: { PHUX_SOCKET: sandbox.socket, PHUX_TERMINAL_ID: pane.slice(1) } };
  expect(await getFindings(sandbox, inside)).toEqual({});
  await sandbox.runOk("kill", pane);
  expect((await getFindings(sandbox, inside)).pane).toMatch(/^warn: .*that pane is gone/);
});

it("warns of a stale Claude shim until it is installed again", async () => {
  await using sandbox = new Sandbox();
  await sandbox.createPane();
  const install = [
    "agent",
    "install-claude",
    "--real",
    sandbox.writeFile("real/claude", "#!/bin/sh\n", 0o755),
  ];
  await sandbox.runOk(...install);
  expect(await getFindings(sandbox)).toEqual({});
  const shim = join(sandbox.env.XDG_DATA_HOME!, "phux/shims/claude");
  writeFileSync(shim, readFileSync(shim, "utf8").replace(/(phux-shim-schema:) \d+/, "$1 0"));
  expect((await getFindings(sandbox)).shim).toMatch(/^warn: /);
  await sandbox.runOk(...install);
  expect(await getFindings(sandbox)).toEqual({});
});
