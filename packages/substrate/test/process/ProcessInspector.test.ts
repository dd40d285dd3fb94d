import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { systemClock } from "@phux/runtime/Clock";
import { describe, expect, it, onTestFinished } from "vitest";
import { hasProgram } from "../../../../test/support/programs.ts";
import { canonicalLineLimit, isCanonical } from "../../src/process/LineDiscipline.ts";
import { createProcessInspector } from "../../src/process/ProcessInspector.ts";
import { procfs } from "../../src/process/Procfs.ts";
import { PsLsofTable } from "../../src/process/PsLsof.ts";
import { createHome, openTerminal } from "../shell/TestTerminal.ts";

async function startBash() {
  const { home, env } = createHome({ "a dir/file": "" });
  const terminal = openTerminal({ argv: ["bash", "--norc"], env: { ...env, PS1: "ready>" } });
  await terminal.waitForOutput(/ready>/);
  return { home, terminal, pid: terminal.pty.pid };
}

describe.for([
  { name: "/proc", table: procfs, available: process.platform === "linux" },
  {
    name: "ps and lsof",
    table: new PsLsofTable(systemClock),
    available: hasProgram("ps") && hasProgram("lsof"),
  },
])("through $name", ({ table, available }) => {
  const inspector = createProcessInspector(table);
  const scanPane = async (pid: number) => {
    await inspector.scanDirectories([pid]);
    return inspector;
  };

  it.skipIf(!available)("describes a shell until it exits", async () => {
    const before = Date.now();
    const { home, terminal, pid } = await startBash();
    const info = (await scanPane(pid)).getProcess(pid)!;
    expect(info).toMatchObject({ ppid: process.pid, pgid: pid, sid: pid, stopped: false });
    expect(info).toMatchObject({ name: "bash", argv: ["bash", "--norc"] });
    expect(info.startMs).toBeGreaterThan(before - 3000);
    expect(info.startMs).toBeLessThan(Date.now() + 1000);
    terminal.pty.write("cd 'a dir'\r");
    await terminal.waitForOutput(/ready>/);
    await scanPane(pid);
    expect(inspector.getForegroundProcess(pid)).toEqual(info);
    expect(inspector.getCwd(pid)).toBe(`${home}/a dir`);

    terminal.pty.write("exit\r");
    await terminal.exited;
    await scanPane(pid);
    expect(inspector.getProcess(pid)).toBeUndefined();
    expect(inspector.getForegroundProcess(pid)).toBeUndefined();
    expect(inspector.getCwd(pid)).toBeUndefined();
  });

  it.skipIf(!available)("finds a job whose leader has exited, and its stop", async () => {
    const { terminal, pid } = await startBash();
    terminal.pty.write("true | (exec -a -napper sleep 20)\r");
    await expect
      .poll(async () => (await scanPane(pid)).getForegroundProcess(pid)?.name, { timeout: 9000 })
      .toBe("napper");
    const job = inspector.getForegroundProcess(pid)!;
    onTestFinished(() => void process.kill(job.pid, "SIGKILL"));
    expect(job.pgid).not.toBe(job.pid);
    terminal.pty.write("\x1a");
    await terminal.waitForOutput(/ready>/);
    expect((await scanPane(pid)).getProcess(job.pid)).toEqual({ ...job, stopped: true });
  });

  it.skipIf(!available)("treats a zombie as exited", async () => {
    const argv = ["sh", "-c", "sleep 0.1 & echo pid=$!; exec sleep 20"];
    const terminal = openTerminal({ argv, env: createHome().env });
    const zombie = Number(/\d+/.exec(await terminal.waitForOutput(/pid=\d+\s/)));
    await expect
      .poll(async () => (await scanPane(zombie)).getProcess(zombie), { timeout: 9000 })
      .toBeUndefined();
    expect(process.kill(zombie, 0)).toBe(true);
  });

  it.skipIf(!available)("keeps orphans in the tree, even after the child exits", async () => {
    const script = "trap '' HUP; (sleep 20 & echo pid=$!); sh -c 'echo up; read x'; exit";
    const terminal = openTerminal({ argv: ["sh", "-c", script], env: createHome().env });
    const { pid } = terminal.pty;
    const orphan = Number(/\d+/.exec(await terminal.waitForOutput(/up/)));
    onTestFinished(() => void process.kill(orphan, "SIGKILL"));
    const getTree = async () => (await scanPane(pid)).getProcessTrees([pid]).get(pid);
    expect(await getTree()).toMatchObject([
      { pid, depth: 0 },
      { ppid: pid, depth: 1 },
      { pid: orphan, depth: 1 },
    ]);
    terminal.pty.write("\r");
    await terminal.exited;
    expect(await getTree()).toMatchObject([{ pid: orphan, depth: 1 }]);
  });

  it.skipIf(!available)("keeps spaces in a script's path and in variables", async () => {
    const { home, env } = createHome({ "a  dir/my script": "echo up; read x" });
    const argv = ["sh", `${home}/a  dir/my script`, "CODEX_HOME=argument", "/b"];
    const terminal = openTerminal({ argv, env: { ...env, CODEX_HOME: "/é b/c=d", LAST: "1" } });
    await terminal.waitForOutput(/up/);
    const { pid } = terminal.pty;
    expect((await scanPane(pid)).getProcess(pid)!.argv).toEqual(argv);
    expect((await inspector.readEnvironments([pid])).get(pid)).toMatchObject({
      HOME: home,
      CODEX_HOME: "/é b/c=d",
      LAST: "1",
    });
  });

  it.skipIf(!available)("lists the ports of the given processes only", async () => {
    const { pid } = await startBash();
    const server = createServer().listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const { port } = server.address() as AddressInfo;
    const listener = { port, pid: process.pid, addr: "127.0.0.1" };
    expect(await inspector.listListeningPorts([pid, process.pid])).toEqual([listener]);
    expect(await inspector.listListeningPorts([pid])).toEqual([]);
    expect(await inspector.listListeningPorts([])).toEqual([]);
  });
});

it("detects canonical mode, in which a line at the limit is not truncated", async () => {
  const { terminal } = await startBash();
  terminal.pty.write("tty\r");
  const [tty] = /\/dev\/[\w/]+/.exec(await terminal.waitForOutput(/ready>/))!;
  expect(await isCanonical(tty)).toBe(false);
  terminal.pty.write("echo go$?; head -n 1 | wc -c\r");
  await terminal.waitForOutput(/go0/);
  expect(await isCanonical(tty)).toBe(true);
  terminal.pty.write(`${"x".repeat(canonicalLineLimit)}\r`);
  expect(await terminal.waitForOutput(/ready>/)).toContain(`${canonicalLineLimit + 1}\r\n`);
});
