import { connect } from "@phux/client";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { hasProgram } from "../support/programs.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";
import { type SshListener, Network, sshd } from "./Network.ts";

describe.skipIf(!hasProgram(sshd))("another machine", () => {
  const here = createSharedSandbox({ ONLY_HERE: "secret" });
  const there = createSharedSandbox();
  let network: Network;
  let listener: SshListener;

  beforeAll(async () => {
    network = new Network();
    here.env.PHUX_SSH = network.ssh;
    listener = await network.addMachine("box", there.env);
    await here.runOk("host", "add", "dev", "ssh://box");
    for (const name of ["PHUX_SSH", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"]) {
      vi.stubEnv(name, here.env[name]);
    }
  });
  afterAll(() => {
    vi.unstubAllEnvs();
    network[Symbol.dispose]();
  });

  it("starts its server, keeps our environment here, and logs in once for many calls", async () => {
    const { terminal_id } = await here.runJson("-m", "dev", "new", "-s", "work", "-e", "GIVEN=yes");
    const command = 'echo "$PWD [$ONLY_HERE] $GIVEN"';
    const { output } = await here.runJson("run", "-m", "dev", `@${terminal_id}`, command);
    expect(output).toBe(`${there.home} [] yes`);
    expect((await there.runJson("ls")).sessions).toMatchObject([{ name: "work" }]);
    expect(await here.runFailing("ls")).toMatchObject({ code: "no_server" });
    expect(listener.logins).toBe(1);
  });

  it("carries a command's input, output and status", async () => {
    const stdin = "x".repeat(3_000_000);
    const ran = await here.runCli("-m", "dev", "exec", "--", "sh", "-c", "wc -c; exit 3", {
      stdin,
    });
    expect({ code: ran.code, bytes: ran.stdout.trim() }).toEqual({ code: 3, bytes: "3000000" });
  });

  it("takes a wait up again after the link is cut, and sees what scrolled by meanwhile", async () => {
    await using phux = await connect({ host: "dev" });
    const pane = await phux.pane(await there.createPane());
    const waiting = pane.wait({ until: "line-7-" });
    await pane.snapshot();
    await listener.disconnect();
    await expect(pane.snapshot()).rejects.toMatchObject({ code: "host_unreachable" });
    await there.runOk("run", pane.terminal, "seq -f line-%g- 200");
    listener.reconnect();
    expect((await waiting).match).toBe("line-7-");
  });

  it("may restart the server, but not stop it", async () => {
    const { pid, host_pid } = await there.getPids();
    expect(await here.runFailing("-m", "dev", "server", "stop")).toMatchObject({
      code: "permission_denied",
    });
    expect(await here.runJson("-m", "dev", "server", "restart")).toMatchObject({
      previous_pid: pid,
      host_pid,
    });
  });

  it("confines a key to the grant of its forced command", async () => {
    const [open, closed] = [await there.createPane(), await there.createPane()];
    const { key } = (await there.runJson("tree", open)).sessions[0];
    const forced = `phux bridge --grant inventory,observe@session:${key}`;
    await network.addMachine("viewer", there.env, { forced });

    for (const grantFlags of [[], ["--grant", "*@global"]]) {
      const viewer = ["-m", "ssh://viewer", ...grantFlags];
      expect((await here.runJson(...viewer, "ls")).terminals).toEqual([open]);
      await here.runOk(...viewer, "snapshot", open);
      expect((await here.runFailing(...viewer, "snapshot", closed)).code).toBe("no_such_target");
      for (const verb of [["send-keys", open, "x"], ["kill", open], ["exec", "id"], ["status"]]) {
        expect((await here.runFailing(...viewer, ...verb)).code).toBe("permission_denied");
      }
    }
  });

  it("skips what a login script prints", async () => {
    await network.addMachine("chatty", there.env, { forced: "echo Welcome; phux bridge" });
    expect((await here.runJson("-m", "ssh://chatty", "status")).socket).toBe(there.socket);
  });

  it("says what to do when the machine or its phux is not usable", async () => {
    await network.addMachine("bare", { PATH: there.home });
    await network.addMachine("other", there.env, { forced: "echo unknown verb >&2; exit 2" });
    await network.addMachine("stranger", there.env, { known: false });
    const captureFailure = (host: string, env = {}) => here.runFailing("-m", host, "ls", { env });

    expect(await captureFailure("ssh://bare")).toMatchObject({
      code: "remote_phux_missing",
      remedy: expect.stringContaining("install phux"),
    });
    expect(await captureFailure("ssh://other")).toMatchObject({
      code: "unsupported_server",
      remedy: expect.stringContaining("install the same phux"),
    });
    expect(await captureFailure("ssh://stranger")).toMatchObject({
      code: "host_unreachable",
      message: expect.stringContaining("Host key verification failed"),
    });
    expect((await captureFailure("dev", { PHUX_SSH: "/missing" })).message).toContain("/missing");
    expect((await captureFailure("nowhere")).code).toBe("unknown_host");
    expect((await captureFailure("ssh://-oProxyCommand=id")).code).toBe("invalid_argument");
    expect((await captureFailure("quic://box")).message).toContain("quic:// is not supported");
  });
});
